//! What an engine supports, and what it is asked for.

use fastrand::Rng;

use crate::board::{Board, Direction, MAX_SIDE, lines, random};
use crate::protocol::Request;

/// What an engine is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Moves,
    Games,
}

/// What an engine supports.
#[derive(Clone, Debug)]
pub struct Scope {
    /// Rows and columns.
    pub sizes: Vec<(usize, usize)>,
    /// The largest tile that it can hold.
    pub max_tile: u64,
}

/// Why no cases can be made for a scope.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum ScopeError {
    #[error("a size has 1 to 64 rows and 1 to 64 columns")]
    Size,
    #[error("the largest tile is a power of two from 4 to 2^40")]
    MaxTile,
    #[error("a game needs two cells, and tiles up to 16")]
    NoRoomForGame,
}

impl Default for Scope {
    fn default() -> Self {
        Self { sizes: vec![(4, 4)], max_tile: 131072 }
    }
}

impl Scope {
    /// # Errors
    /// If no cases can be made for it.
    pub fn validate(&self, mode: Mode) -> Result<(), ScopeError> {
        let is_size =
            |&(rows, cols): &_| [rows, cols].iter().all(|side| (1..=MAX_SIDE).contains(side));
        let is_tile = self.max_tile.is_power_of_two();
        if self.sizes.is_empty() || !self.sizes.iter().all(is_size) {
            Err(ScopeError::Size)
        } else if !is_tile || !(2..=random::MAX_EXPONENT).contains(&self.top()) {
            Err(ScopeError::MaxTile)
        } else if mode == Mode::Games && (self.sizes.contains(&(1, 1)) || self.max_tile < 16) {
            Err(ScopeError::NoRoomForGame)
        } else {
            Ok(())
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

    /// One random move, on a board of `size` with no exponent above `top`.
    pub fn random_move(&self, rng: &mut Rng, size: (usize, usize), top: u8) -> Request {
        let direction = random::direction(rng);
        Request::Move(self.fit(random::merge_rich(rng, size, top), direction), direction)
    }
}
