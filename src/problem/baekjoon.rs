//! Baekjoon 12100 and 12094: their limits, and their input.

use crate::board::{Board, draw};

/// The largest side of a board.
pub const MAX_N: usize = 20;

/// A search of no more moves than this can try every sequence in time. A deeper one must prune.
pub const SHALLOW: usize = 6;

/// The largest tile in an input.
pub const MAX_INPUT_TILE: u64 = 1024;

/// Why no judge would send a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InputError {
    #[error("the board must be square")]
    NotSquare,
    #[error("N must be at most {MAX_N}")]
    LargeBoard,
    #[error("tiles must be at most {MAX_INPUT_TILE}")]
    LargeTile,
    #[error("the board must hold a tile")]
    Empty,
}

/// # Errors
/// With the first limit of the problem that the board breaks.
pub fn validate(board: &Board) -> Result<(), InputError> {
    if board.rows() != board.cols() {
        Err(InputError::NotSquare)
    } else if board.rows() > MAX_N {
        Err(InputError::LargeBoard)
    } else if board.largest() > MAX_INPUT_TILE {
        Err(InputError::LargeTile)
    } else if board.largest() == 0 {
        Err(InputError::Empty)
    } else {
        Ok(())
    }
}

/// Whether the judge could send this board.
pub fn allows(board: &Board) -> bool {
    validate(board).is_ok()
}

/// The board exactly as the judge sends it. A space ending a line would break most Java solutions.
pub fn input(board: &Board) -> String {
    format!("{}\n{}", board.rows(), draw::bare(board))
}

/// The example in the problem's statement.
pub fn example() -> Board {
    Board::from_fn(3, 3, |row, _| 2 << row)
}
