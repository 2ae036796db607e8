//! A model's move: a way to tilt one line, and the directions in which it is used.

use crate::board::Direction::{self, Down, Left, Right, Up};
use crate::text::{Text, list};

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

/// A way to tilt a line.
pub type Tilt = fn(&mut Line);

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

    /// The right way.
    pub fn tilt(&mut self) {
        self.close_gaps();
        self.merge_neighbours();
        self.close_gaps();
    }
}

/// A move that tilts wrongly in some directions and rightly in the rest.
#[derive(Clone, Copy)]
pub struct Rule {
    tilt: Tilt,
    spoiled: &'static [Direction],
}

/// Each tilt in every direction, in one alone, and in the pairs that often share code.
pub fn spread(tilts: &[Tilt]) -> impl Iterator<Item = Rule> {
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
    tilts.iter().flat_map(|&tilt| SPOILED.map(|spoiled| Rule { tilt, spoiled }))
}

impl Rule {
    pub const RIGHT: Self = Self { tilt: Line::tilt, spoiled: &[] };

    pub fn everywhere(tilt: Tilt) -> Self {
        Self { tilt, spoiled: &Direction::ALL }
    }

    pub fn is_right(self) -> bool {
        self.spoiled.is_empty()
    }

    /// The cells after a move, and the largest exponent that a merge made.
    pub fn slide(self, cells: &[u8], cols: usize, direction: Direction) -> (Vec<u8>, u8) {
        let tilt = if self.spoiled.contains(&direction) { self.tilt } else { Line::tilt };
        let (rows, mut after) = (cells.len() / cols, cells.to_vec());
        let count = direction.lines(rows, cols).0;
        let mut line = Line { cells: Vec::new(), index: 0, count, made: 0 };
        for index in 0..count {
            line.index = index;
            line.cells.clear();
            line.cells.extend(direction.line(rows, cols, index).map(|at| cells[at]));
            tilt(&mut line);
            direction
                .line(rows, cols, index)
                .zip(&line.cells)
                .for_each(|(at, &cell)| after[at] = cell);
        }
        (after, line.made)
    }

    pub fn detail(self) -> Text {
        if matches!(self.spoiled.len(), 0 | 4) { Text::default() } else { moving(self.spoiled) }
    }
}

/// Names the directions that a fault is limited to.
pub fn moving(directions: &[Direction]) -> Text {
    Text {
        en: format!("moving {}", list(directions, " and ")),
        ko: format!("{} 방향", list(directions.iter().map(|direction| direction.korean()), "·")),
    }
}

/// The four directions in each of their 24 orders.
pub fn orders() -> impl Iterator<Item = [Direction; 4]> + Clone {
    let all = (0..256usize).map(|code| [6, 4, 2, 0].map(|shift| Direction::ALL[code >> shift & 3]));
    all.filter(|order| Direction::ALL.iter().all(|direction| order.contains(direction)))
}
