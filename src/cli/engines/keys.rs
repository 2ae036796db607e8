//! `--play`: an engine that is told one thing at a time.

use crate::program::{Dialogue, Runner};
use crate::protocol::{Input, Mode, wire};
use crate::report::Report;
use crate::report::errors::CommandError;
use crate::verify::engine::EnginePlan;
use crate::verify::engine::play::{self, Response};
use crate::verify::{RunError, RunErrorKind};

pub fn verify(runner: &Runner, plan: &EnginePlan) -> Result<Report, CommandError> {
    let (mut dialogue, (rows, cols)) = (Dialogue::new(runner), plan.scope.sizes[0]);
    let first = line(&Input::Reset { rows, cols });
    if let Some(error) = dialogue.rehearse(&first)? {
        return Ok(error.into());
    }
    let (mut cells, mut has_failed) = (0, false);
    let player = &mut |input: &Input| {
        cells = match input {
            Input::Reset { rows, cols } => rows * cols,
            Input::Load(board) => board.cells().len(),
            Input::Key(_) => cells,
        };
        // After a failure, there may be a new process with no game to load a board into.
        if has_failed && matches!(input, Input::Load(_)) {
            _ = dialogue.ask(&first)?;
        }
        let reply = dialogue.ask(&line(input))?;
        let response = reply.map_or_else(Response::Failed, |reply| read(reply, cells));
        has_failed = matches!(response, Response::Failed(_));
        Ok(response)
    };
    Ok(play::verify(player, plan)?.into())
}

/// The start of what an engine has been told, as one input, and the number of its requests.
pub fn first_told(runner: &Runner, most: usize) -> (String, usize) {
    let input: String = runner.told().split_inclusive('\n').take(most).collect();
    let count = input.lines().count();
    (input, count)
}

fn line(input: &Input) -> String {
    let mut line = String::new();
    wire::write_input(input, &mut line);
    line
}

fn read(line: String, cells: usize) -> Response {
    match wire::read(&line, cells, Mode::Play) {
        Ok(reply) => Response::State(reply),
        Err(_) if line == wire::UNSUPPORTED => Response::Unsupported,
        Err(reason) => {
            Response::Failed(RunError { kind: RunErrorKind::MalformedReply(reason), message: line })
        }
    }
}
