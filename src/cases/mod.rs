//! Inputs that expose faults. Nothing here runs a candidate, and only `strategy` knows of a
//! testing tool.

pub mod edges;
pub mod engine;
pub mod one_move;
pub mod search;
#[cfg(feature = "proptest")]
pub mod strategy;
mod suite;

pub use suite::Suite;
