//! An engine that is given its moves or games in batches, and need not flush.

use std::io;

use crate::cases::engine::{in_turn, stages};
use crate::program::Runner;
use crate::program::batch::{self, Batcher, Requests};
use crate::protocol::{Request, wire};
use crate::report::Report;
use crate::report::errors::CommandError;
use crate::verify::engine::{self, Batches, Plan, Replies};
use crate::verify::{RunError, RunErrorKind};

pub fn verify(runner: &Runner, plan: &Plan) -> Result<Report, CommandError> {
    let (mut batcher, mut first) = (Batcher::new(runner), String::new());
    let requests = in_turn(stages(plan.scope, plan.mode, Some(1), plan.seed));
    requests.for_each(|request| wire::write(&request, &mut first));
    if let Some(error) = batcher.start_up(&first)?.and_then(|run| runner.error(&run)) {
        return Ok(error.into());
    }
    let pipe = &mut |requests: &[&Request]| ask(&mut batcher, runner, requests);
    Ok(engine::verify(pipe, Batches::OfAProcess, plan)?.into())
}

fn ask(batcher: &mut Batcher, runner: &Runner, requests: &[&Request]) -> io::Result<Replies> {
    let mut batch = Requests::default();
    for request in requests {
        wire::write(request, &mut batch.text);
        batch.end(request.length());
    }
    let mut due =
        requests.iter().flat_map(|request| std::iter::repeat_n(request, request.length()));
    let (mut replies, mut error) = (Vec::new(), None);
    let ended = batcher.exchange(&batch, |line| {
        match due
            .next()
            .map(|request| wire::read(line, request.board().cells().len(), request.mode()))
        {
            Some(Ok(reply)) => replies.push(reply),
            Some(Err(reason)) => {
                error = Some(RunError {
                    kind: RunErrorKind::MalformedReply(reason),
                    message: line.into(),
                });
            }
            None => return false,
        }
        error.is_none()
    })?;
    if let Some(finished) = ended {
        let wrong_count = || match batch::replies(&finished).last().filter(|_| due.next().is_none())
        {
            Some(line) => RunError { kind: RunErrorKind::ExtraReply, message: line.into() },
            None => {
                RunError { kind: RunErrorKind::MissingReply, message: runner.error_text(&finished) }
            }
        };
        error = Some(runner.error(&finished).unwrap_or_else(wrong_count));
    }
    Ok(Replies { replies, error })
}
