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

    pub fn case(&self, nth: usize) -> Case {
        match self {
            Self::Largest(suite) => Case::Largest { board: suite.case(nth), moves: suite.moves() },
            Self::OneMove(suite) => suite.format.case(suite.case(nth)),
        }
    }
}
