//! Makes a program of a source file, an executable or a command.

use std::ffi::OsString;
use std::path::Path;

use super::error::CommandError;
use super::files;
use crate::program::{self, Built, Language, Options, Program, ProgramError, system};

pub fn file(path: &Path, pypy: bool, options: &Options) -> Result<Built, CommandError> {
    let file = path.metadata().map_err(files::cannot("read", path))?;
    if !file.is_file() {
        return Err(CommandError::NotAFile(path.to_owned()));
    }
    match Language::of(path, pypy) {
        Some(language) => source(path, language, options),
        None if system::is_executable(&file) => {
            command(&[std::path::absolute(path)?.into()], options)
        }
        None => Err(CommandError::NotAProgram(path.to_owned())),
    }
}

pub fn command(words: &[OsString], options: &Options) -> Result<Built, CommandError> {
    Ok(Built { program: Ok(Program::command(words, options)?), warnings: Vec::new(), origin: None })
}

fn source(
    path: &Path,
    language: &'static Language,
    options: &Options,
) -> Result<Built, CommandError> {
    program::build(path, &files::read_source(path)?, language, options).map_err(|error| match error
    {
        ProgramError::Io(error) => CommandError::Io(error),
        error => CommandError::Toolchain(path.to_owned(), error),
    })
}
