//! How a command ends, and why it could not do its job.

use std::io;
use std::path::PathBuf;

use crate::board::ParseError;
use crate::cases::engine::ScopeError;
use crate::oracle::OracleError;
use crate::problem::InputError;
use crate::program::{self, Language, ProgramError};
use crate::text::{escape_path as shown, list};
use crate::verify::VerifyError;

/// The exit code. Of several, the greatest counts. An interruption ends the command with 130.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    /// The user can mend it, and the message says how.
    Refused = 2,
    Internal = 3,
}

#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    #[error("cannot {verb} {}: {error}", shown(path))]
    File { verb: &'static str, path: PathBuf, error: io::Error },
    #[error("{}: a source file may have at most 1 MiB", shown(.0))]
    LargeSource(PathBuf),
    #[error(
        "{}: line {line}, column {column}: the input passes 1 MiB here, which no board needs",
        shown(path)
    )]
    LargeInput { path: PathBuf, line: usize, column: usize },
    #[error("{path}: {1}", path = shown(.0))]
    NotABoard(PathBuf, ParseError),
    #[error("{path}: no judge would send this to a solution: {1}", path = shown(.0))]
    NotAnInput(PathBuf, InputError),
    #[error("{}: there is no board in this folder", shown(.0))]
    NoBoards(PathBuf),
    #[error("{} is there and differs, so it was kept. Choose another --out", shown(.0))]
    WouldOverwrite(PathBuf),

    #[error("{} holds no source file ({})", shown(.0), extensions())]
    NoSources(PathBuf),
    #[error("{} is not a regular file", shown(.0))]
    NotAFile(PathBuf),
    #[error(
        "{} is neither a source file ({}) nor executable. For another language, use `-- COMMAND`",
        shown(.0),
        extensions()
    )]
    NotAProgram(PathBuf),
    #[error("{path}: {1}", path = shown(.0))]
    Toolchain(PathBuf, ProgramError),
    #[error(transparent)]
    Program(#[from] ProgramError),

    #[error("check --size and --max-tile: {0}")]
    Scope(#[from] ScopeError),
    #[error("--cases 0 checks nothing")]
    NoCases,
    #[error("--cases 0 checks nothing, unless --inputs gives boards")]
    NoCasesOrInputs,

    #[error(transparent)]
    Oracle(#[from] OracleError),
    #[error("cannot write to standard output: {0}")]
    Stdout(io::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl CommandError {
    pub fn status(&self) -> Status {
        match self {
            Self::Io(error) if program::is_unstartable(error) => Status::Refused,
            Self::Oracle(_) | Self::Stdout(_) | Self::Io(_) => Status::Internal,
            Self::Program(ProgramError::Io(_)) => Status::Internal,
            _ => Status::Refused,
        }
    }
}

impl From<VerifyError> for CommandError {
    fn from(error: VerifyError) -> Self {
        match error {
            VerifyError::Oracle(error) => Self::Oracle(error),
            VerifyError::Harness(error) => Self::Io(error),
        }
    }
}

fn extensions() -> String {
    list(Language::extensions().map(|extension| format!(".{extension}")), " ")
}
