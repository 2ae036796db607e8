//! Why a file could not be read or written.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub enum SourceError {
    Unreadable(FileError),
    TooLarge(PathBuf),
}

/// An error of the system's, with what was being done to which path.
#[derive(Debug)]
pub struct FileError {
    pub action: Action,
    pub path: PathBuf,
    pub error: io::Error,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Read,
    Write,
    MakeFolder,
    MakeScratchFolder,
    Start,
}

impl Action {
    pub fn on(self, path: &Path) -> impl Fn(io::Error) -> FileError {
        move |error| FileError { action: self, path: path.to_owned(), error }
    }
}
