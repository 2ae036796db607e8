//! Finds the catalogue's faults whose models give exactly a solution's answers, wrong ones included.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Investigation;
use crate::board::{Board, Symmetry};
use crate::faults::{Predictor, SolutionModel, Variant, solution_variants};
use crate::oracle;
use crate::problem::SHALLOW;
use crate::verify::judged::Trial;
use crate::verify::judged::examiner::Halt;
use crate::verify::{Diagnosis, Evidence};

/// The first cases are run whatever the hypotheses say, but for the large ones. They catch every
/// known fault, so a solution that differs from a model elsewhere is likely to show it here.
const ALWAYS_RUN: usize = 32;

/// Of the large ones, a cause has to predict this many.
const LARGE_WANTED: usize = 2;

/// Boards that a hypothesis gets wrong are run until it has predicted this many that are not kin of
/// the counterexample.
const WRONG_WANTED: usize = 16;

/// The most runs that are spent on telling hypotheses apart.
const NARROWING_RUNS: usize = 60;

/// Boards are chosen this many at a time, so that they can run side by side.
const ROUND: usize = 4;

/// The side of a small board.
pub const SMALL: usize = 4;

/// The models that no answer has refuted, and how much each has predicted.
#[derive(Default)]
pub struct Hypotheses {
    remaining: Vec<(Variant<SolutionModel>, Evidence)>,
    /// How many of the session's trials they have been held against.
    tested: usize,
}

impl Hypotheses {
    /// Runs the solution on boards that separate the hypotheses, or could refute the last of them.
    pub fn narrow(search: &mut Investigation, failure: &Trial) -> Result<Self, Halt> {
        let variants = solution_variants(search.moves).into_iter();
        let remaining = variants.map(|variant| (variant, Evidence::default())).collect();
        let mut hypotheses = Self { remaining, tested: 0 };

        let (suite, side) = (search.suite, failure.case.side());
        search.try_all(Symmetry::all().map(|symmetry| symmetry.board(failure.board())))?;
        hypotheses.refute(search);
        if hypotheses.remaining.is_empty() && search.budget.is_tight(side) {
            return Ok(hypotheses);
        }

        // In a deep search, a large board may take a wrong solution longer than its limit.
        let largest = side.max(if search.moves > SHALLOW { SMALL } else { usize::MAX });
        // A fault that shows on a small board has had its chance before the large ones come.
        let is_needless = |nth| suite.side(nth) > 2 * SMALL && side <= SMALL;
        let cases = (0..suite.default_count()).filter(|&nth| suite.side(nth) <= largest);
        let (first, mut later): (Vec<_>, Vec<_>) =
            cases.partition(|&nth| nth < ALWAYS_RUN && !is_needless(nth));
        search.try_all(first.into_iter().map(|nth| suite.case(nth)))?;
        hypotheses.refute(search);
        let large = later.iter().take_while(|&&nth| nth < ALWAYS_RUN).map(|&nth| suite.case(nth));
        hypotheses.try_large(search, large)?;

        let mut wrong = 0;
        later.sort_by_key(|&nth| is_needless(nth));
        let (limit, mut round) = (search.session.trials().len() + NARROWING_RUNS, Vec::new());
        for nth in later.into_iter().take(search.budget.predicted_cases()) {
            let has_enough = wrong >= WRONG_WANTED || is_needless(nth);
            let is_settled = has_enough && hypotheses.are_one_fault();
            if is_settled
                || hypotheses.remaining.is_empty()
                || search.session.trials().len() >= limit
            {
                break;
            }
            let board = suite.case(nth);
            let answers = hypotheses.predictions(&board);
            let right = oracle::answer(&board, search.moves)?;
            let exposes = answers.iter().any(|&answer| answer != right);
            if answers.iter().any(|&answer| answer != answers[0]) || exposes && wrong < WRONG_WANTED
            {
                round.push(board);
                wrong += usize::from(exposes);
            }
            if round.len() == ROUND {
                search.try_all(round.drain(..))?;
                hypotheses.refute(search);
            }
        }
        search.try_all(round)?;
        hypotheses.refute(search);
        Ok(hypotheses)
    }

    /// A fault may only resemble a known one, and part from it on large boards. Those are dear, so
    /// this runs the few that would show it best: where a wrong answer is due, and the largest.
    fn try_large(
        &mut self,
        search: &mut Investigation,
        boards: impl Iterator<Item = Board>,
    ) -> Result<(), Halt> {
        let mut ranked = Vec::new();
        for board in boards.filter(|_| !self.remaining.is_empty()) {
            let right = oracle::answer(&board, search.moves)?;
            let exposes = self.predictions(&board).iter().any(|&answer| answer != right);
            ranked.push((Reverse((exposes, board.rows())), board));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        search.try_all(ranked.into_iter().take(LARGE_WANTED).map(|(_, board)| board))?;
        self.refute(search);
        Ok(())
    }

    /// The model of the likeliest fault.
    pub fn first(&self) -> Option<&SolutionModel> {
        let best = self.remaining.iter().max_by_key(|(_, evidence)| evidence);
        best.map(|(variant, _)| &variant.model)
    }

    pub fn diagnose(mut self, search: &Investigation) -> Diagnosis {
        self.refute(search);
        // A model that found a wrong answer too costly to predict has not explained it.
        let most = self.remaining.iter().map(|(_, evidence)| evidence.wrong).max().unwrap_or(0);
        let best = self.remaining.iter().filter(|(_, evidence)| evidence.wrong == most);
        Diagnosis::of(best.map(|(variant, evidence)| (variant, *evidence)))
    }

    fn are_one_fault(&self) -> bool {
        self.remaining.iter().map(|(variant, _)| (variant.fault.kind, &variant.detail)).all_equal()
    }

    fn predictions(&self, board: &Board) -> Vec<u64> {
        let mut predictor = Predictor::new(board);
        self.remaining.iter().filter_map(|(variant, _)| predictor.answer(&variant.model)).collect()
    }

    /// Drops each hypothesis that a new answer refutes.
    fn refute(&mut self, search: &Investigation) {
        let new = search.session.trials().skip(self.tested);
        let mut answered: Vec<&Trial> = new.filter(|trial| trial.run.error.is_none()).collect();
        answered.sort_by_key(|trial| order(search, trial));
        self.tested = search.session.trials().len();
        for trial in answered {
            let (got, mut predictor) = (trial.number(), Predictor::new(trial.board()));
            // Many solutions treat one cell as a special case, which says nothing of the rest.
            if trial.case.side() == 1 && got == Some(trial.tile) {
                continue;
            }
            self.remaining.retain_mut(|(variant, evidence)| {
                predictor.answer(&variant.model).is_none_or(|predicted| {
                    evidence.count(predicted != trial.tile);
                    got == Some(predicted)
                })
            });
        }
    }
}

/// First come the trials that refute most models for their cost: small boards with many tiles.
/// In a deep search, the cost grows fast with the tiles, and most models are right on most boards.
fn order(search: &Investigation, trial: &Trial) -> (usize, usize) {
    let (side, tiles) = (trial.case.side(), trial.board().tiles().count());
    if search.moves <= SHALLOW {
        return (side.max(3), usize::MAX - tiles);
    }
    let can_wait = tiles > SMALL && trial.has_right_logic();
    (usize::from(can_wait), tiles)
}
