//! Verifies a solution of the whole problem.

mod explain;
mod observe;
pub mod reading;
mod reduce;
mod scan;
mod session;

use std::time::Duration;

use super::{Diagnosis, Error, Listener, Mishap, Progress, Verdict};
use crate::board::Board;
use crate::cases::solution::Suite;
use crate::implementations::IMPLEMENTATIONS;
use crate::oracle::{self, OracleError};
use crate::search::Best;
use explain::Suspects;
pub use scan::Coverage;
use scan::Scan;
use session::{Session, Trial};

/// A solution under test.
pub type Solution<'a> = &'a (dyn Fn(&Board, Start) -> std::io::Result<Run> + Sync);

/// How a run must be started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// As a judge would.
    Fresh,
    /// In a runtime that is already up, if there is one.
    Warm,
}

/// What a solution did with one board.
#[derive(Clone, Debug)]
pub struct Run {
    pub output: String,
    pub mishap: Option<Mishap>,
    /// How it really was started.
    pub start: Start,
    pub cpu: Duration,
    pub memory: u64,
}

/// What to check.
pub struct Plan<'a> {
    pub suite: &'a Suite,
    /// The user's own boards, which go first.
    pub own: &'a [Board],
    /// How many of the suite's cases follow them.
    pub cases: usize,
    pub jobs: usize,
    pub progress: Listener<'a>,
}

pub struct Report {
    pub verdict: Verdict,
    /// The cases up to and including the first that failed.
    pub cases_run: usize,
    pub counterexample: Option<Counterexample>,
    pub diagnosis: Diagnosis,
    /// Present when the logic passed.
    pub coverage: Option<Coverage>,
}

pub struct Counterexample {
    pub board: Board,
    pub best: Best,
    /// The run that shows the failure.
    pub run: Run,
    /// For a flaky solution, a run on the same board that went another way.
    pub other_run: Option<Run>,
}

/// Why an attempt ends without a report.
enum Halt {
    Error(Error),
    /// A warm run and a fresh one gave different answers, so no warm run can be trusted.
    WarmDiffers,
}

impl<E: Into<Error>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

/// Runs the cases until one fails, then shrinks and explains that one.
///
/// # Errors
/// If the solution cannot be started, or the oracle disagrees with itself.
pub fn verify(solution: Solution, plan: &Plan) -> Result<Report, Error> {
    match attempt(solution, plan) {
        Ok(report) => Ok(report),
        Err(Halt::Error(error)) => Err(error),
        Err(Halt::WarmDiffers) => verify(&|board, _| solution(board, Start::Fresh), plan),
    }
}

fn attempt(solution: Solution, plan: &Plan) -> Result<Report, Halt> {
    let (verdict, cases_run, shown, diagnosis, coverage) = match scan::run(solution, plan)? {
        Scan::Right { coverage, noisy } => {
            let verdict = if noisy.is_some() { Verdict::ExtraOutput } else { Verdict::Passed };
            let shown = noisy.map(|trial| (trial, None));
            (verdict, plan.total(), shown, Diagnosis::default(), Some(coverage))
        }
        Scan::Failed { nth, trial, mut session } => {
            (plan.progress)(Progress::Shrinking);
            let (trial, other_run, diagnosis) = investigate(&mut session, plan.suite, trial)?;
            let verdict =
                if other_run.is_some() { Verdict::Flaky } else { session.verdict(&trial) };
            (verdict, nth + 1, Some((trial, other_run)), diagnosis, None)
        }
    };
    let counterexample = shown.map(|(trial, other)| vouch(trial, other, plan.suite.moves()));
    Ok(Report {
        verdict,
        cases_run,
        counterexample: counterexample.transpose()?,
        diagnosis,
        coverage,
    })
}

/// Gives the smallest failure found, a run of it that went another way if any did, and the cause.
fn investigate(
    session: &mut Session,
    suite: &Suite,
    first: Trial,
) -> Result<(Trial, Option<Run>, Diagnosis), Halt> {
    if session.verdict(&first) == Verdict::TimeLimit {
        let (trial, other_run) = reduce::time_out(session, first)?;
        return Ok((trial, other_run, observe::sizes_alone(session)));
    }
    let (first, other_run) = session.repeat(first, 4)?;
    if other_run.is_some() {
        return Ok((first, other_run, observe::flakiness()));
    }

    let mut smallest = reduce::by_running(session, first, reduce::QUICK)?;
    let mut suspects = Suspects::none();
    if session.verdict(&smallest) == Verdict::WrongAnswer {
        suspects = Suspects::interrogate(session, suite, &smallest)?;
    }
    smallest = reduce::from_elsewhere(session, smallest, suspects.first())?;
    smallest = reduce::by_running(session, smallest, reduce::THOROUGH)?;

    let (smallest, other_run) = session.repeat(smallest, 2)?;
    let diagnosis = match suspects.diagnose(session) {
        _ if other_run.is_some() => observe::flakiness(),
        diagnosis if diagnosis.causes.is_empty() => observe::patterns(session),
        diagnosis => diagnosis,
    };
    Ok((smallest, other_run, diagnosis))
}

/// Nobody is shown a counterexample on the fast solver's word alone: the three implementations
/// replay its moves, and where they can afford to, they search the whole board too.
fn vouch(
    trial: Trial,
    other_run: Option<Run>,
    moves: usize,
) -> Result<Counterexample, OracleError> {
    let Trial { board, run, .. } = trial;
    let best = if (board.cells().len() as u64) << (2 * moves) <= 1 << 19 {
        oracle::solve_every_way(IMPLEMENTATIONS, &board, moves)?
    } else {
        oracle::solve(&board, moves)?
    };
    Ok(Counterexample { board, best, run, other_run })
}

impl Plan<'_> {
    fn total(&self) -> usize {
        self.own.len() + self.cases
    }

    fn case(&self, nth: usize) -> Board {
        self.own.get(nth).cloned().unwrap_or_else(|| self.suite.case(nth - self.own.len()))
    }
}
