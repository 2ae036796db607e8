//! Boards to and from the shapes that engines keep them in.

use super::{Board, BoardError, each_index};

/// Where a `u64` bitboard keeps its top-left cell. The others follow row by row, four bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nibbles {
    /// The top-left cell is in the four most significant bits.
    HighFirst,
    /// The top-left cell is in the four least significant bits.
    LowFirst,
}

impl Nibbles {
    #[inline(always)]
    fn shift(self, cell: usize) -> usize {
        match self {
            Self::HighFirst => 60 - 4 * cell,
            Self::LowFirst => 4 * cell,
        }
    }
}

impl Board {
    /// A board from nested arrays, vectors or slices of tile values.
    ///
    /// # Errors
    /// If the rows differ in length, or as [`Board::new`].
    pub fn from_rows<T: Copy + Into<u64>>(rows: &[impl AsRef<[T]>]) -> Result<Self, BoardError> {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        if rows.iter().any(|row| row.as_ref().len() != cols) {
            return Err(BoardError::Shape);
        }
        let cells = rows.iter().flat_map(AsRef::as_ref).map(|&cell| cell.into());
        Self::new(rows.len(), cols, cells.collect::<Vec<_>>())
    }

    /// The tile values, as a vector for each row.
    pub fn to_rows(&self) -> Vec<Vec<u64>> {
        self.cells.chunks(self.cols).map(<[u64]>::to_vec).collect()
    }

    /// The tile values as nested arrays of any integer type.
    ///
    /// # Panics
    /// If the board has another size, or a tile does not fit in `T`.
    pub fn to_array<T: TryFrom<u64>, const ROWS: usize, const COLS: usize>(
        &self,
    ) -> [[T; COLS]; ROWS] {
        assert!((self.rows(), self.cols) == (ROWS, COLS), "the board is not {ROWS}x{COLS}");
        let narrow = |tile| {
            T::try_from(tile)
                .unwrap_or_else(|_| panic!("{tile} does not fit in {}", std::any::type_name::<T>()))
        };
        std::array::from_fn(|row| std::array::from_fn(|col| narrow(self.at(row, col))))
    }

    /// A board from exponents, row by row: 0 is an empty cell, 1 is the tile 2, 2 is the tile 4.
    ///
    /// # Errors
    /// As [`Board::new`].
    pub fn from_exponents(rows: usize, cols: usize, exponents: &[u8]) -> Result<Self, BoardError> {
        let cells = exponents.iter().map(|&exponent| Self::tile(exponent.min(63)));
        Self::new(rows, cols, cells.collect::<Vec<_>>())
    }

    /// The cells as exponents, row by row.
    pub fn to_exponents(&self) -> Vec<u8> {
        self.cells.iter().map(|&cell| Self::exponent(cell)).collect()
    }

    /// A 4×4 board from a bitboard of exponents.
    pub fn from_nibbles(bits: u64, order: Nibbles) -> Self {
        Self::from_fn(4, 4, |row, col| Self::tile((bits >> order.shift(row * 4 + col)) as u8 & 15))
    }

    /// A 4×4 board as a bitboard of exponents.
    ///
    /// # Panics
    /// If the board has another size, or a tile above 32768.
    pub fn to_nibbles(&self, order: Nibbles) -> u64 {
        assert!((self.rows(), self.cols) == (4, 4), "the board is not 4x4");
        assert!(self.largest() <= 32768, "{} does not fit in four bits", self.largest());
        let (cells, mut bits) = (self.cells(), 0);
        each_index!(at in 16 => bits |= (Self::exponent(cells[at]) as u64) << order.shift(at));
        bits
    }

    /// The cell value with this exponent.
    #[inline(always)]
    pub(crate) fn tile(exponent: u8) -> u64 {
        (1 << exponent) & !1
    }

    /// The exponent of this cell value.
    #[inline(always)]
    pub(crate) fn exponent(cell: u64) -> u8 {
        63 - (cell | 1).leading_zeros() as u8
    }
}
