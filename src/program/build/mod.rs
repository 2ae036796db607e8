//! Turns a source file into a program. The user's file is only ever read.

mod cache;
mod environment;
mod job;
mod origin;

use std::path::Path;

pub use origin::Origin;

use super::error::ProgramError;
use super::language::{self, Language};
use super::options::Options;
use super::runnable::Program;
use super::source;
use crate::report::{BuildError, Warning};
use crate::text::decode;
use job::Purpose;

pub struct Built {
    pub program: Result<Program, BuildError>,
    pub warnings: Vec<Warning>,
    /// A command has none.
    pub origin: Option<Origin>,
}

/// Builds the source that was read from `path`.
///
/// # Errors
/// If the toolchain is missing, or scratch files cannot be written.
pub fn build(
    path: &Path,
    bytes: &[u8],
    language: &'static Language,
    options: &Options,
) -> Result<Built, ProgramError> {
    let build_as = |language| {
        let origin = Origin::new(path, bytes, language, options);
        let (program, warnings) = origin.job(Purpose::Verdict)?.build()?;
        Ok::<_, ProgramError>(Built { program, warnings, origin: Some(origin) })
    };
    let built = build_as(language)?;
    if built.program.is_ok() || language.name != language::C.name {
        return Ok(built);
    }
    let Ok(mut cpp) = build_as(&language::CPP) else { return Ok(built) };
    cpp.warnings.push(Warning::CppInCFile);
    Ok(if cpp.program.is_ok() || source::looks_like_cpp(&decode(bytes)) { cpp } else { built })
}
