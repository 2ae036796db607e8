//! Inputs that expose faults, and ways to make a failing input smaller. Nothing here runs a
//! candidate, and only `fuzz` and `strategy` know of a testing tool.

pub mod edges;
pub mod engine;
#[cfg(feature = "arbitrary")]
pub mod fuzz;
pub mod lines;
pub mod random;
pub mod shrink;
pub mod solution;
#[cfg(feature = "proptest")]
pub mod strategy;
