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
//! | deep search | one for `8 + b % 13` moves, one for the frame, one for each side, then the cells |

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
    pub moves: Vec<Direction>,
    /// The board before the first.
    pub board: Board,
}

impl Arbitrary<'_> for FuzzSequence {
    fn arbitrary(bytes: &mut Unstructured) -> Result<Self> {
        let moves = (0..=byte(bytes) % 32).map(|_| bytes.arbitrary()).collect::<Result<_>>()?;
        Ok(Self { moves, board: bytes.arbitrary()? })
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

/// A fuzzer's input: a board with at most 16 tiles that matter, to search for 8 to 20 moves.
///
/// Half of the boards are large, and filled up with small tiles that seldom merge. Few boards can
/// be reached from such a one, and yet the solver takes the ways that it keeps for crowded boards.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FuzzDeepSearch {
    /// The most moves.
    pub moves: usize,
    /// The board before the first.
    pub board: Board,
}

impl Arbitrary<'_> for FuzzDeepSearch {
    fn arbitrary(bytes: &mut Unstructured) -> Result<Self> {
        let moves = usize::from(8 + byte(bytes) % 13);
        // One frame for each width of the solver's vectors.
        let frame = [None, None, Some((13, 12)), Some((4, 37))][usize::from(byte(bytes) % 4)];
        let [rows, cols] = [(); 2].map(|()| usize::from(2 + byte(bytes) % 3));
        let corner = cells(bytes, (rows, cols), 8);
        Ok(Self { moves, board: frame.map(|size| framed(&corner, size)).unwrap_or(corner) })
    }

    /// A fuzzer passes over shorter input. At this pace it would take minutes to get past boards
    /// that are empty for want of bytes.
    fn size_hint(_: usize) -> (usize, Option<usize>) {
        (21, Some(21))
    }
}

/// A board with `corner` at its top left, scaled up to outweigh the tiles that fill the rest.
fn framed(corner: &Board, (rows, cols): (usize, usize)) -> Board {
    Board::from_fn(rows, cols, |row, col| {
        if row < corner.rows() && col < corner.cols() {
            corner.at(row, col) << 32
        } else {
            2 << ((row * 12 + col * 5) % 31)
        }
    })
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
