//! What an engine supports.

use fastrand::Rng;

use crate::board::{Board, Direction, MAX_SIDE, Size, lines, random};
use crate::protocol::{Bounds, Dealing, Mode, Request};

/// What an engine supports.
#[derive(Clone, Debug)]
pub struct Scope {
    /// Rows and columns.
    pub sizes: Vec<Size>,
    /// The largest tile that it can hold.
    pub max_tile: u64,
    pub win_tile: u64,
    /// The chance that a new tile is a 4, if that is to be checked.
    pub four_odds: Option<f64>,
    pub dealing: Dealing,
    /// All four, unless it is a function that moves only some ways.
    pub directions: &'static [Direction],
    /// Whether nothing can be asked of a game once it holds the winning tile.
    pub ends_at_win: bool,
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
    #[error("the winning tile is a power of two from 8 to 2^40")]
    WinTile,
    #[error("the odds of a 4 are a number from 0 to 1")]
    FourOdds,
}

impl Default for Scope {
    fn default() -> Self {
        Self {
            sizes: vec![(4, 4)],
            max_tile: 131072,
            win_tile: 2048,
            four_odds: Some(0.1),
            dealing: Dealing::default(),
            directions: &Direction::ALL,
            ends_at_win: false,
        }
    }
}

impl Scope {
    /// # Errors
    /// If no cases can be made for it.
    pub fn validate(&self, mode: Mode) -> Result<(), ScopeError> {
        let is_size =
            |&(rows, cols): &_| [rows, cols].iter().all(|side| (1..=MAX_SIDE).contains(side));
        let is_tile = |tile: u64, least| {
            tile.is_power_of_two() && (least..=Board::tile(random::MAX_EXPONENT)).contains(&tile)
        };
        if self.sizes.is_empty() || !self.sizes.iter().all(is_size) {
            Err(ScopeError::Size)
        } else if !is_tile(self.max_tile, 4) {
            Err(ScopeError::MaxTile)
        } else if !is_tile(self.win_tile, 8) {
            Err(ScopeError::WinTile)
        } else if self.four_odds.is_some_and(|odds| !(0.0..=1.0).contains(&odds)) {
            Err(ScopeError::FourOdds)
        } else if mode != Mode::Moves && (self.sizes.contains(&(1, 1)) || self.max_tile < 16) {
            Err(ScopeError::NoRoomForGame)
        } else {
            Ok(())
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds { win_tile: self.win_tile, max_tile: self.max_tile, dealing: self.dealing }
    }

    /// Whether it can move the way that is asked.
    pub fn takes(&self, request: &Request) -> bool {
        match request {
            Request::Move(_, way) | Request::Key(_, way) => self.directions.contains(way),
            Request::Game(_) => true,
        }
    }

    /// The scope of the boards that neither hold the winning tile nor make it, if that ends a game.
    pub fn before_the_win(&self) -> Self {
        let most = if self.ends_at_win { self.win_tile / 2 } else { u64::MAX };
        Self { max_tile: self.max_tile.min(most), ..self.clone() }
    }

    /// `count` on boards of up to 64 cells, and fewer in proportion on larger ones.
    pub fn affordable(&self, count: usize) -> usize {
        let cells = self.sizes.iter().map(|(rows, cols)| rows * cols).fold(64, Ord::max);
        count * 64 / cells
    }

    /// The exponent of the largest tile.
    pub fn top(&self) -> u8 {
        Board::exponent(self.max_tile)
    }

    /// Whether the engine can hold this board and the result of the move.
    pub fn holds(&self, board: &Board, direction: Direction) -> bool {
        let (rows, cols) = board.size();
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
    pub fn random_move(&self, rng: &mut Rng, size: Size, top: u8) -> (Board, Direction) {
        let direction = self.directions[random::direction(rng) as usize % self.directions.len()];
        (self.fit(random::merge_rich(rng, size, top), direction), direction)
    }
}
