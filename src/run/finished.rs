//! A run that is over.

use super::limits::Usage;
use crate::text::regex;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    CpuLimit,
    WallLimit,
    MemoryLimit,
    OutputLimit,
}

impl Ending {
    /// Whether it ended by itself, and not with 0.
    pub fn is_death(self) -> bool {
        matches!(self, Self::Exited(_) | Self::Signalled(_)) && self != Self::Exited(0)
    }
}

#[derive(Debug)]
pub struct Finished {
    pub ending: Ending,
    pub stdout: String,
    pub stderr: String,
    /// Its memory is the peak.
    pub usage: Usage,
    pub was_warm: bool,
}

impl Finished {
    pub fn has_ended_well(&self) -> bool {
        self.ending == Ending::Exited(0)
    }

    /// Whether the two ended alike, and said the same but for process ids and addresses.
    pub fn is_like(&self, other: &Self) -> bool {
        let varying = regex!(r"\(\d+\)|==\d+==|0x[[:xdigit:]]+|pid=\d+");
        let [own, others] = [self, other].map(|run| varying.replace_all(&run.stderr, ""));
        (self.ending, &self.stdout, own) == (other.ending, &other.stdout, others)
    }
}
