//! Finds the catalogue's faults whose models give exactly a solution's answers, wrong ones included.

use std::cmp::Reverse;

use super::session::{Session, Trial};
use crate::board::{Board, Symmetry};
use crate::faults::{Predictor, SolutionModel, Variant, solution_variants};
use crate::oracle;
use crate::verify::run::Halt;
use crate::verify::{Diagnosis, Evidence, Verdict};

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

/// The most moves of a search that is not deep.
const SHALLOW: usize = 6;

/// The side of a small board.
pub const SMALL: usize = 4;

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
    pub fn narrow(session: &mut Session, failure: &Trial) -> Result<Self, Halt> {
        let variants = solution_variants(session.moves).into_iter();
        let mut hypotheses = Self::none();
        hypotheses.remaining.extend(variants.map(|variant| (variant, Evidence::default())));

        let (suite, side) = (session.plan.suite, failure.board.rows());
        session.try_all(Symmetry::all().map(|symmetry| symmetry.board(&failure.board)))?;
        hypotheses.refute(session);
        if hypotheses.remaining.is_empty() && session.budget.is_tight(side) {
            return Ok(hypotheses);
        }

        // In a deep search, a large board may take a wrong solution longer than its limit.
        let largest = side.max(if session.moves > SHALLOW { SMALL } else { usize::MAX });
        // A fault that shows on a small board has had its chance before the large ones come.
        let is_needless = |nth| suite.side(nth) > 2 * SMALL && side <= SMALL;
        let cases = (0..suite.default_count()).filter(|&nth| suite.side(nth) <= largest);
        let (first, mut later): (Vec<_>, Vec<_>) =
            cases.partition(|&nth| nth < ALWAYS_RUN && !is_needless(nth));
        session.try_all(first.into_iter().map(|nth| suite.case(nth)))?;
        hypotheses.refute(session);
        let large = later.iter().take_while(|&&nth| nth < ALWAYS_RUN).map(|&nth| suite.case(nth));
        hypotheses.try_large(session, large)?;

        let mut wrong = 0;
        later.sort_by_key(|&nth| is_needless(nth));
        let (limit, mut round) = (session.trials().len() + NARROWING_RUNS, Vec::new());
        for nth in later.into_iter().take(session.budget.predicted_cases()) {
            let has_enough = wrong >= WRONG_WANTED || is_needless(nth);
            let is_settled = has_enough && hypotheses.are_one_fault();
            if is_settled || hypotheses.remaining.is_empty() || session.trials().len() >= limit {
                break;
            }
            let board = suite.case(nth);
            let answers = hypotheses.predictions(&board);
            let right = oracle::answer(&board, session.moves)?;
            let exposes = answers.iter().any(|&answer| answer != right);
            if answers.iter().any(|&answer| answer != answers[0]) || exposes && wrong < WRONG_WANTED
            {
                round.push(board);
                wrong += usize::from(exposes);
            }
            if round.len() == ROUND {
                session.try_all(round.drain(..))?;
                hypotheses.refute(session);
            }
        }
        session.try_all(round)?;
        hypotheses.refute(session);
        Ok(hypotheses)
    }

    /// A fault may only resemble a known one, and part from it on large boards. Those are dear, so
    /// this runs the few that would show it best: where a wrong answer is due, and the largest.
    fn try_large(
        &mut self,
        session: &mut Session,
        boards: impl Iterator<Item = Board>,
    ) -> Result<(), Halt> {
        let mut ranked = Vec::new();
        for board in boards.filter(|_| !self.remaining.is_empty()) {
            let right = oracle::answer(&board, session.moves)?;
            let exposes = self.predictions(&board).iter().any(|&answer| answer != right);
            ranked.push((Reverse((exposes, board.rows())), board));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        session.try_all(ranked.into_iter().take(LARGE_WANTED).map(|(_, board)| board))?;
        self.refute(session);
        Ok(())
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
        let name = |(variant, _): &(Variant<_>, _)| (variant.fault.kind, variant.detail.clone());
        self.remaining.windows(2).all(|pair| name(&pair[0]) == name(&pair[1]))
    }

    fn predictions(&self, board: &Board) -> Vec<u64> {
        let mut predictor = Predictor::new(board);
        self.remaining.iter().filter_map(|(variant, _)| predictor.answer(&variant.model)).collect()
    }

    /// Drops each hypothesis that a new answer refutes.
    fn refute(&mut self, session: &Session) {
        let new = session.trials()[self.tested..].iter();
        let mut answered: Vec<&Trial> = new.filter(|trial| trial.run.error.is_none()).collect();
        answered.sort_by_key(|trial| order(session, trial));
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

/// First come the trials that refute most models for their cost: small boards with many tiles.
/// In a deep search, the cost grows fast with the tiles, and most models are right on most boards.
fn order(session: &Session, trial: &Trial) -> (usize, usize) {
    let (side, tiles) = (trial.board.rows(), trial.board.tiles().count());
    if session.moves <= SHALLOW {
        return (side.max(3), usize::MAX - tiles);
    }
    let can_wait = tiles > SMALL && session.verdict(trial) == Verdict::Passed;
    (usize::from(can_wait), tiles)
}
