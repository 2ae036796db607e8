//! A *rival* is a line of play that makes as large a tile as ours, and that the cut lets through.

use crate::board::{Board, Direction};
use crate::cases::search::plant;
use crate::faults::cut::Cut;
use crate::faults::look::{Feature, Fork, Look, Pace};
use crate::search::fast::Solver;

/// No more are counted.
const MANY: u32 = 200;

/// How far a board is from having none. The less, the nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rivalry {
    /// The moves that the shortest ones have to spare, and how many of those there are.
    pub spare: usize,
    pub count: u32,
}

impl Rivalry {
    pub const NONE: Self = Self { spare: 0, count: 0 };

    pub fn worst(moves: usize) -> Self {
        Self { spare: moves, count: MANY }
    }
}

/// A search of one board under a cut.
pub struct CutSearch<'a> {
    cut: &'a Cut,
    root: Fork,
    moves: usize,
    pace: Pace,
}

impl<'a> CutSearch<'a> {
    /// It is taken to have met the best of the losing lines before ours, which it has on some image
    /// of the board, and to have found half of our tile.
    pub fn new(cut: &'a Cut, board: Board, line: &[Direction]) -> Self {
        let (moves, mut pace) = (line.len(), Pace::none(line.len()));
        if cut.goes_by(Feature::Lag) || cut.goes_by(Feature::Slack) {
            let half = plant::play(&board, line).largest() / 2;
            pace.raise(moves, half);
            let is_telling = |depth: &usize| {
                cut.goes_by(Feature::Lag) && cut.allows(Feature::Depth, *depth as i16)
            };
            for made in (0..moves - 1).filter(is_telling).map(|depth| depth + 1) {
                pace.raise(made, Solver::default().any(&board, made).tile.min(half));
            }
        }
        Self { cut, root: Fork::first(board), moves, pace }
    }

    /// How far the cut is from skipping some move of a line, and the board before each and after the last.
    pub fn play(&self, line: &[Direction]) -> (u32, Vec<Fork>) {
        let (mut distance, mut forks) = (u32::from(u16::MAX), vec![self.root.clone()]);
        for (depth, &direction) in line.iter().enumerate() {
            if distance > 0 && self.cut.allows(Feature::Depth, depth as i16) {
                let (look, next) = &forks[depth].branches(&self.pace)[direction as usize];
                distance = distance.min(self.cut.distance(look));
                forks.push(next.clone());
            } else {
                forks.push(forks[depth].after(direction));
            }
        }
        (distance, forks)
    }

    /// The first move of a line that the cut skips.
    pub fn skipped(&self, line: &[Direction]) -> Option<Look> {
        let forks = self.play(line).1.into_iter().zip(line);
        let mut looks =
            forks.map(|(fork, &direction)| fork.branches(&self.pace)[direction as usize].0);
        looks.find(|look| self.cut.skips(look))
    }

    /// There is none if the board is worse off than `limit`. Gives one of the shortest rivals too.
    pub fn rivalry(&self, tile: u64, limit: Rivalry) -> Option<(Rivalry, Vec<Direction>)> {
        let shortest = self.moves - limit.spare;
        if shortest > 0 && self.count(tile, shortest - 1, 0).found > 0 {
            return None;
        }
        for length in shortest..=self.moves {
            let enough = if length == shortest { limit.count } else { MANY };
            let RivalCount { found, example, .. } = self.count(tile, length, enough);
            let rivalry = Rivalry { spare: self.moves - length, count: found.min(MANY) };
            if found > 0 {
                return (rivalry <= limit).then_some((rivalry, example));
            }
        }
        Some((Rivalry::NONE, Vec::new()))
    }

    fn count(&self, tile: u64, length: usize, enough: u32) -> RivalCount {
        let mut count = RivalCount { tile, length, enough, ..RivalCount::default() };
        self.follow(&self.root, &mut count);
        count
    }

    fn follow(&self, fork: &Fork, count: &mut RivalCount) {
        if fork.board.largest() >= count.tile {
            count.found += 1;
            return count.example.clone_from(&count.line);
        }
        let left = count.length - fork.depth;
        if left == 0 || !Solver::default().reaches(&fork.board, left, count.tile) {
            return;
        }
        let branches = fork.branches(&self.pace);
        for (direction, (look, next)) in Direction::ALL.into_iter().zip(branches) {
            count.line.push(direction);
            if count.found <= count.enough && !self.cut.skips(&look) {
                self.follow(&next, count);
            }
            count.line.pop();
        }
    }
}

/// Of those that make `tile` within `length` moves. It stops once they are more than `enough`.
#[derive(Default)]
struct RivalCount {
    tile: u64,
    length: usize,
    enough: u32,
    found: u32,
    example: Vec<Direction>,
    /// The moves to the board at hand.
    line: Vec<Direction>,
}
