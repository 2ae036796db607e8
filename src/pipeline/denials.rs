//! Keeps a program from being blamed for its confinement.

use crate::problem::Output;
use crate::run::confinement::is_told_of_denial;
use crate::run::{Denied, LaunchError, LaunchResult, Runner, error_text};
use crate::verify::judged::Run;
use crate::verify::{RunError, RunErrorKind, Verdict, Verification};

/// Gives an error if the program has failed as a denial could make it: by dying, by giving up, or by
/// complaining among its answers. A wrong answer is its own.
pub fn rule_out(runner: &Runner, verification: &Verification) -> LaunchResult<()> {
    let trial = verification.counterexample().map(|found| &found.trial);
    let input = trial.map_or_else(|| requests(verification, runner), |trial| trial.case.input());
    let waits = |error: &RunError| matches!(error.kind, RunErrorKind::WallLimit(_));
    let may_wait_for_the_network =
        verification.cases_run <= 1 && verification.run_error().is_some_and(waits);
    let said = match (verification.run_error(), trial) {
        (Some(error), _) if error.verdict() == Verdict::TimeLimit && !may_wait_for_the_network => {
            None
        }
        (Some(error), _) => Some(error.message.clone()),
        (None, Some(trial)) => words_in_place_of_an_answer(&trial.run),
        (None, None) => None,
    };
    let Some(said) = said else { return Ok(()) };
    let Some(denial) = runner.denial(&input, &said)? else { return Ok(()) };
    // One that has answered before has got over what it is denied as it starts, and its exception
    // says what else is amiss. A signal says nothing.
    let has_thrown = error_text::tells_of_failure(&said) && !is_told_of_denial(&said);
    let is_got_over = verification.cases_run > 1
        && has_thrown
        && matches!(denial.denied, Denied::Write(_) | Denied::Network)
        && runner.denial("", &said)?.is_some_and(|it| it.denied == denial.denied);
    if is_got_over { Ok(()) } else { Err(LaunchError::Confined(denial)) }
}

/// What an engine was asked, up to its error.
fn requests(verification: &Verification, runner: &Runner) -> String {
    let examples = verification.defects().iter().filter_map(|defect| defect.example.as_ref());
    let failed = examples.filter(|it| it.got.is_err()).map(|it| it.requests());
    Some(runner.told()).filter(|told| !told.is_empty()).unwrap_or_else(|| failed.collect())
}

fn words_in_place_of_an_answer(Run { output, complaint, .. }: &Run) -> Option<String> {
    let Output::Printed(printed) = output else { return None };
    // `Case #1:` is no complaint.
    let wordy = |line: &&str| line.contains(char::is_alphabetic) && !line.contains('#');
    let words = printed.lines().rfind(wordy).or(output.is_blank().then_some(""))?;
    Some(format!("{complaint}\n{words}").trim().to_owned())
}
