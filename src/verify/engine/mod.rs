//! Verifies an engine, one move at a time or through whole games.

mod ask;
mod diagnose;
mod shrink;

use std::sync::mpsc;

pub use ask::{Counterexample, Engine, Replies};

use super::{Diagnosis, Listener, Observation, Progress, Verdict, Verification, VerifyError};
use crate::cases::engine::{Claim, Mode, Scope, Stage, stages};
use crate::protocol::{Reply, ReplyPart, Request};
use ask::{Asker, Case};

/// Batches start small, so that a failure is soon found, and grow, so that few processes start.
const FIRST_BATCH: usize = 256;
const LARGEST_BATCH: usize = 1 << 16;

/// A batch of large boards or long games ends at this many cells.
const BATCH_CELLS: usize = 1 << 20;

/// What to check.
pub struct Plan<'a> {
    pub scope: &'a Scope,
    pub mode: Mode,
    /// The number of cases in all, if not the default.
    pub cases: Option<usize>,
    pub seed: u64,
    pub progress: Listener<'a>,
}

/// Exactly what a pass has checked.
#[derive(Clone, Debug)]
pub struct Coverage {
    pub claims: Vec<Claim>,
    /// The parts of a reply that were there to be compared.
    pub compared: Vec<ReplyPart>,
}

pub type EngineVerification = Verification<Counterexample, Coverage>;

/// Runs the cases until one fails, then shrinks and diagnoses that one.
///
/// # Errors
/// If the engine cannot be started, or the oracle disagrees with itself.
pub fn verify(engine: Engine, plan: &Plan) -> Result<EngineVerification, VerifyError> {
    let stages = stages(plan.scope, plan.mode, plan.cases, plan.seed);
    let total = stages.iter().map(|stage| stage.claim.count).sum();
    let claims = stages.iter().map(|stage| stage.claim.clone()).collect();
    let mut asker = Asker::new(engine);
    let mut done = 0;

    // While the engine works on a batch, another thread prepares the next and frees the last.
    let failure = std::thread::scope(|scope| {
        let ((sender, batches), (discard, discarded)) = (mpsc::sync_channel(0), mpsc::channel());
        let tidy = move |_: &_| discarded.try_iter().for_each(drop);
        scope.spawn(move || {
            batches_of(stages).inspect(tidy).try_for_each(|batch| sender.send(batch))
        });
        for batch in batches {
            let batch = batch?;
            if let Some((nth, failure)) = asker.first_failure(&batch)? {
                done += nth + 1;
                return Ok(Some(failure));
            }
            done += batch.len();
            _ = discard.send(batch);
            (plan.progress)(Progress::Cases { done, total });
        }
        Ok::<_, VerifyError>(None)
    })?;

    if let Some(failure) = failure {
        (plan.progress)(Progress::Shrinking);
        return Ok(Verification {
            cases_run: done,
            ..investigate(&mut asker, plan.scope, failure)?
        });
    }
    let compared = asker.last_reply().map(|reply| compared(reply, plan.mode)).unwrap_or_default();
    Ok(Verification {
        verdict: Verdict::Passed,
        cases_run: done,
        counterexample: None,
        coverage: Some(Coverage { claims, compared }),
        diagnosis: Diagnosis::default(),
    })
}

/// Checks one request. A failure is shrunk and diagnosed as in a whole run.
///
/// # Errors
/// As [`verify`].
pub fn check(
    engine: Engine,
    scope: &Scope,
    request: Request,
) -> Result<Option<EngineVerification>, VerifyError> {
    let mut asker = Asker::new(engine);
    let failure = asker.first_failure(&[Case::new(request)?])?;
    failure.map(|(_, failure)| investigate(&mut asker, scope, failure)).transpose()
}

fn investigate(
    asker: &mut Asker,
    scope: &Scope,
    first: Counterexample,
) -> Result<EngineVerification, VerifyError> {
    let (verdict, failure, diagnosis) = if first.verdict() == Verdict::TimeLimit {
        (Verdict::TimeLimit, first, Diagnosis::default())
    } else if asker.failure_of(&first.request)?.is_none() {
        let verdict = first.got.as_ref().map_or(first.verdict(), |_| Verdict::Flaky);
        (verdict, first, Diagnosis::observed([Observation::DependsOnEarlierRequests]))
    } else {
        let smallest = shrink::shrink(asker, scope, first)?;
        let diagnosis = diagnose::diagnose(asker, scope, &smallest)?;
        let varies = diagnosis.causes.is_empty() && asker.varies(&smallest)?;
        (if varies { Verdict::Flaky } else { smallest.verdict() }, smallest, diagnosis)
    };
    Ok(Verification {
        verdict,
        cases_run: 1,
        counterexample: Some(failure),
        diagnosis,
        coverage: None,
    })
}

fn batches_of(stages: Vec<Stage>) -> impl Iterator<Item = Result<Vec<Case>, VerifyError>> {
    let mut requests = stages.into_iter().flat_map(|stage| stage.cases);
    let mut size = FIRST_BATCH;
    std::iter::from_fn(move || {
        let (mut batch, mut cells) = (Vec::new(), 0);
        while batch.len() < size
            && cells < BATCH_CELLS
            && let Some(request) = requests.next()
        {
            cells += request.length() * request.board().cells().len();
            batch.push(Case::new(request));
        }
        size = LARGEST_BATCH.min(4 * size);
        (!batch.is_empty()).then(|| batch.into_iter().collect())
    })
}

fn compared(reply: &Reply, mode: Mode) -> Vec<ReplyPart> {
    let in_game = mode == Mode::Games;
    let parts = [
        (ReplyPart::Board, true),
        (ReplyPart::Score, reply.score.is_some()),
        (ReplyPart::Moved, reply.moved.is_some() && !in_game),
        (ReplyPart::Legal, reply.legal.is_some() && in_game),
        (ReplyPart::Over, reply.over.is_some() && in_game),
    ];
    parts.into_iter().filter_map(|(part, is_reported)| is_reported.then_some(part)).collect()
}
