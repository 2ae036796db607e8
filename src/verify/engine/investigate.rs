//! Once an engine has failed, asks it more, so as to show each of its defects at its plainest.

use super::ask::{Asker, Survey};
use super::defect::Defect;
use super::sample::{EVERYDAY_TILE, WrongTurn};
use super::{explain, limits, shrink};
use crate::board::{Board, Direction};
use crate::cases::engine::{Scope, probes};
use crate::protocol::{Mode, Request, Turn};
use crate::verify::{Diagnosis, Observation, Verdict, VerifyError};

/// The defects of an engine that has failed a move or a game.
pub fn failure(
    asker: &mut Asker,
    scope: &Scope,
    first: WrongTurn,
) -> Result<Vec<Defect>, VerifyError> {
    let Some(request) = first.replay().filter(|_| first.verdict() != Verdict::TimeLimit) else {
        return Ok(vec![Defect::of(first, Diagnosis::default())]);
    };
    let Some(smallest) = shrink::shrink(asker, scope, &first)? else {
        // Chance may be why it is right this time.
        let survey = asker.survey(probes::around(&request, scope))?;
        return Ok(vec![
            explain::own_tiles(&survey.samples).unwrap_or_else(|| after_others(first)),
        ]);
    };
    let mut defects = widen(asker, scope, request.mode(), vec![smallest], Survey::default())?;
    for defect in defects.iter_mut().take(1).filter(|defect| defect.diagnosis.causes.is_empty()) {
        if defect.example.as_ref().map_or(Ok(false), |example| asker.varies(example))? {
            defect.verdict = Verdict::Flaky;
        }
    }
    Ok(defects)
}

/// The defects in what an engine did as it played, where boards can be loaded into it.
pub fn play(asker: &mut Asker, scope: &Scope, seen: Survey) -> Result<Vec<Defect>, VerifyError> {
    let examples = explain::all(&seen)?.into_iter().filter(|defect| !defect.is_behind_adapter);
    let mut shrunk = Vec::new();
    for example in examples.filter_map(|defect| defect.example) {
        shrunk.extend(shrink::shrink(asker, scope, &example)?);
    }
    widen(asker, scope, Mode::Play, shrunk, seen)
}

/// A failure that does not come again when its request is asked alone.
fn after_others(failure: WrongTurn) -> Defect {
    let verdict = failure.got.as_ref().map_or(failure.verdict(), |_| Verdict::Flaky);
    let diagnosis = Diagnosis::observed([Observation::DependsOnEarlierRequests]);
    Defect { verdict, ..Defect::of(failure, diagnosis) }
}

/// Adds the everyday cases, each tile, and boards like the failures; and explains all of it.
fn widen(
    asker: &mut Asker,
    scope: &Scope,
    mode: Mode,
    mut failures: Vec<WrongTurn>,
    mut survey: Survey,
) -> Result<Vec<Defect>, VerifyError> {
    let Some(first) = failures.first() else { return explain::all(&survey) };
    let size = first.turn.before.size();
    if let Some(defect) = limits::of_size(asker, mode, first)? {
        return Ok(vec![defect]);
    }
    // An error would cut every batch short, and only an everyday failure could go before this one.
    if first.got.is_err() && first.turn.after.largest() <= EVERYDAY_TILE {
        failures.into_iter().for_each(|failure| survey.add(failure));
        return explain::all(&survey);
    }
    let requests = |moves: Vec<(Board, Direction)>| -> Vec<Request> {
        let moves = moves.into_iter().filter(|_| mode != Mode::Games);
        moves.map(|(board, direction)| mode.request(board, direction)).collect()
    };
    let mut asked = asker.survey(requests(probes::everyday(size, scope)))?;
    let ladder = asker.survey(requests(probes::ladder(size, scope.max_tile)))?;
    let narrowness = limits::first_tile_not_held(&ladder);
    asked.append(ladder);

    // What an engine does with a tile that it cannot even make is of no interest.
    let limit = narrowness.as_ref().map_or(u64::MAX, |failure| failure.turn.before.largest());
    let matters = |turn: &Turn| turn.before.largest() <= limit;
    failures.extend(narrowness);
    failures.retain(|failure| matters(&failure.turn));
    for request in failures.iter().filter(|it| it.got.is_ok()).flat_map(|it| &it.request) {
        asked.append(asker.survey(probes::around(request, scope))?);
    }
    for error in asked.errors.into_iter().filter(|error| matters(&error.turn)) {
        let is_as_plain = |known: &WrongTurn| {
            known.verdict() == error.verdict() && known.weight() <= error.weight()
        };
        if error.verdict() == Verdict::TimeLimit {
            failures.push(error);
        } else if !failures.iter().any(is_as_plain) {
            failures.extend(shrink::shrink(asker, scope, &error)?);
        }
    }
    failures.into_iter().for_each(|failure| survey.add(failure));
    survey.samples.extend(asked.samples);
    survey.samples.retain(|sample| matters(&sample.turn));
    survey.errors.retain(|error| matters(&error.turn));

    let right = survey.samples.iter().filter(|sample| !sample.is_wrong()).map(|it| &it.turn);
    let made = right.filter(|turn| turn.after.largest() > turn.before.largest());
    let held = made.map(|turn| turn.after.largest()).max().unwrap_or(0);
    let mut defects = explain::all(&survey)?;
    for defect in defects.iter_mut().filter(|defect| defect.diagnosis.causes.is_empty()) {
        if let Some(example) = &defect.example {
            let is_held = example.turn.after.largest() <= held;
            let observation = limits::of_values(asker, scope, example, is_held)?;
            defect.diagnosis.observations.extend(observation);
        }
    }
    Ok(defects)
}
