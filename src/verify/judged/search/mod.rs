//! From the first failure of a search to the smallest, and its cause.

mod budget;
mod diagnose;
mod observe;
mod shrink;

use super::afford::Slowness;
use super::counterexample::Counterexample;
use super::examiner::Halt;
use super::range;
use super::run::Start;
use super::session::Session;
use super::trial::Trial;
use crate::board::Board;
use crate::cases::search::SearchSuite;
use crate::problem::Case;
use crate::verify::{Diagnosis, Stage, Verdict};
use budget::Budget;
use diagnose::{Hypotheses, SMALL};

/// The fresh runs that repeat the first failure, and the smallest.
const FIRST_REPEATS: usize = 2;
const LAST_REPEATS: usize = 4;

/// A session, and what is known of the problem.
struct Investigation<'s, 'a> {
    session: &'s mut Session<'a>,
    suite: &'s SearchSuite,
    moves: usize,
    budget: Budget,
}

/// `first` is the trial of the `nth` case.
pub fn investigate(
    session: &mut Session,
    suite: &SearchSuite,
    nth: usize,
    first: Trial,
) -> Result<Counterexample, Halt> {
    let budget = Budget::new(suite.moves(), session.plan.is_interpreted);
    let found = Investigation { session, suite, moves: suite.moves(), budget }.run(nth, first)?;
    let time_out = session.affordable.time_out.as_ref();
    Ok(Counterexample { slowness: time_out.map(|it| slowness(session, it, None)), ..found })
}

/// Of a search whose answers are right where it has time. A time-out gets one more run: if the
/// smallest board of all hangs too, that is the counterexample.
pub fn of_slowness(session: &mut Session, passed: (usize, usize)) -> Result<Counterexample, Halt> {
    let first = session.affordable.time_out.take().expect("a slow solution has timed out");
    session.remember(first.clone());
    let tiniest = first.case.with_board(0, Board::unchecked(1, vec![2])).expect("it is an input");
    let tiniest = session.examiner.fresh().ask(tiniest)?;
    let trial = if tiniest.flaw() == first.flaw() { tiniest } else { first };
    let passed = Some(passed).filter(|&(count, _)| count > 0 && trial.case.side() > 1);
    let slowness = Some(slowness(session, &trial, passed));
    let faults = vec![Diagnosis::observed(range::sizes(session.trials()))];
    Ok(Counterexample { slowness, faults, ..Counterexample::of(trial)? })
}

fn slowness(session: &Session, time_out: &Trial, passed: Option<(usize, usize)>) -> Slowness {
    Slowness { side: time_out.case.side(), passed, is_interpreted: session.plan.is_interpreted }
}

impl Investigation<'_, '_> {
    /// On the way, the failures that a fresh process has had are shown.
    fn run(&mut self, nth: usize, first: Trial) -> Result<Counterexample, Halt> {
        self.session.begin(Stage::Confirming);
        if first.run.start == Start::Fresh {
            self.session.show(nth, &first)?;
        }
        let mut smallest = match self.session.repeat(first, FIRST_REPEATS)? {
            (trial, None) => trial,
            varying => return Ok(Counterexample::explained(varying, Vec::new())?),
        };
        self.session.show(nth, &smallest)?;

        // Where runs are dear, a model had better do the shrinking, and it can on a small board.
        let side = smallest.case.side();
        if side > SMALL || !self.budget.is_tight(side) {
            self.session.begin(Stage::Shrinking);
            smallest = shrink::by_running(self, smallest, shrink::QUICK)?;
        }
        if smallest.case.side() < side {
            smallest = match self.session.repeat(smallest, 1)? {
                (trial, None) => trial,
                varying => return Ok(Counterexample::explained(varying, Vec::new())?),
            };
            self.session.show(nth, &smallest)?;
        }

        let mut hypotheses = Hypotheses::default();
        if smallest.verdict() == Verdict::WrongAnswer {
            self.session.begin(Stage::Diagnosing);
            hypotheses = Hypotheses::narrow(self, &smallest)?;
        }
        self.session.begin(Stage::Shrinking);
        smallest = shrink::finish(self, smallest, hypotheses.first())?;

        self.session.begin(Stage::Confirming);
        let repeated = self.session.repeat(smallest, LAST_REPEATS)?;
        let named = Some(hypotheses.diagnose(self)).filter(|it| !it.causes.is_empty());
        let fault = named.unwrap_or_else(|| observe::patterns(self.session));
        Ok(Counterexample::explained(repeated, vec![fault])?)
    }

    fn cases(&self, boards: impl IntoIterator<Item = Board>) -> Vec<Case> {
        boards.into_iter().map(|board| Case::Largest { board, moves: self.moves }).collect()
    }

    fn try_all(&mut self, boards: impl IntoIterator<Item = Board>) -> Result<(), Halt> {
        self.session.try_all(self.cases(boards))
    }
}
