//! A one-move problem's limits, and how its input and its output are written.

use crate::board::{Board, Direction, draw};
use crate::oracle::{self, OracleError};

/// A board, and the way that it is to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub board: Board,
    pub direction: Direction,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Format {
    /// The least N and the greatest. Boards are square.
    pub sides: (usize, usize),
    pub max_tile: u64,
    /// The most in one input. If that is more than one, their number stands first.
    pub most_boards: usize,
    /// The lines of one move, made of `{n}`, `{direction}` and `{rows}`.
    pub template: &'static str,
    /// The words for left, right, up and down.
    pub directions: [&'static str; 4],
    /// The line above each answer, if any. `{t}` counts them from 1.
    pub label: &'static str,
}

impl Move {
    /// The board after it.
    pub fn answer(&self) -> Result<Board, OracleError> {
        Ok(oracle::slide(&self.board, self.direction)?.board)
    }
}

impl Format {
    pub fn has_one_size(&self) -> bool {
        self.sides.0 == self.sides.1
    }

    pub fn has_side(&self, side: usize) -> bool {
        (self.sides.0..=self.sides.1).contains(&side)
    }

    /// Whether the judge could send this board.
    pub fn allows(&self, board: &Board) -> bool {
        board.rows() == board.cols()
            && self.has_side(board.rows())
            && board.largest() <= self.max_tile
    }

    /// The input, exactly as the judge sends it.
    pub fn input(&self, moves: &[Move]) -> String {
        let count = (self.most_boards > 1).then(|| format!("{}\n", moves.len()));
        let written = moves.iter().map(|Move { board, direction }| {
            format!("{}\n", self.template)
                .replace("{n}", &board.rows().to_string())
                .replace("{direction}", self.directions[*direction as usize])
                .replace("{rows}", draw::bare(board).trim_end())
        });
        count.into_iter().chain(written).collect()
    }

    /// The label of the answer with this index.
    pub fn label(&self, nth: usize) -> String {
        self.label.replace("{t}", &(nth + 1).to_string())
    }

    /// The output that gives these answers.
    pub fn output(&self, answers: &[Board]) -> String {
        let line_end = if self.label.is_empty() { "" } else { "\n" };
        let written = |(nth, board)| self.label(nth) + line_end + &draw::bare(board);
        answers.iter().enumerate().map(written).collect()
    }

    /// The right output.
    pub fn solve(&self, moves: &[Move]) -> Result<String, OracleError> {
        Ok(self.output(&moves.iter().map(Move::answer).collect::<Result<Vec<_>, _>>()?))
    }
}
