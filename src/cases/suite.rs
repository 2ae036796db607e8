//! The cases of any judge's problem.

use super::one_move::MoveSuite;
use super::search::SearchSuite;
use crate::problem::{Case, Task};

/// They never run out: after the default ones come fresh boards.
pub enum Suite {
    Largest(SearchSuite),
    OneMove(MoveSuite),
}

impl Suite {
    pub fn new(task: Task, seed: u64) -> Self {
        match task {
            Task::Largest { moves } => Self::Largest(SearchSuite::new(moves, seed)),
            Task::OneMove(format) => Self::OneMove(MoveSuite::new(format, seed)),
        }
    }

    pub fn task(&self) -> Task {
        match self {
            Self::Largest(suite) => Task::Largest { moves: suite.moves() },
            Self::OneMove(suite) => Task::OneMove(suite.format),
        }
    }

    pub fn default_count(&self) -> usize {
        match self {
            Self::Largest(suite) => suite.default_count(),
            Self::OneMove(suite) => suite.default_count(),
        }
    }

    /// What a default run costs in cells, where it takes as long as `start` of them to begin a case.
    pub fn cells(&self, start: usize) -> usize {
        let of_case = |nth| match self {
            Self::Largest(suite) => suite.side(nth).pow(2),
            Self::OneMove(suite) => suite.case(nth).iter().map(|it| it.board.cells().len()).sum(),
        };
        (0..self.default_count()).map(|nth| start + of_case(nth)).sum()
    }

    pub fn case(&self, nth: usize) -> Case {
        match self {
            Self::Largest(suite) => Case::Largest { board: suite.case(nth), moves: suite.moves() },
            Self::OneMove(suite) => suite.format.case(suite.case(nth)),
        }
    }
}
