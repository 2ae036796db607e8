//! Why a program could not be built. That its compiler rejects it is a verdict, and the rest are not.

use std::io;
use std::path::PathBuf;

use derive_more::From;

use crate::run::LaunchError;
use crate::source::SourceError;

#[derive(Debug, From)]
pub enum BuildError {
    #[from]
    Source(SourceError),
    NotAFile(PathBuf),
    /// It is neither a source nor an executable.
    NotAProgram(PathBuf),
    NoSuchCommand(String),
    ToolMissing(Tool),
    /// All that there is by its name is the shortcut that Windows has to its Store.
    ToolIsPlaceholder(Tool),
    /// It fails on a program that does nothing, and has said this.
    ToolBroken {
        tool: Tool,
        said: String,
        has_own_flags: bool,
    },
    #[from(LaunchError, io::Error)]
    Launch(LaunchError),
}

/// A compiler or an interpreter that a language needs.
#[derive(Clone, Debug)]
pub struct Tool {
    pub language: &'static str,
    pub name: String,
    /// What provides it, and the command that installs that.
    pub install: (&'static str, &'static str),
}

/// Why a source gave no program.
#[derive(Clone, Debug)]
pub enum CompileError {
    /// What the compiler said, not yet escaped.
    Rejected(String),
    /// It lacks this declaration, which the compiler would not say.
    NoMain(&'static str),
    CompilerDied,
}

impl CompileError {
    /// What the compiler said.
    pub fn complaint(&self) -> &str {
        if let Self::Rejected(message) = self { message } else { "" }
    }
}
