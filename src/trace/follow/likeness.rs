//! Which move a wrong board was meant to be.

use crate::board::{Direction, Symmetry};
use crate::trace::Grid;

/// A move, and what came of it in its own frame.
#[derive(Clone)]
pub struct Attempt {
    pub before: Grid,
    pub direction: Direction,
    pub expected: Grid,
    pub got: Grid,
    /// How far `got` is from `expected`, and how much farther from any other move.
    pub distance: usize,
    pub margin: usize,
}

impl Attempt {
    /// The move that comes nearest to `got`. A move whose result `is_made` elsewhere is less
    /// likely. If the program `may_turn` the board as it moves, so may `got` be turned.
    pub fn nearest(
        before: &Grid,
        got: &Grid,
        may_turn: bool,
        mut is_made: impl FnMut(&Grid) -> bool,
    ) -> Option<Self> {
        let mut attempts = Vec::new();
        for direction in Direction::ALL {
            let expected = before.after(direction)?;
            let handicap = usize::from(is_made(&expected));
            let images = Symmetry::all().take(if may_turn { 8 } else { 1 }).enumerate();
            let scored = images.map(|(nth, symmetry)| {
                let got = got.image(symmetry);
                (distance(&expected, &got, direction) + handicap + usize::from(nth > 0), got)
            });
            let (distance, got) = scored.min_by_key(|&(distance, _)| distance)?;
            let before = before.clone();
            attempts.push(Self { before, direction, expected, got, distance, margin: 0 });
        }
        attempts.sort_by_key(|attempt| attempt.distance);
        let margin = attempts[1].distance - attempts[0].distance;
        attempts.into_iter().next().map(|best| Self { margin, ..best })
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
