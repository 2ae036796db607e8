//! Looks for the small edit that makes a failing program pass, which proves its faulty line.
//!
//! 1. `propose` lists the edits that real fixes are made of.
//! 2. `clues` puts them in order, by the finding and the cause.
//! 3. `search` has them sifted on a few cases, and gives each that passes those a whole run.
//! 4. `patch` writes the result as a diff.
//!
//! How a program is built and run is left to its [`Patient`].

mod chain;
mod clues;
mod patch;
pub mod propose;
mod search;

pub use clues::Clues;
pub use patch::{Hunk, Replacement, Revision, applied};
pub use search::{EditEffect, Patient, Proof, search};

use crate::source::Span;

/// What came of the search.
#[derive(Clone, Debug, Default)]
pub struct Mending {
    /// How many edits were tried.
    pub tried: usize,
    pub mend: Option<Mend>,
    /// Where edits have put many failures right, the best first.
    pub leads: Vec<Span>,
}

/// Edits with which a copy has passed a whole run.
#[derive(Clone, Debug)]
pub struct Mend {
    pub revisions: Vec<Revision>,
    /// For each of its edits, where that is made.
    pub places: Vec<Vec<Span>>,
    pub cases: usize,
}
