//! Builds boards on which a search loses by the moves that it has been seen to skip.

use fastrand::Rng;
use itertools::Itertools;

use super::learn;
use super::skips::Habits;
use super::steersman::Steersman;
use crate::board::{Board, Direction, Symmetry, random};
use crate::cases::search::force::{Forced, Sketch, force};
use crate::cases::search::plant;
use crate::faults::cut::Cut;
use crate::faults::look::{Feature, Look};
use crate::in_order::find_in_order;
use crate::problem::{Case, MAX_N, Task};
use crate::search::fast::Solver;
use crate::verify::VerifyError;

/// So many cuts are learned in turn. Each gets sketches of so many cells in all.
const GUESSES: usize = 6;
const CELLS_FOR_A_GUESS: usize = 3000;

/// A new sketch has one of the first few that have room for the cut, or the side on which that was seen.
const SIDES: [usize; 8] = [5, 6, 8, 10, 12, 15, 19, 20];

struct Aiming<'a> {
    steersman: &'a Steersman<'a>,
    moves: usize,
}

/// An input, and the moves up to one that was skipped.
type Skip = (Board, Vec<Direction>);

impl Steersman<'_> {
    /// A case that the solution loses by a cut.
    pub fn at_cuts(&self, habits: &Habits) -> Result<Option<Case>, VerifyError> {
        match self.suite.task() {
            Task::Largest { moves } if habits.are_suspect() => {
                Aiming { steersman: self, moves }.hunt(habits)
            }
            _ => Ok(None),
        }
    }
}

impl Aiming<'_> {
    fn hunt(&self, Habits { tried, skipped, .. }: &Habits) -> Result<Option<Case>, VerifyError> {
        let (mut tried, mut open) =
            (Vec::from_iter(tried.clone()), skipped.keys().copied().collect_vec());
        for guess in 0..GUESSES {
            let Some(cut) = learn::cut(&open, &tried) else { break };
            let examples =
                open.iter().filter(|it| cut.skips(it)).map(|it| &skipped[it]).collect_vec();
            let Some(Forced { board, look }) = self.force_a_cut(guess, &cut, &examples)? else {
                open.retain(|it| !cut.skips(it));
                continue;
            };
            if let Some(wrong) = self.try_images(&board)? {
                return Ok(Some(wrong));
            }
            // It has made a move that it was thought to skip.
            tried.push(look);
        }
        self.try_each_skip(&skipped.iter().collect_vec())
    }

    /// Some sketches begin with a board on which the cut was seen, and the others are new.
    fn force_a_cut(
        &self,
        guess: usize,
        cut: &Cut,
        examples: &[&Skip],
    ) -> Result<Option<Forced>, VerifyError> {
        let least = examples.iter().map(|it| it.0.rows()).min().unwrap_or(MAX_N);
        let has_room = |&side: &usize| {
            cut.allows(Feature::Side, side as i16)
                && cut.allows(Feature::Tiles, (side * side * 7 / 8) as i16)
        };
        let sides = SIDES.into_iter().filter(has_room).take(4).chain([least]).collect_vec();
        let sketch = |rng: &mut Rng, nth: usize| match nth % 4 {
            0 => self.played_out(examples[random::below(rng, examples.len())]),
            _ => {
                let side = sides[random::below(rng, sides.len())];
                Sketch::random(rng, cut, side, self.moves)
            }
        };
        let mut attempts = self.attempts(guess, |rng, nth| (*cut, sketch(rng, nth)));
        // No run shrinks such a board by much, so the small ones go first.
        attempts.sort_by_cached_key(|it| it.sketch.board().rows());
        let run = |nth: usize| Ok(attempts[nth].run());
        find_in_order(0..attempts.len(), self.steersman.jobs, run, Option::is_some, |it| it)
    }

    /// For what no look accounts for, such as a hash: changes boards on which a move was skipped, until
    /// only lines with that move win.
    fn try_each_skip(&self, skips: &[(&Look, &Skip)]) -> Result<Option<Case>, VerifyError> {
        let attempts = self.attempts(GUESSES, |rng, _| {
            // Of a few, the smallest: it is the cheapest to change and to run.
            let some = (0..3).map(|_| skips[random::below(rng, skips.len())]);
            let (look, skip) = some.min_by_key(|it| it.1.0.rows()).expect("there are three");
            let alike = |cut: Cut, feature| cut.exactly(feature, look[feature]);
            let cut = [Feature::Depth, Feature::Direction].into_iter().fold(Cut::EVERY_MOVE, alike);
            (cut, self.played_out(skip))
        });
        let mut boards = attempts.iter().filter_map(ForcingAttempt::run);
        boards.find_map(|it| self.try_images(&it.board).transpose()).transpose()
    }

    fn attempts(
        &self,
        round: usize,
        draw: impl Fn(&mut Rng, usize) -> (Cut, Sketch),
    ) -> Vec<ForcingAttempt> {
        let (mut attempts, mut spent) = (Vec::new(), 0);
        while spent < CELLS_FOR_A_GUESS {
            let mut rng = random::stream(self.steersman.seed, round << 16 | attempts.len());
            let (cut, sketch) = draw(&mut rng, attempts.len());
            spent += sketch.board().cells().len().max(25);
            attempts.push(ForcingAttempt { rng, cut, sketch });
        }
        attempts
    }

    /// The line of a skipped move, with the best that could have followed it.
    fn played_out(&self, (board, line): &Skip) -> Sketch {
        let after = plant::play(board, line);
        let best = Solver::default().shortest(&after, self.moves - line.len());
        let line = line.iter().chain(&best.moves).chain(Direction::ALL.iter().step_by(2).cycle());
        Sketch::of(board.clone(), line.copied().take(self.moves).collect())
    }

    /// In one of them, the lines that lose come first in its search.
    fn try_images(&self, board: &Board) -> Result<Option<Case>, VerifyError> {
        let case = |it: Symmetry| Case::Largest { board: it.board(board), moves: self.moves };
        self.steersman.first_failing(&Symmetry::all().map(case).unique().collect_vec())
    }
}

struct ForcingAttempt {
    rng: Rng,
    cut: Cut,
    sketch: Sketch,
}

impl ForcingAttempt {
    fn run(&self) -> Option<Forced> {
        force(&mut self.rng.clone(), &self.cut, self.sketch.clone())
    }
}
