//! Chooses further cases by what a candidate does, once the fixed ones have passed.
//!
//! `observe` runs a solution's probed copy on a few cases. Then the cases are aimed:
//!
//! - at its cuts: `skips` reads from its `itinerary` which moves a search has left out for no sound reason,
//!   `learn` finds what those have in common, and `at_cuts` builds boards on which only such a move wins;
//! - at what never ran: `reach` finds those statements but for `asides`, `constants` the numbers that guard
//!   them, and `at_gaps` runs the boards that `hints` draws from those. `engine` does the same for a game.
//!
//! No copy gives a verdict. What comes of all this is a case, which is then verified as any other is.

mod asides;
mod at_cuts;
mod at_gaps;
mod constants;
pub mod engine;
mod hints;
mod itinerary;
mod learn;
mod observe;
mod reach;
mod skips;
mod steersman;
#[cfg(test)]
mod tests;

pub use at_gaps::GapsTried;
pub use observe::{Observed, observe};
pub use reach::{FileReach, UnreachedLines};
pub use steersman::Steersman;
