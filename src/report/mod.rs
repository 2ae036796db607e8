//! The only place where data becomes words: a page for a terminal, plain text for a Rust test, or JSON.

mod discrepancy;
#[cfg(feature = "cli")]
pub mod errors;
pub mod for_tests;
#[cfg(feature = "cli")]
pub mod json;
mod panels;
mod remarks;
mod rust_test;
#[cfg(feature = "cli")]
pub mod terminal;
pub mod words;

pub use remarks::{Notice, Remarks, Unreplayable};
