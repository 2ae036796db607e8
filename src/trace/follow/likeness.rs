//! Which move a wrong board was meant to be.

use rustc_hash::FxHashMap;

use super::tree::{Birth, Tree};
use crate::board::{Direction, Symmetry};
use crate::trace::Grid;

/// The moves that a run has rightly made, so that a wrong board can be told by the one that lacks.
pub struct Made {
    /// Whether the program turns its board, so that an image of a result is that result.
    turns: bool,
    /// How often each board was moved, and how often each right result came of it.
    counts: FxHashMap<Grid, (usize, FxHashMap<Grid, usize>)>,
}

impl Made {
    pub fn new(tree: &Tree, turns: bool) -> Self {
        let mut pairs: FxHashMap<(&Grid, Option<&Grid>), usize> = <_>::default();
        for id in tree.born(|birth| birth != Birth::Input) {
            let result =
                Some(&*tree.nodes[id].grid).filter(|_| tree.nodes[id].birth == Birth::Right);
            *pairs.entry((&tree.parent(id).grid, result)).or_default() += 1;
        }
        let mut made = Self { turns, counts: <_>::default() };
        for ((from, to), count) in pairs {
            let (from, to) = (made.key(from), to.map(|to| made.key(to)));
            let (all, results) = made.counts.entry(from).or_default();
            *all += count;
            to.into_iter().for_each(|to| *results.entry(to).or_default() += count);
        }
        made
    }

    fn key(&self, grid: &Grid) -> Grid {
        if self.turns { grid.least_image() } else { grid.clone() }
    }

    /// Whether `result` was made about as often as it should be. Two moves may have one result.
    pub fn accounts_for(&self, from: &Grid, result: &Grid) -> bool {
        let (Some((all, results)), result) = (self.counts.get(&self.key(from)), self.key(result))
        else {
            return false;
        };
        let all_four = Direction::ALL.into_iter().filter_map(|direction| from.after(direction));
        let twins = all_four.filter(|each| self.key(each) == result).count();
        results.get(&result).is_some_and(|count| count * 5 >= all * twins)
    }
}

/// A move, and what came of it in its own frame.
#[derive(Clone)]
pub struct Attempt {
    pub before: Grid,
    pub direction: Direction,
    pub expected: Grid,
    pub got: Grid,
    /// How far `got` is from `expected`.
    pub distance: usize,
    /// Whether every other move is accounted for, or twice as far.
    pub is_certain: bool,
}

impl Attempt {
    /// The move that comes nearest to `got`. A move whose result `is_made` by a right one is
    /// taken last. If the program `may_turn` the board as it moves, so may `got` be turned.
    pub fn nearest(
        before: &Grid,
        got: &Grid,
        may_turn: bool,
        mut is_made: impl FnMut(&Grid) -> bool,
    ) -> Option<Self> {
        let mut attempts = Vec::new();
        for direction in Direction::ALL {
            let expected = before.after(direction)?;
            let images = Symmetry::all().take(if may_turn { 8 } else { 1 }).enumerate();
            let scored = images.map(|(nth, symmetry)| {
                let got = got.image(symmetry);
                (
                    distance(&expected, &got, direction)
                        + if nth > 0 { before.side + 2 } else { 0 },
                    got,
                )
            });
            let (distance, got) = scored.min_by_key(|&(distance, _)| distance)?;
            let (is_made, before) = (is_made(&expected), before.clone());
            attempts.push((
                is_made,
                Self { before, direction, expected, got, distance, is_certain: false },
            ));
        }
        attempts.sort_by_key(|(is_made, attempt)| (*is_made, attempt.distance));
        let [(is_made, best), (is_next_made, next), ..] = &attempts[..] else { return None };
        let is_certain = is_made != is_next_made || next.distance >= 2 * best.distance.max(1);
        Some(Self { is_certain, ..best.clone() })
    }

    /// The lines that came out wrong, each once.
    pub fn wrong_lines(&self) -> Vec<usize> {
        let cells = self.got.differences(&self.expected);
        let mut lines: Vec<usize> = cells.map(|at| self.got.line_of(self.direction, at)).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }
}

/// The cells that differ, and the lines whose tiles do. Tiles seldom leave their line.
fn distance(expected: &Grid, got: &Grid, direction: Direction) -> usize {
    let total = |grid: &Grid, nth| {
        grid.tiles(direction, nth).iter().map(|&it| i128::from(it)).sum::<i128>()
    };
    let lines = (0..got.side).filter(|&nth| total(expected, nth) != total(got, nth));
    expected.differences(got).count() + 2 * lines.count()
}
