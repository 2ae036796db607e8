//! The statements of a wrong move that was asked for by itself, whoever has made it: what wrote the
//! wrong cell, and what runs more in wrong runs.

use crate::problem::Move;
use crate::run::LaunchResult;
use crate::source::{Outline, SiteId, SiteKind};
use crate::trace::locate::{Attempt, Ends, Layout, Link, MoveWrites, Mover, Positions, Replay};
use crate::trace::rank::{Blame, contrast};
use crate::trace::{Finding, Seen, Trace, WrongMove};

/// Follows a program that has `got` these cells of the move that it was `asked`, and that keeps its
/// board in this `layout`. Of the `others`, it is known whether each fails in the same way.
pub fn follow(
    mover: &Mover,
    layout: Layout,
    (asked, got): (&Move, &[i64]),
    others: &[(Move, bool)],
) -> LaunchResult<Trace> {
    let Some(wrong) = WrongMove::of(asked, got) else { return Ok(Trace::default()) };
    let (outline, positions) = (mover.recorder.outline, &mut Positions::default());
    let runs = contrast::choose(asked, others);
    let mut spectrum = contrast::spectrum(mover, &runs)?;

    let (log, _) = mover.close_up(asked)?;
    let ends = Ends { from: positions.of(&wrong.before), depth: 0, to: positions.of(&wrong.got) };
    let mut replay_from =
        |at| Replay::new(&log.steps[at..], layout, wrong.got.size(), outline, positions);
    let whole = replay_from(0);
    let replay = replay_from(end_of_reading(outline, &whole, ends));

    let images = Attempt::images(&wrong.before, asked.direction, &wrong.got);
    let seen =
        MoveWrites::new(&replay, ends, &images, Link::Nested).filter(|it| !it.is_in_own_frame);
    // A statement that only takes the whole board from a call has written no cell.
    let hands_over = |site: SiteId| {
        outline.sites[site].assigns.is_some() && outline.callees(site).next().is_some()
    };
    let seen = seen
        .filter(|it| !it.writes_in(&replay).iter().all(|write| write.by.is_some_and(hands_over)));
    let seen = seen.unwrap_or_else(|| MoveWrites {
        attempt: images[0].clone(),
        is_in_own_frame: false,
        writes: Vec::new(),
        steps: 0..replay.steps.len(),
    });
    // What every run does once on its way to the move, such as reading, is no part of it.
    for site in preparations(outline, &replay) {
        if spectrum.is_constant(site) {
            spectrum.forget(site);
        }
    }
    let blame = Blame { outline, spectrum, is_outside: &|site| only_prints(outline, site) };
    let (suspects, call) = (blame.suspects(&replay, &seen), blame.call(&replay, &seen));
    let finding = Finding::new(Seen::WrongMove(WrongMove { call, ..wrong }), suspects);
    let finding = Some(finding).filter(|it| !it.suspects.is_empty());
    Ok(Trace { moves: Some(runs.len()), ..Trace::of(finding) })
}

/// The index of the first step after the loops that read the board, if any variable holds it. The
/// loop over the boards of an input goes on to the end, and is not one of those.
fn end_of_reading(outline: &Outline, whole: &Replay, ends: Ends) -> usize {
    let Some(read) = whole.changes.iter().find(|it| it.position == ends.from) else { return 0 };
    let Some(reader) = read.by else { return read.at };
    let is_inside = |around: SiteId, at: usize| {
        let step = &whole.steps[at];
        step.depth > whole.steps[read.at].depth || outline.lies_in(step.site, around)
    };
    let end = |around| (read.at..whole.steps.len()).find(|&at| !is_inside(around, at));
    let is_unchanged = |&end: &usize| {
        let mut meanwhile = whole.changes.iter().filter(|it| (read.at + 1..=end).contains(&it.at));
        let prints =
            whole.steps[read.at..end].iter().any(|it| outline.kind(it.site) == SiteKind::Output);
        !prints && meanwhile.all(|it| it.holder != read.holder)
    };
    outline.loops_around(reader).filter_map(end).take_while(is_unchanged).last().unwrap_or(read.at)
}

/// The statements of the call that a replay begins in, which lie in none of the replay's loops.
fn preparations(outline: &Outline, replay: &Replay) -> Vec<SiteId> {
    let is_entered = |site: SiteId| replay.steps.iter().any(|step| step.site == site);
    let own = replay
        .steps
        .iter()
        .filter(|step| step.depth <= replay.steps[0].depth)
        .map(|step| step.site);
    own.filter(|&site| {
        outline.kind(site) != SiteKind::Loop && !outline.loops_around(site).any(is_entered)
    })
    .collect()
}

/// Whether a statement prints, or is a loop or a branch around nothing else.
fn only_prints(outline: &Outline, site: SiteId) -> bool {
    let within = outline.ids().filter(|&it| it == site || outline.lies_in(it, site));
    let kinds: Vec<SiteKind> = within.map(|it| outline.kind(it)).collect();
    kinds.contains(&SiteKind::Output) && !kinds.contains(&SiteKind::Plain)
}
