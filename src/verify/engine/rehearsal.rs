//! Puts cases to a copy of an engine, for the sake of the code that they run. Nothing here is a verdict.

use super::ask::Asker;
use super::{Engine, EnginePlan, play};
use crate::cases::engine::{all_series, in_turn};
use crate::protocol::{Mode, Request};
use crate::verify::VerifyError;

pub struct Rehearsal {
    /// Whether it can be asked about any board, and if not, the largest tile that it has made.
    pub takes_boards: bool,
    pub largest: u64,
}

/// Runs the cases of a plan. There is none if the copy has not come to their end.
pub fn rehearse(
    engine: &mut dyn Engine,
    plan: &EnginePlan,
) -> Result<Option<Rehearsal>, VerifyError> {
    if plan.mode == Mode::Play {
        return play::rehearse(engine, plan);
    }
    let requests =
        Vec::from_iter(in_turn(all_series(plan.scope, plan.mode, plan.cases, plan.seed)));
    let replies = engine.answer(&Vec::from_iter(&requests))?.replies;
    let is_whole = replies.len() >= requests.iter().map(Request::length).sum();
    Ok(is_whole.then_some(Rehearsal { takes_boards: plan.mode == Mode::Moves, largest: 0 }))
}

/// The first of these requests that it gets wrong, or dies of.
pub fn first_wrong(
    engine: &mut dyn Engine,
    plan: &EnginePlan,
    requests: &[Request],
) -> Result<Option<Request>, VerifyError> {
    let mut asker = Asker::new(engine, plan);
    let asked = asker.cases(requests.iter().cloned())?;
    let failure = asker.ask(&asked, false, |_, _| ())?.pop();
    // A copy that is run once for all its requests is said to have ended at the last.
    let failure = failure.filter(|(nth, it)| it.got.is_ok() || nth + 1 < asked.len());
    Ok(failure.and_then(|it| it.1.request))
}
