//! Draws cases for the statements of a solution that have not run, and sees which of them they come to.

use fastrand::Rng;
use itertools::Itertools;

use super::hints::{BoardLimits, HintSet};
use super::reach::{CoverageGap, FileReach};
use super::steersman::{SteeredMark, Steersman};
use crate::board::{Board, random};
use crate::cases::search::families::Family;
use crate::in_order::try_in_order;
use crate::problem::{Case, MAX_INPUT_TILE, MAX_N, Move, Task};
use crate::verify::VerifyError;
use crate::verify::judged::Run;

/// They get this share of the cells of a default run, in rounds of so many cases.
const SHARE: usize = 8;
const ROUND: usize = 8;

/// What it costs to start a run, in cells.
const START: usize = 16;

/// So many more cases are drawn from hints that have led to new code.
const KIN: usize = 12;

/// Gives the starts of the statements that a run has tripped over too.
pub type TrippingCopy<'a> = &'a (dyn Fn(&Case) -> Result<(Vec<usize>, Run), VerifyError> + Sync);

pub enum GapsTried {
    /// On so many cases.
    Passed(usize),
    Fails(Case),
    /// The copy is wrong where the solution is right, so what it has not run says nothing.
    CopyDiffers,
}

impl Steersman<'_> {
    /// Takes from `reach` the gaps that some case comes to.
    pub fn at_gaps(
        &self,
        reach: &mut FileReach,
        copy: TrippingCopy,
    ) -> Result<GapsTried, VerifyError> {
        let (mut cells_left, mut done) = (self.suite.cells(START) / SHARE, 0);
        let opening = HintSet::of_each_side(reach.tests().flatten(), self.limits());
        let mut rounds = vec![opening.into_iter().map(Some).collect_vec()];
        while !rounds.is_empty() || !reach.gaps.is_empty() && cells_left > 0 {
            let hints = rounds.pop().unwrap_or(vec![None; ROUND]);
            let round =
                (done..).zip(hints).map(|(nth, it)| self.draw(nth, reach, it)).collect_vec();
            let count = round.len();
            let cells = round.iter().flat_map(|it| it.1.boards()).map(|it| it.cells().len());
            cells_left = cells_left.saturating_sub(count * START + cells.sum::<usize>());
            done += count;

            let mut doubtful = Vec::new();
            let run = |nth: usize| Ok::<_, VerifyError>((&round[nth], copy(&round[nth].1)?));
            try_in_order(0..count, self.jobs, run, |((hints, case), (tripped, run))| {
                match self.mark(case, run)? {
                    SteeredMark::Right => {
                        let is_reached =
                            |it: &mut CoverageGap| tripped.contains(&it.statement.start);
                        if reach.gaps.extract_if(.., is_reached).count() > 0 && hints.is_some() {
                            rounds.push(vec![hints.clone(); KIN]);
                        }
                    }
                    SteeredMark::Wrong => doubtful.push(case.clone()),
                    SteeredMark::Unfinished => {}
                }
                Ok(())
            })?;
            if !doubtful.is_empty() {
                return Ok(self
                    .first_failing(&doubtful)?
                    .map_or(GapsTried::CopyDiffers, GapsTried::Fails));
            }
        }
        Ok(GapsTried::Passed(done))
    }

    /// Most cases come from the hints of some gap. The others are the suite's, from all over it.
    fn draw(
        &self,
        nth: usize,
        reach: &FileReach,
        hints: Option<HintSet>,
    ) -> (Option<HintSet>, Case) {
        let (rng, limits) = (&mut random::stream(self.seed, nth), self.limits());
        let guarded = reach.tests().unique().collect_vec();
        let guess = |rng: &mut Rng| {
            let constants = guarded.get(nth % guarded.len().max(1)).filter(|_| rng.u8(..4) > 0)?;
            Some(HintSet::guess(rng, constants, limits))
        };
        let hints = hints.or_else(|| guess(rng));
        let drawn = hints.as_ref().and_then(|it| self.hinted(rng, it));
        // The first cases are the most varied.
        let among = if rng.bool() { 64 } else { usize::MAX }.min(self.suite.default_count());
        (hints, drawn.unwrap_or_else(|| self.suite.case(random::below(rng, among))))
    }

    fn hinted(&self, rng: &mut Rng, hints: &HintSet) -> Option<Case> {
        use Family::*;
        let limits = self.limits();
        let side = hints.side(rng, limits);
        let (board, case) = match self.suite.task() {
            Task::Largest { moves } => {
                let families =
                    [Spread, FewValues, Dense, Sparse, if side <= 5 { Tight } else { Spread }];
                let family =
                    if side < 3 { Dense } else { families[random::below(rng, families.len())] };
                let board = family.draw(rng, side, moves);
                (board.clone(), Case::Largest { board, moves })
            }
            Task::OneMove(format) => {
                let board = random::merge_rich(rng, (side, side), Board::exponent(limits.max_tile));
                (board.clone(), format.case([Move { board, direction: random::direction(rng) }]))
            }
        };
        case.with_board(0, hints.apply(rng, board, limits))
    }

    fn limits(&self) -> BoardLimits {
        match self.suite.task() {
            Task::Largest { moves } => {
                BoardLimits { sides: (1, MAX_N), max_tile: MAX_INPUT_TILE, moves }
            }
            Task::OneMove(format) => {
                BoardLimits { sides: format.sides, max_tile: format.max_tile, moves: 1 }
            }
        }
    }
}
