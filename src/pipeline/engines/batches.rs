//! An engine that is given its moves or games in batches, and need not flush.

use crate::cases::engine::{all_series, in_turn};
use crate::protocol::{Reply, Request, wire};
use crate::run::batch::{self, Batcher, Requests};
use crate::run::{Lapse, Runner};
use crate::verify::engine::{self, Engine, EnginePlan, Replies};
use crate::verify::lapses::{error_of, error_of_lapse};
use crate::verify::{RunError, RunErrorKind, Verification, VerifyError};

struct Batched<'a> {
    runner: &'a Runner<'a>,
    batcher: Batcher<'a>,
}

/// The same, with all of a batch in one run of its program.
pub struct InOneRun<'a>(pub &'a Runner<'a>);

pub fn verify(runner: &Runner, plan: &EnginePlan) -> Result<Verification, VerifyError> {
    let (first, _) = input(&EnginePlan { own: &[], cases: Some(1), ..*plan });
    let mut batcher = Batcher::new(runner);
    match batcher.start_up(&first)?.and_then(|run| error_of(runner, &run)) {
        Some(error) => Ok(Verification::unstarted(error)),
        None => engine::verify(&mut Batched { runner, batcher }, plan),
    }
}

/// All the cases of a plan as one input, and their number.
pub fn input(&EnginePlan { scope, mode, own, cases, seed, .. }: &EnginePlan) -> (String, usize) {
    let mut text = String::new();
    let requests = own.iter().cloned().chain(in_turn(all_series(scope, mode, cases, seed)));
    let count = requests.inspect(|request| wire::write(request, &mut text)).count();
    (text, count)
}

impl Engine for Batched<'_> {
    fn answer(&mut self, requests: &[&Request]) -> Result<Replies, VerifyError> {
        let mut batch = Requests::default();
        for request in requests {
            wire::write(request, &mut batch.text);
            batch.end(request.length());
        }
        let mut due = requests.iter().flat_map(|it| std::iter::repeat_n(it, it.length()));
        let (mut replies, mut error) = (Vec::new(), None);
        let ended = self.batcher.exchange(&batch, |line| {
            match due.next().map(|it| wire::read(line, it.board().cells().len(), it.mode())) {
                Some(Ok(reply)) => replies.push(reply),
                Some(Err(why)) => {
                    error = Some(RunError::new(RunErrorKind::MalformedReply(why), line));
                }
                None => return false,
            }
            error.is_none()
        })?;
        if let Some(finished) = ended {
            let has_extra = finished.has_ended_well() && due.next().is_none();
            let extra = batch::replies(&finished).last().filter(|_| has_extra).map(String::from);
            let lapse = extra.map_or(Lapse::Ended(finished), Lapse::ExtraLine);
            error = Some(error_of_lapse(self.runner, lapse));
        }
        Ok(Replies { replies, error })
    }

    /// Each starts a process, so there are few.
    fn largest_batch(&self) -> usize {
        1 << 16
    }
}

impl Engine for InOneRun<'_> {
    fn answer(&mut self, requests: &[&Request]) -> Result<Replies, VerifyError> {
        if requests.is_empty() {
            return Ok(Replies { replies: Vec::new(), error: None });
        }
        let (Self(runner), mut text) = (self, String::new());
        requests.iter().for_each(|request| wire::write(request, &mut text));
        let finished = runner.run_keeping_all(text.as_bytes(), runner.program.limits)?;
        let due = requests.iter().flat_map(|it| std::iter::repeat_n(it, it.length()));
        // A reply that is none is wrong, and those after it still count.
        let read = |(line, it): (&str, &&Request)| {
            wire::read(line, it.board().cells().len(), it.mode())
                .unwrap_or_else(|_| Reply::new([0; 0]))
        };
        let replies = batch::replies(&finished).zip(due).map(read).collect();
        Ok(Replies { replies, error: Some(error_of_lapse(runner, Lapse::Ended(finished))) })
    }
}
