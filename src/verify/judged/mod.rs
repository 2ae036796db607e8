//! Verifies a solution of any judge's problem.
//!
//! One [`Session`] runs the cases, and shrinks and repeats a failure. Only the way to its cause
//! depends on the problem: a search prints one number, and one move prints a whole board.

mod afford;
mod counterexample;
mod coverage;
mod examiner;
mod one_move;
mod plan;
mod range;
mod run;
mod scan;
mod search;
mod session;
mod trial;

pub use afford::Slowness;
pub use counterexample::{Counterexample, WinningPlay};
pub use coverage::{Assurance, JudgedCoverage};
pub use plan::JudgedPlan;
pub use run::{Run, Start, Wait};
pub use trial::Trial;

use super::error::VerifyError;
use super::verification::Verification;
use crate::cases::Suite;
use crate::problem::AnswerPosition;
use examiner::{Examiner, Halt, Solution};
use scan::Scan;
use session::Session;

/// Runs the cases until one fails, then shrinks and diagnoses that one.
pub fn verify(solution: Solution, plan: &JudgedPlan) -> Result<Verification, VerifyError> {
    // One move takes next to no time, so a hang is found and shrunk in haste.
    let wait = if plan.is_search() { Wait::Full } else { Wait::Brief };
    let mut examiner =
        Examiner { solution, start: Start::Warm, wait, position: AnswerPosition::Last };
    loop {
        examiner = match attempt(&mut Session::new(examiner, plan)) {
            Ok(verification) => return Ok(verification),
            Err(Halt::Error(error)) => return Err(error),
            Err(Halt::WarmDiffers) => examiner.fresh().patient(),
            Err(Halt::HasteDiffers) => examiner.patient(),
        };
    }
}

fn attempt(session: &mut Session) -> Result<Verification, Halt> {
    let (suite, total) = (session.plan.suite, session.plan.total());
    Ok(match scan::run(session)? {
        Scan::Passed { coverage, noisy } => {
            let found = noisy.map(|trial| match suite {
                Suite::Largest(_) => Ok(Counterexample::of(trial)?),
                Suite::OneMove(suite) => one_move::of_noise(session, suite.format, trial),
            });
            Verification::of_solution(found.transpose()?, total, Some(coverage))
        }
        Scan::Slow { nth, passed } => {
            Verification::of_solution(Some(search::of_slowness(session, passed)?), nth + 1, None)
        }
        Scan::Failed { nth, trial } => {
            let found = match suite {
                Suite::Largest(suite) => search::investigate(session, suite, nth, trial)?,
                Suite::OneMove(suite) => one_move::investigate(session, suite.format, nth, trial)?,
            };
            Verification::of_solution(Some(found), nth + 1, None)
        }
    })
}
