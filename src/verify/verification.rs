//! What a verification gives, for an engine and a solution alike.

use super::diagnosis::Diagnosis;
use crate::oracle::OracleError;

/// What a candidate is found to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    WrongAnswer,
    ExtraOutput,
    NoOutput,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    CompileError,
    Flaky,
}

/// A verdict, with a counterexample `C` where something is wrong, and the coverage `P` where the
/// logic passed.
pub struct Verification<C, P> {
    pub verdict: Verdict,
    /// The cases up to and including the first that failed.
    pub cases_run: usize,
    pub counterexample: Option<C>,
    pub coverage: Option<P>,
    pub diagnosis: Diagnosis,
}

/// Why there is no verdict. Neither is the candidate's fault.
#[derive(Debug, thiserror::Error)]
pub enum VerifyError {
    #[error(transparent)]
    Oracle(#[from] OracleError),
    #[error(transparent)]
    Harness(#[from] std::io::Error),
}

/// How far a verification has come.
#[derive(Clone, Copy)]
pub enum Progress {
    Cases { done: usize, total: usize },
    Shrinking,
    Tracing,
}

/// Is told of progress.
pub type Listener<'a> = &'a (dyn Fn(Progress) + Sync);
