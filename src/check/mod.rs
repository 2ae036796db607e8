//! The library's way in: verifies a Rust closure, and turns the report into `Ok` or `Err`.

mod engine;
#[cfg(feature = "arbitrary")]
mod fuzz;
mod outcome;
mod panics;
mod solution;

pub use engine::EngineCheck;
#[cfg(feature = "arbitrary")]
pub use fuzz::FuzzMove;
pub use outcome::{Failure, Pass};
pub use solution::SolutionCheck;
