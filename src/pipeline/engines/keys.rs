//! An engine that is told one thing at a time.

use crate::protocol::{Input, Mode, wire};
use crate::run::{Dialogue, Runner};
use crate::verify::engine::{self, Engine, EnginePlan, Response};
use crate::verify::lapses::{error_of, error_of_lapse};
use crate::verify::{RunError, RunErrorKind, Verification, VerifyError};

pub struct Keyed<'a> {
    runner: &'a Runner<'a>,
    dialogue: Dialogue<'a>,
    /// The request that starts a game.
    reset: String,
    /// Those of its board.
    cells: usize,
    has_failed: bool,
}

pub fn verify(runner: &Runner, plan: &EnginePlan) -> Result<Verification, VerifyError> {
    let mut keyed = engine(runner, plan);
    match keyed.dialogue.rehearse(&keyed.reset)?.and_then(|run| error_of(runner, &run)) {
        Some(error) => Ok(Verification::unstarted(error)),
        None => engine::verify(&mut Keyed { has_failed: false, ..keyed }, plan),
    }
}

/// One that has yet to be given a game.
pub fn engine<'a>(runner: &'a Runner, plan: &EnginePlan) -> Keyed<'a> {
    let (rows, cols) = plan.scope.sizes[0];
    let reset = line(&Input::Reset { rows, cols });
    Keyed { runner, dialogue: Dialogue::new(runner), reset, cells: 0, has_failed: true }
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
        (self.dialogue, self.has_failed) = (Dialogue::new(self.runner), true);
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
