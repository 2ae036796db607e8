//! How a move looks to a search that must decide whether to try it.

use std::ops::Index;

use strum::{EnumCount, VariantArray};

use crate::board::{Board, Direction};
use crate::implementations::board_after;

/// A ratio is counted no higher.
const LARGEST_RATIO: u64 = 16;

/// One thing that a search may go by. Tiles are counted in exponents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Feature {
    /// The moves before this one.
    Depth,
    /// Its place in [`Direction::ALL`].
    Direction,
    /// 0 if it repeats the move before, 1 if it reverses that, and otherwise 2.
    Turn,
    /// The merges that it makes.
    Merges,
    /// The most that any move makes here, how many more that is, and how many times as many.
    MostMerges,
    Behind,
    Outdone,
    /// How many times as much the best move scores.
    Outscored,
    /// How much larger a tile another move leaves.
    Outgrown,
    /// The moves in a row, up to this one, that have merged nothing, or made no larger tile.
    Quiet,
    Stale,
    /// How far its largest tile is behind the [`Pace`].
    Lag,
    /// By how much it would beat the [`Pace`], were that tile doubled by each move that is left.
    Slack,
    /// The tiles before it, and the percentage of the cells that they fill.
    Tiles,
    Fill,
    /// The largest tile after it.
    Top,
    Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Look([i16; Feature::COUNT]);

impl Index<Feature> for Look {
    type Output = i16;

    fn index(&self, feature: Feature) -> &i16 {
        &self.0[feature as usize]
    }
}

/// What a search has found in its earlier branches: the largest exponent after no move, after one,
/// and so on to the last.
#[derive(Clone, PartialEq, Eq)]
pub struct Pace(Vec<u8>);

impl Pace {
    /// That of a search which has found nothing yet.
    pub fn none(moves: usize) -> Self {
        Self(vec![0; moves + 1])
    }

    /// Takes note of a tile that so many moves have made.
    pub fn raise(&mut self, moves: usize, tile: u64) {
        for exponent in self.0.iter_mut().skip(moves) {
            *exponent = Board::exponent(tile).max(*exponent);
        }
    }

    pub fn best(&self) -> u8 {
        self.0[self.0.len() - 1]
    }
}

/// A board, and how a search has come to it.
#[derive(Clone)]
pub struct Fork {
    pub board: Board,
    pub depth: usize,
    previous: Option<Direction>,
    tiles: usize,
    top: u8,
    quiet: u8,
    stale: u8,
}

impl Fork {
    pub fn first(board: Board) -> Self {
        let (tiles, top) = (board.tiles().count(), Board::exponent(board.largest()));
        Self { board, depth: 0, previous: None, tiles, top, quiet: 0, stale: 0 }
    }

    pub fn after(&self, direction: Direction) -> Self {
        let next = Self::first(board_after(&self.board, direction));
        Self {
            depth: self.depth + 1,
            previous: Some(direction),
            quiet: if next.tiles == self.tiles { self.quiet + 1 } else { 0 },
            stale: if next.top == self.top { self.stale + 1 } else { 0 },
            ..next
        }
    }

    /// After a move without a merge, another on its axis gives what it would have given a move sooner.
    pub fn could_have_come_sooner(&self, direction: Direction) -> bool {
        self.quiet > 0
            && self.previous.is_some_and(|it| it.is_horizontal() == direction.is_horizontal())
    }

    /// How each move looks, and where it leads, in the order of [`Direction::ALL`].
    pub fn branches(&self, pace: &Pace) -> [(Look, Self); 4] {
        let next = Direction::ALL.map(|direction| self.after(direction));
        let before = potential(&self.board);
        // Opposite moves make the same merges.
        let scores = [0, 2].map(|nth| potential(&next[nth].board) - before);
        let most_merges = self.tiles - next[0].tiles.min(next[2].tiles);
        let largest = next[0].top.max(next[2].top);
        let left = pace.0.len() - self.depth - 2;

        next.map(|next| {
            let direction = next.previous.expect("a move has made it");
            let (merges, top) = (self.tiles - next.tiles, i16::from(next.top));
            let value = |feature| match feature {
                Feature::Depth => self.depth as i16,
                Feature::Direction => direction as i16,
                Feature::Turn if self.previous == Some(direction) => 0,
                Feature::Turn if self.previous == Some(direction.opposite()) => 1,
                Feature::Turn => 2,
                Feature::Merges => merges as i16,
                Feature::MostMerges => most_merges as i16,
                Feature::Behind => (most_merges - merges) as i16,
                Feature::Outdone => ratio(most_merges as u64, merges as u64),
                Feature::Outscored => {
                    ratio(scores[0].max(scores[1]), scores[direction as usize / 2])
                }
                Feature::Outgrown => i16::from(largest) - top,
                Feature::Quiet => next.quiet.into(),
                Feature::Stale => next.stale.into(),
                Feature::Lag => (i16::from(pace.0[next.depth]) - top).max(0),
                Feature::Slack => left as i16 - (i16::from(pace.best()) - top).max(0),
                Feature::Tiles => self.tiles as i16,
                Feature::Fill => (100 * self.tiles / self.board.cells().len()) as i16,
                Feature::Top => top,
                Feature::Side => self.board.rows() as i16,
            };
            (Look(std::array::from_fn(|nth| value(Feature::VARIANTS[nth]))), next)
        })
    }
}

/// Two tiles of 2^k become one of 2^(k+1), so the sum of k·2^k grows by what a move scores.
fn potential(board: &Board) -> u64 {
    board.tiles().map(|tile| tile * u64::from(Board::exponent(tile))).sum()
}

/// It is rounded up.
fn ratio(best: u64, own: u64) -> i16 {
    match own {
        _ if best == own => 1,
        0 => LARGEST_RATIO as i16,
        _ => best.div_ceil(own).min(LARGEST_RATIO) as i16,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_held_against_the_others_and_against_earlier_branches() {
        // Left merges the 2s. From there, right merges nothing, and up merges 4s and 16s.
        let fork = Fork::first("2 2 16 / 4 16 0 / 8 0 0".parse().unwrap()).after(Direction::Left);
        let mut pace = Pace::none(5);
        pace.raise(2, 32);
        pace.raise(4, 64);
        let [_, (right, _), (up, _), _] = fork.branches(&pace);
        assert_eq!(right.0, [1, 1, 1, 0, 2, 2, 16, 16, 1, 1, 2, 1, 1, 5, 55, 4, 3]);
        assert_eq!(up.0, [1, 2, 2, 2, 2, 0, 1, 1, 0, 0, 0, 0, 2, 5, 55, 5, 3]);
    }
}
