//! Why a program could not be tried. None of these is a verdict on it.

use std::io;
use std::path::Path;

use crate::text::escape_path;

/// All but `Io` are for the user to mend, and say how.
#[derive(Debug, thiserror::Error)]
pub enum ProgramError {
    #[error("cannot run `{0}`: no such executable file")]
    NoSuchCommand(String),
    #[error(
        "{language} needs `{tool}`, which was not found. Install {install}, or name another with --compiler"
    )]
    ToolMissing { language: &'static str, tool: String, install: &'static str },
    #[error(
        "{language} needs `{tool}`, which does not run. Install {install}, or name another with --compiler"
    )]
    ToolBroken { language: &'static str, tool: String, install: &'static str },
    #[error("`java` was not found. Install {install}")]
    JavaMissing { install: &'static str },
    /// A launcher script has not found what it launches, and says so.
    #[error("the compiler does not run: {0}")]
    LauncherFailed(String),
    /// The file is no program, as a script without a `#!` line is not.
    #[error("{0}")]
    Unstartable(io::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Whether an error from running a program is [`ProgramError::Unstartable`].
pub fn is_unstartable(error: &io::Error) -> bool {
    error.get_ref().is_some_and(|cause| cause.is::<ProgramError>())
}

/// Says what was being done, and to which path, in an error of the system's.
pub fn context(doing: &str, path: &Path) -> impl FnOnce(io::Error) -> io::Error {
    move |error| {
        io::Error::new(error.kind(), format!("cannot {doing} {}: {error}", escape_path(path)))
    }
}
