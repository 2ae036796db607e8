//! Why some text is not a board, and where.

use crate::board::BoardError;

/// Why some text is not a [`Board`](crate::Board), and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {reason}")]
#[non_exhaustive]
pub struct ParseError {
    /// The line, counted from 1.
    pub line: usize,
    /// The column in characters, counted from 1.
    pub column: usize,
    pub(crate) reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    #[error(transparent)]
    NotABoard(#[from] BoardError),
    #[error("there is no board: expected rows of numbers")]
    Empty,
    #[error("expected 0 or a tile such as 2, but found `{0}`")]
    NotANumber(String),
    #[error("a cell is missing before this one: write 0 for it")]
    MissingCell,
    #[error("this bracket was never opened")]
    NeverOpened,
    #[error("this bracket is never closed")]
    NeverClosed,
    #[error("a second board begins here: give one alone")]
    SecondBoard,
    #[error("several boards stand side by side here: give one alone")]
    SideBySide,
    #[error("N is {0}, but {size}", size = BoardError::Size)]
    NOutOfRange(u64),
    #[error("N is {n}, but this is row {}", n + 1)]
    ExtraRow { n: usize },
    #[error("N is {n}, but the rows end after {found}")]
    TooFewRows { n: usize, found: usize },
    #[error("expected {n} cells, as N says, but found {found}")]
    UnlikeN { n: usize, found: usize },
    #[error("expected {cols} cells, as in the first row, but found {found}")]
    UnlikeFirstRow { cols: usize, found: usize },
}

/// A line and a column.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Location(pub usize, pub usize);

impl Location {
    pub fn error(self, reason: impl Into<Reason>) -> ParseError {
        ParseError { line: self.0, column: self.1, reason: reason.into() }
    }
}
