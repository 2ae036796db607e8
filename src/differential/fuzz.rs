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
//! | sequence | one for `1 + b % 32` moves, a direction for each, then a board |
//! | search | one for `b % 8` moves, fewer on a large board, then a board |

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::board::random::MAX_EXPONENT;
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

/// A fuzzer's input: a board of any size, and up to 32 moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FuzzSequence {
    /// The moves, in order.
    pub directions: Vec<Direction>,
    /// The board before the first.
    pub board: Board,
}

impl Arbitrary<'_> for FuzzSequence {
    fn arbitrary(bytes: &mut Unstructured) -> Result<Self> {
        let directions =
            (0..=byte(bytes) % 32).map(|_| bytes.arbitrary()).collect::<Result<_>>()?;
        Ok(Self { directions, board: bytes.arbitrary()? })
    }
}

/// A fuzzer's input: a board of any size, to search for up to 7 moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FuzzSearch {
    /// The most moves.
    pub moves: usize,
    /// The board before the first.
    pub board: Board,
}

impl Arbitrary<'_> for FuzzSearch {
    fn arbitrary(bytes: &mut Unstructured) -> Result<Self> {
        let (wanted, board) = (byte(bytes) % 8, Board::arbitrary(bytes)?);
        let affordable = (65536 / board.cells().len()).ilog(4);
        Ok(Self { moves: u32::from(wanted).min(affordable) as usize, board })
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
