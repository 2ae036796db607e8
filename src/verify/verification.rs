//! What a verification gives, for an engine and a solution alike.

use super::diagnosis::Diagnosis;
use crate::oracle::OracleError;

/// What a candidate is found to be. A name here is an id in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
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
#[derive(Clone)]
pub struct Verification<C, P> {
    pub verdict: Verdict,
    /// The cases up to and including the first that failed.
    pub cases_run: usize,
    pub counterexample: Option<C>,
    pub coverage: Option<P>,
    pub diagnosis: Diagnosis,
}

/// Why there is no verdict. None of these is a fault in the candidate's rules.
#[derive(Debug, thiserror::Error)]
pub enum VerifyError {
    #[error(transparent)]
    Oracle(#[from] OracleError),
    #[error(transparent)]
    Harness(#[from] std::io::Error),
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
}

/// Why an engine cannot be played.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Unplayable {
    #[error("the engine does not support a reset to {0}x{1}")]
    Size(usize, usize),
    #[error("the engine does not support keys")]
    Keys,
    #[error("the engine does not support `load`")]
    Loads,
    #[error("cannot tell which way each action moves the tiles")]
    Actions,
}
