//! What each piece of data is called: in English, in Korean, and by its id.

#[cfg(feature = "cli")]
pub mod binding;
#[cfg(feature = "cli")]
pub mod commands;
pub mod coverage;
mod describe;
pub mod diagnosis;
pub mod engines;
#[cfg(feature = "cli")]
mod errors;
mod faults;
#[cfg(feature = "cli")]
pub mod findings;
#[cfg(feature = "cli")]
pub mod gym;
#[cfg(feature = "cli")]
pub mod judged;
#[cfg(feature = "cli")]
pub mod mending;
#[cfg(feature = "cli")]
pub mod missteps;
#[cfg(feature = "_programs")]
mod reading;
#[cfg(feature = "cli")]
pub mod steering;
#[cfg(feature = "cli")]
pub mod usage;
pub mod verdicts;
#[cfg(feature = "cli")]
mod warnings;

pub use describe::{Describe, Identify};
