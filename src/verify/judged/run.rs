//! How a solution is run, and what one run gives.

use std::time::Duration;

use crate::problem::Output;
use crate::verify::RunError;

/// How a run must be started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// As a judge would.
    Fresh,
    /// In a runtime that is already up, if there is one.
    Warm,
}

/// How much of its time limit a run gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    Full,
    Brief,
}

/// What a solution did with one input.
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

impl Run {
    /// That of a function, which is not measured.
    pub fn unmeasured(output: Output, error: Option<RunError>) -> Self {
        let (complaint, cpu, memory) = <_>::default();
        Self { output, error, complaint, start: Start::Fresh, cpu, memory }
    }
}
