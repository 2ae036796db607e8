//! The command line. It joins `program` to `verify`, and is the only module that prints.

mod args;
mod candidates;
mod commands;
mod console;
mod error;
mod files;
mod programs;
mod sources;
mod tracing;
mod watch;

use std::process::ExitCode;

use clap::Parser;

use crate::program;
use args::{Args, CommandArgs};
use console::Console;
use error::{CommandError, Status};

/// Runs the `oracle2048` command.
pub fn main() -> ExitCode {
    let args = Args::parse();
    let console = Console::new(args.lang);
    // Rust has printed a panic's message by the time it is caught.
    let result = std::panic::catch_unwind(|| run(&args.command, &console));
    let status =
        result.unwrap_or(Ok(Status::Internal)).unwrap_or_else(|error| console.error(&error));
    ExitCode::from(status as u8)
}

fn run(command: &CommandArgs, console: &Console) -> Result<Status, CommandError> {
    program::clean_up_on_signals(console::erase_progress)?;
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
