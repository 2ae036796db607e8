//! What a run may use, and what it has used.

use std::time::Duration;

/// The most that a run may print. Debugging text of every board in a search stays below it.
pub const OUTPUT_LIMIT: usize = 32 << 20;

/// What one run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time. The wall limit is ten times this.
    pub time: Duration,
    pub megabytes: u64,
}

/// The CPU time and the memory that some processes have used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: u64,
}
