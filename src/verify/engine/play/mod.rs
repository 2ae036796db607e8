//! Verifies an engine that adds its own tiles, by pressing its keys.

mod dealer;
pub mod gym;
mod keep;
pub mod motion;
mod odds;
mod referee;
mod stops;

use super::ask::{Asker, Survey};
use super::coverage::EngineCoverage;
use super::rehearsal::Rehearsal;
use super::seam::{Engine, Response};
use super::{EnginePlan, explain, investigate, limits};
use crate::protocol::{Input, Reply};
use crate::verify::{Progress, RunError, RunErrorKind, Stage, Verification, VerifyError};
use dealer::Dealer;

pub use dealer::UNDER_WAY;
pub use odds::NewTiles;
pub use referee::Referee;

/// Plays on past a wrong reply, so that one defect hides no other.
pub(super) fn verify(
    engine: &mut dyn Engine,
    plan: &EnginePlan,
) -> Result<Verification, VerifyError> {
    let Dealer { referee, can_load, .. } = Dealer::new(engine, plan).play()?;
    let (cases_run, mut seen, mut coverage) = referee.finish();
    coverage.own = plan.own.len();
    (plan.progress)(Progress::Begins(Stage::Shrinking));

    // After a line too many, each reply was taken for the next one's.
    let is_extra = |error: &RunError| error.kind == RunErrorKind::ExtraReply;
    if seen.errors.iter().any(|it| it.got.as_ref().is_err_and(is_extra)) {
        seen = Survey { errors: seen.errors, ..Survey::default() };
    }
    let mut defects = explain::all(&seen)?;
    let starts = |(rows, cols)| {
        let response = engine.tell(&Input::Reset { rows, cols })?;
        Ok(matches!(response, Response::State(reply) if reply.cells.len() == rows * cols))
    };
    let first = defects.first().and_then(|defect| defect.example.as_ref());
    let first = first.filter(|example| example.turn.direction.is_none());
    if let Some(defect) = first.map(|it| limits::of_size_by(it, starts)).transpose()?.flatten() {
        defects = vec![defect];
    } else if can_load && !defects.is_empty() && !seen.has_timed_out() {
        defects = investigate::play(&mut Asker::new(engine, plan), plan.scope, seen)?;
    }
    defects.extend(coverage.new_tiles.iter().flat_map(NewTiles::defects));
    Ok(Verification::of_engine(defects, cases_run, Some(coverage)))
}

/// Plays, and looks into nothing. There is none if the engine has stopped answering.
pub(super) fn rehearse(
    engine: &mut dyn Engine,
    plan: &EnginePlan,
) -> Result<Option<Rehearsal>, VerifyError> {
    let Dealer { referee, can_load, .. } = Dealer::new(engine, plan).play()?;
    let (_, seen, coverage) = referee.finish();
    Ok(seen
        .errors
        .is_empty()
        .then_some(Rehearsal { takes_boards: can_load, largest: coverage.tally.largest }))
}

/// Checks a game that was recorded. Each entry is numbered by its line.
pub fn check_log<E: From<VerifyError>>(
    entries: impl Iterator<Item = Result<(usize, Input, Reply), E>>,
    plan: &EnginePlan,
) -> Result<Verification, E> {
    let (mut referee, mut failing_line) = (Referee::new(plan.scope), None);
    for entry in entries {
        let (line, input, reply) = entry?;
        // People play on after a win, when they have told the game so.
        referee.pardon_stop();
        referee.judge(&input, reply)?;
        failing_line = failing_line.or(referee.has_failed().then_some(line));
    }
    let (cases_run, seen, coverage) = referee.finish();
    let mut defects = explain::all(&seen)?;
    defects.extend(coverage.new_tiles.iter().flat_map(NewTiles::defects));
    let coverage = EngineCoverage { is_recorded: true, ..coverage };
    Ok(Verification::of_engine(defects, failing_line.unwrap_or(cases_run), Some(coverage)))
}
