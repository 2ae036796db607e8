//! A solution as a closure, and what one call of it gives.

use std::time::Duration;

use crate::board::Board;
use crate::problem::Output;
use crate::verify::{RunError, VerifyError};

/// A solution under test.
pub type Solution<'a> = &'a (dyn Fn(&Board, Start) -> std::io::Result<Run> + Sync);

/// How a run must be started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// As a judge would.
    Fresh,
    /// In a runtime that is already up, if there is one.
    Warm,
}

/// What a solution did with one board.
#[derive(Clone, Debug)]
pub struct Run {
    pub output: Output,
    pub error: Option<RunError>,
    /// What it said of a failure that did not change its exit code, as in a thread.
    pub complaint: String,
    /// How it really was started.
    pub start: Start,
    pub cpu: Duration,
    pub memory: u64,
}

/// Why an attempt ends without a verdict.
pub enum Halt {
    Error(VerifyError),
    /// A warm run and a fresh one gave different answers, so no warm run can be trusted.
    WarmDiffers,
}

impl<E: Into<VerifyError>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}
