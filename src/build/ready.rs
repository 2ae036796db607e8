//! Programs that need no build: a command, or an executable.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;

use super::error::BuildError;
use super::options::Options;
use super::toolchain;
use crate::run::environment::Environment;
use crate::run::registry::Scratch;
use crate::run::system;
use crate::run::{NamedFiles, Program, WorkingFolder};
use crate::source::read_up_to;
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
