//! What an engine is asked to do.

use super::turn::{Bounds, Past, Turn, TurnKind};
use crate::board::{Board, Direction};
use crate::oracle::OracleError;

/// How an engine is driven.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
pub enum Mode {
    /// One move at a time, with no new tile.
    #[default]
    Moves,
    /// Whole games, in which the harness chooses the new tiles.
    Games,
    /// Whole games, in which the engine does.
    Play,
}

/// One case for an engine.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Request {
    Move(Board, Direction),
    Game(Game),
    /// A board that is loaded, and a key. Only the reply to the key counts.
    Key(Board, Direction),
}

/// A board with two small tiles, and legal moves from there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    pub start: Board,
    pub plays: Vec<Play>,
}

/// A move, and the new tile that follows it in the cell with the index `at`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Play {
    pub direction: Direction,
    pub at: usize,
    pub tile: u64,
}

/// One step of a game, as [`EngineCheck::verify_game`](crate::EngineCheck::verify_game) gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// Begin a new game, with a score of 0, on this board. It holds two tiles, each 2 or 4.
    Start(Board),
    /// Make a legal move, then put a tile in an empty cell instead of a random one.
    Play {
        /// The move.
        direction: Direction,
        /// The new tile's row, counted from 0 at the top.
        row: usize,
        /// The new tile's column, counted from 0 at the left.
        col: usize,
        /// The new tile: 2 or 4.
        tile: u64,
    },
}

/// What an engine that adds its own tiles is told, by
/// [`EngineCheck::verify_play`](crate::EngineCheck::verify_play).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// Begin a new game, with the engine's own two tiles.
    Reset {
        /// The number of rows.
        rows: usize,
        /// The number of columns.
        cols: usize,
    },
    /// Press a key, which may move nothing.
    Key(Direction),
    /// Begin a game on this board, with a score of 0, and not yet won. An engine need not support it.
    Load(Board),
}

impl Mode {
    /// One move, as an engine is asked it in this mode. A game cannot begin with just any board.
    pub fn request(self, board: Board, direction: Direction) -> Request {
        match self {
            Self::Play => Request::Key(board, direction),
            Self::Moves | Self::Games => Request::Move(board, direction),
        }
    }
}

impl Request {
    pub fn mode(&self) -> Mode {
        match self {
            Self::Move(..) => Mode::Moves,
            Self::Game(_) => Mode::Games,
            Self::Key(..) => Mode::Play,
        }
    }

    /// Its board and its direction, unless it is a game.
    pub fn into_move(self) -> Option<(Board, Direction)> {
        match self {
            Self::Move(board, direction) | Self::Key(board, direction) => Some((board, direction)),
            Self::Game(_) => None,
        }
    }

    /// The board that the engine starts from.
    pub fn board(&self) -> &Board {
        match self {
            Self::Move(board, _) | Self::Key(board, _) => board,
            Self::Game(game) => &game.start,
        }
    }

    /// The number of replies that are due.
    pub fn length(&self) -> usize {
        match self {
            Self::Move(..) | Self::Key(..) => 1,
            Self::Game(game) => 1 + game.plays.len(),
        }
    }

    /// What the oracle says of each reply that is due.
    pub fn turns(&self, bounds: Bounds) -> Result<Vec<Turn>, OracleError> {
        let (kind, board, direction, past) = match self {
            Self::Game(game) => return game.turns(bounds),
            Self::Move(board, direction) => (TurnKind::Move, board, direction, Past::default()),
            Self::Key(board, key) => (TurnKind::Key, board, key, Past::fresh(board, bounds)),
        };
        Ok(vec![Turn::new(kind, board.clone(), Some(*direction), past, bounds)?])
    }
}

impl Game {
    /// The game as an engine is given it.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let cols = self.start.cols();
        let play = move |&Play { direction, at, tile }: &Play| Step::Play {
            direction,
            row: at / cols,
            col: at % cols,
            tile,
        };
        [Step::Start(self.start.clone())].into_iter().chain(self.plays.iter().map(play))
    }

    fn turns(&self, bounds: Bounds) -> Result<Vec<Turn>, OracleError> {
        let start = Turn::new(TurnKind::Load, self.start.clone(), None, Past::default(), bounds)?;
        let mut turns = vec![start];
        for (nth, &Play { direction, at, tile }) in self.plays.iter().enumerate() {
            let last = &turns[nth];
            let past =
                Past { merged: last.merged(), score: last.expected.score, ..Past::default() };
            let before = last.after.clone();
            let mut turn = Turn::new(TurnKind::Play, before, Some(direction), past, bounds)?;
            turn.add_tile(at, tile);
            turns.push(Turn { spawn: Some((at, tile)), ..turn });
        }
        turns.iter_mut().try_for_each(Turn::expect_moves_left)?;
        Ok(turns)
    }
}
