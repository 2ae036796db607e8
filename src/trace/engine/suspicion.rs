//! Which switches go with wrong turns.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::cases::{Baseline, Contrast};
use crate::build::switches::SwitchId;

/// A switch that is this suspicious runs in hardly any right turn.
pub const TELLING: f64 = 0.9;

/// For each switch, from 0 to 1: 1 if all wrong turns take one way through it, and no right one does.
pub struct Suspicions(HashMap<SwitchId, f64>);

impl Suspicions {
    /// This is the Ochiai coefficient.
    pub fn of(Contrast { wrong, right, .. }: &Contrast) -> Self {
        let counts = |cases: &[Baseline]| {
            let ways = |it: &Baseline| -> HashSet<_> {
                it.trail
                    .steps
                    .iter()
                    .flat_map(|it| [(it.switch, it.outcome), (it.switch, None)])
                    .collect()
            };
            cases.iter().flat_map(ways).counts()
        };
        let (in_wrong, in_right, mut all) = (counts(wrong), counts(right), HashMap::new());
        for (way, &count) in &in_wrong {
            let taken = count + in_right.get(way).unwrap_or(&0);
            let suspicion: &mut f64 = all.entry(way.0).or_default();
            *suspicion = suspicion.max(count as f64 / ((wrong.len() * taken) as f64).sqrt());
        }
        Self(all)
    }

    pub fn at(&self, switch: SwitchId) -> f64 {
        self.0.get(&switch).copied().unwrap_or(0.0)
    }
}
