//! Boards up to symmetry, since many programs turn a board and never turn it back.

use rustc_hash::FxHashMap;

use crate::trace::Grid;

/// Stands for a grid and its seven images.
pub type Position = usize;

#[derive(Default)]
pub struct Positions {
    index: FxHashMap<Grid, Position>,
    /// One grid for each position, and what the moves make of it once that has been asked.
    known: Vec<(Grid, Option<Vec<Position>>)>,
}

impl Positions {
    pub fn of(&mut self, grid: &Grid) -> Position {
        if let Some(&position) = self.index.get(grid) {
            return position;
        }
        let position = *self.index.entry(grid.least_image()).or_insert_with(|| {
            self.known.push((grid.clone(), None));
            self.known.len() - 1
        });
        self.index.insert(grid.clone(), position);
        position
    }

    pub fn grid(&self, position: Position) -> &Grid {
        &self.known[position].0
    }

    /// What the four moves make of it, or nothing if it is no board.
    pub fn successors(&mut self, position: Position) -> &[Position] {
        if self.known[position].1.is_none() {
            let grids: Vec<Grid> = self.grid(position).successors().collect();
            self.known[position].1 = Some(grids.iter().map(|it| self.of(it)).collect());
        }
        self.known[position].1.as_deref().unwrap_or_default()
    }

    /// Whether one move makes `to` of `from`.
    pub fn leads(&mut self, from: Position, to: Position) -> bool {
        self.successors(from).contains(&to)
    }
}
