//! Verifies an engine, one move at a time or through whole games.

mod ask;
mod describe;
mod explain;
mod reduce;

use std::sync::mpsc;

pub use ask::{Answers, Counterexample, Engine};

use super::{Diagnosis, Error, Listener, Progress, Verdict};
use crate::cases::engine::{Mode, Scope, Stage};
use crate::protocol::{Reply, Request};
use crate::text::{Text, text};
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

pub struct Report {
    pub verdict: Verdict,
    /// The cases up to and including the first that failed.
    pub cases_run: usize,
    pub counterexample: Option<Counterexample>,
    pub diagnosis: Diagnosis,
    /// For a pass, exactly what was checked.
    pub claims: Vec<Text>,
}

/// Runs the cases until one fails, then shrinks and explains that one.
///
/// # Errors
/// If the engine cannot be started, or the oracle disagrees with itself.
pub fn verify(engine: Engine, plan: &Plan) -> Result<Report, Error> {
    let stages = plan.scope.stages(plan.mode, plan.cases, plan.seed);
    let total = stages.iter().map(|stage| stage.count).sum();
    let mut claims: Vec<Text> = stages.iter().map(|stage| stage.claim.clone()).collect();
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
        Ok::<_, Error>(None)
    })?;

    if let Some(failure) = failure {
        (plan.progress)(Progress::Shrinking);
        return Ok(Report { cases_run: done, ..investigate(&mut asker, plan.scope, failure)? });
    }
    claims.extend(asker.last_reply().map(|reply| compared(reply, plan.mode)));
    let diagnosis = Diagnosis::default();
    Ok(Report {
        verdict: Verdict::Passed,
        cases_run: done,
        counterexample: None,
        diagnosis,
        claims,
    })
}

/// Checks one request. A failure is shrunk and explained as in a whole run.
///
/// # Errors
/// As [`verify`].
pub fn check(engine: Engine, scope: &Scope, request: Request) -> Result<Option<Report>, Error> {
    let mut asker = Asker::new(engine);
    let failure = asker.first_failure(&[Case::new(request)?])?;
    failure.map(|(_, failure)| investigate(&mut asker, scope, failure)).transpose()
}

fn investigate(asker: &mut Asker, scope: &Scope, first: Counterexample) -> Result<Report, Error> {
    let (verdict, failure, diagnosis) = if first.verdict() == Verdict::TimeLimit {
        (Verdict::TimeLimit, first, Diagnosis::default())
    } else if asker.failure_of(&first.request)?.is_none() {
        let verdict = first.got.as_ref().map_or(first.verdict(), |_| Verdict::Flaky);
        (verdict, first, explain::depends_on_history())
    } else {
        let smallest = reduce::shrink(asker, scope, first)?;
        let diagnosis = explain::diagnose(asker, scope, &smallest)?;
        let varies = diagnosis.causes.is_empty() && asker.varies(&smallest)?;
        (if varies { Verdict::Flaky } else { smallest.verdict() }, smallest, diagnosis)
    };
    Ok(Report {
        verdict,
        cases_run: 1,
        counterexample: Some(failure),
        diagnosis,
        claims: Vec::new(),
    })
}

fn batches_of(stages: Vec<Stage>) -> impl Iterator<Item = Result<Vec<Case>, Error>> {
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

/// Says which parts of a reply were there to be checked.
fn compared(reply: &Reply, mode: Mode) -> Text {
    let in_game = mode == Mode::Games;
    let parts = [
        (true, text!("the board", "보드")),
        (reply.score.is_some(), text!("the score", "점수")),
        (reply.moved.is_some() && !in_game, text!("whether it moved", "이동 여부")),
        (reply.legal.is_some() && in_game, text!("the legal moves", "가능한 이동")),
        (reply.over.is_some() && in_game, text!("game over", "게임 종료")),
    ];
    let reported = parts.iter().filter(|(reported, _)| *reported);
    text!("compared:", "비교한 항목:")
        .join(" ", &reported.fold(Text::default(), |all, (_, part)| all.join(", ", part)))
}
