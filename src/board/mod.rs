//! The board, the four directions, and the outcome of a move. Nothing here knows the rules.

mod convert;
mod direction;
pub mod draw;
pub mod lines;
pub mod origins;
pub mod random;
mod read;
mod symmetry;

use std::fmt;

use crate::text::list;

pub use convert::Nibbles;
pub use direction::{Direction, ParseDirectionError};
pub use read::{ParseError, Posted, Reason, read_list};
pub use symmetry::Symmetry;

/// `for $at in 0..$end`, for the loops that run for every case of an engine. Users run those in
/// debug builds, where each step of an iterator is several calls.
macro_rules! each_index {
    ($at:ident in $end:expr => $body:expr) => {{
        let (mut $at, end) = (0, $end);
        while $at < end {
            $body;
            $at += 1;
        }
    }};
}
pub(crate) use each_index;

/// Rows, then columns.
pub type Size = (usize, usize);

/// The most rows or columns that a board may have.
pub const MAX_SIDE: usize = 64;

/// The tiles of a board add up to less than this. Moves conserve the total, so no tile or score
/// can overflow, and each is exact as a JSON number.
pub const TOTAL_LIMIT: u64 = 1 << 53;

/// A rectangle of cells with sides of 1 to 64. A cell is 0 when empty, and otherwise holds a tile:
/// a power of two, at least 2. The tiles add up to less than 2<sup>53</sup>.
///
/// A board prints on one line, in a form that parses back:
///
/// ```
/// let board: oracle2048::Board = "[[2, 2], [0, 4]]".parse()?;
/// assert_eq!(board.to_string(), "2 2 / 0 4");
/// # Ok::<(), oracle2048::ParseError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    cols: usize,
    cells: Vec<u64>,
}

/// Why some cells do not make a [`Board`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A side is 0 or more than 64.
    #[error("a board has 1 to {MAX_SIDE} rows and columns")]
    Size,
    /// The cells do not fill the rows and columns exactly.
    #[error("the cells do not fill the rows and columns exactly")]
    Shape,
    /// A value is neither 0 nor a power of two from 2 up.
    #[error("{0} is not a tile: write 0 for an empty cell, or 2, 4, 8, …")]
    NotATile(u64),
    /// The tiles add up to 2<sup>53</sup> or more.
    #[error("the tiles must add up to less than 2^53")]
    Total,
}

/// What one move does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The board after the move.
    pub board: Board,
    /// The sum of the tiles that the move's merges made.
    pub score: u64,
    /// Whether the board changed, which is what makes a move legal.
    pub moved: bool,
}

impl Outcome {
    /// What an implementation of your own makes of a move. Nothing is checked here: that is the
    /// job of [`Differential`](crate::differential::Differential).
    pub fn new(board: Board, score: u64, moved: bool) -> Self {
        Self { board, score, moved }
    }
}

impl Board {
    /// A board from its tile values, row by row.
    ///
    /// # Errors
    /// If the size, the number of cells, a value or the total is not that of a board.
    pub fn new(rows: usize, cols: usize, cells: impl Into<Vec<u64>>) -> Result<Self, BoardError> {
        let cells = cells.into();
        if ![rows, cols].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(BoardError::Size);
        }
        if cells.len() != rows * cols {
            return Err(BoardError::Shape);
        }
        cells.iter().try_fold(0, |total, &cell| add_cell(total, cell))?;
        Ok(Self { cols, cells })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.cols
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The tile values, row by row.
    pub fn cells(&self) -> &[u64] {
        &self.cells
    }

    /// The largest tile, or 0 on an empty board.
    pub fn largest(&self) -> u64 {
        // Tiles are powers of two, so the largest is the highest bit that any has.
        let (cells, mut bits) = (self.cells(), 0);
        each_index!(at in cells.len() => bits |= cells[at]);
        Self::tile(Self::exponent(bits))
    }

    /// A board whose cells are known to be valid.
    pub(crate) fn unchecked(cols: usize, cells: Vec<u64>) -> Self {
        Self { cols, cells }
    }

    /// A board of `cell(row, col)`, which is known to be valid.
    pub(crate) fn from_fn(
        rows: usize,
        cols: usize,
        mut cell: impl FnMut(usize, usize) -> u64,
    ) -> Self {
        let mut board = Self::empty((rows, cols));
        let cells = &mut board.cells[..];
        each_index!(at in cells.len() => cells[at] = cell(at / cols, at % cols));
        board
    }

    pub(crate) fn empty((rows, cols): (usize, usize)) -> Self {
        Self { cols, cells: vec![0; rows * cols] }
    }

    /// Rows and columns.
    pub(crate) fn size(&self) -> (usize, usize) {
        (self.rows(), self.cols)
    }

    pub(crate) fn is_full(&self) -> bool {
        !self.cells.contains(&0)
    }

    pub(crate) fn at(&self, row: usize, col: usize) -> u64 {
        self.cells[row * self.cols + col]
    }

    /// This board with `value` in the cell at index `at`.
    pub(crate) fn with(&self, at: usize, value: u64) -> Self {
        let mut board = self.clone();
        board.cells[at] = value;
        board
    }

    /// This board with `change` applied to every tile.
    pub(crate) fn map_tiles(&self, change: impl Fn(u64) -> u64) -> Self {
        let cells = self.cells.iter().map(|&cell| if cell == 0 { 0 } else { change(cell) });
        Self { cols: self.cols, cells: cells.collect() }
    }

    pub(crate) fn cleared(&self) -> Self {
        Self::empty(self.size())
    }

    /// The cells, in the type that holds whatever a candidate may give in their place.
    pub(crate) fn signed_cells(&self) -> Vec<i64> {
        let mut signed = vec![0; self.cells.len()];
        let (to, from) = (&mut signed[..], self.cells());
        each_index!(at in from.len() => to[at] = from[at] as i64);
        signed
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = u64> {
        self.cells.iter().copied().filter(|&cell| cell != 0)
    }

    pub(crate) fn total(&self) -> u64 {
        self.cells.iter().sum()
    }
}

/// The total with one more cell in it, if a board may hold that cell.
fn add_cell(total: u64, cell: u64) -> Result<u64, BoardError> {
    if cell == 1 || cell.count_ones() > 1 {
        return Err(BoardError::NotATile(cell));
    }
    total.checked_add(cell).filter(|&total| total < TOTAL_LIMIT).ok_or(BoardError::Total)
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.cells.chunks(self.cols).map(|row| list(row, " "));
        // Without brackets, the first cell of a column would read as the judge's N.
        if self.cols == 1 && self.rows() > 1 {
            write!(f, "[[{}]]", list(rows, "], ["))
        } else {
            f.write_str(&list(rows, " / "))
        }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::Board;

    #[test]
    fn a_board_with_one_empty_cell_is_not_full() {
        let is_full = |last| Board::unchecked(2, vec![2, 4, 8, last]).is_full();
        assert_eq!([0, 2].map(is_full), [false, true]);
    }
}
