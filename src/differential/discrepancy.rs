//! What a check found, as data.

use super::laws::Law;
use crate::board::{Board, Direction, Outcome};
use crate::search::Best;

/// Implementations differ from each other, from a law, or from the fast solver.
///
/// It prints as the board and every result, side by side. `Debug` prints the same, so `unwrap`
/// and `?` show it in a test.
#[derive(Clone, PartialEq, Eq)]
pub struct Discrepancy {
    board: Board,
    results: Results,
}

#[derive(Clone, PartialEq, Eq)]
enum Results {
    Move { direction: Direction, outcomes: Vec<(String, Outcome)>, broken: Vec<Law> },
    Search { moves: usize, answers: Vec<(&'static str, Best)> },
}

impl std::error::Error for Discrepancy {}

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

    /// Each implementation's name and outcome. For a broken law, only the one that broke it; for a
    /// search, none.
    pub fn outcomes(&self) -> impl Iterator<Item = (&str, &Outcome)> {
        let outcomes = match &self.results {
            Results::Move { outcomes, .. } => &outcomes[..],
            Results::Search { .. } => &[],
        };
        outcomes.iter().map(|(name, outcome)| (name.as_str(), outcome))
    }

    /// The most moves of the search, or `None` where it is the outcomes of a move that differ.
    pub fn moves(&self) -> Option<usize> {
        match self.results {
            Results::Move { .. } => None,
            Results::Search { moves, .. } => Some(moves),
        }
    }

    /// The answers of a search, each with a name for the way in which it was found. The first is
    /// what the implementations made, and the rest are the solver's.
    pub fn answers(&self) -> impl Iterator<Item = (&str, &Best)> {
        let answers = match &self.results {
            Results::Move { .. } => &[],
            Results::Search { answers, .. } => &answers[..],
        };
        answers.iter().map(|(name, best)| (*name, best))
    }

    /// The laws that were broken, if it was the laws that were checked.
    pub fn broken_laws(&self) -> &[Law] {
        match &self.results {
            Results::Move { broken, .. } => broken,
            Results::Search { .. } => &[],
        }
    }
}
