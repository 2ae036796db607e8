//! What each piece of data is called: in English, in Korean, and by its id.

#[cfg(feature = "cli")]
pub mod commands;
pub mod coverage;
mod describe;
pub mod diagnosis;
mod faults;
pub mod findings;
mod verdicts;
mod warnings;

pub use describe::{Describe, Identify};
