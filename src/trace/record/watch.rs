//! What one run of a copy is to log. A copy counts a step at each site, and a program that is run
//! twice takes the same steps, so a second run can look closely at what a first one has found.

use std::ops::Range;

use itertools::Itertools;

use crate::source::SiteId;
use crate::text::list;

/// A copy stops when it has logged this much.
pub const LOG_BYTES: usize = 24 << 20;

#[derive(Clone, Debug, Default)]
pub struct Watch {
    /// The side of the board. Arrays are logged only as far as it may reach.
    pub side: usize,
    /// How many visits to each site log the arrays in scope.
    pub quotas: Vec<u32>,
    /// The one variable that is logged at those visits, if not all.
    pub variable: Option<String>,
    /// The steps that log their site.
    pub trail: Range<u64>,
    /// The steps that log their site, and every variable in scope.
    pub close_ups: Vec<Range<u64>>,
    /// The step at which the copy stops.
    pub last_step: u64,
    /// The declaration whose variables, which C leaves undefined, start with ones and not zeros.
    pub poisoned: Option<SiteId>,
    /// How much it logs before it stops, if less than [`LOG_BYTES`].
    pub bytes: Option<usize>,
    pub thinning: Option<Thinning>,
}

/// Has some calls of a recursion return as soon as they have logged, so that a short run shows every
/// depth of a search. What it then prints means nothing.
#[derive(Clone, Copy, Debug)]
pub struct Thinning {
    /// The start of its function.
    pub site: SiteId,
    /// None does while no more calls than this are under way.
    pub spared: usize,
    /// So many in [`Self::LOTS`] do, as the number of their first step falls.
    pub odds: u64,
}

impl Thinning {
    pub const LOTS: u64 = 97;

    pub fn gives_up(self, step: u64, depth: usize) -> bool {
        depth > self.spared && step % Self::LOTS < self.odds
    }
}

impl Watch {
    /// The words that a copy reads as it starts: the variable or `*`, the cells of a row and of a
    /// flat array, the poisoned site or -1, the bytes, the three numbers of the thinning, and then
    /// two counted lists: the quotas, and the phases. A phase is the step that ends it, and 0, 1 or 2 for quiet, trail or close-up.
    pub fn encode(&self) -> String {
        let variable = self.variable.as_deref().unwrap_or("*");
        let (width, flat) = (self.side + 2, self.longest_list());
        let poisoned = self.poisoned.map_or(-1, |site| site as i64);
        let quotas = format!("{} {}", self.quotas.len(), list(&self.quotas, " "));
        let phases = self.phases();
        let phases = format!("{} {}", phases.len(), list(&phases, " "));
        let bytes = self.bytes.unwrap_or(LOG_BYTES);
        let thinning = self
            .thinning
            .map_or("-1 0 0".into(), |it| format!("{} {} {}", it.site, it.spared, it.odds));
        format!("{variable} {width} {flat} {poisoned} {bytes} {thinning}\n{quotas}\n{phases}\n")
    }

    /// No more of a flat array is logged.
    pub fn longest_list(&self) -> usize {
        (self.side + 1) * 32
    }

    fn phases(&self) -> Vec<String> {
        let ranges = self.close_ups.iter().chain([&self.trail]);
        let ends = ranges.flat_map(|range| [range.start, range.end]);
        let ends = ends.filter(|end| (1..self.last_step).contains(end)).sorted().dedup();
        let level = |step: u64| match self.close_ups.iter().any(|range| range.contains(&step)) {
            true => 2,
            false => u8::from(self.trail.contains(&step)),
        };
        ends.chain([self.last_step])
            .map(|end| format!("{end} {}", level(end.saturating_sub(1))))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_close_up_takes_the_place_of_the_trail_and_nothing_passes_the_last_step() {
        let close_ups = vec![5..8, 90..200];
        let watch = Watch { trail: 0..10, close_ups, last_step: 100, ..Watch::default() };
        assert_eq!(watch.phases(), ["5 1", "8 2", "10 1", "90 0", "100 2"]);
    }
}
