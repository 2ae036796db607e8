//! Turns a source file into a program. The user's file is only ever read.

mod cache;
mod environment;
mod job;

use std::path::Path;

pub use job::Built;

use super::error::ProgramError;
use super::language::{self, Language};
use super::options::Options;
use super::source;
use crate::report::Warning;
use crate::text::decode;
use job::Job;

/// Builds the source that was read from `path`.
///
/// # Errors
/// If the toolchain is missing, or scratch files cannot be written.
pub fn build(
    path: &Path,
    bytes: &[u8],
    language: &Language,
    options: &Options,
) -> Result<Built, ProgramError> {
    let build_as = |language| Job::new(path, bytes, language, options)?.build();
    let built = build_as(language)?;
    if built.program.is_ok() || language.name != language::C.name {
        return Ok(built);
    }
    let Ok(mut cpp) = build_as(&language::CPP) else { return Ok(built) };
    cpp.warnings.push(Warning::CppInCFile);
    Ok(if cpp.program.is_ok() || source::looks_like_cpp(&decode(bytes)) { cpp } else { built })
}
