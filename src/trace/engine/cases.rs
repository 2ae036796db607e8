//! Gathers the turns that experiments are made on: the failure, others like it, and right ones near it.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use super::aspect::{Aspect, due_ends, has_quit};
use super::bench::{EngineCase, TestBench, Try};
use super::orders::{Order, Trail};
use crate::build::switches::SwitchId;
use crate::cases::engine::neighbours;
use crate::protocol::{Input, Mode, Request};
use crate::verify::VerifyError;
use crate::verify::engine::{EnginePlan, WrongTurn};

/// So many of each are kept.
const MOST_WRONG: usize = 8;
pub const MOST_RIGHT: usize = 32;

/// A failure must come so many times more.
const RERUNS: usize = 2;

/// So many requests are tried for one that a batched adapter survives.
const FOR_THE_GATE: usize = 12;

/// A case, and what the copy makes of it as it is.
#[derive(Clone)]
pub struct Baseline {
    pub case: EngineCase,
    pub seen: WrongTurn,
    pub trail: Trail,
}

#[derive(Clone)]
pub struct Contrast {
    pub aspect: Aspect,
    /// The aspects of all the engine's defects.
    pub faults: Vec<Aspect>,
    /// There is at least one. The first is the plainest; if that is a streak, no right turn is run.
    pub wrong: Vec<Baseline>,
    pub right: Vec<Baseline>,
}

/// The failure that is being followed.
#[derive(Clone, Copy)]
pub struct Quarry<'a> {
    pub example: &'a WrongTurn,
    pub aspect: Aspect,
    /// The aspects of all the engine's defects.
    pub faults: &'a [Aspect],
}

impl Baseline {
    pub fn passes(&self, switch: SwitchId) -> bool {
        self.trail.steps.iter().any(|it| it.switch == switch)
    }

    pub fn is_a_streak(&self) -> bool {
        matches!(self.case, EngineCase::Streak { .. })
    }
}

impl Contrast {
    /// Whether they would show up a change that only keeps the game from ever ending.
    pub fn has_a_true_end(&self) -> bool {
        let mut ends = self.wrong.iter().chain(&self.right).map(|it| due_ends(&it.seen));
        !self.wrong[0].is_a_streak()
            && ends
                .any(|[is_over, is_won]| if self.aspect == Aspect::Won { is_won } else { is_over })
    }
}

impl Quarry<'_> {
    /// Two defects of one aspect are kept apart: a win that is missed, say, and one that is claimed.
    pub fn is_seen_in(self, seen: &WrongTurn) -> bool {
        let begins = |it: &WrongTurn| it.turn.direction.is_none();
        let is_same_law = [Aspect::Tiles, Aspect::Score].contains(&self.aspect)
            || seen.law() == self.example.law();
        Aspect::of(seen) == Some(self.aspect) && is_same_law && begins(seen) == begins(self.example)
    }

    pub fn contrast(self, wrong: Vec<Baseline>, right: Vec<Baseline>) -> Contrast {
        Contrast { aspect: self.aspect, faults: self.faults.to_vec(), wrong, right }
    }

    fn requests(self, &EnginePlan { scope, mode, .. }: &EnginePlan) -> Vec<Request> {
        let Self { example, aspect, .. } = self;
        let (size, failure) =
            (example.turn.before.size(), example.replay().filter(|it| it.mode() == mode));
        let mut requests = failure.iter().flat_map(|it| neighbours::of(it, scope)).collect_vec();
        if mode == Mode::Games {
            return requests;
        }
        requests.extend(neighbours::usual(size, scope, mode));
        let may_end = aspect.is_of_the_end() || example.turn.after.is_full() || has_quit(example);
        if may_end || aspect == Aspect::NewTile || example.turn.direction.is_none() {
            requests.extend(neighbours::crowded(size, scope, mode, may_end));
        }
        requests.into_iter().unique().collect()
    }
}

/// Cases on chosen boards. There are none if the copy does not fail on those each time.
pub fn on_chosen_boards(
    bench: &mut TestBench,
    quarry: Quarry,
) -> Result<Option<Contrast>, VerifyError> {
    let (requests, example) = (quarry.requests(bench.plan), quarry.example);
    bench.find_gate(requests.iter().rev().take(FOR_THE_GATE))?;
    let mut cases = requests.iter().cloned().map(EngineCase::Asked).collect_vec();
    if example.turn.direction.is_none() && bench.plan.mode == Mode::Play {
        let restart = |(board, way)| EngineCase::Played {
            seed: None,
            inputs: vec![Input::Load(board), Input::Key(way), example.turn.input()],
        };
        cases.truncate(MOST_WRONG);
        cases.extend(requests.into_iter().filter_map(Request::into_move).step_by(3).map(restart));
    }
    // What is done only once, such as filling a table, is not to count for the first case.
    let runs = cases
        .iter()
        .take(1)
        .map(|it| (it, Order::QUIET))
        .chain(cases.iter().map(|it| (it, Order::COVERAGE)));
    let tries = bench.run_all(&runs.collect_vec())?.into_iter().skip(1);
    let baseline = |(case, Try { seen, trail })| Some(Baseline { case, seen: seen?, trail });
    let contrast =
        sorted(bench, cases.into_iter().zip(tries).filter_map(baseline).collect(), quarry)?;
    // Where loading is in doubt, only right turns show that the boards have gone in.
    let has_moved = |it: &&Baseline| it.seen.turn.has_moved();
    Ok(contrast
        .filter(|it| example.request.is_some() || it.right.iter().filter(has_moved).count() > 2))
}

/// A failure counts only if it comes every time: one that hangs on chance would be cured by anything.
pub fn sorted(
    bench: &mut TestBench,
    known: Vec<Baseline>,
    quarry: Quarry,
) -> Result<Option<Contrast>, VerifyError> {
    let (wrong, mut right): (Vec<_>, Vec<_>) =
        known.into_iter().partition(|it| quarry.is_seen_in(&it.seen));
    let mut wrong = spread(wrong, MOST_WRONG + 2);
    for _ in 0..RERUNS {
        let again =
            bench.run_all(&wrong.iter().map(|it| (&it.case, Order::QUIET)).collect_vec())?;
        let mut again = again.into_iter().map(|it| it.seen.filter(|it| quarry.is_seen_in(it)));
        wrong.retain(|first| {
            again.next().flatten().is_some_and(|it| {
                it.turn.before == first.seen.turn.before || it.turn.direction.is_none()
            })
        });
    }
    wrong.truncate(MOST_WRONG);
    right.retain(|it| quarry.aspect.is_right_in(&it.seen));
    Ok((!wrong.is_empty()).then(|| quarry.contrast(wrong, varied(right))))
}

/// The first, the last, and some evenly between, in an order in which any few are far apart.
fn spread<T>(all: Vec<T>, most: usize) -> Vec<T> {
    let count = all.len();
    let place =
        |nth: usize| if nth + 1 == count && nth > 0 { 1 } else { (nth as u32).reverse_bits() };
    all.into_iter().enumerate().sorted_by_key(|it| place(it.0)).map(|it| it.1).take(most).collect()
}

/// One of each sort comes early, and a lively one, since a cure is first tried on a few.
fn varied(mut right: Vec<Baseline>) -> Vec<Baseline> {
    right.sort_by_key(|it| Reverse(it.seen.turn.before.tiles().count().min(6)));
    let mut counts = HashMap::new();
    let place = |Baseline { seen: seen @ WrongTurn { turn, .. }, .. }: &Baseline| {
        let is_crowded = turn.after.tiles().count() + 1 >= turn.after.cells().len();
        *counts
            .entry((turn.has_moved(), turn.gain > 0, is_crowded, due_ends(seen)))
            .and_modify(|it| *it += 1)
            .or_insert(0)
    };
    right.into_iter().sorted_by_cached_key(place).take(MOST_RIGHT).collect()
}
