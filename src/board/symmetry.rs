//! The eight ways to turn or mirror a board.

use super::{Board, Direction, Size};

/// A transposition, then a mirroring of each axis, each optional.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry {
    transpose: bool,
    swap_left_right: bool,
    swap_up_down: bool,
}

impl Symmetry {
    pub const TRANSPOSITION: Self =
        Self { transpose: true, swap_left_right: false, swap_up_down: false };

    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(|bits| Self {
            swap_left_right: bits & 1 != 0,
            swap_up_down: bits & 2 != 0,
            transpose: bits & 4 != 0,
        })
    }

    /// The four that only turn a board. Each takes a direction to a different one.
    pub fn turns() -> impl Iterator<Item = Self> {
        Self::all().filter(|it| !(it.transpose ^ it.swap_left_right ^ it.swap_up_down))
    }

    /// The image of a board.
    pub fn board(self, board: &Board) -> Board {
        let (rows, cols) = self.size(board.size());
        Board::from_fn(rows, cols, |row, col| {
            let (row, col) = self.source(row, col, (rows, cols));
            board.at(row, col)
        })
    }

    /// The size of an image.
    pub fn size(self, (rows, cols): Size) -> Size {
        if self.transpose { (cols, rows) } else { (rows, cols) }
    }

    /// The cell of the original that lies at this place in an image of `rows` and `cols`.
    pub fn source(self, row: usize, col: usize, (rows, cols): (usize, usize)) -> (usize, usize) {
        let row = if self.swap_up_down { rows - 1 - row } else { row };
        let col = if self.swap_left_right { cols - 1 - col } else { col };
        if self.transpose { (col, row) } else { (row, col) }
    }

    /// The move on the image that matches `direction` on the original.
    pub fn direction(self, direction: Direction) -> Direction {
        use Direction::{Down, Left, Right, Up};
        let turned =
            if self.transpose { [Up, Down, Left, Right][direction as usize] } else { direction };
        let swap = if turned.is_horizontal() { self.swap_left_right } else { self.swap_up_down };
        if swap { turned.opposite() } else { turned }
    }
}
