//! A rectangle of numbers as a program holds it. Unlike a board, it may hold anything.

use std::ops::Range;

use crate::board::{Board, Direction, Size, Symmetry};
use crate::implementations::board_after;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    pub cols: usize,
    pub cells: Vec<i64>,
}

impl From<&Board> for Grid {
    fn from(board: &Board) -> Self {
        Self { cols: board.cols(), cells: board.signed_cells() }
    }
}

impl Grid {
    pub fn rows(&self) -> usize {
        self.cells.len() / self.cols
    }

    pub fn size(&self) -> Size {
        (self.rows(), self.cols)
    }

    /// The board, if it is one.
    pub fn to_board(&self) -> Option<Board> {
        let cells: Option<Vec<u64>> = self.cells.iter().map(|&cell| cell.try_into().ok()).collect();
        Board::new(self.rows(), self.cols, cells?).ok()
    }

    pub fn to_rows(&self) -> Vec<Vec<i64>> {
        self.cells.chunks(self.cols).map(<[_]>::to_vec).collect()
    }

    pub fn largest(&self) -> u64 {
        self.cells.iter().map(|&cell| cell.max(0) as u64).max().unwrap_or(0)
    }

    pub fn image(&self, symmetry: Symmetry) -> Self {
        let size @ (_, cols) = symmetry.size(self.size());
        let cell = |at: usize| {
            let (row, col) = symmetry.source(at / cols, at % cols, size);
            self.cells[row * self.cols + col]
        };
        Self { cols, cells: (0..self.cells.len()).map(cell).collect() }
    }

    /// The same grid for all eight images of one.
    pub fn least_image(&self) -> Self {
        Symmetry::all().map(|symmetry| self.image(symmetry)).min().expect("there are eight")
    }

    /// What a move makes of it, if it is a board.
    pub fn after(&self, direction: Direction) -> Option<Self> {
        Some(Self::from(&board_after(&self.to_board()?, direction)))
    }

    /// What the four moves make of it, or nothing if it is no board.
    pub fn successors(&self) -> impl Iterator<Item = Self> {
        Direction::ALL.into_iter().filter_map(|direction| self.after(direction))
    }

    /// Whether it is `whole` with some cells empty, as a copy is while it is being made.
    pub fn is_part_of(&self, whole: &Self) -> bool {
        self.differences(whole).all(|at| self.cells[at] == 0)
    }

    /// The indices of the cells in which the two differ.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&at| self.cells[at] != other.cells[at])
    }

    /// The indices of the lines of a move.
    pub fn lines(&self, direction: Direction) -> Range<usize> {
        0..direction.lines(self.rows(), self.cols).0
    }

    /// The indices of the cells of one line, from the wall outward.
    pub fn line(&self, direction: Direction, nth: usize) -> impl Iterator<Item = usize> + use<> {
        direction.line(self.rows(), self.cols, nth)
    }

    /// Which line of a move the cell at `at` lies in.
    pub fn line_of(&self, direction: Direction, at: usize) -> usize {
        if direction.is_horizontal() { at / self.cols } else { at % self.cols }
    }

    /// How many lines have an empty cell between a tile and the wall.
    pub fn gapped_lines(&self, direction: Direction) -> usize {
        let has_gap = |&nth: &usize| {
            let mut packed = self.line(direction, nth).take(self.tiles(direction, nth).len());
            packed.any(|at| self.cells[at] == 0)
        };
        self.lines(direction).filter(has_gap).count()
    }

    /// The tiles of one line, from the wall outward.
    pub fn tiles(&self, direction: Direction, nth: usize) -> Vec<i64> {
        self.line(direction, nth).map(|at| self.cells[at]).filter(|&cell| cell != 0).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_lies_in_its_row_for_a_move_sideways_and_else_in_its_column() {
        let (grid, row_1_column_2) = (Grid { cols: 3, cells: vec![0; 9] }, 5);
        let line = |direction| grid.line_of(direction, row_1_column_2);
        assert_eq!([Direction::Left, Direction::Right].map(line), [1, 1]);
        assert_eq!([Direction::Up, Direction::Down].map(line), [2, 2]);
    }
}
