//! Boards and moves from a fuzzer's bytes.
//!
//! The layout is fixed, and pinned by a test, so that a stored corpus keeps its meaning. Input
//! that has run out reads as zeros.
//!
//! | Value | Bytes |
//! |---|---|
//! | direction | one: left, right, up or down by its low two bits |
//! | side | one: `1 + b % 8`, or from 200 up `b - 191`, which gives 9 to 64 |
//! | cells | one for the lowest exponent, then one for each cell, row by row |
//! | board | a side for the rows, a side for the columns, then the cells |

use arbitrary::{Arbitrary, Result, Unstructured};

use super::random::MAX_EXPONENT;
use crate::board::{Board, Direction};

impl Arbitrary<'_> for Direction {
    fn arbitrary(bytes: &mut Unstructured) -> Result<Self> {
        Ok(Self::ALL[usize::from(byte(bytes) % 4)])
    }
}

/// A board of any size, most often a small one, that is rich in merges.
impl Arbitrary<'_> for Board {
    fn arbitrary(bytes: &mut Unstructured) -> Result<Self> {
        let size = (side(bytes), side(bytes));
        Ok(cells(bytes, size, MAX_EXPONENT))
    }
}

/// A board and up to 32 moves: a byte for their number, a direction for each, then the board.
#[derive(Debug)]
pub struct Sequence {
    pub moves: Vec<Direction>,
    pub board: Board,
}

impl Arbitrary<'_> for Sequence {
    fn arbitrary(bytes: &mut Unstructured) -> Result<Self> {
        let moves = (0..=byte(bytes) % 32).map(|_| bytes.arbitrary()).collect::<Result<_>>()?;
        Ok(Self { moves, board: bytes.arbitrary()? })
    }
}

/// A search that the plain way can finish quickly: a byte for the moves, then the board.
#[derive(Debug)]
pub struct Problem {
    pub moves: usize,
    pub board: Board,
}

impl Arbitrary<'_> for Problem {
    fn arbitrary(bytes: &mut Unstructured) -> Result<Self> {
        let (wanted, board) = (byte(bytes) % 8, Board::arbitrary(bytes)?);
        let affordable = (65536 / board.cells().len()).ilog(4);
        Ok(Self { moves: u32::from(wanted).min(affordable) as usize, board })
    }
}

/// Panics if `check` fails, with the error of the smallest board on which it still does. A fuzzer's
/// board may have thousands of cells, and nobody can read that.
#[cfg(feature = "_internals")]
pub fn assert_holds<T, E: std::fmt::Display>(board: Board, check: impl Fn(&Board) -> Result<T, E>) {
    use super::shrink::{Shape, shrink};

    if check(&board).is_err() {
        let smallest = shrink(board, Shape::Free, |board| Some(check(board).is_err()));
        check(&smallest).unwrap_or_else(|error| panic!("{error}"));
    }
}

fn byte(bytes: &mut Unstructured) -> u8 {
    bytes.bytes(1).map_or(0, |byte| byte[0])
}

fn side(bytes: &mut Unstructured) -> usize {
    usize::from(match byte(bytes) {
        small @ ..200 => 1 + small % 8,
        large => large - 191,
    })
}

/// A cell is empty or one of three neighbouring values by its low two bits. From 240 up it is one
/// of sixteen. No exponent is above `top`.
pub fn cells(bytes: &mut Unstructured, (rows, cols): (usize, usize), top: u8) -> Board {
    let lowest = 1 + byte(bytes) % top;
    Board::from_fn(rows, cols, |_, _| match byte(bytes) {
        wide @ 240.. => 1 << top.min(lowest + wide % 16),
        narrow if narrow % 4 == 0 => 0,
        narrow => 1 << top.min(lowest + narrow % 4 - 1),
    })
}
