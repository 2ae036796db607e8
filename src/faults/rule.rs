//! A model's move: a way to slide one line, and the directions in which it is used.

use super::detail::Detail;
use crate::board::Board;
use crate::board::Direction::{self, Down, Left, Right, Up};

/// One line of a board on its way to the wall, which is at index 0.
pub struct Line {
    /// Exponents, with 0 for an empty cell.
    pub cells: Vec<u8>,
    /// Which line of the board this is, and how many there are.
    pub index: usize,
    pub count: usize,
    /// The largest exponent that a merge has made, or 0.
    pub made: u8,
}

/// A way to slide a line.
pub type LineSlide = fn(&mut Line);

/// A wrong way to slide a line, to be tried on one line at a time.
pub struct LineModel(pub(super) LineSlide);

impl LineModel {
    /// What becomes of `tiles`, read from the wall, in the line `index` of `count`.
    pub fn slide(&self, tiles: &[u64], index: usize, count: usize) -> Vec<i64> {
        let cells = tiles.iter().map(|&tile| Board::exponent(tile)).collect();
        let mut line = Line { cells, index, count, made: 0 };
        self.0(&mut line);
        line.cells.into_iter().map(|cell| Board::tile(cell) as i64).collect()
    }
}

impl Line {
    /// Takes the tiles out, in order, and leaves the line empty.
    pub fn lift(&mut self) -> Vec<u8> {
        self.cells.iter_mut().map(std::mem::take).filter(|&cell| cell != 0).collect()
    }

    /// Sets tiles down from the wall outward.
    pub fn lay(&mut self, tiles: &[u8]) {
        self.cells[..tiles.len()].copy_from_slice(tiles);
    }

    /// The tile that merging two of `tile` makes. A fault that mints tiles cannot overflow it.
    pub fn double(&mut self, tile: u8) -> u8 {
        self.made = self.made.max(tile.min(61) + 1);
        tile.min(61) + 1
    }

    pub fn close_gaps(&mut self) {
        let mut next = 0;
        for at in 0..self.cells.len() {
            if self.cells[at] != 0 {
                self.cells.swap(next, at);
                next += 1;
            }
        }
    }

    /// Merges the cell `at` with the next one, if they hold equal tiles.
    pub fn merge_at(&mut self, at: usize) -> bool {
        let merges = self.cells[at] != 0 && self.cells.get(at + 1) == Some(&self.cells[at]);
        if merges {
            (self.cells[at], self.cells[at + 1]) = (self.double(self.cells[at]), 0);
        }
        merges
    }

    pub fn merge_neighbours(&mut self) {
        (0..self.cells.len()).for_each(|at| _ = self.merge_at(at));
    }

    /// The correct way.
    pub fn slide(&mut self) {
        self.close_gaps();
        self.merge_neighbours();
        self.close_gaps();
    }
}

/// A move that slides wrongly in some directions and rightly in the rest.
#[derive(Clone, Copy)]
pub struct Rule {
    slide: LineSlide,
    spoiled: &'static [Direction],
}

/// Each slide in every direction, in one alone, and in the pairs that often share code.
pub fn in_each_direction(slides: &[LineSlide]) -> impl Iterator<Item = Rule> {
    const SPOILED: [&[Direction]; 9] = [
        &Direction::ALL,
        &[Left],
        &[Right],
        &[Up],
        &[Down],
        &[Left, Right],
        &[Up, Down],
        &[Left, Up],
        &[Right, Down],
    ];
    slides.iter().flat_map(|&slide| SPOILED.map(|spoiled| Rule { slide, spoiled }))
}

impl Rule {
    pub const CORRECT: Self = Self { slide: Line::slide, spoiled: &[] };

    pub fn everywhere(slide: LineSlide) -> Self {
        Self { slide, spoiled: &Direction::ALL }
    }

    pub fn is_correct(self) -> bool {
        self.spoiled.is_empty()
    }

    /// The cells after a move, and the largest exponent that a merge made.
    pub fn slide(self, cells: &[u8], cols: usize, direction: Direction) -> (Vec<u8>, u8) {
        let slide = if self.spoiled.contains(&direction) { self.slide } else { Line::slide };
        let (rows, mut after) = (cells.len() / cols, cells.to_vec());
        let count = direction.lines(rows, cols).0;
        let mut line = Line { cells: Vec::new(), index: 0, count, made: 0 };
        for index in 0..count {
            line.index = index;
            line.cells.clear();
            line.cells.extend(direction.line(rows, cols, index).map(|at| cells[at]));
            slide(&mut line);
            direction
                .line(rows, cols, index)
                .zip(&line.cells)
                .for_each(|(at, &cell)| after[at] = cell);
        }
        (after, line.made)
    }

    pub fn detail(self) -> Option<Detail> {
        (1..4).contains(&self.spoiled.len()).then(|| Detail::Moving(self.spoiled.to_vec()))
    }
}

/// The four directions in each of their 24 orders.
pub fn orders() -> impl Iterator<Item = [Direction; 4]> + Clone {
    let all = (0..256usize).map(|code| [6, 4, 2, 0].map(|shift| Direction::ALL[code >> shift & 3]));
    all.filter(|order| Direction::ALL.iter().all(|direction| order.contains(direction)))
}
