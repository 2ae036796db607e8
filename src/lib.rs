//! An oracle for the 2048 slide-and-merge rule, and checks that hold other code against it.
//!
//! The oracle is the unanimous answer of three independent implementations, and the
//! [`differential`] testing that keeps them honest takes any number more.
//!
//! | To | Use |
//! |---|---|
//! | make a move, or find the largest tile within some moves | [`slide`], [`solve`] |
//! | verify an engine: a closure that makes a move, or that takes keys | [`EngineCheck`] |
//! | verify a function that solves Baekjoon 12100 or 12094 | [`SolutionCheck`] |
//! | hold several implementations against each other, and against the laws | [`differential`] |
//!
//! ```
//! use oracle2048::{Board, Direction, EngineCheck};
//!
//! // An engine that has forgotten to move.
//! let engine = |board: &Board, _: Direction| board.clone();
//! let failure = EngineCheck::new().verify(engine).unwrap_err();
//! println!("{failure}");
//! assert_eq!(failure.causes(), ["missing-direction"]);
//! ```
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli` (default) | the `oracle2048` command; turn it off in a dev-dependency |
//! | `arbitrary` | `FuzzMove`, the fuzz inputs of [`differential`], and `Arbitrary` for [`Board`] and [`Direction`] |
//! | `proptest` | `EngineCheck::moves` |

// The internals need no more documentation than their readers do.
#![cfg_attr(not(feature = "_internals"), warn(missing_docs, clippy::missing_errors_doc))]
// Without the command, what only it needs goes unused. Dead code shows in the default build.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each module imports only from those above it.
mod text;

mod in_order;

mod board;

mod implementations;

mod search;

pub mod differential;

mod oracle;

mod problem;

mod protocol;

mod faults;

mod cases;

#[cfg(feature = "_programs")]
mod source;

#[cfg(feature = "_programs")]
mod run;

#[cfg(feature = "_programs")]
mod build;

mod verify;

#[cfg(feature = "cli")]
mod bind;

#[cfg(feature = "_programs")]
mod trace;

#[cfg(feature = "cli")]
mod steer;

#[cfg(feature = "cli")]
mod mend;

#[cfg(feature = "cli")]
mod pipeline;

mod report;

mod check;

#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "_internals")]
#[doc(hidden)]
pub mod internals;

pub use board::{Board, BoardError, Direction, Nibbles, Outcome, ParseDirectionError, ParseError};
#[cfg(feature = "arbitrary")]
pub use check::FuzzMove;
// This repository's own fuzz targets would build it after every edit, and never call it.
#[cfg(not(all(fuzzing, feature = "_internals")))]
pub use check::SolutionCheck;
pub use check::{Answer, EngineCheck, Failure, FailureKind, Pass};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;
pub use oracle::{OracleError, slide, solve};
pub use protocol::{Input, Reply, Step};
pub use search::Best;

/// Runs the Rust examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/tutorial.md")]
#[doc = include_str!("../docs/engines.md")]
#[doc = include_str!("../docs/solutions.md")]
struct Manual;
