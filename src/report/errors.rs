//! Why a command could not do its job, as data. None of these is a verdict on a program.

use std::io;
use std::path::PathBuf;

use super::words::Describe;
use crate::board::ParseError;
use crate::cases::engine::ScopeError;
use crate::oracle::OracleError;
use crate::pipeline::PipelineError;
use crate::problem::{FormatError, InputError};
use crate::protocol::script::ScriptError;
use crate::run::LaunchError;
use crate::source::FileError;

#[derive(Debug, derive_more::From)]
pub enum CommandError {
    /// With a file of the user's.
    #[from]
    File(FileError),
    LargeInput {
        path: PathBuf,
        line: usize,
        column: usize,
    },
    NotABoard(PathBuf, ParseError),
    NotAnInput {
        path: PathBuf,
        line: usize,
        error: InputError,
    },
    NotInFormat(PathBuf, Box<FormatError>),
    /// The oracle would take too long over a board of the user's.
    Unaffordable {
        path: PathBuf,
        line: usize,
        moves: usize,
    },
    NoBoards(PathBuf),
    WouldOverwrite(PathBuf),
    NotAScript(PathBuf, ScriptError),
    NotAGame(PathBuf),
    LargeLog(PathBuf),

    NoSources(PathBuf),
    NoCandidates(PathBuf),
    /// With the candidate of this name.
    Candidate(String, Box<PipelineError>),

    #[from]
    Scope(ScopeError),
    NoCasesOrInputs,
    /// `--save-adapter` has been given with several paths.
    OnlyOneGame,
    /// The problem of this name has been given `--moves`.
    OnlyOneMove(&'static str),

    #[from]
    Oracle(OracleError),
    Stdout(io::Error),
    #[from]
    Launch(LaunchError),
}

/// What is wrong with the value of a flag.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("{}", self.describe().en)]
pub enum ValueError {
    Whole { least: u64, most: u64 },
    Seconds,
    Odds,
    Size,
    Direction,
    OpenQuote,
}
