//! Makes the failing turn again and again, each time with one thing done otherwise, and notes what
//! that cures and what it breaks. It stops at a change that makes every case right.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::aspect::Aspect;
use super::bench::{EngineCase, TestBench};
use super::cases::{Baseline, Contrast};
use super::experiment::Experimenter;
use super::orders::{How, Order, Trail, Tweak};
use super::suspicion::{Suspicions, TELLING};
use super::tweaks::{lasting, single, sounds_related};
use crate::build::switches::{ChangeSort, Switch, SwitchId};
use crate::verify::VerifyError;

/// Tweaks are tried so many at a time, the likeliest first. A batch costs a start, and so holds more.
const ROUND: usize = 32;
const ROUND_IN_A_BATCH: usize = 128;

/// A tweak that cures the first failure is tried on so many more, and on so many right turns, before all.
const FIRST_WRONG: usize = 2;
const FIRST_RIGHT: usize = 5;

/// The likeliest switches are given other indices at once: at least so many, and more that are telling.
const LIKELIEST: (usize, usize) = (3, 12);

/// A switch that is passed so often as a program starts is filling a table.
const FILLS_A_TABLE: u32 = 300;

const NEAR: &[ChangeSort] = &[ChangeSort::Skip, ChangeSort::Token, ChangeSort::Shape];
const FAR: &[ChangeSort] = &[ChangeSort::Index];

/// What a tweak has done to the cases.
#[derive(Clone, Debug)]
pub struct Effect {
    pub tweak: Tweak,
    /// Whether the first failure came out otherwise at all.
    pub matters: bool,
    /// Whether it came out wrong in something that the fault rests on.
    pub spoils: bool,
    /// Of the failures that it was tried on, those that it made right.
    pub cured: Share,
    /// The failures that never come to its switch. They are in a copy of the same code, if anywhere.
    pub untouched: usize,
    /// Of the right turns, those that it made wrong; and wrong in something else than the fault.
    pub broken: Share,
    pub harmed: Share,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Share {
    pub count: usize,
    pub of: usize,
}

pub struct Effects {
    pub all: Vec<Effect>,
    /// The first failure, step by step.
    pub trail: Trail,
    pub suspicions: Suspicions,
}

struct TweakSearch<'a, 'b> {
    experimenter: Experimenter<'a, 'b>,
    switches: &'b [Switch],
    cases: &'a Contrast,
    effects: Vec<Effect>,
}

impl Share {
    fn add(&mut self, is_so: bool) {
        (self.count, self.of) = (self.count + usize::from(is_so), self.of + 1);
    }

    pub fn ratio(self) -> f64 {
        self.count as f64 / self.of.max(1) as f64
    }
}

impl Effect {
    /// Whether it is a change to the code, and has made every case right. A game shows its end in
    /// several ways, so to switch one of those off proves nothing. Nor does it to deal no tile where none was due.
    pub fn mends(&self, switches: &[Switch], cases: &Contrast) -> bool {
        let switches_off = self.tweak.sort(switches) == ChangeSort::Skip;
        let only_hides = match cases.aspect {
            Aspect::NewTile => switches_off && cases.right.is_empty(),
            aspect if aspect.is_of_the_end() => {
                switches_off || !cases.has_a_true_end() || self.broken.of == 0
            }
            _ => false,
        };
        self.tweak.only_at.is_none()
            && self.cured.count == self.cured.of
            && self.untouched == 0
            && self.broken.count == 0
            && !only_hides
    }
}

pub fn search(bench: &mut TestBench, cases: &Contrast) -> Result<Effects, VerifyError> {
    let (switches, trail) = (bench.switches, bench.run(&cases.wrong[0].case, Order::TRAIL)?.trail);
    let experimenter = Experimenter { bench, cases, is_from_launch: false };
    let mut search = TweakSearch { experimenter, switches, cases, effects: Vec::new() };
    let suspicions = Suspicions::of(cases);
    let passed = search.passed(&trail, &suspicions);
    let telling = passed.iter().take_while(|&&id| suspicions.at(id) > TELLING).count();
    let (likeliest, others) =
        passed.split_at(telling.clamp(LIKELIEST.0, LIKELIEST.1).min(passed.len()));

    let is_mended = search.try_lasting(&[(likeliest, NEAR), (likeliest, FAR), (others, NEAR)])?
        || search.try_lasting(&[(&search.beside_what_matters(others), FAR)])?;
    if !is_mended {
        search.try_each_hit(&passed, &trail)?;
        search.try_tables()?;
    }
    Ok(Effects { all: search.effects, trail, suspicions })
}

impl TweakSearch<'_, '_> {
    /// The switches that the first failure passes, the likeliest first. A streak may fail for what an
    /// earlier turn has done, so it takes those of every turn.
    fn passed(&self, trail: &Trail, suspicions: &Suspicions) -> Vec<SwitchId> {
        let Contrast { aspect, wrong, right, .. } = self.cases;
        let first = &wrong[0];
        let others = wrong.iter().chain(right).filter(|_| first.is_a_streak());
        let trails = [&first.trail, trail].into_iter().chain(others.map(|it| &it.trail));
        let passed = trails.flat_map(|it| &it.steps).map(|it| it.switch).unique();
        let urgency =
            |id| suspicions.at(id) + 0.2 * f64::from(sounds_related(&self.switches[id], *aspect));
        let last = trail.end().filter(|_| *aspect == Aspect::Run);
        let is_adapters = |id| (self.experimenter.bench.is_adapters)(&self.switches[id]);
        let urgency = |id| urgency(id) + f64::from(Some(id) == last) - f64::from(is_adapters(id));
        passed.sorted_by(|&a, &b| urgency(b).total_cmp(&urgency(a))).collect()
    }

    fn those_with(&self, is_so: fn(&Effect) -> bool) -> HashSet<SwitchId> {
        self.effects.iter().filter(|it| is_so(it)).map(|it| it.tweak.switch).collect()
    }

    /// A wrong index may have done nothing on so small a board, but its function does something.
    fn beside_what_matters(&self, passed: &[SwitchId]) -> Vec<SwitchId> {
        let function = |id: SwitchId| &self.switches[id].function;
        let functions: HashSet<_> =
            self.those_with(|it| it.matters).into_iter().map(function).collect();
        passed.iter().copied().filter(|&id| functions.contains(function(id))).collect()
    }

    /// Tries changes of some sorts at some switches, and gives whether one mends the engine.
    fn try_lasting(&mut self, plan: &[(&[SwitchId], &[ChangeSort])]) -> Result<bool, VerifyError> {
        let (switches, cases) = (self.switches, self.cases);
        let tweaks = plan.iter().flat_map(|&(ids, sorts)| {
            ids.iter().flat_map(move |&id| lasting(id, &switches[id], sorts))
        });
        let size = if self.experimenter.bench.is_batched { ROUND_IN_A_BATCH } else { ROUND };
        for round in tweaks.collect_vec().chunks(size) {
            // To force a test may only stand in for a change that is still to come.
            let is_final =
                |it: &Effect| it.mends(switches, cases) && matches!(it.tweak.how, How::Changed(_));
            if self.experimenter.bench.is_spent() || self.effects.iter().any(is_final) {
                break;
            }
            let mut effects = self.on_the_first(round)?;
            let is_spotless = |it: &Effect| it.cured.count == it.cured.of && it.broken.count == 0;
            self.widen(&mut effects, |_| true, 0..0, 0..1)?;
            self.widen(&mut effects, |it| it.harmed.count == 0, 0..FIRST_WRONG, 1..FIRST_RIGHT)?;
            self.widen(
                &mut effects,
                is_spotless,
                FIRST_WRONG..usize::MAX,
                FIRST_RIGHT..usize::MAX,
            )?;
            // One streak may go well by luck.
            for effect in effects
                .iter_mut()
                .filter(|it| self.cases.wrong[0].is_a_streak() && !is_spotless(it))
            {
                effect.cured.count = 0;
            }
            self.effects.extend(effects);
        }
        Ok(self.effects.iter().any(|it| it.mends(switches, cases)))
    }

    fn on_the_first(&mut self, tweaks: &[Tweak]) -> Result<Vec<Effect>, VerifyError> {
        let first = &self.cases.wrong[0];
        let upshots = self.experimenter.run(&tweaks.iter().map(|&it| (first, it)).collect_vec())?;
        let effects = tweaks.iter().zip(upshots).map(|(&tweak, upshot)| {
            let (cured, (broken, harmed)) =
                (Share { count: upshot.is_right.into(), of: 1 }, <_>::default());
            let (matters, spoils) = (upshot.differs, upshot.is_harmed);
            Effect { tweak, matters, spoils, cured, untouched: 0, broken, harmed }
        });
        Ok(effects.collect())
    }

    /// Tries the worthy among the cures on more cases: those of the other failures, and of the right
    /// turns that pass their switch, which lie in these ranges.
    fn widen(
        &mut self,
        effects: &mut [Effect],
        is_worthy: fn(&Effect) -> bool,
        wrong: Range<usize>,
        right: Range<usize>,
    ) -> Result<(), VerifyError> {
        let (cases, is_from_launch, mut runs) =
            (self.cases, self.experimenter.is_from_launch, Vec::new());
        let replayed = if cases.wrong[0].is_a_streak() { &[] } else { &cases.right[..] };
        for (nth, effect) in
            effects.iter_mut().enumerate().filter(|it| it.1.cured.count > 0 && is_worthy(it.1))
        {
            let is_touched = |it: &&Baseline| {
                is_from_launch || it.is_a_streak() || it.passes(effect.tweak.switch)
            };
            let (wrong, untouched): (Vec<_>, Vec<_>) =
                cases.wrong[1..].iter().take(wrong.end).skip(wrong.start).partition(is_touched);
            let right = replayed.iter().filter(is_touched).take(right.end).skip(right.start);
            runs.extend(
                wrong.into_iter().map(|it| (nth, it, true)).chain(right.map(|it| (nth, it, false))),
            );
            effect.untouched += untouched.len();
        }
        let upshots = self
            .experimenter
            .run(&runs.iter().map(|&(nth, case, _)| (case, effects[nth].tweak)).collect_vec())?;
        for ((nth, _, is_wrong), upshot) in runs.into_iter().zip(upshots) {
            let Effect { cured, broken, harmed, .. } = &mut effects[nth];
            if is_wrong {
                cured.add(upshot.is_right);
            } else {
                broken.add(!upshot.is_right);
                harmed.add(upshot.is_harmed);
            }
        }
        Ok(())
    }

    /// Where code is missing, no change mends it. But one step that is taken otherwise may cure a turn.
    fn try_each_hit(&mut self, passed: &[SwitchId], trail: &Trail) -> Result<(), VerifyError> {
        let (switches, Contrast { aspect, wrong, .. }) = (self.switches, self.cases);
        let (mattering, harmful) =
            (self.those_with(|it| it.matters), self.those_with(|it| it.harmed.count > 0));
        // What spoils the tiles is no place to look for a fault in what rests on them.
        let is_harmless = |id| *aspect <= Aspect::Tiles || !harmful.contains(id);
        let open = passed.iter().filter(|&id| {
            mattering.contains(id) && is_harmless(id) && !switches[*id].only_counts()
        });
        let tweaks = open
            .filter(|_| !wrong[0].is_a_streak())
            .flat_map(|&id| single(id, &switches[id], trail));
        let cures =
            self.on_the_first(&tweaks.collect_vec())?.into_iter().filter(|it| it.cured.count > 0);
        let mut cures = cures.unique_by(|it| it.tweak.switch).collect_vec();
        for failure in wrong[1..].iter().filter(|it| !it.is_a_streak()).take(2 * FIRST_WRONG) {
            let trail = self.experimenter.bench.run(&failure.case, Order::TRAIL)?.trail;
            let tweaks = cures
                .iter()
                .flat_map(|it| single(it.tweak.switch, &switches[it.tweak.switch], &trail));
            let runs = tweaks.map(|it| (failure, it)).collect_vec();
            let upshots = self.experimenter.run(&runs)?;
            let cured = runs
                .iter()
                .zip(upshots)
                .filter(|it| it.1.is_right)
                .map(|(run, _)| run.1.switch)
                .collect_vec();
            let touched = cures.iter_mut().filter(|it| failure.passes(it.tweak.switch));
            touched.for_each(|it| it.cured.add(cured.contains(&it.tweak.switch)));
        }
        self.effects.extend(cures);
        Ok(())
    }

    /// A bitboard makes all its moves once, as it starts, and then only looks them up.
    fn try_tables(&mut self) -> Result<(), VerifyError> {
        let (first, bench) = (&self.cases.wrong[0], &mut *self.experimenter.bench);
        if bench.is_spent() || !matches!(first.case, EngineCase::Asked(_)) {
            return Ok(());
        }
        let order = Order { logs: FILLS_A_TABLE, is_bounded: false, ..Order::QUIET };
        let steps = bench.run_from_launch(&[&first.case], order)?.remove(0).trail.steps;
        let passed = || steps.iter().map(|it| it.switch);
        let counts = passed().counts();
        let fillers = passed()
            .unique()
            .filter(|&id| counts[&id] >= FILLS_A_TABLE as usize && !first.passes(id))
            .collect_vec();
        self.experimenter.is_from_launch = true;
        self.try_lasting(&[(&fillers, NEAR), (&fillers, FAR)]).map(drop)
    }
}
