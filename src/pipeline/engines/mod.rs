//! Makes an engine of a program that speaks the protocol, of a Gym environment, or of a log.

pub mod batches;
mod copies;
pub mod gym;
mod keys;
pub mod tracing;

pub use copies::Copier;

use super::report::{PipelineError, Report};
use crate::protocol::Mode;
use crate::protocol::script::{self, LogEntry};
use crate::run::Runner;
use crate::verify::engine::{EnginePlan, play};
use crate::verify::{Verification, VerifyError};

pub fn verify(runner: &Runner, plan: &EnginePlan) -> Result<Verification, VerifyError> {
    match plan.mode {
        Mode::Play => keys::verify(runner, plan),
        Mode::Moves | Mode::Games => batches::verify(runner, plan),
    }
}

/// Checks a game that was recorded. Nothing is built or run for it.
pub fn check_log(name: String, text: &str, plan: &EnginePlan) -> Result<Report, PipelineError> {
    let entries = script::log(text, plan.scope.sizes[0]).map(|entry| {
        entry
            .map(|LogEntry { line, input, reply }| (line, input, reply))
            .map_err(PipelineError::from)
    });
    let verification = play::check_log(entries, plan)?;
    let has_moves = verification.engine_coverage().is_some_and(|met| met.tally.moves > 0);
    if !has_moves && verification.defects().is_empty() {
        return Err(PipelineError::NoMovesInLog);
    }
    Ok(Report::bare(name, plan.seed, verification))
}
