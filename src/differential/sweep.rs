//! Many inputs in one call: every short line, then random boards.

use super::agreement::Differential;
use super::discrepancy::Discrepancy;
use super::shrinking::shrink;
use crate::board::{Board, Direction, MAX_SIDE, lines, random};

/// A numbered run of inputs, each moved in all four directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sweep(pub(crate) SweepKind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SweepKind {
    LinesOfFour,
    LinesUpToTen,
    RandomBoards { count: usize, seed: u64 },
    Searches { count: usize, seed: u64 },
}

/// An empty cell, and the tiles up to 131072.
const GAME_VALUES: usize = 18;

/// One random board in this many is a large one, and there is one search for so many.
const RARELY: usize = 100;

impl Sweep {
    /// Agreement on every line of four cells with tiles up to 131072: all that a 4×4 game holds.
    pub fn lines_of_four() -> Self {
        Self(SweepKind::LinesOfFour)
    }

    /// Agreement on every line of up to ten cells over 0, 2, 4 and 8.
    pub fn lines_up_to_ten() -> Self {
        Self(SweepKind::LinesUpToTen)
    }

    /// Agreement and the laws on boards up to 64×64 that are rich in merges, with tiles up to
    /// 2<sup>40</sup>. The seed varies them.
    pub fn random_boards(count: usize, seed: u64) -> Self {
        Self(SweepKind::RandomBoards { count, seed })
    }

    /// A search of five moves on such boards, up to 6×6.
    pub fn searches(count: usize, seed: u64) -> Self {
        Self(SweepKind::Searches { count, seed })
    }

    /// What `oracle2048 cross-check` runs, with this many random boards.
    pub fn all(count: usize, seed: u64) -> Vec<Self> {
        vec![
            Self::lines_of_four(),
            Self::lines_up_to_ten(),
            Self::random_boards(count, seed),
            Self::searches(count.div_ceil(RARELY), seed),
        ]
    }

    /// The number of its inputs.
    pub fn count(self) -> usize {
        match self.0 {
            SweepKind::LinesOfFour => GAME_VALUES.pow(4),
            SweepKind::LinesUpToTen => (1..=10).map(|length| 4usize.pow(length)).sum(),
            SweepKind::RandomBoards { count, .. } | SweepKind::Searches { count, .. } => count,
        }
    }
}

impl Differential {
    /// Checks every input of a sweep, in order.
    ///
    /// # Errors
    /// With the first discrepancy, shrunk.
    pub fn sweep(&self, sweep: Sweep) -> Result<(), Discrepancy> {
        (0..sweep.count()).try_for_each(|nth| self.sweep_one(sweep, nth))
    }

    /// Checks the `nth` input of a sweep, which depends on no other.
    pub(crate) fn sweep_one(&self, sweep: Sweep, nth: usize) -> Result<(), Discrepancy> {
        match sweep.0 {
            SweepKind::LinesOfFour => {
                self.on_line(&lines::nth(&lines::values_up_to(131072), 4, nth))
            }
            SweepKind::LinesUpToTen => self.on_line(&short_line(nth)),
            SweepKind::RandomBoards { seed, .. } => {
                let is_large = nth % RARELY == RARELY - 1;
                self.on_board(&random_board(seed, nth, if is_large { MAX_SIDE } else { 8 }))
            }
            SweepKind::Searches { seed, .. } => {
                shrink(&random_board(seed, nth, 6), |board| self.search(board, 5)).map(drop)
            }
        }
    }

    fn on_line(&self, line: &[u64]) -> Result<(), Discrepancy> {
        for direction in Direction::ALL {
            shrink(&lines::alone(line, direction), |board| self.slide(board, direction))?;
        }
        Ok(())
    }

    fn on_board(&self, board: &Board) -> Result<(), Discrepancy> {
        for direction in Direction::ALL {
            shrink(board, |board| self.slide(board, direction))?;
            shrink(board, |board| self.laws(board, direction))?;
        }
        Ok(())
    }
}

/// The `nth` line over 0, 2, 4 and 8, the shortest first.
fn short_line(mut nth: usize) -> Vec<u64> {
    let mut length = 1;
    while nth >= 4usize.pow(length) {
        nth -= 4usize.pow(length);
        length += 1;
    }
    lines::nth(&[0, 2, 4, 8], length as usize, nth)
}

fn random_board(seed: u64, nth: usize, largest_side: usize) -> Board {
    let rng = &mut random::stream(seed, nth);
    let size = (random::within(rng, 1..=largest_side), random::within(rng, 1..=largest_side));
    random::merge_rich(rng, size, random::MAX_EXPONENT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_lines_run_from_one_empty_cell_to_ten_eights() {
        assert_eq!([0, 3, 4, 19, 20].map(short_line), [&[0][..], &[8], &[0, 0], &[8, 8], &[0; 3]]);
        assert_eq!(short_line(Sweep::lines_up_to_ten().count() - 1), [8; 10]);
    }

    #[test]
    fn a_cross_check_has_every_kind_of_sweep() {
        let counts: Vec<_> = Sweep::all(300, 0).into_iter().map(Sweep::count).collect();
        assert_eq!(counts, [18usize.pow(4), (1..=10).map(|n| 4usize.pow(n)).sum(), 300, 3]);
    }
}
