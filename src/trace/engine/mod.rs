//! Finds the line at which an engine goes wrong, by experiments on a copy that has switches.
//!
//! 1. `cases` sets the failing move among its nearest neighbours, wrong and right; or `hunt` plays for them.
//! 2. `search` makes those moves again on the `bench`, each time with one statement changed.
//! 3. `rank` weighs what that has cured and what it has broken.
//! 4. `steps` reads the failing line of tiles out of the engine's own variables.
//!
//! Nothing here knows a language, or how the engine is driven.

mod aspect;
mod bench;
mod cases;
mod experiment;
mod hunt;
mod orders;
mod rank;
mod search;
mod sift;
mod steps;
mod suspicion;
mod tweaks;

pub use aspect::Aspect;
pub use bench::EngineCopy;
pub use orders::{Channel, Order};
pub use sift::{Pick, Sifted, Symptoms};
pub use steps::Holding;

use itertools::Itertools;

use super::{Finding, Grid, Seen, Trace, Unfollowed};
use crate::board::Direction;
use crate::faults::FaultKind;
use crate::protocol::Mode;
use crate::verify::VerifyError;
use crate::verify::engine::{Defect, WrongTurn};
use bench::TestBench;
use cases::{Contrast, Quarry};
use hunt::GameHunt;
use rank::Weighing;
use search::Effects;

/// No more of an engine's defects are followed.
const MOST_DEFECTS: usize = 4;

/// One of an engine's defects, as it was followed.
#[derive(Clone, Debug)]
pub struct Misstep {
    /// Which of them, counted from 0.
    pub defect: usize,
    pub aspect: Aspect,
    /// Whether a loop of its own was seen never to end.
    pub has_run_away: bool,
    /// Whether its turn is the one that the defect is shown by, and not only like it.
    pub is_the_example: bool,
    /// There is none at the start of a game.
    pub direction: Option<Direction>,
    pub before: Grid,
    pub expected: Grid,
    pub got: Option<Grid>,
    pub steps: Vec<Holding>,
}

pub fn follow(copy: EngineCopy, defects: &[Defect]) -> Result<(Trace, Symptoms), VerifyError> {
    let (mut bench, (mut trace, mut symptoms)) = (TestBench::new(copy)?, <(Trace, _)>::default());
    let faults: Vec<Aspect> =
        defects.iter().filter_map(|it| Aspect::of(it.example.as_ref()?)).collect();
    // A defect behind an adapter's fault is one that the engine does not show yet.
    for (nth, defect) in
        defects.iter().enumerate().filter(|it| !it.1.is_behind_adapter).take(MOST_DEFECTS)
    {
        match of_defect(&mut bench, (nth, defect), &faults, &mut symptoms)? {
            Ok(finding) => trace.findings.push(finding),
            Err(reason) => trace.unexplained.push((nth, reason)),
        }
    }
    Ok((trace, symptoms))
}

fn of_defect(
    bench: &mut TestBench,
    (nth, defect): (usize, &Defect),
    faults: &[Aspect],
    symptoms: &mut Symptoms,
) -> Result<Result<Finding, Unfollowed>, VerifyError> {
    let quarry = defect
        .example
        .as_ref()
        .and_then(|example| Some(Quarry { example, aspect: Aspect::of(example)?, faults }));
    let Some(quarry @ Quarry { example, aspect, .. }) = quarry else {
        return Ok(Err(Unfollowed::OnlyCounted));
    };
    bench.begin();
    let searched = experiment_on(bench, quarry)?;
    let Some((cases, effects)) = searched.filter(|_| bench.has_heard()) else {
        return Ok(Err(if bench.has_heard() {
            Unfollowed::NotRepeated
        } else {
            Unfollowed::NoOwnCode
        }));
    };
    let has_cause = |kind| defect.diagnosis.causes.iter().any(|it| it.kind == kind);
    let is_of_an_order = has_cause(FaultKind::WrongPair);
    let (switches, is_adapters) = (bench.switches, bench.is_adapters);
    let mut leads =
        Weighing { switches, is_adapters, cases: &cases, effects: &effects, is_of_an_order }
            .leads();
    // Where right moves are only numbered or turned otherwise, a guess would blame a slide that is sound.
    if has_cause(FaultKind::AdapterDirections) || has_cause(FaultKind::AdapterOrientation) {
        leads.retain(|it| it.cure.is_some());
    }
    if symptoms.is_empty() {
        let steps =
            effects.trail.steps.iter().chain(cases.wrong.iter().flat_map(|it| &it.trail.steps));
        let passed = steps.map(|it| it.switch).unique().collect_vec();
        symptoms.is_in_a_table = leads.first().is_some_and(|it| !passed.contains(&it.switch));
        symptoms.passed = passed.into_iter().map(|it| switches[it].span.clone()).collect();
    }
    symptoms.cases.push(cases.clone());
    let Some(first) = leads.first() else { return Ok(Err(Unfollowed::NoLineMatters)) };

    bench.prolong();
    let (shown, steps) = steps::of(bench, &cases, first)?;
    let seen @ WrongTurn { turn, got, .. } = shown.as_ref().unwrap_or(&cases.wrong[0].seen);
    let grid = |cells: &[i64]| Grid { cols: turn.before.cols(), cells: cells.to_vec() };
    let misstep = Misstep {
        defect: nth,
        aspect,
        has_run_away: effects.trail.runaway.is_some(),
        is_the_example: (&turn.before, turn.direction)
            == (&example.turn.before, example.turn.direction),
        direction: turn.direction,
        before: Grid::from(&turn.before),
        expected: grid(seen.expected().cells()),
        got: got.as_ref().ok().map(|it| grid(it.cells())),
        steps,
    };
    Ok(Ok(Finding::new(Seen::Misstep(misstep.into()), leads.into_iter().map(|it| it.suspect))))
}

/// Chosen boards are the cheapest cases and the plainest. Then come games that are played again from
/// their seed, and last, streaks of any play.
fn experiment_on(
    bench: &mut TestBench,
    quarry: Quarry,
) -> Result<Option<(Contrast, Effects)>, VerifyError> {
    let search = |bench: &mut TestBench, cases: Option<Contrast>| {
        cases.map(|it| search::search(bench, &it).map(|effects| (it, effects))).transpose()
    };
    let has_a_cure = |found: &Option<(Contrast, Effects)>| {
        found.iter().flat_map(|it| &it.1.all).any(|it| it.cured.count > 0)
    };
    let has_a_bearing = |found: &Option<(Contrast, Effects)>| {
        found.iter().flat_map(|it| &it.1.all).any(|it| it.matters)
    };
    let cases = cases::on_chosen_boards(bench, quarry)?;
    let mut found = search(bench, cases)?;
    let is_loaded_faithfully = has_a_bearing(&found) && quarry.example.request.is_some();
    if bench.plan.mode != Mode::Play || is_loaded_faithfully || has_a_cure(&found) {
        return Ok(found);
    }
    let hunt = GameHunt::play(bench, quarry)?;
    if !has_a_bearing(&found) {
        let cases = hunt.replayed(bench)?;
        found = search(bench, cases)?.or(found);
    }
    if has_a_cure(&found) || bench.is_spent() && found.is_some() {
        return Ok(found);
    }
    let last = search(bench, hunt.streaks())?;
    Ok(if has_a_cure(&last) || !has_a_bearing(&found) { last.or(found) } else { found })
}
