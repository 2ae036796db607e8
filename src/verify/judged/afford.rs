//! The sizes that a search can afford, as its time-outs have shown. Slow is not wrong, so its
//! logic is still checked on those.

use super::trial::Trial;
use crate::board::Board;

/// A solution that cannot afford this N has no logic to show.
const LEAST_SIDE: usize = 3;

/// After its first cases, a slow solution gets as many as take about this many time limits.
const TIME_LIMITS: usize = 16;

/// What is known of a solution that has exceeded its time limit.
#[derive(Clone, Copy, Debug)]
pub struct Slowness {
    /// The least N at which it did.
    pub side: usize,
    /// The cases that it answered, all rightly, and their largest N. None are counted once it has
    /// failed in another way.
    pub passed: Option<(usize, usize)>,
    /// Whether it ran in CPython.
    pub is_interpreted: bool,
}

#[derive(Default)]
pub struct Affordable {
    /// The smallest trial that has timed out.
    pub time_out: Option<Trial>,
    largest: Option<usize>,
    /// The cells of the cases that have been charged.
    spent: usize,
}

impl Affordable {
    pub fn largest(&self) -> usize {
        self.largest.unwrap_or(usize::MAX)
    }

    /// Charges a case, if one has timed out. Gives whether that is the last that can be afforded.
    /// A run is taken to cost in proportion to its cells, and the time-out to have cost the limit.
    pub fn charge(&mut self, board: &Board) -> bool {
        let Some(time_out) = &self.time_out else { return false };
        self.spent += board.cells().len();
        self.spent >= TIME_LIMITS * time_out.board().cells().len()
    }

    /// Each time-out costs the whole limit, so all but the first rule out more than their own size,
    /// and most where the verdict `is_known` already.
    pub fn lower(&mut self, time_out: Trial, is_known: bool) {
        let side = time_out.board().rows();
        let largest = match self.time_out.replace(time_out) {
            _ if is_known => side / 2,
            None => side - 1,
            Some(_) => side * 3 / 4,
        };
        self.largest = Some(if largest < LEAST_SIDE { 0 } else { largest });
    }
}
