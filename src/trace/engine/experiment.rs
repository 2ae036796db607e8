//! Runs cases under tweaks, and says what came of each beside how it goes untweaked.

use itertools::Itertools;

use super::aspect::{Aspect, due_ends, has_quit};
use super::bench::{EngineCase, TestBench, Try};
use super::cases::{Baseline, Contrast};
use super::orders::{Order, Tweak};
use crate::verify::VerifyError;
use crate::verify::engine::WrongTurn;

/// What a tweak has made of a case.
#[derive(Clone, Copy, Default)]
pub struct Upshot {
    /// A wrong case is now right, or a right one still is.
    pub is_right: bool,
    /// It has run to its end, and come out otherwise.
    pub differs: bool,
    /// Something else than the fault is wrong now.
    pub is_harmed: bool,
}

pub struct Experimenter<'a, 'b> {
    pub bench: &'a mut TestBench<'b>,
    pub cases: &'a Contrast,
    /// Whether each tweak holds from the start of the program, which is then launched for it.
    pub is_from_launch: bool,
}

impl<'a> Experimenter<'a, '_> {
    pub fn run(&mut self, runs: &[(&Baseline, Tweak)]) -> Result<Vec<Upshot>, VerifyError> {
        let mut tries = Vec::new();
        if self.is_from_launch {
            for runs in runs.chunk_by(|a, b| a.1 == b.1) {
                let cases = runs.iter().map(|it| &it.0.case).collect_vec();
                tries.extend(self.bench.run_from_launch(&cases, Order::of(runs[0].1))?);
            }
        } else if self.bench.is_batched {
            let runs = runs.iter().map(|&(it, tweak)| (&it.case, Order::of(tweak)));
            tries = self.bench.run_all(&runs.collect_vec())?;
        } else {
            for &(baseline, tweak) in runs {
                tries.push(self.run_soundly(baseline, tweak)?);
            }
        }
        Ok(tries
            .iter()
            .zip(runs)
            .map(|(tried, run)| self.judge(tried.seen.as_ref(), run.0))
            .collect())
    }

    fn judge(&self, seen: Option<&WrongTurn>, baseline: &Baseline) -> Upshot {
        let (aspect, usual) = (self.cases.aspect, &baseline.seen);
        // A game that is played again may have dealt other tiles, and then shows nothing.
        let is_same_turn = |it: &&WrongTurn| {
            baseline.is_a_streak()
                || it.turn.direction.is_none()
                || it.turn.before == usual.turn.before
        };
        let Some(seen) = seen.filter(is_same_turn) else {
            return Upshot { is_harmed: true, ..Upshot::default() };
        };
        let wrong = Aspect::of(seen);
        let has_quit = has_quit(seen) && !has_quit(usual);
        let is_as_good = match () {
            _ if baseline.is_a_streak() => !baseline.case.stops_at(seen),
            // A score may lag behind an earlier experiment, so it counts only where it is the fault.
            _ if aspect.is_right_in(usual) => wrong.is_none_or(|it| {
                it == Aspect::Score || Aspect::of(usual).is_some_and(|usual| usual <= it)
            }),
            // A turn that has lost what made it fail, as by another new tile, is not cured.
            _ if aspect.is_of_the_end() => due_ends(seen) == due_ends(usual),
            // Nor is one that is now wrong in what the engine is otherwise right in.
            _ => {
                !has_quit
                    && wrong.is_none_or(|it| it == Aspect::Score || self.cases.faults.contains(&it))
            }
        };
        Upshot {
            is_right: is_as_good && (baseline.is_a_streak() || aspect.is_right_in(seen)),
            differs: baseline.is_a_streak() || seen.got.is_ok() && differs(seen, usual),
            is_harmed: wrong.is_some_and(|it| it < aspect) || has_quit && !aspect.is_of_the_end(),
        }
    }

    /// A tweak may leave the engine in a state that no game reaches, and so spoil those that follow. If
    /// that has happened, the engine starts over.
    fn run_soundly(&mut self, baseline: &'_ Baseline, tweak: Tweak) -> Result<Try, VerifyError> {
        let aspect = self.cases.aspect;
        for _ in 0..2 {
            if self.bench.is_spent() {
                break;
            }
            let mut tried = self.bench.run(&baseline.case, Order::of(tweak))?;
            // Whether a game is over may hang on its new tile.
            let is_dealt_otherwise = |it: &WrongTurn| {
                aspect.is_of_the_end()
                    && Aspect::of(it).is_none()
                    && due_ends(it) != due_ends(&baseline.seen)
            };
            if tried.seen.as_ref().is_some_and(is_dealt_otherwise) {
                tried = self.bench.run(&baseline.case, Order::of(tweak))?;
            }
            let Some(control) = self.control(baseline, tried.seen.as_ref()) else {
                return Ok(tried);
            };
            let is_as_it_was = |it: WrongTurn| {
                aspect.is_right_in(&it) && aspect.is_right_in(&control.seen)
                    || Aspect::of(&it) == Aspect::of(&control.seen)
            };
            if self.bench.run(&control.case, Order::QUIET)?.seen.is_some_and(is_as_it_was) {
                return Ok(tried);
            }
            self.bench.start_over();
            // Only a cure, or a key that has done nothing, may be the work of an earlier tweak.
            if !tried.seen.as_ref().is_some_and(|it| aspect.is_right_in(it) || is_unchanged(it)) {
                return Ok(tried);
            }
        }
        Ok(Try::default())
    }

    /// What shows whether a result can be trusted: after a cure, that the failure is still there; and
    /// after anything odd, that a plain move is still right.
    fn control(&self, baseline: &Baseline, seen: Option<&WrongTurn>) -> Option<&'a Baseline> {
        let Contrast { right, wrong, aspect, .. } = self.cases;
        let begins_anew = matches!(baseline.case, EngineCase::Played { seed: Some(_), .. })
            || baseline.is_a_streak();
        let is_odd = |it: &WrongTurn| {
            is_unchanged(it)
                || it.got.as_ref().ok().is_none_or(|got| got.to_board(&it.turn.before).is_none())
        };
        let is_plain = |it: &&Baseline| {
            it.seen.turn.has_moved() && !it.seen.turn.after.is_full() && !it.seen.turn.wins()
        };
        // A failure to move looks just like an engine that has been spoilt.
        let is_as_usual = |it: &WrongTurn| {
            !(differs(it, &baseline.seen) || it.turn.has_moved() && is_unchanged(it))
        };
        match () {
            _ if begins_anew || seen.is_some_and(is_as_usual) => None,
            _ if baseline.case == wrong[0].case && self.judge(seen, baseline).is_right => {
                // Not the same one, since a screen that is not drawn again would still show the cure.
                wrong.iter().rfind(|it| !it.is_a_streak())
            }
            _ if seen.is_none_or(is_odd) || *aspect == Aspect::Score => {
                right.iter().find(is_plain).or(wrong.first())
            }
            _ => None,
        }
    }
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
    // Which law wrong tiles break hangs on where the new one falls.
    let is_of_tiles = Aspect::of(usual) == Some(Aspect::Tiles);
    Aspect::of(seen) != Aspect::of(usual)
        || !is_of_tiles && seen.law() != usual.law()
        || !others.clone().all(is_new_tile)
        || others.count() > if is_of_tiles { 2 } else { 4 }
        || has_other_score
}

fn is_unchanged(seen: &WrongTurn) -> bool {
    seen.got.as_ref().is_ok_and(|it| it.cells() == seen.turn.before.signed_cells())
}
