//! `--log`: a game that was recorded.

use std::path::Path;

use crate::cli::files;
use crate::protocol::script::{self, LogEntry};
use crate::report::Report;
use crate::report::errors::CommandError;
use crate::verify::engine::{EnginePlan, play};

pub fn verify(path: &Path, plan: &EnginePlan) -> Result<Report, CommandError> {
    let text = files::read_log(path)?;
    let entries = script::log(&text, plan.scope.sizes[0]).map(|entry| match entry {
        Ok(LogEntry { line, input, reply }) => Ok((line, input, reply)),
        Err(error) => Err(CommandError::NotAScript(path.to_owned(), error)),
    });
    let verified = play::check_log(entries, plan)?;
    let has_moves = verified.coverage.as_ref().is_some_and(|met| met.tally.moves > 0);
    if !has_moves && verified.counterexample.is_none() {
        return Err(CommandError::NoMovesInLog(path.to_owned()));
    }
    Ok(Report { is_of_a_log: true, ..verified.into() })
}
