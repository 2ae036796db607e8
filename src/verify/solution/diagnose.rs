//! Finds the catalogue's faults whose models give exactly a solution's answers, wrong ones included.

use std::cmp::Reverse;

use super::run::Halt;
use super::session::{Session, Trial};
use crate::board::{Board, Symmetry};
use crate::cases::solution::Suite;
use crate::faults::{Predictor, SolutionModel, Variant, solution_variants};
use crate::oracle;
use crate::verify::{Diagnosis, Evidence};

/// The first cases are run whatever the hypotheses say. They span the sizes and catch every known
/// fault, so a solution that differs from a model elsewhere is likely to show it here.
const ALWAYS_RUN: usize = 32;

/// Boards that a hypothesis gets wrong are run until it has predicted this many that are not kin of
/// the counterexample.
const WRONG_WANTED: usize = 16;

/// The most runs that are spent on telling hypotheses apart.
const NARROWING_RUNS: usize = 60;

/// The side of a small board.
const SMALL: usize = 4;

/// The models that no answer has refuted, and how much each has predicted.
pub struct Hypotheses {
    remaining: Vec<(Variant<SolutionModel>, Evidence)>,
    /// How many of the session's trials they have been held against.
    tested: usize,
}

impl Hypotheses {
    pub fn none() -> Self {
        Self { remaining: Vec::new(), tested: 0 }
    }

    /// Runs the solution on boards that separate the hypotheses, or could refute the last of them.
    pub fn narrow(session: &mut Session, suite: &Suite, failure: &Trial) -> Result<Self, Halt> {
        let variants = solution_variants(session.moves).into_iter();
        let mut hypotheses = Self::none();
        hypotheses.remaining.extend(variants.map(|variant| (variant, Evidence::default())));

        let images = Symmetry::all().map(|symmetry| symmetry.board(&failure.board));
        // In a deep search, a large board may take a wrong solution longer than its limit.
        let largest = failure.board.rows().max(if session.moves > 6 { SMALL } else { usize::MAX });
        let first = (0..ALWAYS_RUN).filter(|&nth| suite.side(nth) <= largest);
        for board in images.chain(first.map(|nth| suite.case(nth))) {
            session.try_board(&board)?;
        }
        hypotheses.refute(session);

        let (limit, mut wrong) = (session.trials().len() + NARROWING_RUNS, 0);
        for nth in ALWAYS_RUN..suite.default_count() {
            // A fault that shows on a small board has had its chance before the large ones come.
            let has_enough = wrong >= WRONG_WANTED
                || suite.side(nth) > 2 * SMALL && failure.board.rows() <= SMALL;
            let is_settled = has_enough && hypotheses.are_one_fault();
            if is_settled || hypotheses.remaining.is_empty() || session.trials().len() >= limit {
                break;
            }
            if suite.side(nth) > largest {
                continue;
            }
            let board = suite.case(nth);
            let answers = hypotheses.predictions(&board);
            let right = oracle::answer(&board, session.moves)?;
            let exposes = answers.iter().any(|&answer| answer != right);
            if answers.iter().any(|&answer| answer != answers[0]) || exposes && wrong < WRONG_WANTED
            {
                session.try_board(&board)?;
                hypotheses.refute(session);
                wrong += usize::from(exposes);
            }
        }
        Ok(hypotheses)
    }

    /// The model of the likeliest fault.
    pub fn first(&self) -> Option<&SolutionModel> {
        let best = self.remaining.iter().max_by_key(|(_, evidence)| evidence);
        best.map(|(variant, _)| &variant.model)
    }

    pub fn diagnose(mut self, session: &Session) -> Diagnosis {
        self.refute(session);
        // A model that found a wrong answer too costly to predict has not explained it.
        let most = self.remaining.iter().map(|(_, evidence)| evidence.wrong).max().unwrap_or(0);
        let best = self.remaining.iter().filter(|(_, evidence)| evidence.wrong == most);
        Diagnosis::of(best.map(|(variant, evidence)| (variant, *evidence)))
    }

    fn are_one_fault(&self) -> bool {
        let name = |(variant, _): &(Variant<_>, _)| (variant.fault.id, variant.detail.clone());
        self.remaining.windows(2).all(|pair| name(&pair[0]) == name(&pair[1]))
    }

    fn predictions(&self, board: &Board) -> Vec<u64> {
        let mut predictor = Predictor::new(board);
        self.remaining.iter().filter_map(|(variant, _)| predictor.answer(&variant.model)).collect()
    }

    /// Drops each hypothesis that a new answer refutes. Small boards with many tiles refute most
    /// for their cost.
    fn refute(&mut self, session: &Session) {
        let new = session.trials()[self.tested..].iter();
        let mut answered: Vec<&Trial> = new.filter(|trial| trial.run.error.is_none()).collect();
        answered.sort_by_key(|Trial { board, .. }| {
            (board.rows().max(3), Reverse(board.tiles().count()))
        });
        self.tested = session.trials().len();
        for Trial { board, expected, run } in answered {
            let (got, mut predictor) = (run.output.number(session.position), Predictor::new(board));
            // Many solutions treat one cell as a special case, which says nothing of the rest.
            if board.rows() == 1 && got == Some(*expected) {
                continue;
            }
            self.remaining.retain_mut(|(variant, evidence)| {
                predictor.answer(&variant.model).is_none_or(|predicted| {
                    evidence.count(predicted != *expected);
                    got == Some(predicted)
                })
            });
        }
    }
}
