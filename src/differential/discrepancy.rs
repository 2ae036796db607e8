//! What a check found, as data.

use super::laws::Law;
use crate::board::{Board, Direction, Outcome};
use crate::search::Best;

/// The name of the answer that the implementations find by themselves.
pub(super) const BY_LEVELS: &str = "by levels";

/// Implementations differ from each other, from a law, or from the fast solver.
///
/// It prints as the board and every result, side by side. `Debug` prints the same, so `unwrap`
/// and `?` show it in a test.
#[derive(Clone, PartialEq, Eq)]
pub struct Discrepancy {
    board: Board,
    pub(super) results: Results,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Results {
    Move { direction: Direction, outcomes: Vec<(String, Outcome)>, broken: Vec<Law> },
    Search { moves: usize, answers: Vec<(&'static str, Best)> },
}

impl Discrepancy {
    pub(super) fn in_move(
        board: &Board,
        direction: Direction,
        outcomes: Vec<(String, Outcome)>,
        broken: Vec<Law>,
    ) -> Self {
        Self { board: board.clone(), results: Results::Move { direction, outcomes, broken } }
    }

    pub(super) fn in_search(
        board: &Board,
        moves: usize,
        answers: Vec<(&'static str, Best)>,
    ) -> Self {
        Self { board: board.clone(), results: Results::Search { moves, answers } }
    }

    /// The board before the move, or at the start of the search.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The move, or `None` where it is the answers of a search that differ.
    pub fn direction(&self) -> Option<Direction> {
        match self.results {
            Results::Move { direction, .. } => Some(direction),
            Results::Search { .. } => None,
        }
    }

    /// Each implementation's name and outcome. For a broken law, only the one that broke it.
    pub fn outcomes(&self) -> &[(String, Outcome)] {
        match &self.results {
            Results::Move { outcomes, .. } => outcomes,
            Results::Search { .. } => &[],
        }
    }

    /// The laws that were broken, if this comes from [`Differential::laws`](super::Differential::laws).
    pub fn broken_laws(&self) -> &[Law] {
        match &self.results {
            Results::Move { broken, .. } => broken,
            Results::Search { .. } => &[],
        }
    }
}
