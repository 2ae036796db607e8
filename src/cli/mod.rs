//! The command line. It joins `program` to `verify`, and is the only module that prints.

mod args;
mod candidates;
mod commands;
mod console;
mod files;
mod report;
mod watch;

use std::process::ExitCode;

use clap::Parser;

use crate::oracle::OracleError;
use crate::{program, verify};
use args::{Args, Command};
use console::Console;

/// How the command ends. Of several, the greatest counts. An interruption ends it with 130.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Passed = 0,
    Failed = 1,
    Usage = 2,
    Internal = 3,
}

/// Why a command could not do its job.
#[derive(Debug, thiserror::Error)]
enum Error {
    /// The user can mend it, and the message says how.
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Oracle(#[from] OracleError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl From<program::Error> for Error {
    fn from(error: program::Error) -> Self {
        match error {
            program::Error::Usage(message) => Self::Usage(message),
            program::Error::Io(error) => Self::Io(error),
        }
    }
}

impl From<verify::Error> for Error {
    fn from(error: verify::Error) -> Self {
        match error {
            verify::Error::Oracle(error) => Self::Oracle(error),
            verify::Error::Harness(error) => error.into(),
        }
    }
}

impl Error {
    fn status(&self) -> Status {
        match self {
            Self::Usage(_) => Status::Usage,
            Self::Io(error) if program::is_unstartable(error) => Status::Usage,
            Self::Oracle(_) | Self::Io(_) => Status::Internal,
        }
    }
}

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

fn run(command: &Command, console: &Console) -> Result<Status, Error> {
    program::clean_up_on_signals(console::erase_progress)?;
    match command {
        Command::Verify(args) => commands::verify::run(args, console),
        Command::VerifyEngine(args) => commands::verify_engine::run(args, console),
        Command::Solve(args) => commands::solve::solve(args, console),
        Command::Slide(args) => commands::solve::slide(args, console),
        Command::Generate(args) => commands::generate::run(args, console),
        Command::CrossCheck(args) => commands::cross_check::run(args, console),
        Command::Completions { shell } => {
            console.print(&args::completions(*shell)).map(|()| Status::Passed)
        }
    }
}
