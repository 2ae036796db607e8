//! Builds and runs other people's programs: bytes in, bytes out. Nothing here knows of 2048.
//!
//! Programs run with the user's rights. The limits catch mistakes; they are not a sandbox.

pub mod batch;
mod build;
mod capture;
mod language;
pub mod last_words;
mod process;
mod registry;
mod run;
mod slot;
pub mod source;
mod system;
mod toolchain;
mod warm;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use build::{Built, Options, build};
pub use language::Language;
pub use process::{Ending, Finished};
pub use registry::clean_up_on_signals;
pub use run::Runner;

use registry::Scratch;

/// A program that is ready to run.
pub struct Program {
    /// The executable, then its arguments.
    command: Vec<OsString>,
    environment: Vec<(&'static str, OsString)>,
    /// Whether it runs in a scratch folder, and not in the user's working directory.
    is_confined: bool,
    /// A script that is copied to where it runs, so that it finds its files beside itself.
    script: Option<PathBuf>,
    files: source::Files,
    /// How to start its warm runtime.
    warm: Option<warm::Recipe>,
    /// The file name of the copy that was built, and of the user's own file.
    names: Option<(String, String)>,
    pub limits: Limits,
    scratch: Scratch,
}

/// What one run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time. The wall limit is ten times this.
    pub time: Duration,
    pub megabytes: u64,
}

/// Why a program could not be tried. None of these is a verdict on it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Something that the user must mend, and how.
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Program {
    /// A command, which runs in the user's working directory with the user's environment.
    ///
    /// # Errors
    /// If there is no such executable, or no scratch folder can be made.
    pub fn command(command: &[OsString], options: &Options) -> Result<Self, Error> {
        let mut command = command.to_vec();
        command[0] = toolchain::find(&command[0])
            .ok_or_else(|| {
                let name = crate::text::escape(&command[0].to_string_lossy());
                Error::Usage(format!("cannot run `{name}`: no such executable file"))
            })?
            .into();
        Ok(Self {
            command,
            environment: Vec::new(),
            is_confined: false,
            script: None,
            files: source::Files::default(),
            warm: None,
            names: None,
            limits: options.limits(5, 1056),
            scratch: Scratch::new()?,
        })
    }

    /// Whether it names an input file, which each run is then given.
    pub fn input_file(&self) -> Option<&str> {
        self.files.inputs.first().map(String::as_str)
    }

    /// A compiler's or a runtime's words, with the user's file in place of the scratch copy.
    fn in_users_terms(&self, words: &str) -> String {
        let Some((copy, original)) = &self.names else { return words.to_owned() };
        let scratch = regex_lite::escape(&self.scratch.path().to_string_lossy());
        let pattern = format!(r"({scratch}[\w/]*/|\./|\b){}\b", regex_lite::escape(copy));
        let copy = regex_lite::Regex::new(&pattern).expect("the names in it are escaped");
        copy.replace_all(words, regex_lite::NoExpand(original)).into_owned()
    }
}

/// Whether this error says that a file is no program, as a script without a `#!` line is not.
pub fn is_unstartable(error: &std::io::Error) -> bool {
    error.get_ref().is_some_and(|cause| cause.is::<Error>())
}

/// Says what was being done, and to which path, in an error of the system's.
fn context(doing: &str, path: &Path) -> impl FnOnce(std::io::Error) -> std::io::Error {
    move |error| {
        let path = crate::text::escape(&path.to_string_lossy());
        std::io::Error::new(error.kind(), format!("cannot {doing} {path}: {error}"))
    }
}
