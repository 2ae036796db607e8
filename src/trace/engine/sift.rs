//! Tries edits on the cases that an engine's defects were followed with.

use itertools::Itertools;

use super::Aspect;
use super::bench::{EngineCase, EngineCopy, TestBench};
use super::cases::{Baseline, Contrast};
use super::experiment::Experimenter;
use super::orders::{How, Order, Tweak};
use crate::source::Span;
use crate::verify::VerifyError;

/// Edits are tried so many at a time, where each batch costs a start.
const BATCH: usize = 128;

/// What it counts as to start an engine for one edit.
const START: usize = 10;

/// An edit that cures the first failure is tried on so many more cases, before all.
const FIRST: usize = 4;

/// What following an engine leaves behind, for edits to be tried on.
#[derive(Default)]
pub struct Symptoms {
    /// One for each defect that was followed.
    pub(super) cases: Vec<Contrast>,
    /// The code that the first failure passes.
    pub passed: Vec<Span>,
    /// Whether its first suspect runs only as the engine is launched.
    pub(super) is_in_a_table: bool,
}

/// What an edit has made of the first defect.
#[derive(Clone, Copy, Default)]
pub struct Sifted {
    /// The share of its failures that are now right.
    pub cured: f64,
    /// Whether a right turn is now wrong, and whether a failure of another defect still is.
    pub harms: bool,
    pub leaves_others: bool,
}

/// An edit in a sieve.
#[derive(Clone, Copy)]
pub struct Pick {
    pub nth: usize,
    /// Whether it must hold from the engine's launch.
    pub is_early: bool,
}

impl Symptoms {
    pub fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    pub fn aspects(&self) -> impl Iterator<Item = Aspect> {
        self.cases.iter().flat_map(|it| it.faults.clone())
    }

    /// Gives what came of the first few: as far as one that cures every case, or as `runs` allow, from
    /// which it takes what it spends. Gives nothing if the sieve does not fail as the engine does.
    pub fn sift(
        &self,
        copy: EngineCopy,
        switches: usize,
        picks: &[Pick],
        runs: &mut usize,
    ) -> Result<Option<Vec<Sifted>>, VerifyError> {
        let (bench, first) = (&mut TestBench::of_a_sieve(copy, switches, *runs)?, &self.cases[0]);
        let all = first.right.iter().chain(&first.wrong);
        bench.find_gate(
            all.filter_map(|it| if let EngineCase::Asked(it) = &it.case { Some(it) } else { None })
                .take(FIRST),
        )?;
        let seen = bench.run(&first.wrong[0].case, Order::QUIET)?.seen;
        if !bench.has_heard()
            || seen.is_none_or(|it| first.aspect.is_right_in(&it) && !first.wrong[0].is_a_streak())
        {
            return Ok(None);
        }
        let mut sifted = Vec::new();
        for picks in picks.chunks(if bench.is_batched { BATCH } else { 1 }) {
            let late = picks
                .iter()
                .filter(|it| !self.is_early(it))
                .map(|&it| (&first.wrong[0], tweak(it)));
            let mut upshots = Experimenter { bench, cases: first, is_from_launch: false }
                .run(&late.collect_vec())?
                .into_iter();
            for &pick in picks {
                let may_cure = self.is_early(&pick) || upshots.next().is_some_and(|it| it.is_right);
                let own = if may_cure { self.widen(bench, pick)? } else { Sifted::default() };
                *runs = bench.runs_left();
                sifted.push(own);
                if bench.is_spent() || own.cured == 1.0 && !own.harms && !own.leaves_others {
                    return Ok(Some(sifted));
                }
            }
        }
        Ok(Some(sifted))
    }

    fn is_early(&self, pick: &Pick) -> bool {
        pick.is_early || self.is_in_a_table
    }

    fn widen(&self, bench: &mut TestBench, pick: Pick) -> Result<Sifted, VerifyError> {
        let is_from_launch = self.is_early(&pick);
        let mut rights = |cases: &Contrast, turns: &[Baseline]| {
            bench.spend(if is_from_launch && !turns.is_empty() { START } else { 0 });
            let runs = turns.iter().map(|it| (it, tweak(pick))).collect_vec();
            let upshots = Experimenter { bench, cases, is_from_launch }.run(&runs)?;
            Ok::<_, VerifyError>(upshots.iter().filter(|it| it.is_right).count())
        };
        let (first @ Contrast { wrong, right, .. }, others) = (&self.cases[0], &self.cases[1..]);
        let right = if wrong[0].is_a_streak() { &[] } else { &right[..] };
        let (few, more) = right.split_at(right.len().min(FIRST));
        if is_from_launch && rights(first, &wrong[..1])? == 0 || rights(first, few)? < few.len() {
            return Ok(Sifted::default());
        }
        let cured = (1 + rights(first, &wrong[1..])?) as f64 / wrong.len() as f64;
        if cured < 0.2 {
            return Ok(Sifted::default());
        }
        let (harms, mut leaves_others) = (rights(first, more)? < more.len(), false);
        for other in others.iter().filter(|_| cured == 1.0 && !harms) {
            leaves_others |= rights(other, &other.wrong[..1])? == 0;
        }
        Ok(Sifted { cured, harms, leaves_others })
    }
}

/// It names no switch, and so only says which arm is taken.
fn tweak(pick: Pick) -> Tweak {
    Tweak { switch: usize::MAX, how: How::Changed(pick.nth), only_at: None }
}
