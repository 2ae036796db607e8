//! One input of a judge's problem, whichever that is.

use super::baekjoon;
use super::format::{Format, Move};
use crate::board::Board;
use crate::oracle::{self, OracleError};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Case {
    /// The largest tile is wanted, within so many moves.
    Largest { board: Board, moves: usize },
    /// The board after each move is wanted.
    OneMove { format: &'static Format, asked: Vec<Move> },
}

impl Case {
    /// The input, exactly as the judge sends it.
    pub fn input(&self) -> String {
        match self {
            Self::Largest { board, .. } => baekjoon::input(board),
            Self::OneMove { format, asked } => format.input(asked),
        }
    }

    /// The right output.
    pub fn output(&self) -> Result<String, OracleError> {
        match self {
            Self::Largest { board, moves } => Ok(format!("{}\n", oracle::answer(board, *moves)?)),
            Self::OneMove { format, asked } => format.solve(asked),
        }
    }

    /// Its first board, and for the largest tile its only one.
    pub fn board(&self) -> &Board {
        match self {
            Self::Largest { board, .. } => board,
            Self::OneMove { asked, .. } => &asked[0].board,
        }
    }

    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        [self.board()].into_iter().chain(self.asked().iter().skip(1).map(|it| &it.board))
    }

    /// The moves that it spells out. The largest tile has none.
    pub fn asked(&self) -> &[Move] {
        if let Self::OneMove { asked, .. } = self { asked } else { &[] }
    }

    /// The N of its largest board.
    pub fn side(&self) -> usize {
        self.boards().map(Board::rows).max().unwrap_or(0)
    }

    /// The same with another board in place of its `nth`, if a judge could send that and it has a tile.
    pub fn with_board(&self, nth: usize, board: Board) -> Option<Self> {
        match self {
            &Self::Largest { moves, .. } => {
                baekjoon::allows(&board).then_some(Self::Largest { board, moves })
            }
            Self::OneMove { format, asked } => {
                (format.allows(&board) && board.largest() > 0).then(|| {
                    let mut asked = asked.clone();
                    asked[nth].board = board;
                    Self::OneMove { format, asked }
                })
            }
        }
    }
}

impl Format {
    pub fn case(&'static self, asked: impl Into<Vec<Move>>) -> Case {
        Case::OneMove { format: self, asked: asked.into() }
    }
}
