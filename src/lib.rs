//! An oracle for the 2048 slide-and-merge rule, and checks that hold other code against it.
//!
//! The oracle is the unanimous answer of three independent implementations.
//!
//! | To | Use |
//! |---|---|
//! | make a move, or find the largest tile within some moves | [`slide`], [`solve`] |
//! | verify an engine: a closure that makes a move or plays a game | [`EngineCheck`] |
//! | verify a function that solves Baekjoon 12100 or 12094 | [`SolutionCheck`] |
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
//! | `arbitrary` | `FuzzMove`, and `Arbitrary` for [`Board`] and [`Direction`] |
//! | `proptest` | `EngineCheck::moves` |

// The internals need no more documentation than their readers do.
#![cfg_attr(not(feature = "_internals"), warn(missing_docs, clippy::missing_errors_doc))]
// Without the command, what only it needs goes unused. Dead code shows in the default build.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each module imports only from those above it.
mod text;

mod board;

mod implementations;

mod search;

mod oracle;

mod protocol;

mod faults;

mod cases;

mod verify;

mod check;

#[cfg(feature = "cli")]
mod program;

#[cfg(feature = "cli")]
mod cli;

pub use board::{Board, BoardError, Direction, Nibbles, Outcome, ParseError};
#[cfg(feature = "arbitrary")]
pub use check::FuzzMove;
pub use check::{EngineCheck, Failure, Pass, SolutionCheck};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;
pub use oracle::{OracleError, slide, solve};
pub use protocol::{Reply, Step};
pub use search::Best;

/// For this repository's own tests, fuzz targets and benchmarks. It may change in any release.
#[cfg(feature = "_internals")]
#[doc(hidden)]
#[allow(unused_imports)]
pub mod internals {
    macro_rules! open {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    open!(text, board, implementations, search, oracle, protocol, faults, cases, verify);
    #[cfg(feature = "cli")]
    open!(program);
}

/// Runs the Rust examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/engines.md")]
#[doc = include_str!("../docs/solutions.md")]
struct Manual;
