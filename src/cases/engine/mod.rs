//! The cases for an engine: exhaustive where that is affordable, then random.

pub mod games;
mod stages;

use fastrand::Rng;

use super::{lines, random};
use crate::board::{Board, Direction, MAX_SIDE};
use crate::protocol::Request;
use crate::text::{Text, list, text};

/// The random moves that follow the exhaustive ones in a default run, on boards of up to 64 cells.
const RANDOM_MOVES: usize = 20_000;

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

/// A run of cases that together establish one claim.
pub struct Stage {
    /// What an engine that passes them all has been checked on.
    pub claim: Text,
    pub count: usize,
    pub cases: Box<dyn Iterator<Item = Request> + Send>,
}

impl Stage {
    /// As much of the stage as there is `room` for, which it takes. A part claims no more than it is.
    fn within(self, room: &mut usize) -> Option<Self> {
        let (all, count) = (self.count, self.count.min(*room));
        *room -= count;
        let part = text!("only the first {count} of {all}", "{all}개 중 처음 {count}개만");
        let claim = if count < all { self.claim.with_aside(&part) } else { self.claim };
        (count > 0).then(|| Self { claim, count, cases: Box::new(self.cases.take(count)) })
    }
}

impl Default for Scope {
    fn default() -> Self {
        Self { sizes: vec![(4, 4)], max_tile: 131072 }
    }
}

impl Scope {
    /// Why no cases can be made for this scope, if so.
    pub fn objection(&self, mode: Mode) -> Option<&'static str> {
        let is_side = |side| (1..=MAX_SIDE).contains(side);
        if self.sizes.is_empty()
            || !self.sizes.iter().all(|(rows, cols)| is_side(rows) && is_side(cols))
        {
            Some("a size has 1 to 64 rows and 1 to 64 columns")
        } else if !self.max_tile.is_power_of_two()
            || !(2..=random::MAX_EXPONENT).contains(&self.top())
        {
            Some("the largest tile is a power of two from 4 to 2^40")
        } else if mode == Mode::Games && (self.sizes.contains(&(1, 1)) || self.max_tile < 16) {
            Some("a game needs two cells, and tiles up to 16")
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

    /// The stages of a run of `cases` cases in all. Faults that need few and small tiles come first.
    pub fn stages(&self, mode: Mode, cases: Option<usize>, seed: u64) -> Vec<Stage> {
        let mut stages = Vec::new();
        for stage in stages::ALL.into_iter().filter(|_| mode == Mode::Moves) {
            stages.extend(self.sizes.iter().flat_map(|&size| stage(size, self.max_tile)));
        }
        let mut room = cases.unwrap_or(usize::MAX);
        let mut stages: Vec<_> =
            stages.into_iter().filter_map(|stage| stage.within(&mut room)).collect();
        let cells = self.sizes.iter().map(|(rows, cols)| rows * cols).max().unwrap_or(1);
        let count = match (cases, mode) {
            (Some(_), _) => room,
            (None, Mode::Moves) => RANDOM_MOVES.min(RANDOM_MOVES * 64 / cells),
            (None, Mode::Games) => games::COUNT,
        };
        stages.extend((count > 0).then(|| self.clone().random_stage(mode, count, seed)));
        stages
    }

    fn random_stage(self, mode: Mode, count: usize, seed: u64) -> Stage {
        let sizes = list(self.sizes.iter().map(|(rows, cols)| format!("{rows}x{cols}")), ", ");
        let claim = match mode {
            Mode::Moves => {
                text!("{sizes}: {count} random boards", "{sizes}: 무작위 보드 {count}개")
            }
            Mode::Games => text!(
                "{sizes}: {count} random games, checked at every step",
                "{sizes}: 무작위 게임 {count}판(매 수마다 확인)"
            ),
        };
        let case = move |nth: usize| {
            let (rng, size) = (&mut random::stream(seed, nth), self.sizes[nth % self.sizes.len()]);
            match mode {
                Mode::Moves => self.random_move(rng, size, self.top()),
                Mode::Games => {
                    Request::Game(games::random(rng, games::length(nth), size, self.max_tile))
                }
            }
        };
        Stage { claim, count, cases: Box::new((0..count).map(case)) }
    }

    /// One random move, on a board of `size` with no exponent above `top`.
    pub fn random_move(&self, rng: &mut Rng, size: (usize, usize), top: u8) -> Request {
        let direction = random::direction(rng);
        Request::Move(self.fit(random::merge_rich(rng, size, top), direction), direction)
    }
}
