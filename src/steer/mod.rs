//! Chooses further cases by what a candidate does, once the fixed ones have passed.
//!
//! - At its cuts: `skips` reads from a probed run which moves a search has left out for no sound reason, `learn` finds
//!   what those have in common, and `at_cuts` builds boards on which only such a move wins.
//! - At what never ran: `reach` finds those statements, and `hints` draws boards from the constants that guard them.
//!
//! No copy gives a verdict. What comes of all this is a case, which is then verified as any other is.

mod at_cuts;
mod constants;
pub mod engine;
mod hints;
mod learn;
mod observe;
mod reach;
mod skips;
pub mod solution;

pub use observe::{Observed, observe};
pub use reach::{Reach, UnreachedLines};
