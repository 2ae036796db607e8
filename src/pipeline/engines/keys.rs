//! An engine that is told one thing at a time.

use crate::protocol::{Input, Mode, wire};
use crate::run::{Dialogue, Runner};
use crate::verify::engine::{self, Engine, EnginePlan, Response};
use crate::verify::lapses::{error_of, error_of_lapse};
use crate::verify::{RunError, RunErrorKind, Verification, VerifyError};

struct Keyed<'a> {
    runner: &'a Runner<'a>,
    dialogue: Dialogue<'a>,
    /// The request that starts a game.
    reset: String,
    /// Those of its board.
    cells: usize,
    has_failed: bool,
}

pub fn verify(runner: &Runner, plan: &EnginePlan) -> Result<Verification, VerifyError> {
    let (mut dialogue, reset) = (Dialogue::new(runner), reset(plan));
    match dialogue.rehearse(&reset)?.and_then(|run| error_of(runner, &run)) {
        Some(error) => Ok(Verification::unstarted(error)),
        None => engine::verify(
            &mut Keyed { runner, dialogue, reset, cells: 0, has_failed: false },
            plan,
        ),
    }
}

/// A copy to experiment on, which has yet to be given a game.
pub fn copy<'a>(runner: &'a Runner, plan: &EnginePlan) -> impl Engine + use<'a> {
    let dialogue = Dialogue::hasty(runner);
    Keyed { runner, dialogue, reset: reset(plan), cells: 0, has_failed: true }
}

fn reset(plan: &EnginePlan) -> String {
    let (rows, cols) = plan.scope.sizes[0];
    line(&Input::Reset { rows, cols })
}

impl Engine for Keyed<'_> {
    fn tell(&mut self, input: &Input) -> Result<Response, VerifyError> {
        self.cells = match input {
            Input::Reset { rows, cols } => rows * cols,
            Input::Load(board) => board.cells().len(),
            Input::Key(_) => self.cells,
        };
        // After a failure, there may be a new process with no game to load a board into.
        if self.has_failed && matches!(input, Input::Load(_)) {
            _ = self.dialogue.ask(&self.reset)?;
        }
        let response = match self.dialogue.ask(&line(input))? {
            Ok(reply) => read(reply, self.cells),
            Err(lapse) => Response::Failed(error_of_lapse(self.runner, lapse)),
        };
        self.has_failed = matches!(response, Response::Failed(_));
        Ok(response)
    }

    fn start_over(&mut self, _seed: u64) {
        (self.dialogue, self.has_failed) = (Dialogue::hasty(self.runner), true);
    }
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
        Err(reason) => Response::Failed(RunError::new(RunErrorKind::MalformedReply(reason), line)),
    }
}
