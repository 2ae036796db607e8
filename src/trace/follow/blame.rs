//! The lines of a wrong move: what wrote the wrong cells, and what runs when moves go wrong.

use serde_json::Value;

use super::checkpoint::Link;
use super::layout;
use super::likeness::Attempt;
use super::scene::{Change, Scene};
use super::spectrum::{self, Spectrum};
use super::tracer::Tracer;
use super::tree::Node;
use crate::oracle;
use crate::trace::{Call, Grid, Line, Outline, Role, SiteId, SiteKind, WrongMove};

/// Lines this near to one that is already quoted are read with it.
const NEAR: usize = 2;

/// The move as the scene shows it, if it shows `node` being made while `source` is at hand.
pub fn wrong_move(
    tracer: &Tracer,
    scene: &Scene,
    (source, node): (&Node, &Node),
    guess: &Attempt,
    spectrum: &Spectrum,
) -> Option<(WrongMove, Vec<Line>)> {
    let made = scene.making(node.position)?;
    let (earlier, last) = (&scene.changes[..made], &scene.changes[made]);
    let sources = earlier.iter().filter(|change| change.position == source.position);
    let start = sources.max_by_key(|change| change.holder == last.holder)?;
    // A program that turns its board moves it in a frame of its own.
    let attempt = match (&start.grid, &last.grid) == (&guess.before, &guess.got) {
        true => guess.clone(),
        false => {
            let is_other = |grid: &Grid| !is_image(grid, &guess.expected);
            Attempt::nearest(&start.grid, &last.grid, start.holder != last.holder, is_other)?
        }
    };
    let outcome = oracle::slide(&attempt.before.to_board()?, attempt.direction).ok()?;

    let writes: Vec<&Change> = (scene.changes[..=made].iter())
        .filter(|change| change.holder == last.holder && change.at > start.at)
        .collect();
    let lines = lines(tracer, scene, &attempt, &writes, (source, start.at), spectrum);
    let Attempt { before, direction, got, .. } = attempt;
    let (expected, call) = (Grid::from(&outcome.board), call(tracer, scene, last.at));
    Some((WrongMove { before, direction, expected, got, call, directions: Vec::new() }, lines))
}

fn is_image(one: &Grid, other: &Grid) -> bool {
    crate::board::Symmetry::all().any(|symmetry| one.image(symmetry) == *other)
}

fn lines(
    tracer: &Tracer,
    scene: &Scene,
    attempt: &Attempt,
    writes: &[&Change],
    (source, start): (&Node, usize),
    spectrum: &Spectrum,
) -> Vec<Line> {
    let outline = tracer.outline;
    let writer = writer(attempt, writes);
    let hints = [
        turning_point(attempt, writes),
        first_wrong_list(scene, attempt),
        writes.last().and_then(|it| it.by),
    ];

    // What runs before the search is back at the source belongs to the branch before.
    let is_nested = tracer.checkpoint.link == Link::Nested;
    let back = scene.steps.iter().position(|step| !is_nested || step.depth <= source.depth.max(1));
    let steps = &scene.steps[back.unwrap_or(0).min(start)..];
    let mut scored: Vec<(f64, SiteId)> = Vec::new();
    for turn @ (site, next) in spectrum::turns(steps) {
        let decides = matches!(outline.kind(site), SiteKind::Branch | SiteKind::Loop);
        if outline.is_statement(site) && (next.is_none() || decides) {
            let is_hinted = hints.contains(&Some(site));
            let is_inner = outline.loops_around(site).next().is_some() || decides;
            let bonus = 0.04 * f64::from(is_hinted) + 0.01 * f64::from(is_inner);
            scored.push((spectrum.suspicion(turn) + bonus, site));
        }
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));

    let line = |site: SiteId, role| Line { number: outline.sites[site].line, role };
    let mut lines: Vec<Line> = writer.map(|site| line(site, Role::Wrote)).into_iter().collect();
    for (_, site) in scored {
        let suspect = line(site, Role::Suspect);
        if lines.iter().all(|each| each.number.abs_diff(suspect.number) > NEAR) {
            lines.push(suspect);
        }
    }
    lines
}

/// The statement that last wrote a wrong cell. A wrong tile says more than a missing one.
fn writer(attempt: &Attempt, writes: &[&Change]) -> Option<SiteId> {
    let Attempt { got, expected, .. } = attempt;
    let last = writes.last().filter(|last| last.grid == *got)?;
    let mut wrong: Vec<usize> = got.differences(expected).collect();
    wrong.sort_by_key(|&at| got.cells[at] == 0);
    let wrote = |at: usize| {
        let alters = |change: &&&Change| {
            change.old.as_ref().map_or(0, |old| old.cells[at]) != change.grid.cells[at]
        };
        writes.iter().rfind(alters).filter(|it| it.grid.cells[at] == last.grid.cells[at])?.by
    };
    wrong.into_iter().find_map(wrote)
}

/// The write after which the tiles were never again in their order, merged or not.
fn turning_point(attempt: &Attempt, writes: &[&Change]) -> Option<SiteId> {
    let Attempt { before, direction, expected, .. } = attempt;
    let is_sound = |grid: &Grid| {
        (0..grid.side).all(|nth| {
            [before, expected]
                .map(|each| each.tiles(*direction, nth))
                .contains(&grid.tiles(*direction, nth))
        })
    };
    writes.iter().rev().take_while(|change| !is_sound(&change.grid)).last()?.by
}

/// The statement that first put the wrong line's tiles in a list of their own.
fn first_wrong_list(scene: &Scene, attempt: &Attempt) -> Option<SiteId> {
    let Attempt { before, direction, expected, got, .. } = attempt;
    let nth = *attempt.wrong_lines().first()?;
    let wrong = got.tiles(*direction, nth);
    let is_telling = !wrong.is_empty()
        && [before, expected].iter().all(|grid| !grid.tiles(*direction, nth).starts_with(&wrong));
    let holds = |value: Value| {
        let cells = value.as_array().into_iter().flatten().take(got.side + 1);
        let tiles: Vec<i64> =
            cells.filter(|it| !it.is_array()).map(layout::number).filter(|&it| it != 0).collect();
        tiles == wrong || tiles.iter().rev().eq(&wrong)
    };
    scene
        .updates
        .iter()
        .filter(|_| is_telling)
        .find(|it| it.by.is_some() && holds(it.variable.parsed()))?
        .by
}

/// The outermost call, below the search itself, in which the board was made.
fn call(tracer: &Tracer, scene: &Scene, at: usize) -> Option<Call> {
    let outline: &Outline = tracer.outline;
    let calls = scene.calls(at.saturating_sub(1), outline);
    let (entry, caller) = calls.into_iter().find(|(entry, _)| {
        !outline.is_recursive(entry.site) && outline.function_name(entry.site) != Some("")
    })?;
    let parameters = &outline.sites[entry.site].mentions;
    let arguments = entry.variables.iter().filter(|variable| {
        !variable.is_array() && parameters.iter().any(|name| **name == *variable.name)
    });
    Some(Call {
        function: outline.function_name(entry.site)?.to_owned(),
        line: outline.sites[caller].line,
        arguments: arguments.map(|it| (it.name.to_string(), it.value.to_string())).collect(),
    })
}
