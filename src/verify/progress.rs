//! What a verification tells while it runs, so that nobody has to wait for its end.

use super::verification::Verification;

/// Is told of progress.
pub type Listener<'a> = &'a (dyn Fn(Progress) + Sync);

pub enum Progress {
    /// Of the cases that are `done`, the first `passed` are known to be right.
    Cases {
        done: usize,
        passed: usize,
        total: usize,
    },
    Begins(Stage),
    /// The stage has run the candidate once more.
    Ran,
    /// What would be reported if the verification ended now.
    Fails(Box<Verification>),
}

/// The work after the cases, whose length is not known beforehand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Steering,
    Sanitizing,
    Confirming,
    Shrinking,
    Diagnosing,
    Tracing,
    Mending,
}
