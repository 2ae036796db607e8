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

/// The wait for the answer to one key.
pub struct Vigil {
    began: Instant,
    /// When the screen last changed, if it has.
    changed: Option<Instant>,
    pub has_printed: bool,
    /// Whether the game may need long, as it does to start.
    is_patient: bool,
    /// The CPU time that it had used before, and that it has since.
    first_cpu: Option<Duration>,
    spent: Duration,
}

impl Vigil {
    pub fn new(is_patient: bool) -> Self {
        let (changed, has_printed, first_cpu, spent) = <_>::default();
        Self { began: Instant::now(), changed, has_printed, is_patient, first_cpu, spent }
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
        let (has_printed, is_patient) = (self.has_printed, self.is_patient);
        let enough = match terminal.insight {
            None if has_printed && !is_patient => Some(STILL_UNSEEN),
            None => Some(STILL_FOR_LONG),
            Some(_) if polls && (is_patient || self.changed.is_none()) => Some(5 * STILL),
            Some(_) if polls => Some(STILL),
            Some(_) => (is_patient && has_printed).then_some(STILL_FOR_LONG),
        };
        (has_printed || !is_patient) && enough.is_some_and(|it| self.stillness() > it)
            || polls && self.began.elapsed() > 2 * STILL_FOR_LONG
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
        let passed = [
            (usage.memory >> 20 > limits.megabytes, Ending::MemoryLimit),
            (printed > MOST_PRINTED, Ending::OutputLimit),
            (self.spent > limits.time, Ending::CpuLimit),
            (self.began.elapsed() > 5 * limits.time, Ending::WallLimit),
        ];
        passed.into_iter().find(|it| it.0).map(|it| it.1)
    }

    /// A game may wait without a word.
    pub fn is_idle(&self, terminal: &Terminal) -> bool {
        terminal.insight.is_none() && self.stillness() > 4 * STILL_FOR_LONG && self.spent.is_zero()
    }
}
