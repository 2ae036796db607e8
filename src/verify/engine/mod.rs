//! Verifies an engine: one move at a time, through games that the harness deals, or as it plays.

mod ask;
mod coverage;
mod explain;
mod investigate;
mod limits;
pub mod play;
mod sample;
mod shrink;

use std::sync::mpsc;
use std::thread;

pub use ask::{Engine, Replies};
pub use coverage::{EngineCoverage, Tally};
pub use explain::{Breach, Defect, ReplyLaw};
pub use sample::WrongTurn;
pub(super) use {explain::of_slides, sample::Sample};

use super::{Diagnosis, Listener, Progress, Stage, Verdict, Verification, VerifyError};
use crate::cases::engine::{Scope, all_series, in_turn};
use crate::protocol::{Mode, Request};
use ask::{Asker, Case};

/// Batches start small, so that a failure is soon found.
const FIRST_BATCH: usize = 256;

/// How large batches grow.
#[derive(Clone, Copy)]
pub enum Batches {
    /// They stay in the processor's cache.
    OfAClosure = 1 << 10,
    /// Each starts a process, so there are few.
    OfAProcess = 1 << 16,
}

/// A batch of large boards or long games ends at this many cells.
const BATCH_CELLS: usize = 1 << 20;

/// What to check.
#[derive(Clone, Copy)]
pub struct EnginePlan<'a> {
    pub scope: &'a Scope,
    pub mode: Mode,
    /// The user's own cases, which go first.
    pub own: &'a [Request],
    /// The number of other cases, if not the default.
    pub cases: Option<usize>,
    pub seed: u64,
    pub progress: Listener<'a>,
}

/// Its diagnosis holds those of all the defects, which stand in the order in which to show them.
pub type EngineVerification = Verification<Vec<Defect>, EngineCoverage>;

/// Runs moves or games until one fails, then finds out how the engine fails.
///
/// # Errors
/// If the engine cannot be started, or the oracle disagrees with itself.
pub fn verify(
    engine: Engine,
    batches: Batches,
    plan: &EnginePlan,
) -> Result<EngineVerification, VerifyError> {
    let EnginePlan { scope, mode, own, cases, seed, progress } = *plan;
    let series = all_series(scope, mode, cases, seed);
    let claims: Vec<_> = series.iter().map(|each| each.claim.clone()).collect();
    let total = own.len() + claims.iter().map(|claim| claim.count).sum::<usize>();
    let requests = batches_of(own.iter().cloned().chain(in_turn(series)), batches);
    let counted =
        &mut |requests: &[&Request]| engine(requests).inspect(|_| progress(Progress::Ran));
    let mut asker = Asker::new(counted, scope.bounds());
    let (mut done, mut tally) = (0, Tally::default());
    progress(Progress::Cases { done, passed: done, total });

    // While the engine works on a batch, the oracle answers the next, and a third is being made.
    let failure = thread::scope(|threads| {
        let (discard, discarded) = mpsc::channel();
        let answer = move |requests: Vec<Request>| -> Result<Vec<Case>, VerifyError> {
            // Freeing a batch takes long enough for the engine to wait.
            discarded.try_iter().for_each(drop);
            requests.into_iter().map(|request| Case::new(request, scope.bounds())).collect()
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
        let coverage = EngineCoverage { mode, claims, own: own.len(), tally, new_tiles: None };
        return Ok(conclude(Vec::new(), done, Some(coverage)));
    };
    progress(first_failure(failure.clone(), done));
    progress(Progress::Begins(Stage::Shrinking));
    Ok(conclude(investigate::failure(&mut asker, scope, failure)?, done, None))
}

/// Checks one request. A failure is shrunk and explained as in a whole run.
///
/// # Errors
/// As [`verify`].
pub fn check(
    engine: Engine,
    scope: &Scope,
    request: &Request,
) -> Result<Option<EngineVerification>, VerifyError> {
    let mut asker = Asker::new(engine, scope.bounds());
    let Some(failure) = asker.failure_of(request)? else { return Ok(None) };
    // Of tiles much larger than these, the user has said nothing.
    let max_tile = scope.max_tile.min(failure.turn.after.largest().max(32));
    let defects = investigate::failure(&mut asker, &Scope { max_tile, ..scope.clone() }, failure)?;
    Ok(Some(conclude(defects, 1, None)))
}

/// Tells of a failure before its investigation.
fn first_failure(failure: WrongTurn, cases_run: usize) -> Progress {
    let defects = vec![Defect::of(failure, Diagnosis::default())];
    Progress::EngineFails(conclude(defects, cases_run, None).into())
}

fn conclude(
    defects: Vec<Defect>,
    cases_run: usize,
    met: Option<EngineCoverage>,
) -> EngineVerification {
    Verification {
        verdict: defects.first().map_or(Verdict::Passed, |defect| defect.verdict),
        cases_run,
        coverage: met,
        diagnosis: Diagnosis::merged(defects.iter().map(|defect| &defect.diagnosis)),
        counterexample: (!defects.is_empty()).then_some(defects),
    }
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
    largest: Batches,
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
        size = (largest as usize).min(4 * size);
        (!batch.is_empty()).then_some(batch)
    })
}
