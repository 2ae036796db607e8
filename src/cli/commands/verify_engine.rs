//! `verify-engine`: a program that speaks the engine protocol.

use std::io;

use crate::cases::engine::{Mode, Scope, stages};
use crate::cli::args::VerifyEngineArgs;
use crate::cli::candidates::{Candidate, Verified, Verifier};
use crate::cli::console::Console;
use crate::cli::looks::Role;
use crate::cli::status::Status;
use crate::program::batch::{self, Batcher, Requests};
use crate::program::{Options, Runner};
use crate::protocol::{Request, wire};
use crate::report::errors::CommandError;
use crate::report::{Notice, Report};
use crate::verify::engine::{self, Plan, Replies};
use crate::verify::{Listener, RunError, RunErrorKind};

pub fn run(args: &VerifyEngineArgs, console: &Console) -> Result<Status, CommandError> {
    let scope = &Scope { sizes: args.size.clone(), max_tile: args.max_tile };
    let (mode, seed) = (if args.game { Mode::Games } else { Mode::Moves }, args.seed.value);
    scope.validate(mode)?;
    if args.cases == Some(0) {
        return Err(CommandError::NoCases);
    }
    let verify = &mut |Candidate { runner, .. }: &Candidate, progress: Listener| {
        let mut batcher = Batcher::new(runner);
        let mut first = String::new();
        let requests = stages(scope, mode, args.cases, seed).into_iter().flat_map(|it| it.cases);
        requests.take(1).for_each(|request| wire::write(&request, &mut first));
        if let Some(error) = batcher.start_up(&first)?.and_then(|run| runner.error(&run)) {
            return Ok(Verified { report: error.into(), error: None });
        }
        let pipe = &mut |requests: &[&Request]| ask(&mut batcher, runner, requests);
        let plan = Plan { scope, mode, cases: args.cases, seed, progress };
        Ok(Verified { report: Report::from(engine::verify(pipe, &plan)?), error: None })
    };
    let options = Options { in_place: true, ..args.candidates.options() };
    let (role, notices) =
        (Role::Engine, args.jobs.iter().map(|_| Notice::UnusedFlag("--jobs")).collect());
    Verifier { args: &args.candidates, role, notices, options, seed, console, verify }.run()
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
        match due.next().map(|request| wire::read(line, request)) {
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
