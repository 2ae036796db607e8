//! The cases that a solution is to meet, in their order.

use itertools::Itertools;

use crate::cases::Suite;
use crate::problem::Case;
use crate::verify::Listener;

#[derive(Clone, Copy)]
pub struct JudgedPlan<'a> {
    pub suite: &'a Suite,
    /// The user's own cases, which go first.
    pub own: &'a [Case],
    /// How many of the suite's cases follow them.
    pub cases: usize,
    pub jobs: usize,
    /// Whether it runs in CPython, where a deep search affords few runs.
    pub is_interpreted: bool,
    pub progress: Listener<'a>,
}

impl JudgedPlan<'_> {
    pub(super) fn is_search(&self) -> bool {
        matches!(self.suite, Suite::Largest(_))
    }

    pub(super) fn total(&self) -> usize {
        self.own.len() + self.cases
    }

    pub fn case(&self, nth: usize) -> Case {
        self.own.get(nth).cloned().unwrap_or_else(|| self.suite.case(nth - self.own.len()))
    }

    /// The N of a case, which for a search costs less to learn than its board.
    pub(super) fn side(&self, nth: usize) -> usize {
        match (self.suite, nth.checked_sub(self.own.len())) {
            (Suite::Largest(suite), Some(nth)) => suite.side(nth),
            _ => self.case(nth).side(),
        }
    }

    /// Whether this case is known to be the one that takes longest.
    pub(super) fn is_longest(&self, nth: usize) -> bool {
        let nth = nth.checked_sub(self.own.len());
        matches!((self.suite, nth), (Suite::OneMove(suite), Some(nth)) if suite.is_longest(nth))
    }

    /// A few of the cases, for a dearer check: the user's own, and the suite's extremes and most
    /// telling ones.
    pub fn few(&self) -> Vec<usize> {
        let (own, all) = (self.own.len(), 0..self.total());
        if !self.is_search() {
            let stride = self.cases.div_ceil(12);
            let is_chosen = |nth: usize| (nth - own).is_multiple_of(stride) || self.is_longest(nth);
            return all.filter(|&nth| nth < own || is_chosen(nth)).collect();
        }
        let sides = &Vec::from_iter(all.clone().map(|nth| self.side(nth)));
        let of_side = |side| all.clone().filter(move |&nth| sides[nth] == side);
        let smallest = [1, 2].into_iter().flat_map(|side| of_side(side).take(1));
        let largest = sides.iter().max().into_iter().flat_map(|&side| of_side(side).take(4));
        all.clone().take(own + 6).chain(smallest).chain(largest).sorted().dedup().collect()
    }
}
