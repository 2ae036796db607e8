//! The limits and the input format of Baekjoon 12100 and 12094.

use super::{Board, draw};

/// The largest N.
pub const MAX_SIDE: usize = 20;

/// The largest tile in an input.
pub const MAX_TILE: u64 = 1024;

/// The first limit of the problem that the board breaks, if any.
pub fn broken_limit(board: &Board) -> Option<&'static str> {
    if board.rows() != board.cols() {
        Some("the board must be square")
    } else if board.rows() > MAX_SIDE {
        Some("N must be at most 20")
    } else if board.largest() > MAX_TILE {
        Some("tiles must be at most 1024")
    } else if board.largest() == 0 {
        Some("the board must hold a tile")
    } else {
        None
    }
}

/// Whether the judge could send this board.
pub fn allows(board: &Board) -> bool {
    broken_limit(board).is_none()
}

/// The board exactly as the judge sends it. A space at the end of a line breaks most Java solutions.
pub fn input(board: &Board) -> String {
    format!("{}\n{}", board.rows(), draw::bare(board))
}
