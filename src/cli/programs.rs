//! Makes a program of a source file, an executable or a command.

use std::ffi::OsString;
use std::path::Path;

use super::files;
use super::looks::Role;
use crate::program::{self, Built, Language, Options, Origin, Program, system};
use crate::report::errors::{Action, CommandError, ProgramError};
use crate::report::{Body, BuildError, Report};
use crate::verify::Verdict;

pub fn file(path: &Path, pypy: bool, options: &Options) -> Result<Built, CommandError> {
    let file = path.metadata().map_err(Action::Read.on(path))?;
    if !file.is_file() {
        return Err(CommandError::NotAFile(path.to_owned()));
    }
    match Language::of(path, pypy) {
        Some(language) => {
            let bytes = files::read_source(path)?;
            program::build(path, &bytes, language, options).map_err(|error| blame(path, error))
        }
        None if system::is_executable(path) && is_program(path) => {
            command(&[std::path::absolute(path)?.into()], options)
        }
        None => Err(CommandError::NotAProgram {
            path: path.to_owned(),
            extensions: Language::extensions(),
        }),
    }
}

/// On some file systems every file may be executed, and the system gives any text to a shell.
fn is_program(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let is_shell_script =
        system::SCRIPT_EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it));
    let start = files::read_start(path);
    is_shell_script || start.is_ok_and(|it| it.starts_with(b"#!") || is_binary(&it))
}

/// Text in UTF-16 has zeros too, but never four in a row.
fn is_binary(start: &[u8]) -> bool {
    start.windows(4).any(|bytes| bytes == [0; 4])
}

pub fn command(words: &[OsString], options: &Options) -> Result<Built, CommandError> {
    Ok(Built { program: Ok(Program::command(words, options)?), warnings: Vec::new(), origin: None })
}

/// Where a source fails as its toolchain could make it, makes sure that the toolchain works, and
/// notes how it is unlike the judge's.
pub fn doubt_toolchain(
    origin: &Origin,
    path: &Path,
    role: Role,
    report: &mut Report,
) -> Result<(), CommandError> {
    let dies = [Verdict::RuntimeError, Verdict::MemoryLimit].contains(&report.verdict);
    let dies_at_once = dies && report.cases_run <= 1;
    if dies_at_once {
        origin.try_toolchain().map_err(|error| blame(path, error))?;
    }
    // A script meets what its interpreter lacks only when it runs.
    let is_refused = matches!(report.body, Body::Unbuilt(BuildError::Rejected(_)))
        || dies_at_once && origin.language.is_interpreted();
    report.unlike =
        origin.unlike_the_judges().filter(|_| is_refused && !matches!(role, Role::Engine));
    Ok(())
}

fn blame(path: &Path, error: ProgramError) -> CommandError {
    match error {
        ProgramError::Io(error) => CommandError::Io(error),
        error => CommandError::Toolchain(path.to_owned(), Box::new(error)),
    }
}
