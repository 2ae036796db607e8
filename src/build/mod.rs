//! Turns a source file into a program. The user's file is only ever read.
//!
//! It is first built as it was saved. Only where that fails is a repair tried.

pub mod adapt;
pub mod cache;
mod error;
mod flags;
mod job;
mod language;
mod layout;
mod neighbours;
mod options;
mod origin;
pub mod probe;
mod ready;
pub mod sieve;
pub mod switches;
mod toolchain;
pub mod tripwires;
mod warning;
mod words;
mod workshop;

pub use error::{BuildError, CompileError, Tool};
pub use language::{C, CPP, JAVA, JAVASCRIPT, Language, PYTHON, RUST};
pub use neighbours::named as named_neighbours;
pub use options::Options;
pub use origin::{Origin, Probed, Unprobed};
pub use warning::{Unlike, Warning};
pub use workshop::Workshop;

use std::path::Path;
use std::sync::Arc;

use crate::run::confinement::is_told_of_denial;
use crate::run::{Denial, Denied, LaunchError, Program};
use crate::source::{Action, SourceError, SourceFile};

pub struct Built {
    pub program: Result<Program, CompileError>,
    pub warnings: Vec<Warning>,
    /// A command has none.
    pub origin: Option<Origin>,
}

impl From<Program> for Built {
    fn from(program: Program) -> Self {
        Self { program: Ok(program), warnings: Vec::new(), origin: None }
    }
}

/// Builds a source, or takes an executable as it is.
pub fn from_path(path: &Path, options: &Options) -> Result<Built, BuildError> {
    let file = path.metadata().map_err(Action::Read.on(path)).map_err(SourceError::Unreadable)?;
    match Language::of(path, options.pypy) {
        _ if !file.is_file() => Err(BuildError::NotAFile(path.to_owned())),
        Some(language) => {
            let overlay = options.overlay.as_ref().zip(dunce::canonicalize(path).ok());
            let edited =
                overlay.and_then(|(it, whole)| Some(SourceFile::new(path, it.text_of(&whole)?)));
            from_source(&edited.map_or_else(|| SourceFile::read(path), Ok)?, language, options)
        }
        None if ready::is_program(path) => {
            Ok(Program::command(&[std::path::absolute(path)?.into()], options)?.into())
        }
        None => Err(BuildError::NotAProgram(path.to_owned())),
    }
}

pub fn from_source(
    file: &Arc<SourceFile>,
    language: &'static Language,
    options: &Options,
) -> Result<Built, BuildError> {
    let build_as = |language| Origin::new(file, language, options)?.build();
    let mut built = build_as(language)?;
    if built.program.is_err()
        && language.name == language::C.name
        && let Ok(mut cpp) = build_as(&language::CPP)
        && (cpp.program.is_ok() || adapt::looks_like_cpp(&file.text))
    {
        cpp.warnings.push(Warning::CppInCFile);
        built = cpp;
    }
    if let (Err(error), Some(origin)) = (&built.program, &built.origin) {
        origin.try_toolchain()?;
        if !options.is_unconfined && is_told_of_denial(error.complaint()) {
            let said = error.complaint().to_owned();
            return Err(LaunchError::Confined(Denial { denied: Denied::Unknown, said }).into());
        }
    }
    Ok(built)
}
