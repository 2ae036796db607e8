//! Tells when a console game that is not seen to sleep has come to rest, or will never.

use std::time::{Duration, Instant};

use crate::run::{Ending, Limits, Terminal};

/// No game prints so much for one key, unless it has choked on it.
const MOST_PRINTED: usize = 1 << 19;

/// A game that looks for keys in a loop never sleeps. It is at rest when its screen has not changed
/// for so long; as is any game, on a system that does not tell whether it sleeps.
const STILL: Duration = Duration::from_millis(4);
const STILL_UNSEEN: Duration = Duration::from_millis(15);
const STILL_FOR_LONG: Duration = Duration::from_millis(300);

#[derive(Clone, Copy)]
pub enum Awaited {
    Start,
    Key,
    /// The last key has not done what was due. A game that is busy is given so long to go on.
    Overdue(Duration),
}

/// The wait for the answer to one key.
pub struct Vigil {
    began: Instant,
    /// When the screen last changed, if it has.
    changed: Option<Instant>,
    pub has_printed: bool,
    awaited: Awaited,
    /// The CPU time that it had used before, and that it has since.
    first_cpu: Option<Duration>,
    spent: Duration,
}

impl Vigil {
    pub fn new(awaited: Awaited) -> Self {
        let (changed, has_printed, first_cpu, spent) = <_>::default();
        Self { began: Instant::now(), changed, has_printed, awaited, first_cpu, spent }
    }

    /// Most games are asleep again before it is worth a closer look.
    pub fn is_young(&self) -> bool {
        self.began.elapsed() < STILL / 2
    }

    pub fn note_change(&mut self) {
        self.changed = Some(Instant::now());
    }

    fn stillness(&self) -> Duration {
        self.changed.unwrap_or(self.began).elapsed()
    }

    /// For a game that has read its key. `polls` if it has been seen to spin as it waits.
    pub fn is_still(&self, terminal: &Terminal, polls: bool) -> bool {
        let (is_seen, has_changed) = (terminal.insight.is_some(), self.changed.is_some());
        let enough = match self.awaited {
            Awaited::Start if !self.has_printed => return false,
            Awaited::Overdue(most) if !has_changed && !self.spent.is_zero() => {
                return self.began.elapsed() > most;
            }
            Awaited::Key if !is_seen && self.has_printed => STILL_UNSEEN,
            Awaited::Key if is_seen && !polls => return false,
            Awaited::Key if is_seen && has_changed => STILL,
            Awaited::Key | Awaited::Start if is_seen && polls => 5 * STILL,
            Awaited::Overdue(most) => most.min(STILL_FOR_LONG),
            _ => STILL_FOR_LONG,
        };
        self.stillness() > enough || polls && self.began.elapsed() > 2 * STILL_FOR_LONG
    }

    /// The limit that it has passed, if any, now that it has printed so many bytes.
    pub fn passed_limit(
        &mut self,
        terminal: &Terminal,
        limits: Limits,
        printed: usize,
    ) -> Option<Ending> {
        let usage = terminal.usage();
        self.spent = usage.cpu.saturating_sub(*self.first_cpu.get_or_insert(usage.cpu));
        let grace = if let Awaited::Overdue(most) = self.awaited { most } else { Duration::ZERO };
        let passed = [
            (usage.memory >> 20 > limits.megabytes, Ending::MemoryLimit),
            (printed > MOST_PRINTED, Ending::OutputLimit),
            (self.spent > limits.time + grace, Ending::CpuLimit),
            (self.began.elapsed() > 5 * limits.time + grace, Ending::WallLimit),
        ];
        passed.into_iter().find(|it| it.0).map(|it| it.1)
    }

    /// A game may wait without a word.
    pub fn is_idle(&self, terminal: &Terminal) -> bool {
        terminal.insight.is_none() && self.stillness() > 4 * STILL_FOR_LONG && self.spent.is_zero()
    }
}
