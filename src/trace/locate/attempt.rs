//! Which move a wrong board was meant to be.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::checkpoint::Link;
use super::tree::{Birth, SearchTree};
use crate::board::{Direction, Symmetry};
use crate::trace::Grid;

/// The moves that a run has rightly made, so that a wrong board can be told by the one that lacks.
pub struct Made {
    /// Whether the program turns its board, so that an image of a result is that result.
    turns: bool,
    /// Whether each board has its true parent, so that it means something how often one was made.
    is_counted: bool,
    /// How often each board was moved, and how often each right result came of it.
    counts: FxHashMap<Grid, (usize, FxHashMap<Grid, usize>)>,
}

impl Made {
    pub fn new(tree: &SearchTree, turns: bool, link: Link) -> Self {
        let mut pairs: FxHashMap<(&Grid, Option<&Grid>), usize> = <_>::default();
        for id in tree.born(|birth| birth != Birth::Input) {
            let result =
                Some(&*tree.nodes[id].grid).filter(|_| tree.nodes[id].birth == Birth::Right);
            *pairs.entry((&tree.parent(id).grid, result)).or_default() += 1;
        }
        let mut made = Self { turns, is_counted: link != Link::Loose, counts: <_>::default() };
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
        let twins = from.successors().filter(|each| self.key(each) == result).count();
        results.get(&result).is_some_and(|count| !self.is_counted || count * 5 >= all * twins)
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
    /// Whether every other move is accounted for, or much farther.
    pub is_certain: bool,
}

/// Whether a result may lie turned against the board that it was made from.
#[derive(Clone, Copy)]
pub enum Turning {
    Never,
    Seldom,
    Freely,
}

impl Attempt {
    /// The move that comes nearest to `got`. One that `is_unlikely`, by its direction or its right
    /// result, is taken last.
    pub fn nearest(
        before: &Grid,
        got: &Grid,
        turning: Turning,
        is_unlikely: impl Fn(Direction, &Grid) -> bool,
    ) -> Option<Self> {
        let (images, handicap) = match turning {
            Turning::Never => (1, 0),
            Turning::Seldom => (8, before.cols + 2),
            Turning::Freely => (8, 0),
        };
        let mut attempts = Vec::new();
        for direction in Direction::ALL {
            let expected = before.after(direction)?;
            let fitting =
                Symmetry::all().take(images).filter(|it| it.size(got.size()) == got.size());
            let scored = fitting.enumerate().map(|(nth, symmetry)| {
                let got = got.image(symmetry);
                (distance(&expected, &got, direction) + nth.min(1) * handicap, got)
            });
            let (distance, got) = scored.min_by_key(|&(distance, _)| distance)?;
            let (is_unlikely, before, is_certain) =
                (is_unlikely(direction, &expected), before.clone(), false);
            attempts.push((
                is_unlikely,
                Self { before, direction, expected, got, distance, is_certain },
            ));
        }
        attempts.sort_by_key(|(is_unlikely, attempt)| (*is_unlikely, attempt.distance));
        let [(is_unlikely, best), (is_next_unlikely, next), ..] = &attempts[..] else {
            return None;
        };
        let is_certain =
            is_unlikely != is_next_unlikely || stands_out(best.distance, next.distance);
        Some(Self { is_certain, ..best.clone() })
    }

    /// A move whose direction is known, as it may be seen in a program that turns its board.
    pub fn images(before: &Grid, direction: Direction, got: &Grid) -> Vec<Self> {
        let image = |symmetry: Symmetry| {
            let (before, direction) = (before.image(symmetry), symmetry.direction(direction));
            let (expected, got) = (before.after(direction)?, got.image(symmetry));
            Some(Self { before, direction, expected, got, distance: 0, is_certain: true })
        };
        Symmetry::all().filter_map(image).collect()
    }

    /// The lines that came out wrong, each once.
    pub fn wrong_lines(&self) -> Vec<usize> {
        let cells = self.got.differences(&self.expected);
        cells.map(|at| self.got.line_of(self.direction, at)).sorted().dedup().collect()
    }
}

/// Whether the least of some distances is far enough from the next to be believed.
pub fn stands_out(least: usize, next: usize) -> bool {
    next >= least + least.clamp(1, 6)
}

/// The cells that differ, the lines whose tiles do, and the lines that have not slid. Tiles seldom
/// leave their line, and seldom stay clear of the wall.
pub fn distance(expected: &Grid, got: &Grid, direction: Direction) -> usize {
    let total = |grid: &Grid, nth| {
        grid.tiles(direction, nth).iter().map(|&it| i128::from(it)).sum::<i128>()
    };
    let lines = got.lines(direction).filter(|&nth| total(expected, nth) != total(got, nth));
    expected.differences(got).count() + 2 * (lines.count() + got.gapped_lines(direction))
}
