//! What each piece of data is called: in English, in Korean, and by its id.

#[cfg(feature = "cli")]
pub mod commands;
pub mod coverage;
mod describe;
pub mod diagnosis;
pub mod engines;
#[cfg(feature = "_programs")]
mod errors;
mod faults;
pub mod findings;
pub mod gym;
#[cfg(feature = "_programs")]
mod reading;
#[cfg(feature = "cli")]
pub mod usage;
pub mod verdicts;
mod warnings;

pub use describe::{Describe, Identify};
