//! The boards that a solution is to meet, in their order.

use std::collections::BTreeSet;

use crate::board::Board;
use crate::cases::solution::SearchSuite;
use crate::verify::Listener;

/// What to check.
pub struct Plan<'a> {
    pub suite: &'a SearchSuite,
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

    /// A few of the cases, for a dearer check: the user's own, the strongest, the smallest boards,
    /// and the largest.
    pub fn few(&self) -> Vec<usize> {
        let sides = &Vec::from_iter((0..self.total()).map(|nth| self.side(nth)));
        let of_side = |side| (0..sides.len()).filter(move |&nth| sides[nth] == side);
        let smallest = [1, 2].into_iter().flat_map(|side| of_side(side).take(1));
        let largest = sides.iter().max().into_iter().flat_map(|&side| of_side(side).take(4));
        let first = 0..sides.len().min(self.own.len() + 6);
        BTreeSet::from_iter(first.chain(smallest).chain(largest)).into_iter().collect()
    }

    pub(super) fn side(&self, nth: usize) -> usize {
        self.own.get(nth).map_or_else(|| self.suite.side(nth - self.own.len()), Board::rows)
    }

    pub fn case(&self, nth: usize) -> Board {
        self.own.get(nth).cloned().unwrap_or_else(|| self.suite.case(nth - self.own.len()))
    }
}
