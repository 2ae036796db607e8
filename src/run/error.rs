//! Why a program could not be run. None of these is a verdict on it.

use std::io;
use std::path::{Path, PathBuf};

use derive_more::From;

use crate::source::{Action, FileError};

pub type LaunchResult<T> = Result<T, LaunchError>;

#[derive(Debug, From)]
pub enum LaunchError {
    /// With a file of the harness's own.
    Scratch(FileError),
    /// The file is no program, as a script without a `#!` line is not.
    Unstartable(FileError),
    /// It has failed, and its confinement may be why.
    Confined(Denial),
    #[from]
    System(io::Error),
}

#[derive(Debug)]
pub struct Denial {
    pub denied: Denied,
    /// Its last words, not yet escaped.
    pub said: String,
}

/// What confinement has kept from a program.
#[derive(Debug, PartialEq, Eq)]
pub enum Denied {
    Write(PathBuf),
    /// A file of the user's that its mirror lacks.
    Read(PathBuf),
    Network,
    /// Only its own words tell of it.
    Unknown,
}

impl Action {
    /// For an error with a file of the harness's own.
    pub fn within(self, path: &Path) -> impl Fn(io::Error) -> LaunchError {
        move |error| LaunchError::Scratch(self.on(path)(error))
    }
}
