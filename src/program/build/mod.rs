//! Turns a source file into a program. The user's file is only ever read.

mod cache;
mod environment;
mod job;

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use super::language::{self, Language};
use super::{Error, Limits, Program, source};
use crate::text::{Note, decode, text};
use job::Job;

/// What the user has chosen in place of a language's defaults.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub compiler: Option<OsString>,
    pub flags: Option<Vec<String>>,
    pub sanitize: bool,
    pub time: Option<Duration>,
    pub megabytes: Option<u64>,
    /// Whether the source may use the files beside it. It is then built and run where it lies, as
    /// it is, and never cached. A judge takes one file alone.
    pub in_place: bool,
}

impl Options {
    pub(super) fn limits(&self, seconds: u64, megabytes: u64) -> Limits {
        Limits {
            time: self.time.unwrap_or(Duration::from_secs(seconds)),
            megabytes: self.megabytes.unwrap_or(megabytes),
        }
    }
}

pub struct Built {
    /// The program, or the compiler's reasons for rejecting it.
    pub program: Result<Program, String>,
    /// What a judge would reject, though it has been worked around here.
    pub warnings: Vec<Note>,
}

/// Builds the source that was read from `path`.
///
/// # Errors
/// If the toolchain is missing, or scratch files cannot be written.
pub fn build(
    path: &Path,
    bytes: &[u8],
    language: &Language,
    options: &Options,
) -> Result<Built, Error> {
    let build_as = |language| Job::new(path, bytes, language, options)?.build();
    let built = build_as(language)?;
    if built.program.is_ok() || language.name != language::C.name {
        return Ok(built);
    }
    let Ok(mut cpp) = build_as(&language::CPP) else { return Ok(built) };
    let message = text!(
        "This is C++ in a .c file: submit it as C++.",
        ".c 파일이지만 C++ 코드입니다. C++로 제출하세요."
    );
    cpp.warnings.push(Note { id: "cpp-in-c-file", message });
    Ok(if cpp.program.is_ok() || source::looks_like_cpp(&decode(bytes)) { cpp } else { built })
}
