//! Puts cases to a solution.

use super::run::{Run, Start, Wait};
use super::trial::Trial;
use crate::problem::{AnswerPosition, Case};
use crate::verify::VerifyError;

/// A solution under test.
pub type Solution<'a> = &'a (dyn Fn(&Case, Start, Wait) -> Result<Run, VerifyError> + Sync);

/// A solution, and the manner in which it is run.
#[derive(Clone, Copy)]
pub struct Examiner<'a> {
    pub solution: Solution<'a>,
    pub start: Start,
    pub wait: Wait,
    pub position: AnswerPosition,
}

impl Examiner<'_> {
    pub fn fresh(self) -> Self {
        Self { start: Start::Fresh, ..self }
    }

    pub fn patient(self) -> Self {
        Self { wait: Wait::Full, ..self }
    }

    pub fn ask(self, case: Case) -> Result<Trial, Halt> {
        let run = (self.solution)(&case, self.start, self.wait)?;
        Ok(Trial::new(case, run, self.position)?)
    }
}

/// Why an attempt ends without a verdict.
pub enum Halt {
    Error(VerifyError),
    /// A warm run and a fresh one gave different answers, so no warm run can be trusted.
    WarmDiffers,
    /// It has failed only for being hurried.
    HasteDiffers,
}

impl<E: Into<VerifyError>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}
