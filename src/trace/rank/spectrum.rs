//! Which statements go with wrong moves. A run holds hundreds of moves, each known to be right or
//! wrong, and the statements that each ran.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::source::SiteId;
use crate::trace::record::LogStep;

/// A statement, and the one after it if that is to count: a condition can go two ways.
pub type FlowEdge = (SiteId, Option<SiteId>);

#[derive(Default)]
pub struct Spectrum {
    /// How many right stretches and how many wrong ones took each turn.
    counts: FxHashMap<FlowEdge, [usize; 2]>,
    totals: [usize; 2],
}

/// The turns of a stretch, in order. The step after a statement is the next in the same call.
pub fn turns(steps: &[LogStep]) -> impl Iterator<Item = FlowEdge> {
    let mut last: FxHashMap<usize, SiteId> = <_>::default();
    let mut depth = 0;
    steps.iter().flat_map(move |step| {
        if step.depth > std::mem::replace(&mut depth, step.depth) {
            last.remove(&step.depth);
        }
        let branch = last.insert(step.depth, step.site).map(|site| (site, Some(step.site)));
        branch.into_iter().chain([(step.site, None)])
    })
}

impl Spectrum {
    pub fn add(&mut self, steps: &[LogStep], is_wrong: bool) {
        self.totals[usize::from(is_wrong)] += 1;
        for turn in turns(steps).collect::<FxHashSet<_>>() {
            self.counts.entry(turn).or_default()[usize::from(is_wrong)] += 1;
        }
    }

    /// Whether every stretch ran this statement, and went on from it to the same one.
    pub fn is_constant(&self, site: SiteId) -> bool {
        self.counts.iter().all(|(turn, counts)| turn.0 != site || *counts == self.totals)
    }

    pub fn forget(&mut self, site: SiteId) {
        self.counts.retain(|turn, _| turn.0 != site);
    }

    /// From 0 to 1: the Ochiai coefficient, which is 1 for a turn that all wrong stretches take and
    /// no right one.
    pub fn suspicion(&self, turn: FlowEdge) -> f64 {
        let [right, wrong] = self.counts.get(&turn).copied().unwrap_or_default();
        wrong as f64 / ((self.totals[1] * (right + wrong)).max(1) as f64).sqrt()
    }
}
