//! Verifies a solution of the whole problem.

mod diagnose;
mod observe;
mod plan;
mod reconcile;
mod run;
mod scan;
mod session;
mod shrink;

pub use plan::Plan;
pub use reconcile::reconcile;
pub use run::{Run, Start};
pub use scan::Coverage;

use super::{Diagnosis, Observation, Progress, Verdict, Verification, VerifyError};
use crate::board::Board;
use crate::cases::solution::Suite;
use crate::oracle::{self, OracleError};
use crate::problem::AnswerPosition;
use crate::search::Best;
use diagnose::Hypotheses;
use run::{Halt, Solution};
use scan::Scan;
use session::{Session, Trial};

#[derive(Clone, Debug)]
pub struct Counterexample {
    pub board: Board,
    pub best: Best,
    /// The board before each winning move, and after the last.
    pub replay: Vec<Board>,
    /// The run that shows the failure.
    pub run: Run,
    /// For a flaky solution, a run on the same board that went another way.
    pub other_run: Option<Run>,
    /// Where the answer stands among other text.
    pub position: AnswerPosition,
}

impl Counterexample {
    /// Before anyone is shown it, the oracle confirms its answer as far as that can be afforded.
    fn confirmed(
        trial: Trial,
        other_run: Option<Run>,
        position: AnswerPosition,
        moves: usize,
    ) -> Result<Self, OracleError> {
        let Trial { board, run, .. } = trial;
        let best = oracle::confirm(&board, moves)?;
        Ok(Self { replay: oracle::replay(&board, &best)?, board, best, run, other_run, position })
    }

    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        std::iter::once(&self.run).chain(&self.other_run)
    }
}

pub type SolutionVerification = Verification<Counterexample, Coverage>;

/// Runs the cases until one fails, then shrinks and diagnoses that one.
///
/// # Errors
/// If the solution cannot be started, or the oracle disagrees with itself.
pub fn verify(solution: Solution, plan: &Plan) -> Result<SolutionVerification, VerifyError> {
    match attempt(solution, plan) {
        Ok(verification) => Ok(verification),
        Err(Halt::Error(error)) => Err(error),
        Err(Halt::WarmDiffers) => verify(&|board, _| solution(board, Start::Fresh), plan),
    }
}

fn attempt(solution: Solution, plan: &Plan) -> Result<SolutionVerification, Halt> {
    let confirmed = |trial, other_run, position| {
        Counterexample::confirmed(trial, other_run, position, plan.suite.moves())
    };
    Ok(match scan::run(solution, plan)? {
        Scan::Passed { coverage, noisy } => Verification {
            verdict: if noisy.is_some() { Verdict::ExtraOutput } else { Verdict::Passed },
            cases_run: plan.total(),
            counterexample: noisy
                .map(|trial| confirmed(trial, None, AnswerPosition::Last))
                .transpose()?,
            coverage: Some(coverage),
            diagnosis: Diagnosis::default(),
        },
        Scan::Failed { nth, trial, mut session } => {
            (plan.progress)(Progress::Shrinking);
            let (trial, other_run, diagnosis) = investigate(&mut session, plan.suite, trial)?;
            Verification {
                verdict: if other_run.is_some() { Verdict::Flaky } else { session.verdict(&trial) },
                cases_run: nth + 1,
                counterexample: Some(confirmed(trial, other_run, session.position)?),
                coverage: None,
                diagnosis,
            }
        }
    })
}

/// Gives the smallest failure found, a run of it that went another way if any did, and the cause.
fn investigate(
    session: &mut Session,
    suite: &Suite,
    first: Trial,
) -> Result<(Trial, Option<Run>, Diagnosis), Halt> {
    if session.verdict(&first) == Verdict::TimeLimit {
        let trial = shrink::time_out(session, first)?;
        return Ok((trial, None, observe::sizes_alone(session)));
    }
    let (first, other_run) = session.repeat(first, 4)?;
    if other_run.is_some() {
        return Ok((first, other_run, Diagnosis::observed([Observation::Varies])));
    }

    let mut smallest = shrink::by_running(session, first, shrink::QUICK)?;
    let mut hypotheses = Hypotheses::none();
    if session.verdict(&smallest) == Verdict::WrongAnswer {
        hypotheses = Hypotheses::narrow(session, suite, &smallest)?;
    }
    smallest = shrink::from_elsewhere(session, smallest, hypotheses.first())?;
    smallest = shrink::by_running(session, smallest, shrink::THOROUGH)?;

    let (smallest, other_run) = session.repeat(smallest, 2)?;
    let diagnosis = match hypotheses.diagnose(session) {
        _ if other_run.is_some() => Diagnosis::observed([Observation::Varies]),
        diagnosis if diagnosis.causes.is_empty() => observe::patterns(session),
        diagnosis => diagnosis,
    };
    Ok((smallest, other_run, diagnosis))
}
