//! What a candidate is found to be, and the ways in which it fails without giving an answer.

use std::time::Duration;

use crate::protocol::ReplyError;

/// A name here is an id in JSON.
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

#[derive(Clone, Debug)]
pub struct RunError {
    pub kind: RunErrorKind,
    /// What the candidate itself said, not yet escaped.
    pub message: String,
}

/// Shrinking a solution's failure keeps to one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunErrorKind {
    Panic,
    Exception,
    ExitCode(i32),
    /// The signal's name.
    Signal(String),
    CpuLimit(Duration),
    /// The limit of CPU time, of which the clock allows ten times.
    WallLimit(Duration),
    MemoryLimit {
        megabytes: u64,
    },
    OutputLimit {
        megabytes: usize,
    },
    MalformedReply(ReplyError),
    MissingReply,
    ExtraReply,
    /// The reply came only when the input had ended.
    NotFlushed,
    /// This method of a Gym environment gave no observation.
    ReturnedNothing(String),
}

impl RunError {
    pub fn new(kind: RunErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub fn verdict(&self) -> Verdict {
        use RunErrorKind::*;
        match self.kind {
            Panic | Exception | ExitCode(_) | Signal(_) => Verdict::RuntimeError,
            CpuLimit(_) | WallLimit(_) => Verdict::TimeLimit,
            MemoryLimit { .. } => Verdict::MemoryLimit,
            OutputLimit { .. } => Verdict::OutputLimit,
            MalformedReply(_) => Verdict::WrongAnswer,
            MissingReply | NotFlushed | ReturnedNothing(_) => Verdict::NoOutput,
            ExtraReply => Verdict::ExtraOutput,
        }
    }
}
