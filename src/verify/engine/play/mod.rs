//! Verifies an engine that adds its own tiles, by pressing its keys.

mod dealer;
pub mod gym;
mod keep;
mod odds;
mod referee;
mod stops;

use std::io;

pub use odds::NewTiles;

use super::ask::{Asker, Replies, Survey};
use super::{EnginePlan, EngineVerification, conclude, explain, investigate, limits};
use crate::protocol::{Input, Reply, Request};
use crate::verify::{Progress, RunError, RunErrorKind, Stage, VerifyError};
use dealer::Dealer;
use referee::Referee;

/// An engine under test. It is told one thing at a time.
pub type Player<'a> = &'a mut dyn FnMut(&Input) -> io::Result<Response>;

pub enum Response {
    State(Reply),
    Unsupported,
    /// The game has ended by a convention of the engine's, and takes no more keys.
    Closed,
    Failed(RunError),
}

/// Plays on past a wrong reply, so that one defect hides no other.
///
/// # Errors
/// If the engine cannot be started or played, or the oracle disagrees with itself.
pub fn verify(player: Player, plan: &EnginePlan) -> Result<EngineVerification, VerifyError> {
    let Dealer { referee, can_load, .. } = Dealer::new(player, plan).play()?;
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
        let response = player(&Input::Reset { rows, cols })?;
        Ok(matches!(response, Response::State(reply) if reply.cells.len() == rows * cols))
    };
    let first = defects.first().and_then(|defect| defect.example.as_ref());
    let first = first.filter(|example| example.turn.direction.is_none());
    if let Some(defect) = first.map(|it| limits::of_size_by(it, starts)).transpose()?.flatten() {
        defects = vec![defect];
    } else if can_load && !defects.is_empty() && !seen.has_timed_out() {
        let loading = &mut |requests: &[&Request]| {
            by_loading(player, requests).inspect(|_| (plan.progress)(Progress::Ran))
        };
        let asker = &mut Asker::new(loading, plan.scope.bounds());
        defects = investigate::play(asker, plan.scope, seen)?;
    }
    defects.extend(coverage.new_tiles.iter().flat_map(NewTiles::defects));
    Ok(conclude(defects, cases_run, Some(coverage)))
}

/// Checks a game that was recorded. Each entry is numbered by its line.
///
/// # Errors
/// With the first entry that cannot be read, or if the oracle disagrees with itself.
pub fn check_log<E: From<VerifyError>>(
    entries: impl Iterator<Item = Result<(usize, Input, Reply), E>>,
    plan: &EnginePlan,
) -> Result<EngineVerification, E> {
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
    Ok(conclude(defects, failing_line.unwrap_or(cases_run), Some(coverage)))
}

/// Answers each request with a `load` and a `key`.
fn by_loading(player: Player, requests: &[&Request]) -> io::Result<Replies> {
    let mut replies = Vec::new();
    for (board, direction) in requests.iter().filter_map(|&request| request.clone().into_move()) {
        let loaded = Reply::from(board.clone());
        let response = match player(&Input::Load(board))? {
            Response::State(reply) if reply.cells == loaded.cells => {
                player(&Input::Key(direction))?
            }
            other => other,
        };
        match response {
            Response::State(reply) => replies.push(reply),
            Response::Failed(error) => return Ok(Replies { replies, error: Some(error) }),
            Response::Unsupported | Response::Closed => break,
        }
    }
    Ok(Replies { replies, error: None })
}
