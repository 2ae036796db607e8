//! How this module's data prints.

use std::fmt;

use super::agreement::Differential;
use super::discrepancy::{BY_LEVELS, Discrepancy, Results};
use super::laws::Law;
use crate::board::draw::{self, Columns};
use crate::board::{Board, Direction, Outcome};
use crate::text::list;

impl Differential {
    /// The board, and beside it what each implementation makes of it: text for a snapshot.
    pub fn table(&self, board: &Board, direction: Direction) -> String {
        table(board, direction, &self.named(self.outcomes(board, direction)))
    }
}

fn table(board: &Board, direction: Direction, outcomes: &[(String, Outcome)]) -> String {
    let mut panels = vec![draw::panel(&format!("move {direction}"), board.cols(), board.cells())];
    for (name, Outcome { board, score, moved }) in outcomes {
        let mut panel = draw::panel(name, board.cols(), board.cells());
        panel.push(format!("score {score}"));
        panel.push(if *moved { "moved" } else { "not moved" }.to_owned());
        panels.push(panel);
    }
    Columns::PLAIN.side_by_side(&panels)
}

impl Discrepancy {
    /// This input as a line for a file of known answers: `direction | board | after | score |
    /// reason` for a move, and `moves | board | answer | reason` for a search.
    ///
    /// It is a draft, to be checked against the rules. The answer in it is that of most of the
    /// implementations, or of the search by levels; where there is none, it has a `?`.
    pub fn known_answer(&self) -> String {
        let board = self.board();
        match &self.results {
            Results::Move { direction, outcomes, broken } => {
                let answer = match majority(outcomes).filter(|_| broken.is_empty()) {
                    Some(Outcome { board, score, .. }) => format!("{board} | {score}"),
                    None => "? | ?".to_owned(),
                };
                format!("{direction} | {board} | {answer} | Say why.")
            }
            Results::Search { moves, answers } => {
                let answer = match answers.iter().find(|(name, _)| *name == BY_LEVELS) {
                    Some((_, best)) => best.tile.to_string(),
                    None => "?".to_owned(),
                };
                format!("{moves} | {board} | {answer} | Say why.")
            }
        }
    }
}

fn majority(outcomes: &[(String, Outcome)]) -> Option<&Outcome> {
    let all = || outcomes.iter().map(|(_, outcome)| outcome);
    all().find(|&outcome| 2 * all().filter(|&other| other == outcome).count() > outcomes.len())
}

impl fmt::Display for Discrepancy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "board: {}", self.board())?;
        match &self.results {
            Results::Move { direction, outcomes, broken } => {
                write!(f, "\n\n{}", table(self.board(), *direction, outcomes).trim_end())?;
                broken.iter().try_for_each(|law| write!(f, "\nThis breaks a law: {law}"))
            }
            Results::Search { answers, .. } => answers.iter().try_for_each(|(name, best)| {
                write!(f, "\n{name:>9}: {} by [{}]", best.tile, list(&best.moves, " "))
            }),
        }
    }
}

impl fmt::Debug for Discrepancy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}\n")
    }
}

impl std::error::Error for Discrepancy {}

/// Prints what the law says.
impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Conservation => "the total is conserved",
            Self::Legality => "a move is legal when it changes the board",
            Self::Score => "the score is the sum of the tiles made",
            Self::NoGap => "no gap is left between a tile and the wall",
            Self::Symmetry => "moves commute with the eight symmetries",
            Self::IndependentLines => "lines are independent",
        })
    }
}
