//! The command line. Flags go in and text comes out: it is the only module that prints.

mod args;
mod candidates;
mod commands;
mod console;
mod files;
mod inputs;
mod live;
mod saved;
mod sources;
mod status;
mod unused_flags;
mod watch;

use std::process::ExitCode;
use std::sync::Arc;

use crate::report::errors::CommandError;
use crate::run::{confinement, guard, registry};
use args::CommandArgs;
use console::Console;
use status::Status;

/// Runs the `oracle2048` command.
pub fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|word| word == guard::ARGUMENT) {
        guard::serve();
        return ExitCode::SUCCESS;
    }
    if std::env::args_os().nth(1).is_some_and(|word| word == confinement::OBSERVER) {
        confinement::serve_as_observer(&Vec::from_iter(std::env::args_os().skip(2)));
        return ExitCode::SUCCESS;
    }
    let console = Arc::new(Console::new(args::chosen_locale()));
    let Some(args) = args::parse(&console) else { return ExitCode::from(Status::Refused as u8) };
    // Rust has printed a panic's message by the time it is caught.
    let result = std::panic::catch_unwind(|| run(&args.command, &console));
    let status =
        result.unwrap_or(Ok(Status::Internal)).unwrap_or_else(|error| console.error(&error));
    ExitCode::from(status as u8)
}

fn run(command: &CommandArgs, console: &Arc<Console>) -> Result<Status, CommandError> {
    let interrupted = Arc::clone(console);
    let _guarded = registry::clean_up_on_signals(move || interrupted.interrupt())?;
    match command {
        CommandArgs::Verify(args) => commands::verify::run(args, console),
        CommandArgs::VerifyEngine(args) => commands::verify_engine::run(args, console),
        CommandArgs::Solve(args) => commands::solve::solve(args, console),
        CommandArgs::Slide(args) => commands::solve::slide(args, console),
        CommandArgs::Generate(args) => commands::generate::run(args, console),
        CommandArgs::CrossCheck(args) => commands::cross_check::run(args, console),
        CommandArgs::Completions { shell } => {
            console.print(&args::completions(*shell)).map(|()| Status::Passed)
        }
    }
}
