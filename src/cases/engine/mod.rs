//! The cases for an engine: exhaustive where that is affordable, then random.

pub mod games;
mod stages;

use fastrand::Rng;

use super::{lines, random};
use crate::board::{Board, Direction, MAX_SIDE};
use crate::protocol::Request;
use crate::text::Text;

/// What an engine supports.
#[derive(Clone, Debug)]
pub struct Scope {
    /// Rows and columns.
    pub sizes: Vec<(usize, usize)>,
    /// The largest tile that it can hold.
    pub max_tile: u64,
}

/// A run of cases that together establish one claim.
pub struct Stage {
    /// What an engine that passes them all has been checked on.
    pub claim: Text,
    pub count: usize,
    pub cases: Box<dyn Iterator<Item = Request> + Send>,
}

impl Default for Scope {
    fn default() -> Self {
        Self { sizes: vec![(4, 4)], max_tile: 131072 }
    }
}

impl Scope {
    /// Why no cases can be made for this scope, if so.
    pub fn objection(&self) -> Option<&'static str> {
        let is_side = |side| (1..=MAX_SIDE).contains(side);
        if self.sizes.is_empty()
            || !self.sizes.iter().all(|(rows, cols)| is_side(rows) && is_side(cols))
        {
            Some("a size has 1 to 64 rows and 1 to 64 columns")
        } else if !self.max_tile.is_power_of_two()
            || !(2..=random::MAX_EXPONENT).contains(&self.top())
        {
            Some("the largest tile is a power of two from 4 to 2^40")
        } else {
            None
        }
    }

    /// The exponent of the largest tile.
    pub fn top(&self) -> u8 {
        Board::exponent(self.max_tile)
    }

    /// Whether the engine can hold this board and the result of the move.
    pub fn holds(&self, board: &Board, direction: Direction) -> bool {
        let (rows, cols) = (board.rows(), board.cols());
        let line = |index| direction.line(rows, cols, index).map(|at| board.cells()[at]);
        board.largest() <= self.max_tile
            && !(0..direction.lines(rows, cols).0)
                .any(|index| lines::has_pair(line(index), self.max_tile))
    }

    /// The board, with its largest tiles halved if the move would merge beyond them.
    pub fn fit(&self, board: Board, direction: Direction) -> Board {
        if self.holds(&board, direction) {
            board
        } else {
            board.map_tiles(|tile| tile.min(self.max_tile / 2))
        }
    }

    /// The stages of single moves. Faults that need few and small tiles come first.
    pub fn stages(&self) -> Vec<Stage> {
        let mut stages = Vec::new();
        for stage in stages::ALL {
            stages.extend(self.sizes.iter().flat_map(|&size| stage(size, self.max_tile)));
        }
        stages
    }

    /// One random move, on a board of `size` with no exponent above `top`.
    pub fn random_move(&self, rng: &mut Rng, size: (usize, usize), top: u8) -> Request {
        let direction = random::direction(rng);
        Request::Move(self.fit(random::merge_rich(rng, size, top), direction), direction)
    }
}
