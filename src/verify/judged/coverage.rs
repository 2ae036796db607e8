//! What a pass has checked, and what that took in fresh processes.

use std::collections::BTreeSet;
use std::time::Duration;

use super::run::Start;
use super::trial::Trial;
use crate::board::Board;

#[derive(Clone, Debug, Default)]
pub struct JudgedCoverage {
    pub boards: usize,
    /// The most boards in one input.
    pub longest: usize,
    pub sides: BTreeSet<usize>,
    /// In an answer of a search, or in an input of one move.
    pub largest_tile: u64,
    pub assurance: Option<Assurance>,
    /// The longest CPU time, and the N of that case.
    pub slowest: (Duration, usize),
    pub peak_memory: u64,
}

/// What the cases that were run are known to force.
#[derive(Clone, Copy, Debug)]
pub enum Assurance {
    /// A search of so many moves has had to find this many of the 512 classes of sequences.
    Sequences { moves: usize, forced_classes: usize },
    /// Every pattern of a line of four was among them.
    EveryPattern,
}

impl JudgedCoverage {
    pub(super) fn add_case(&mut self, Trial { case, tile, .. }: &Trial) {
        self.boards += case.boards().count();
        self.longest = self.longest.max(case.boards().count());
        self.sides.extend(case.boards().map(Board::rows));
        self.largest_tile =
            case.boards().map(Board::largest).fold(self.largest_tile.max(*tile), u64::max);
    }

    /// A case may have several runs.
    pub(super) fn add_run(&mut self, Trial { case, run, .. }: &Trial) {
        if run.start == Start::Fresh {
            self.slowest = self.slowest.max((run.cpu, case.side()));
            self.peak_memory = self.peak_memory.max(run.memory);
        }
    }
}
