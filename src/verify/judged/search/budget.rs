//! How many runs a stage may spend. Budgets come from a fixed estimate of what a run costs, and
//! never from the clock, so the result is the same on any machine.

/// The cells that the runs of one stage may visit, at the speed of compiled code.
const STAGE_CELLS: u64 = 1 << 32;

/// CPython takes about this many times as long over a cell.
const INTERPRETED: u64 = 40;

/// A search that is any deeper must prune, or it would never end.
const DEEPEST: usize = 10;

/// However dear its runs, shrinking gets this many for each row of the board.
const RUNS_FOR_A_ROW: usize = 8;

/// A solution is slow on a board if a stage cannot afford this many runs of it.
const FEW_RUNS: usize = 60;

/// Beyond the deepest search, the models are slow too, and predict only this many cases.
const PREDICTED_CASES: usize = 48;

#[derive(Clone, Copy)]
pub struct Budget {
    /// The cost of a run, for each cell of its board.
    cell: u64,
    moves: usize,
}

impl Budget {
    pub fn new(moves: usize, is_interpreted: bool) -> Self {
        let sequences = 4u64.pow(moves.min(DEEPEST) as u32);
        Self { cell: sequences * if is_interpreted { INTERPRETED } else { 1 }, moves }
    }

    /// As many of the `wanted` runs as can be afforded at this N.
    pub fn runs(self, side: usize, wanted: usize) -> usize {
        wanted.min(self.affordable(side).max(RUNS_FOR_A_ROW * side))
    }

    /// Whether runs at this N are so dear that only those which tell most are made.
    pub fn is_tight(self, side: usize) -> bool {
        self.affordable(side) < FEW_RUNS
    }

    /// The cases among which to look for those that tell hypotheses apart.
    pub fn predicted_cases(self) -> usize {
        if self.moves > DEEPEST { PREDICTED_CASES } else { usize::MAX }
    }

    fn affordable(self, side: usize) -> usize {
        (STAGE_CELLS / self.cell / (side * side) as u64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_dear_runs_are_rationed() {
        for is_interpreted in [false, true] {
            assert!(!Budget::new(5, is_interpreted).is_tight(20));
        }
        assert_eq!(Budget::new(10, false).runs(3, 300), 300);
        assert!(Budget::new(10, true).is_tight(2));
    }

    #[test]
    fn however_dear_the_runs_shrinking_gets_some_for_each_row() {
        let budget = Budget::new(20, true);
        assert_eq!([budget.runs(4, 300), budget.runs(20, 300), budget.runs(20, 60)], [32, 160, 60]);
    }
}
