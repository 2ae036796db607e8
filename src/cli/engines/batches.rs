//! An engine that is given its moves or games in batches, and need not flush.

use std::io;

use crate::cases::engine::{all_series, in_turn};
use crate::program::Runner;
use crate::program::batch::{self, Batcher, Requests};
use crate::protocol::{Request, wire};
use crate::report::Report;
use crate::report::errors::CommandError;
use crate::verify::engine::{self, Batches, EnginePlan, Replies};
use crate::verify::{RunError, RunErrorKind};

pub fn verify(runner: &Runner, plan: &EnginePlan) -> Result<Report, CommandError> {
    let (first, _) = input(&EnginePlan { own: &[], cases: Some(1), ..*plan });
    let mut batcher = Batcher::new(runner);
    if let Some(error) = batcher.start_up(&first)?.and_then(|run| runner.error(&run)) {
        return Ok(error.into());
    }
    let pipe = &mut |requests: &[&Request]| ask(&mut batcher, runner, requests);
    Ok(engine::verify(pipe, Batches::OfAProcess, plan)?.into())
}

/// All the cases of a plan as one input, and their number.
pub fn input(&EnginePlan { scope, mode, own, cases, seed, .. }: &EnginePlan) -> (String, usize) {
    let mut text = String::new();
    let requests = own.iter().cloned().chain(in_turn(all_series(scope, mode, cases, seed)));
    let count = requests.inspect(|request| wire::write(request, &mut text)).count();
    (text, count)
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
