//! The `oracle2048` command, run as a user runs it, on real programs.
#![cfg(feature = "cli")]

mod as_saved;
mod boards;
mod confinement;
mod copies;
mod daily_use;
mod docs;
mod engines;
#[cfg(unix)]
mod examples;
mod faults;
mod findings;
mod game_lines;
mod games;
mod games_in_use;
mod games_unusual;
mod games_words;
mod gym;
mod harm;
mod incidents;
mod inputs;
mod korean;
mod languages;
mod mends;
mod misbehaviour;
mod misses;
mod one_move;
mod one_move_files;
mod one_move_lines;
mod play;
mod ranking;
mod reasons;
mod released;
mod sandbox;
mod sanitizers;
mod several_files;
#[path = "../common/slips.rs"]
mod slips;
#[path = "../common/snapshot.rs"]
mod snapshot;
mod steering;
mod styles;
#[cfg(unix)]
mod toolchains;
mod tracing;
mod trouble;
mod truthfulness;
#[cfg(unix)]
mod waiting;
mod warm;
#[cfg(windows)]
mod windows;
