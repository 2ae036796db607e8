//! A program that is ready to run.

use std::ffi::OsString;
use std::path::PathBuf;

use regex_lite::{NoExpand, Regex};

use super::environment::Environment;
use super::language::PYTHON;
use super::options::Options;
use super::registry::Scratch;
use super::source::Files;
use super::toolchain::{self, Toolchain};
use crate::report::errors::{Action, ProgramError};
use crate::verify::Limits;

pub struct Program {
    /// The executable, then its arguments.
    pub(super) command: Vec<OsString>,
    pub(super) environment: Environment,
    /// Whether it runs in the user's working directory, and not in a scratch folder.
    pub(super) in_place: bool,
    /// A script and its companions, which are copied to where it runs so that it finds its files
    /// beside itself.
    pub(super) scripts: Vec<PathBuf>,
    pub(super) files: Files,
    pub(super) warm: Option<WarmRuntime>,
    /// Whether its source shows that it starts no other process.
    pub(super) is_childless: bool,
    /// Finds the name of the copy that was built, and holds that of the user's own file.
    pub(super) renaming: Option<(Regex, String)>,
    /// The name of the copy, and what the compiler said of it if warnings were asked for.
    pub(super) name: String,
    pub(super) compiler_said: String,
    pub(super) scratch: Scratch,
    pub limits: Limits,
}

/// A runtime that can stay up between this program's runs.
pub(super) enum WarmRuntime {
    Python,
    Node,
    /// Its server is a Java program itself, which `javac` builds when it is first wanted.
    Jvm {
        javac: PathBuf,
    },
}

impl Program {
    /// A command, which runs in the user's working directory with the user's environment.
    ///
    /// # Errors
    /// If there is no such executable, or no scratch folder can be made.
    pub fn command(command: &[OsString], options: &Options) -> Result<Self, ProgramError> {
        let missing = || ProgramError::NoSuchCommand(command[0].to_string_lossy().into_owned());
        let executable = toolchain::find(&command[0]).ok_or_else(missing)?;
        Ok(Self {
            command: [&[executable.into()], &command[1..]].concat(),
            environment: Environment::of_command(),
            in_place: true,
            scripts: Vec::new(),
            files: Files::default(),
            warm: None,
            is_childless: false,
            renaming: None,
            name: String::new(),
            compiler_said: String::new(),
            scratch: Scratch::new()?,
            limits: options.limits(5, 1056),
        })
    }

    /// Python files by their names, of which the first is run: where the user is, and with the
    /// user's own packages.
    ///
    /// # Errors
    /// If there is no Python, or scratch files cannot be written.
    pub fn python(
        files: &[(&str, &str)],
        arguments: &[OsString],
        options: &Options,
    ) -> Result<Self, ProgramError> {
        let python = Self::command(&[Toolchain::locate(&PYTHON, options)?.tool.into()], options)?;
        let path = |name| python.scratch.path().join(name);
        for &(name, text) in files {
            std::fs::write(path(name), text).map_err(Action::Write.within(&path(name)))?;
        }
        let mut command = python.command.clone();
        command.extend(options.flags.iter().flatten().map(OsString::from));
        command.push(path(files[0].0).into());
        command.extend_from_slice(arguments);
        Ok(Self { command, environment: Environment::of_source(true), ..python })
    }

    /// What a compiler or a runtime said, with the user's file in place of the scratch copy.
    pub(super) fn in_users_terms(&self, message: &str) -> String {
        match &self.renaming {
            Some((copy, original)) => copy.replace_all(message, NoExpand(original)).into_owned(),
            None => message.to_owned(),
        }
    }
}
