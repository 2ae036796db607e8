//! The two things that an engine is asked to do, and the right reply at each turn of them.

use super::Reply;
use crate::board::{Board, Direction, origins};
use crate::oracle::{self, OracleError};

/// One case for an engine.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Request {
    Move(Board, Direction),
    Game(Game),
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

/// Everything about one reply that is due.
#[derive(Clone, Debug)]
pub struct Turn {
    pub before: Board,
    /// `None` at the start of a game.
    pub direction: Option<Direction>,
    /// The new tile's cell and value, in a game.
    pub spawn: Option<(usize, u64)>,
    /// The board after the move and the new tile.
    pub after: Board,
    /// The score of this move alone.
    pub gain: u64,
    /// The cells that the previous move of the game merged into.
    pub merged_before: Vec<usize>,
    pub expected: Reply,
}

impl Turn {
    /// The cells that this move merges into.
    pub fn merged(&self) -> Vec<usize> {
        let merged = |direction| origins::merged_cells(&self.before, direction, &self.after);
        self.direction.map(merged).unwrap_or_default()
    }
}

impl Request {
    /// The board that the engine starts from.
    pub fn board(&self) -> &Board {
        match self {
            Self::Move(board, _) | Self::Game(Game { start: board, .. }) => board,
        }
    }

    /// The number of replies that are due.
    pub fn length(&self) -> usize {
        match self {
            Self::Move(..) => 1,
            Self::Game(game) => 1 + game.plays.len(),
        }
    }

    /// What the oracle says of each reply that is due.
    ///
    /// # Errors
    /// If the oracle disagrees with itself.
    pub fn turns(&self) -> Result<Vec<Turn>, OracleError> {
        match self {
            Self::Move(board, direction) => Ok(vec![turn(board, Some(*direction))?]),
            Self::Game(game) => game.turns(),
        }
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

    fn turns(&self) -> Result<Vec<Turn>, OracleError> {
        let mut turns = vec![turn(&self.start, None)?];
        for (nth, play) in self.plays.iter().enumerate() {
            let slid = turn(&turns[nth].after, Some(play.direction))?;
            turns.push(Turn {
                spawn: Some((play.at, play.tile)),
                after: slid.after.with(play.at, play.tile),
                merged_before: turns[nth].merged(),
                ..slid
            });
        }
        let mut score = 0;
        for turn in &mut turns {
            let mut legal = Vec::new();
            for direction in Direction::ALL {
                legal.extend(oracle::slide(&turn.after, direction)?.moved.then_some(direction));
            }
            score += turn.gain;
            turn.expected =
                Reply::from(turn.after.clone()).score(score).over(legal.is_empty()).legal(legal);
        }
        Ok(turns)
    }
}

fn turn(before: &Board, direction: Option<Direction>) -> Result<Turn, OracleError> {
    let (after, gain, expected) = match direction {
        Some(direction) => {
            let outcome = oracle::slide(before, direction)?;
            (outcome.board.clone(), outcome.score, outcome.into())
        }
        None => (before.clone(), 0, before.clone().into()),
    };
    let before = before.clone();
    Ok(Turn { before, direction, spawn: None, after, gain, merged_before: Vec::new(), expected })
}
