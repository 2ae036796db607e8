//! Steers the cases of a solution.

use std::ops::Range;

use fastrand::Rng;
use itertools::Itertools;

use super::at_cuts::Aiming;
use super::hints::{BoardLimits, Hints};
use super::reach::Reach;
use super::skips::Habits;
use crate::board::{Board, random};
use crate::cases::Suite;
use crate::cases::search::families::Family;
use crate::in_order::find_in_order;
use crate::problem::{AnswerPosition, Case, MAX_INPUT_TILE, MAX_N, Move, Task};
use crate::verify::VerifyError;
use crate::verify::judged::{Run, Trial};

/// Tripwires get this share of the cells of a default run, in rounds of so many cases.
const SHARE: usize = 6;
const ROUND: usize = 8;

/// What it costs to start a run, in cells.
const START: usize = 16;

/// So many more cases are drawn from hints that have led to new code.
const KIN: usize = 12;

/// Gives the statements that a run has tripped over too.
pub type TrippingCopy<'a> = &'a (dyn Fn(&Case) -> Result<(Vec<usize>, Run), VerifyError> + Sync);

pub struct Steersman<'a> {
    pub suite: &'a Suite,
    pub seed: u64,
    pub jobs: usize,
    /// Runs the solution itself.
    pub solution: &'a (dyn Fn(&Case) -> Result<Run, VerifyError> + Sync),
}

impl Steersman<'_> {
    /// A case that the solution loses by a cut.
    pub fn at_cuts(&self, habits: &Habits) -> Result<Option<Case>, VerifyError> {
        let Task::Largest { moves } = self.suite.task() else { return Ok(None) };
        let case = |board| Case::Largest { board, moves };
        let first_wrong = &|boards: Vec<Board>| {
            let try_one =
                |nth: usize| self.fails(case(boards[nth].clone())).map(|it| it.then_some(nth));
            let wrong =
                find_in_order(0..boards.len(), self.jobs, try_one, Option::is_some, |it| it)?;
            Ok(wrong.map(|nth| boards[nth].clone()))
        };
        Ok(Aiming { moves, seed: self.seed, jobs: self.jobs, first_wrong }.hunt(habits)?.map(case))
    }

    /// Takes from `reach` the gaps that some case comes to. Gives how many cases were run, and one that
    /// the solution fails.
    pub fn at_gaps(
        &self,
        reach: &mut Reach,
        copy: TrippingCopy,
    ) -> Result<(usize, Option<Case>), VerifyError> {
        let wired: Vec<Range<usize>> = reach.gaps.iter().map(|it| it.statement.clone()).collect();
        let (mut cells_left, mut done, mut promising) =
            (self.suite.cells(START) / SHARE, 0, Vec::<Hints>::new());
        while !promising.is_empty() || !reach.gaps.is_empty() && cells_left > 0 {
            let (kin, mut round) = (promising.pop(), Vec::new());
            while round.len() < if kin.is_some() { KIN } else { ROUND }
                && (kin.is_some() || cells_left > 0)
            {
                let (hints, case) = self.draw(done + round.len(), reach, kin.clone());
                cells_left = cells_left.saturating_sub(
                    START + case.boards().map(|it| it.cells().len()).sum::<usize>(),
                );
                round.push((hints, case));
            }
            let run = |nth: usize| {
                let (case, (tripped, run)) = (&round[nth].1, copy(&round[nth].1)?);
                Ok::<_, VerifyError>((
                    nth,
                    tripped,
                    is_wrong(case.clone(), run)? && self.fails(case.clone())?,
                ))
            };
            let failing = find_in_order(
                0..round.len(),
                self.jobs,
                run,
                |it| it.2,
                |(nth, tripped, fails)| {
                    let is_tripped = |statement: &Range<usize>| {
                        tripped.iter().any(|&it| wired.get(it) == Some(statement))
                    };
                    if reach.gaps.extract_if(.., |it| is_tripped(&it.statement)).count() > 0 {
                        promising.extend(round[nth].0.clone());
                    }
                    done += 1;
                    fails.then_some(nth)
                },
            )?;
            if let Some(nth) = failing {
                return Ok((done, Some(round.swap_remove(nth).1)));
            }
        }
        Ok((done, None))
    }

    /// Most cases come from the hints of some gap. The others are the suite's, from all over it.
    fn draw(&self, nth: usize, reach: &Reach, hints: Option<Hints>) -> (Option<Hints>, Case) {
        let (rng, limits) = (&mut random::stream(self.seed, nth), self.limits());
        let guarded = reach
            .gaps
            .iter()
            .map(|it| &it.constants)
            .filter(|it| !it.is_empty())
            .unique()
            .collect_vec();
        let guess = |rng: &mut Rng| {
            let constants = guarded.get(nth % guarded.len().max(1)).filter(|_| rng.u8(..4) > 0)?;
            Some(Hints::guess(rng, constants, limits))
        };
        let hints = hints.or_else(|| guess(rng));
        let drawn = hints.as_ref().and_then(|it| self.hinted(rng, it));
        let among = if rng.bool() { 64 } else { usize::MAX }.min(self.suite.default_count());
        (hints, drawn.unwrap_or_else(|| self.suite.case(random::below(rng, among))))
    }

    fn hinted(&self, rng: &mut Rng, hints: &Hints) -> Option<Case> {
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

    fn fails(&self, case: Case) -> Result<bool, VerifyError> {
        let run = (self.solution)(&case)?;
        is_wrong(case, run)
    }
}

/// These cases are not chosen to be quick, so a limit that one meets is not held against it.
fn is_wrong(case: Case, run: Run) -> Result<bool, VerifyError> {
    let trial = Trial::new(case, run, AnswerPosition::Last)?;
    Ok(!trial.is_costly() && !AnswerPosition::BOTH.iter().any(|&it| trial.is_right_at(it)))
}
