//! What a program was built from, and the copies of it that explain a failure.

use std::path::{Path, PathBuf};

use super::job::{Job, Purpose};
use crate::program::error::ProgramError;
use crate::program::language::Language;
use crate::program::options::Options;
use crate::program::probe;
use crate::program::runnable::Program;
use crate::text::decode;
use crate::trace::{Gap, Outline};

pub struct Origin {
    path: PathBuf,
    /// As they were read for the verdict, whatever has been saved since.
    bytes: Vec<u8>,
    language: &'static Language,
    options: Options,
}

/// A copy with probes.
pub struct Probed {
    pub program: Program,
    pub outline: Outline,
    pub pace: u64,
}

impl Origin {
    pub(super) fn new(
        path: &Path,
        bytes: &[u8],
        language: &'static Language,
        options: &Options,
    ) -> Self {
        Self { path: path.to_owned(), bytes: bytes.to_owned(), language, options: options.clone() }
    }

    pub(super) fn job(&self, purpose: Purpose) -> Result<Job<'_>, ProgramError> {
        Job::new(&self.path, &self.bytes, self.language, &self.options, purpose)
    }

    /// The user's own text.
    pub fn text(&self) -> String {
        with_plain_line_ends(&decode(&self.bytes))
    }

    pub fn has_probes(&self) -> bool {
        probe::pace(self.language.dialect).is_some()
    }

    /// # Errors
    /// If scratch files cannot be written.
    pub fn probed(&self) -> Result<Result<Probed, Gap>, ProgramError> {
        let dialect = self.language.dialect;
        let Some(pace) = probe::pace(dialect) else { return Ok(Err(Gap::NoProbes)) };
        let mut job = self.job(Purpose::Tracing)?;
        job.source.text = with_plain_line_ends(&job.source.text);
        let is_ready = !dialect.is_c_or_cpp() || job.preprocess()?;
        let Some(outline) = is_ready.then(|| probe::insert(&mut job.source, dialect)).flatten()
        else {
            return Ok(Err(Gap::CopyDoesNotBuild));
        };
        let (program, _) = job.build()?;
        Ok(program.map(|program| Probed { program, outline, pace }).or(Err(Gap::CopyDoesNotBuild)))
    }

    /// A copy under the sanitizers, if the language and the compiler have them.
    ///
    /// # Errors
    /// If scratch files cannot be written.
    pub fn checked(&self) -> Result<Option<Program>, ProgramError> {
        if !self.language.dialect.is_c_or_cpp() {
            return Ok(None);
        }
        Ok(self.job(Purpose::Checking)?.build()?.0.ok())
    }
}

/// Compilers end a line at a carriage return too, but the parser does not.
fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
