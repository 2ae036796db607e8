//! Makes the failing turn again and again, each time with one thing done otherwise, and notes what
//! that cures and what it breaks. It stops at a change that makes every case right.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use itertools::Itertools;

use super::aspect::Aspect;
use super::bench::{Bench, EngineCase, Try};
use super::cases::{Baseline, COVERAGE, Contrast};
use super::orders::{How, Order, Trail, Tweak};
use super::rank::Suspicions;
use crate::build::switches::{ChangeSort, Switch, SwitchId, SwitchKind};
use crate::verify::VerifyError;
use crate::verify::engine::WrongTurn;

/// Tweaks are tried so many at a time, the likeliest first.
const ROUND: usize = 32;

/// A tweak that cures the first failure is tried on so many more, and on so many right turns.
const FIRST_WRONG: usize = 2;
const FIRST_RIGHT: usize = 5;

/// So many hits of a switch are logged, and so many of them are tweaked one at a time.
const MOST_HITS: u32 = 80;
const MOST_ALONE: usize = 16;

/// A switch that is passed so often as a program starts is filling a table.
const FILLS_A_TABLE: u32 = 300;

/// What a tweak has done to the cases.
#[derive(Clone, Debug)]
pub struct Effect {
    pub tweak: Tweak,
    /// Whether the first failure came out otherwise at all.
    pub matters: bool,
    /// Of the failures that it was tried on, those that it made right.
    pub cured: Share,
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
}

struct Search<'a, 'b> {
    bench: &'a mut Bench<'b>,
    cases: &'a Contrast,
    effects: Vec<Effect>,
    is_from_launch: bool,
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
    /// several ways, so to switch one of those off proves nothing.
    pub fn mends(&self, switches: &[Switch], aspect: Aspect) -> bool {
        let only_hides = aspect.is_of_the_end() && self.tweak.sort(switches) == ChangeSort::Skip;
        self.tweak.only_at.is_none()
            && self.cured.count == self.cured.of
            && self.broken.count == 0
            && !only_hides
    }
}

pub fn search(bench: &mut Bench, cases: &Contrast) -> Result<Effects, VerifyError> {
    let trail = bench.run(&cases.wrong[0].case, Order { logs: MOST_HITS, ..COVERAGE })?.trail;
    let (switches, suspicions) = (bench.switches, Suspicions::of(cases));
    let passed = cases.wrong[0].trail.steps.iter().chain(&trail.steps).map(|it| it.switch).unique();
    let passed =
        passed.sorted_by(|&a, &b| suspicions.at(b).total_cmp(&suspicions.at(a))).collect_vec();
    let mut search = Search { bench, cases, effects: Vec::new(), is_from_launch: false };

    let tweaks = |of: &[SwitchId], sorts: &[ChangeSort]| {
        of.iter().flat_map(|&id| lasting(id, &switches[id], sorts)).collect_vec()
    };
    let mut is_mended = search
        .try_all(&tweaks(&passed, &[ChangeSort::Skip, ChangeSort::Token, ChangeSort::Shape]))?;
    if !is_mended {
        let matter: HashSet<SwitchId> =
            search.effects.iter().filter(|it| it.matters).map(|it| it.tweak.switch).collect();
        // What spoils the tiles is no place to look for a fault in what rests on them.
        let is_harmful = |it: &&Effect| it.harmed.count > 0 && cases.aspect > Aspect::Tiles;
        let harm: HashSet<SwitchId> =
            search.effects.iter().filter(is_harmful).map(|it| it.tweak.switch).collect();
        // A wrong index may have done nothing on so small a board, but its function does something.
        let functions: HashSet<&str> = matter.iter().map(|&id| &*switches[id].function).collect();
        let near = passed
            .iter()
            .copied()
            .filter(|&id| functions.contains(&*switches[id].function))
            .collect_vec();
        is_mended = search.try_all(&tweaks(&near, &[ChangeSort::Index]))?;
        if !is_mended {
            search.try_each_hit(
                &passed
                    .iter()
                    .copied()
                    .filter(|id| {
                        matter.contains(id) && !switches[*id].heads_a_loop && !harm.contains(id)
                    })
                    .collect_vec(),
                &trail,
            )?;
        }
    }
    if !is_mended && !search.bench.is_spent() {
        let tables = search.table_fillers()?;
        search.is_from_launch = true;
        search.try_all(&tweaks(
            &tables,
            &[ChangeSort::Skip, ChangeSort::Token, ChangeSort::Shape, ChangeSort::Index],
        ))?;
    }
    Ok(Effects { all: search.effects, trail })
}

/// The tweaks of these sorts that hold at every hit.
fn lasting(id: SwitchId, switch: &Switch, sorts: &[ChangeSort]) -> Vec<Tweak> {
    let changes = switch.changes.iter().positions(|it| sorts.contains(&it.sort)).map(How::Changed);
    let may_force = switch.kind == SwitchKind::Test && sorts.contains(&ChangeSort::Skip);
    let forced = [false, true]
        .into_iter()
        .filter(|&it| may_force && !(it && switch.heads_a_loop))
        .map(How::Forced);
    changes.chain(forced).map(|how| Tweak { switch: id, how, only_at: None }).collect()
}

/// A test is turned, or a statement skipped, at one of its hits. The rarer outcome goes first.
fn single(id: SwitchId, switch: &Switch, trail: &Trail) -> Vec<Tweak> {
    let skip = switch.changes.iter().position(|it| it.sort == ChangeSort::Skip).map(How::Changed);
    let how = skip.or((switch.kind == SwitchKind::Test).then_some(How::Turned));
    let outcomes =
        trail.steps.iter().filter(|it| it.switch == id).map(|it| it.outcome).collect_vec();
    let counts = outcomes.iter().counts();
    let hits = (1..).zip(&outcomes).sorted_by_key(|(_, outcome)| counts[outcome]).take(MOST_ALONE);
    hits.filter_map(|(hit, _)| Some(Tweak { switch: id, how: how?, only_at: Some(hit) })).collect()
}

/// Whether a turn has come out otherwise than it does untweaked, its new tile aside.
fn differs(seen: &WrongTurn, usual: &WrongTurn) -> bool {
    let Some((got, usual_got)) = seen.got.as_ref().ok().zip(usual.got.as_ref().ok()) else {
        return seen.got.is_ok() != usual.got.is_ok();
    };
    let others = got.cells().iter().zip(usual_got.cells()).filter(|(one, other)| one != other);
    let is_new_tile = |(&one, &other): (&i64, &i64)| {
        seen.turn.kind.has_chance()
            && one.max(other) <= 4
            && (one.min(other) == 0 || seen.turn.after.is_full())
    };
    let has_other_score =
        Aspect::of(usual) == Some(Aspect::Score) && got.get_score() != usual_got.get_score();
    Aspect::of(seen) != Aspect::of(usual)
        || seen.law() != usual.law()
        || !others.clone().all(is_new_tile)
        || others.count() > 4
        || has_other_score
}

fn order(tweak: Option<Tweak>) -> Order {
    Order { tweak, logs: 0, ..COVERAGE }
}

/// A game that ends need not show its last board, which then passes for right.
fn has_quit(seen: &WrongTurn) -> bool {
    let due = &seen.turn.expected;
    let is_false = |said: Option<bool>, due: Option<bool>| (said, due) == (Some(true), Some(false));
    seen.got.as_ref().is_ok_and(|it| {
        is_false(it.get_over(), due.get_over()) || is_false(it.get_won(), due.get_won())
    })
}

/// Whether a turn that was right in the fault's aspect is as good as it was. A score may lag behind
/// an earlier experiment, so it counts only where it is the fault.
fn is_kept(seen: &WrongTurn, usual: &WrongTurn, aspect: Aspect) -> bool {
    let is_new = |wrong: Aspect| {
        wrong != Aspect::Score && Aspect::of(usual).is_none_or(|usual| wrong < usual)
    };
    aspect.is_right_in(seen) && !Aspect::of(seen).is_some_and(is_new)
}

impl Search<'_, '_> {
    /// A game that is played again may have dealt other tiles, and then shows nothing.
    fn run(&mut self, runs: &[(&Baseline, Tweak)]) -> Result<Vec<Option<WrongTurn>>, VerifyError> {
        let mut tries = Vec::new();
        if self.is_from_launch {
            for runs in runs.chunk_by(|a, b| a.1 == b.1) {
                let cases = runs.iter().map(|it| &it.0.case).collect_vec();
                tries.extend(self.bench.run_from_launch(&cases, order(Some(runs[0].1)))?);
            }
        } else if self.bench.is_batched {
            tries = self.bench.run_all(
                &runs.iter().map(|&(it, tweak)| (&it.case, order(Some(tweak)))).collect_vec(),
            )?;
        } else {
            runs.iter().try_for_each(|&(baseline, tweak)| {
                self.run_soundly(baseline, tweak).map(|it| tries.push(it))
            })?;
        }
        let seen = |(tried, (baseline, _)): (Try, &(&Baseline, _))| {
            tried
                .seen
                .filter(|it| self.cases.is_by_chance || it.turn.before == baseline.seen.turn.before)
        };
        Ok(tries.into_iter().zip(runs).map(seen).collect())
    }

    /// A tweak may leave the engine in a state that no game reaches, and so spoil those that follow. Where
    /// there is a sign of that, a right turn is made; and if that fails, the engine starts over.
    fn run_soundly(&mut self, baseline: &Baseline, tweak: Tweak) -> Result<Try, VerifyError> {
        if self.bench.is_spent() {
            return Ok(Try::default());
        }
        let tried = self.bench.run(&baseline.case, order(Some(tweak)))?;
        let is_odd = |it: &WrongTurn| {
            it.got.as_ref().ok().is_none_or(|got| {
                got.to_board(&it.turn.before).is_none_or(|it| it == baseline.seen.turn.before)
            })
        };
        let is_calm = tried.seen.as_ref().is_some_and(|it| {
            !differs(it, &baseline.seen) || !is_odd(it) && self.cases.aspect != Aspect::Score
        });
        if is_calm || matches!(baseline.case, EngineCase::Played { seed: Some(_), .. }) {
            return Ok(tried);
        }
        let Contrast { right, wrong, aspect, .. } = self.cases;
        let is_plain = |it: &&Baseline| {
            it.seen.turn.has_moved() && !it.seen.turn.after.is_full() && !it.seen.turn.wins()
        };
        let control = right.iter().find(is_plain).unwrap_or(&wrong[0]);
        let seen = self.bench.run(&control.case, order(None))?.seen;
        let is_as_it_was = |it: WrongTurn| {
            aspect.is_right_in(&it) && aspect.is_right_in(&control.seen)
                || !differs(&it, &control.seen)
        };
        if seen.is_some_and(is_as_it_was) {
            return Ok(tried);
        }
        self.bench.start_over();
        // A key that did nothing may have been ignored for an earlier tweak.
        let has_done_nothing = tried.seen.as_ref().is_some_and(|it| {
            it.got.as_ref().is_ok_and(|got| got.cells() == it.turn.before.signed_cells())
        });
        if !has_done_nothing {
            return Ok(tried);
        }
        let tried = self.bench.run(&baseline.case, order(Some(tweak)))?;
        if !self.bench.run(&control.case, order(None))?.seen.is_some_and(is_as_it_was) {
            self.bench.start_over();
        }
        Ok(tried)
    }

    /// A turn that has lost what made it fail, as by a new tile in another place, is not cured.
    fn is_cured(&self, seen: Option<&WrongTurn>, failure: &Baseline) -> bool {
        let ends = |it: &WrongTurn| {
            (it.turn.expected.get_over() == Some(true), it.turn.expected.get_won() == Some(true))
        };
        let aspect = self.cases.aspect;
        let is_same_test = |it: &WrongTurn| {
            if aspect.is_of_the_end() {
                ends(it) == ends(&failure.seen)
            } else {
                !has_quit(it) || has_quit(&failure.seen)
            }
        };
        seen.is_some_and(|it| aspect.is_right_in(it) && is_same_test(it))
    }

    /// Gives whether one of them mends the engine.
    fn try_all(&mut self, tweaks: &[Tweak]) -> Result<bool, VerifyError> {
        let (switches, aspect) = (self.bench.switches, self.cases.aspect);
        for round in tweaks.chunks(if self.bench.is_batched { 4 * ROUND } else { ROUND }) {
            if self.bench.is_spent() {
                break;
            }
            let mut effects = self.on_the_first(round)?;
            self.widen(&mut effects, |it| it.cured.count > 0, 0..0, 0..1)?;
            self.widen(
                &mut effects,
                |it| it.cured.count > 0 && it.harmed.count == 0,
                0..FIRST_WRONG,
                1..FIRST_RIGHT,
            )?;
            self.widen(
                &mut effects,
                |it| it.cured.count == it.cured.of && it.broken.count == 0,
                FIRST_WRONG..usize::MAX,
                FIRST_RIGHT..usize::MAX,
            )?;
            // To force a test may only stand in for a change that is still to come.
            let is_final =
                |it: &Effect| it.mends(switches, aspect) && matches!(it.tweak.how, How::Changed(_));
            let is_mended = effects.iter().any(is_final);
            self.effects.extend(effects);
            if is_mended {
                break;
            }
        }
        Ok(self.effects.iter().any(|it| it.mends(switches, aspect)))
    }

    fn on_the_first(&mut self, tweaks: &[Tweak]) -> Result<Vec<Effect>, VerifyError> {
        let first = &self.cases.wrong[0];
        let seen = self.run(&tweaks.iter().map(|&it| (first, it)).collect_vec())?;
        let effect = |(&tweak, seen): (&Tweak, Option<WrongTurn>)| {
            let cured = Share { count: self.is_cured(seen.as_ref(), first).into(), of: 1 };
            let matters = seen.is_some_and(|it| it.got.is_ok() && differs(&it, &first.seen));
            Effect { tweak, matters, cured, broken: Share::default(), harmed: Share::default() }
        };
        Ok(tweaks.iter().zip(seen).map(effect).collect())
    }

    /// Tries the worthy on more of the cases: those of the other failures, and of the right turns that
    /// pass their switch, which lie in these ranges.
    fn widen(
        &mut self,
        effects: &mut [Effect],
        is_worthy: fn(&Effect) -> bool,
        wrong: Range<usize>,
        right: Range<usize>,
    ) -> Result<(), VerifyError> {
        let (cases, is_from_launch) = (self.cases, self.is_from_launch);
        let mut runs = Vec::new();
        for (nth, effect) in effects.iter_mut().enumerate().filter(|it| is_worthy(it.1)) {
            let is_touched = |it: &&Baseline| is_from_launch || it.passes(effect.tweak.switch);
            let (touched, others): (Vec<_>, Vec<_>) =
                cases.wrong[1..].iter().take(wrong.end).skip(wrong.start).partition(is_touched);
            let right = cases.right.iter().filter(is_touched).take(right.end).skip(right.start);
            runs.extend(
                touched
                    .into_iter()
                    .map(|it| (nth, it, true))
                    .chain(right.map(|it| (nth, it, false))),
            );
            effect.cured.of += others.len();
        }
        let seen =
            self.run(&runs.iter().map(|&(nth, case, _)| (case, effects[nth].tweak)).collect_vec())?;
        for ((nth, case, is_wrong), seen) in runs.into_iter().zip(seen) {
            if is_wrong {
                effects[nth].cured.add(self.is_cured(seen.as_ref(), case));
            } else {
                effects[nth]
                    .broken
                    .add(!seen.as_ref().is_some_and(|it| is_kept(it, &case.seen, cases.aspect)));
                effects[nth].harmed.add(seen.is_none_or(|it| {
                    Aspect::of(&it).is_some_and(|it| it < cases.aspect)
                        || !cases.aspect.is_of_the_end() && has_quit(&it)
                }));
            }
        }
        Ok(())
    }

    /// Where code is missing, no change mends it. But one step that is taken otherwise may cure a turn.
    fn try_each_hit(&mut self, passed: &[SwitchId], trail: &Trail) -> Result<(), VerifyError> {
        let switches = self.bench.switches;
        let tweaks = passed.iter().flat_map(|&id| single(id, &switches[id], trail)).collect_vec();
        let cures = self.on_the_first(&tweaks)?.into_iter().filter(|it| it.cured.count > 0);
        let mut cures = cures.unique_by(|it| it.tweak.switch).collect_vec();
        for failure in self.cases.wrong.iter().skip(1).take(FIRST_WRONG + 1) {
            let trail = self.bench.run(&failure.case, Order { logs: MOST_HITS, ..COVERAGE })?.trail;
            let tweaks = cures
                .iter()
                .flat_map(|it| single(it.tweak.switch, &switches[it.tweak.switch], &trail));
            let runs = tweaks.map(|it| (failure, it)).collect_vec();
            let seen = self.run(&runs)?;
            let cured =
                runs.iter().zip(seen).filter(|(_, seen)| self.is_cured(seen.as_ref(), failure));
            let cured: HashSet<SwitchId> = cured.map(|(run, _)| run.1.switch).collect();
            cures.iter_mut().for_each(|it| it.cured.add(cured.contains(&it.tweak.switch)));
        }
        self.effects.extend(cures);
        Ok(())
    }

    /// A bitboard makes all its moves once, as it starts, and then only looks them up.
    fn table_fillers(&mut self) -> Result<Vec<SwitchId>, VerifyError> {
        let first = &self.cases.wrong[0];
        let order = Order { logs: FILLS_A_TABLE, is_bounded: false, ..COVERAGE };
        let steps = self.bench.run_from_launch(&[&first.case], order)?.remove(0).trail.steps;
        let counts: HashMap<SwitchId, usize> = steps.iter().map(|it| it.switch).counts();
        let is_filler = |id: &SwitchId| {
            counts[id] >= FILLS_A_TABLE as usize
                && first.trail.steps.iter().all(|it| it.switch != *id)
        };
        Ok(steps.iter().map(|it| it.switch).unique().filter(is_filler).collect())
    }
}
