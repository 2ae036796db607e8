//! The `oracle2048` command, run as a user runs it, on real programs.
#![cfg(feature = "cli")]

mod as_saved;
mod boards;
mod copies;
mod daily_use;
mod docs;
mod engines;
mod faults;
mod findings;
mod incidents;
mod languages;
mod misbehaviour;
mod released;
mod sandbox;
#[path = "../common/snapshot.rs"]
mod snapshot;
mod tracing;
mod trouble;
mod warm;
