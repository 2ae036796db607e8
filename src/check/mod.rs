//! The library's way in: verifies a Rust closure, and turns the report into `Ok` or `Err`.

mod engine;
#[cfg(feature = "arbitrary")]
mod fuzz;
mod panics;
mod result;
mod solution;

pub use engine::EngineCheck;
#[cfg(feature = "arbitrary")]
pub use fuzz::FuzzMove;
pub use result::{Answer, Failure, FailureKind, Pass};
pub use solution::SolutionCheck;
