//! The boards that a solution is to meet, in their order.

use crate::board::Board;
use crate::cases::solution::Suite;
use crate::verify::Listener;

/// What to check.
pub struct Plan<'a> {
    pub suite: &'a Suite,
    /// The user's own boards, which go first.
    pub own: &'a [Board],
    /// How many of the suite's cases follow them.
    pub cases: usize,
    pub jobs: usize,
    /// Whether it runs in CPython, where a deep search affords few runs.
    pub is_interpreted: bool,
    pub progress: Listener<'a>,
}

impl Plan<'_> {
    pub(super) fn total(&self) -> usize {
        self.own.len() + self.cases
    }

    pub(super) fn side(&self, nth: usize) -> usize {
        self.own.get(nth).map_or_else(|| self.suite.side(nth - self.own.len()), Board::rows)
    }

    pub(super) fn case(&self, nth: usize) -> Board {
        self.own.get(nth).cloned().unwrap_or_else(|| self.suite.case(nth - self.own.len()))
    }
}
