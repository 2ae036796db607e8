//! Scores the statements that may be to blame for a finding.

mod blame;
pub mod contrast;
mod control;
pub mod dispatch;
mod spectrum;

pub use blame::Blame;
pub use control::Control;
pub use spectrum::Spectrum;

use crate::source::Span;

/// A place that may be to blame.
#[derive(Clone, Debug)]
pub struct Suspect {
    pub span: Span,
    pub role: Role,
    /// From 0 to 1, against the other suspects of its finding. It is no probability.
    pub score: f64,
}

/// Why a place is suspected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It was the last to write a wrong cell.
    Wrote,
    /// It ran in the move, and does so in wrong moves more than in right ones.
    Implicated,
    /// It made a board whose rows are all one list.
    SharesRows,
    /// It does what the finding is about: it reads, copies, decides, records or fails.
    Involved,
    /// It ends a function that gave nothing to a caller which took its result.
    ReturnsNothing,
    /// It made a board with a row that is too short.
    LeavesShort,
    /// A recursion that goes on for ever should end here.
    NeverReturns,
    /// An edit here is one of those with which it has passed a whole run.
    Mended,
    /// An edit here puts many of its failures right.
    Relieves,
    /// The rest are what experiments on an engine have shown. A small change to it makes every case right.
    Mends,
    /// One makes the failing turn right, and not every case.
    Cures,
    /// The failing turn is right if this test goes the other way.
    Decides,
    /// It is right if this statement is not run.
    Oversteps,
    /// It was the last to begin before a crash, or it is the loop that runs away.
    Stops,
}

/// Suspects of which only the order is known.
pub fn in_order(
    spans: impl IntoIterator<Item = Span>,
    role: Role,
) -> impl Iterator<Item = Suspect> {
    spans.into_iter().zip(1..).map(move |(span, place)| Suspect {
        span,
        role,
        score: 1.0 / f64::from(place),
    })
}
