//! Verifies an engine: one move at a time, through games that the harness deals, or as it plays.

mod ask;
mod coverage;
mod defect;
mod explain;
mod investigate;
mod limits;
mod plan;
pub mod play;
mod rehearsal;
mod sample;
mod seam;
mod shrink;

use std::sync::mpsc;
use std::thread;

use super::{Progress, Stage, Verification, VerifyError};
use crate::cases::engine::{Scope, all_series, in_turn};
use crate::protocol::{Mode, Request};
use ask::{Asked, Asker};

pub use coverage::{EngineCoverage, Tally};
pub use defect::Defect;
pub use explain::{Breach, ReplyLaw};
pub use plan::EnginePlan;
pub use rehearsal::{first_wrong, rehearse};
pub use sample::WrongTurn;
pub use seam::{Engine, Replies, Response};
pub(super) use {explain::of_slides, sample::Sample};

/// Batches start small, so that a failure is soon found.
const FIRST_BATCH: usize = 256;

/// A batch of large boards or long games ends at this many cells.
const BATCH_CELLS: usize = 1 << 20;

/// Asks until it fails, or in play to the end, and then finds out how the engine fails.
pub fn verify(engine: &mut dyn Engine, plan: &EnginePlan) -> Result<Verification, VerifyError> {
    if plan.mode == Mode::Play { play::verify(engine, plan) } else { in_batches(engine, plan) }
}

fn in_batches(engine: &mut dyn Engine, plan: &EnginePlan) -> Result<Verification, VerifyError> {
    let EnginePlan { scope, mode, own, cases, seed, progress } = *plan;
    let series = all_series(scope, mode, cases, seed);
    let claims: Vec<_> = series.iter().map(|each| each.claim.clone()).collect();
    let total = own.len() + claims.iter().map(|claim| claim.count).sum::<usize>();
    let requests = batches_of(own.iter().cloned().chain(in_turn(series)), engine.largest_batch());
    let mut asker = Asker::new(engine, plan);
    let (mut done, mut tally) = (0, Tally::default());
    progress(Progress::Cases { done, passed: done, total });

    // While the engine works on a batch, the oracle answers the next, and a third is being made.
    let failure = thread::scope(|threads| {
        let (discard, discarded) = mpsc::channel();
        let answer = move |requests: Vec<Request>| -> Result<Vec<Asked>, VerifyError> {
            // Freeing a batch takes long enough for the engine to wait.
            discarded.try_iter().for_each(drop);
            requests.into_iter().map(|request| Asked::new(request, scope.bounds())).collect()
        };
        for batch in ahead(threads, ahead(threads, requests).map(answer)) {
            let batch = batch?;
            let mut failures = asker.ask(&batch, false, |turn, got| tally.count(turn, got))?;
            if let Some((nth, failure)) = failures.pop() {
                done += nth + 1;
                return Ok(Some(failure));
            }
            done += batch.len();
            _ = discard.send(batch);
            progress(Progress::Cases { done, passed: done, total });
        }
        Ok::<_, VerifyError>(None)
    })?;

    let Some(failure) = failure else {
        let coverage =
            EngineCoverage { mode, claims, own: own.len(), tally, ..EngineCoverage::default() };
        return Ok(Verification::of_engine(Vec::new(), done, Some(coverage)));
    };
    plan.show(failure.clone(), done);
    progress(Progress::Begins(Stage::Shrinking));
    Ok(Verification::of_engine(investigate::failure(&mut asker, scope, failure)?, done, None))
}

/// Checks one request. A failure is shrunk and explained as in a whole run.
pub fn check(
    engine: &mut dyn Engine,
    plan @ &EnginePlan { scope, .. }: &EnginePlan,
    request: &Request,
) -> Result<Option<Verification>, VerifyError> {
    let mut asker = Asker::new(engine, plan);
    let Some(failure) = asker.failure_of(request)? else { return Ok(None) };
    // Of tiles much larger than these, the user has said nothing.
    let max_tile = scope.max_tile.min(failure.turn.after.largest().max(32));
    let defects = investigate::failure(&mut asker, &Scope { max_tile, ..scope.clone() }, failure)?;
    Ok(Some(Verification::of_engine(defects, 1, None)))
}

/// Whether a failure comes again, in the same way, when its request is all that is asked.
pub fn recurs(
    engine: &mut dyn Engine,
    plan: &EnginePlan,
    failure: &WrongTurn,
) -> Result<bool, VerifyError> {
    let Some(request) = failure.replay() else { return Ok(false) };
    let again = Asker::new(engine, plan).failure_of(&request)?;
    Ok(again.is_some_and(|again| shrink::way(&again) == shrink::way(failure)))
}

/// The same items, each made on another thread while the one before is in use.
fn ahead<'scope, T: Send + 'scope>(
    threads: &'scope thread::Scope<'scope, '_>,
    mut items: impl Iterator<Item = T> + Send + 'scope,
) -> mpsc::IntoIter<T> {
    let (sender, receiver) = mpsc::sync_channel(0);
    threads.spawn(move || items.try_for_each(|item| sender.send(item)).is_ok());
    receiver.into_iter()
}

fn batches_of(
    mut requests: impl Iterator<Item = Request>,
    largest: usize,
) -> impl Iterator<Item = Vec<Request>> {
    let mut size = FIRST_BATCH;
    std::iter::from_fn(move || {
        let (mut batch, mut cells) = (Vec::with_capacity(size), 0);
        while batch.len() < size
            && cells < BATCH_CELLS
            && let Some(request) = requests.next()
        {
            cells += request.length() * request.board().cells().len();
            batch.push(request);
        }
        size = largest.min(4 * size);
        (!batch.is_empty()).then_some(batch)
    })
}
