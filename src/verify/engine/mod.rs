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

pub use ask::{Engine, Replies};
pub use coverage::{Coverage, Tally};
pub use explain::{Breach, Defect, Law};
pub use sample::Counterexample;

use super::{Diagnosis, Listener, Progress, Verdict, Verification, VerifyError};
use crate::cases::engine::{Scope, in_turn, stages};
use crate::protocol::{Bounds, Mode, Request};
use ask::{Asker, Case};

/// Batches start small, so that a failure is soon found, and grow, so that few processes start.
const FIRST_BATCH: usize = 256;
const LARGEST_BATCH: usize = 1 << 16;

/// A batch of large boards or long games ends at this many cells.
const BATCH_CELLS: usize = 1 << 20;

/// What to check.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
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
pub type EngineVerification = Verification<Vec<Defect>, Coverage>;

/// Runs moves or games until one fails, then finds out how the engine fails.
///
/// # Errors
/// If the engine cannot be started, or the oracle disagrees with itself.
pub fn verify(engine: Engine, plan: &Plan) -> Result<EngineVerification, VerifyError> {
    let Plan { scope, mode, own, cases, seed, progress } = *plan;
    let stages = stages(scope, mode, cases, seed);
    let claims: Vec<_> = stages.iter().map(|stage| stage.claim.clone()).collect();
    let total = own.len() + claims.iter().map(|claim| claim.count).sum::<usize>();
    let batches = batches_of(own.iter().cloned().chain(in_turn(stages)), scope.bounds());
    let mut asker = Asker::new(engine, scope.bounds());
    let (mut done, mut tally) = (0, Tally::default());

    // While the engine works on a batch, another thread prepares the next and frees the last.
    let failure = std::thread::scope(|threads| {
        let ((sender, prepared), (discard, discarded)) = (mpsc::sync_channel(0), mpsc::channel());
        let tidy = move |_: &_| discarded.try_iter().for_each(drop);
        threads.spawn(move || batches.inspect(tidy).try_for_each(|batch| sender.send(batch)));
        for batch in prepared {
            let batch = batch?;
            let mut failures = asker.ask(&batch, false, |turn, got| tally.count(turn, got))?;
            if let Some((nth, failure)) = failures.pop() {
                done += nth + 1;
                return Ok(Some(failure));
            }
            done += batch.len();
            _ = discard.send(batch);
            progress(Progress::Cases { done, total });
        }
        Ok::<_, VerifyError>(None)
    })?;

    let Some(failure) = failure else {
        let coverage = Coverage { mode, claims, own: own.len(), tally, new_tiles: None };
        return Ok(conclude(Vec::new(), done, Some(coverage)));
    };
    progress(Progress::Shrinking);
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

fn conclude(defects: Vec<Defect>, cases_run: usize, met: Option<Coverage>) -> EngineVerification {
    let diagnoses = || defects.iter().map(|defect| &defect.diagnosis);
    Verification {
        verdict: defects.first().map_or(Verdict::Passed, |defect| defect.verdict),
        cases_run,
        coverage: met,
        diagnosis: Diagnosis {
            causes: diagnoses().flat_map(|it| it.causes.clone()).collect(),
            evidence: diagnoses().find_map(|it| it.evidence),
            observations: diagnoses().flat_map(|it| it.observations.clone()).collect(),
        },
        counterexample: (!defects.is_empty()).then_some(defects),
    }
}

fn batches_of(
    mut requests: impl Iterator<Item = Request>,
    bounds: Bounds,
) -> impl Iterator<Item = Result<Vec<Case>, VerifyError>> {
    let mut size = FIRST_BATCH;
    std::iter::from_fn(move || {
        let (mut batch, mut cells) = (Vec::new(), 0);
        while batch.len() < size
            && cells < BATCH_CELLS
            && let Some(request) = requests.next()
        {
            cells += request.length() * request.board().cells().len();
            batch.push(Case::new(request, bounds));
        }
        size = LARGEST_BATCH.min(4 * size);
        (!batch.is_empty()).then(|| batch.into_iter().collect())
    })
}
