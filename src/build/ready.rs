//! Programs that need no build: a command, an executable, or scripts of the harness's own.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;

use super::error::BuildError;
use super::language::{Language, PYTHON};
use super::options::Options;
use super::toolchain::{self, Toolchain};
use crate::run::confinement::Mirror;
use crate::run::environment::Environment;
use crate::run::registry::Scratch;
use crate::run::system::{self, Ruleset};
use crate::run::{LaunchResult, NamedFiles, Program, WorkingFolder};
use crate::source::{Action, read_up_to};
use crate::text::regex;

impl Program {
    /// A command, which runs in the user's working directory with the user's environment.
    pub fn command(command: &[OsString], options: &Options) -> Result<Self, BuildError> {
        let missing = || BuildError::NoSuchCommand(command[0].to_string_lossy().into_owned());
        let executable = toolchain::find(&command[0]).ok_or_else(missing)?;
        Ok(Self {
            is_node: is_node(&executable, command),
            command: [&[executable.into()], &command[1..]].concat(),
            environment: Environment::of_command(),
            folder: WorkingFolder::Users,
            mirror: None,
            rules: None,
            files: NamedFiles::default(),
            warm: None,
            is_childless: false,
            renaming: None,
            name: String::new(),
            compiler_said: String::new(),
            scratch: Scratch::new()?,
            limits: options.limits(5, 1056),
        })
    }

    /// Python files by their names, of which the first is run: in the user's project, and with the
    /// user's own packages. `arguments` are given the place of the user's `source`, if there is one.
    pub fn python(
        files: &[(&str, &str)],
        source: Option<&Path>,
        arguments: impl FnOnce(Option<&Path>) -> Vec<OsString>,
        options: &Options,
    ) -> Result<Self, BuildError> {
        let toolchain = Toolchain::locate(&PYTHON, options)?;
        let mut python = Self::command(&[toolchain.tool.clone().into()], options)?;
        python.environment = Environment::of_source(true);
        if !options.is_unconfined {
            python.confine(source, &toolchain)?;
        }
        let path = |name| python.scratch.path().join(name);
        for &(name, text) in files {
            std::fs::write(path(name), text).map_err(Action::Write.within(&path(name)))?;
        }
        let mut command = python.command.clone();
        command.extend(options.flags.iter().flatten().map(OsString::from));
        command.push(path(files[0].0).into());
        let copy = python.mirror.as_ref().and_then(|mirror| mirror.find(source?));
        command.extend(arguments(copy.as_deref().or(source)));
        Ok(Self { command, ..python })
    }

    fn confine(&mut self, source: Option<&Path>, toolchain: &Toolchain) -> LaunchResult<()> {
        let (scratch, mirror) = (self.scratch.path(), Mirror::new(self.scratch.path())?);
        mirror.bring(source, Language::is_source)?;
        mirror.move_home(&mut self.environment, toolchain.user_base.as_deref());
        self.environment.set_temporary_folder(scratch);
        self.folder = WorkingFolder::Mirrored(mirror.working_folder()?);
        (self.mirror, self.rules) = (Some(mirror), Some(Ruleset::new(&[scratch.to_owned()])?));
        Ok(())
    }
}

/// Whether a command names Node, or starts a script that does, as `npx` is one.
fn is_node(executable: &Path, command: &[OsString]) -> bool {
    let start = start_of(executable, 256);
    let texts = command.iter().map(|word| word.to_string_lossy());
    let mut texts = texts.chain([String::from_utf8_lossy(&start)]);
    texts.any(|text| regex!(r"\bnode(js)?\b").is_match(&text))
}

/// On some file systems every file may be executed, and the system gives any text to a shell.
pub fn is_program(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let is_shell_script =
        system::SCRIPT_EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it));
    let start = start_of(path, 1024);
    // Text in UTF-16 has zeros too, but never four in a row.
    let is_binary = start.windows(4).any(|bytes| bytes == [0; 4]);
    system::is_executable(path) && (is_shell_script || start.starts_with(b"#!") || is_binary)
}

fn start_of(path: &Path, bytes: usize) -> Vec<u8> {
    File::open(path).and_then(|file| read_up_to(bytes, file)).unwrap_or_default()
}
