//! An answer that was on a board, and was not printed.

use super::Ended;
use crate::run::LaunchResult;
use crate::source::{Outline, Site, SiteId, SiteKind};
use crate::trace::locate::{NodeId, Replay, Tracer};
use crate::trace::{Finding, Grid, Seen};

/// How many assignments and calls the answer is followed back through.
const MOST_HOPS: usize = 4;

/// The finding for the `best` board of a run, whose tile was not printed.
pub fn find(
    tracer: &mut Tracer,
    Ended { run, printed, .. }: Ended,
    best: NodeId,
) -> LaunchResult<Finding> {
    let around = run.tree.lead_up(best).start..run.tree.sequel(best).end;
    let replay = tracer.look_at(&run.board, around)?;
    Ok(finding(tracer.outline, &replay, run.tree.nodes[best].grid.largest(), printed))
}

/// The finding for a `tile` that was made in `replay`, while something else was `printed`.
pub fn finding(outline: &Outline, replay: &Replay, tile: u64, printed: Option<u64>) -> Finding {
    let (carriers, value) = (carriers(outline), tile.to_string());
    let has_run = |site: SiteId| replay.steps.iter().any(|step| step.site == site);
    let has_held = |site: SiteId| {
        replay.updates.iter().any(|it| it.by == Some(site) && *it.variable.value == value)
    };
    // The tile is lost at the first statement on its way that does not take it.
    let mut keepers: Vec<SiteId> = carriers.iter().rev().copied().collect();
    keepers.retain(|&site| keeps_the_best(outline, site));
    keepers.sort_by_key(|&site| {
        (has_held(site), !has_run(site) && !outline.around(site).any(has_run))
    });
    let guards = keepers.first().and_then(|&site| outline.around(site).last());
    let callers = keepers.first().into_iter().flat_map(|&keeper| {
        outline.ids().filter(move |&site| {
            outline.is_statement(site)
                && outline.callees(site).any(|it| it == keeper)
                && has_run(site)
        })
    });

    let is_printed_oddly = printed.is_none();
    let output = carriers.first().copied().filter(|_| is_printed_oddly);
    let overwriter = carriers.iter().copied().find(|&site| overwrites(outline, &carriers, site));
    let all =
        output.into_iter().chain(overwriter).chain(keepers.iter().copied().take(2)).chain(guards);
    let mut sites: Vec<SiteId> = Vec::new();
    for site in all.chain(callers.take(1)).chain(carriers) {
        let distance = |&other: &SiteId| outline.span(other).distance(outline.span(site));
        if sites.iter().filter_map(distance).all(|lines| lines > 1) {
            sites.push(site);
        }
    }
    Finding::at(Seen::AnswerNotRecorded { tile, is_printed_oddly }, outline, sites)
}

/// Whether a statement weighs a value against an earlier one: it reads what it sets, or its
/// condition does, or it takes a maximum.
fn keeps_the_best(outline: &Outline, site: SiteId) -> bool {
    let Site { assigns, mentions, parent, kind, .. } = &outline.sites[site];
    let condition = parent.filter(|&it| outline.kind(it) == SiteKind::Branch);
    let guard = condition.into_iter().flat_map(|it| &outline.sites[it].mentions);
    let reads = mentions.iter().chain(guard).filter(|&name| Some(name) == assigns.as_ref());
    let takes_extreme = mentions.iter().any(|name| ["max", "min"].contains(&&**name));
    *kind != SiteKind::Output && mentions.len() > 1 && (reads.count() > 1 || takes_extreme)
}

/// Whether a statement in a function or a loop sets what is printed, with no look at what that held.
fn overwrites(outline: &Outline, carriers: &[SiteId], site: SiteId) -> bool {
    let Site { assigns, mentions, parent, .. } = &outline.sites[site];
    let Some(name) = assigns else { return false };
    let is_printed = carriers.iter().any(|&it| {
        outline.kind(it) == SiteKind::Output && outline.sites[it].mentions.contains(name)
    });
    let is_repeated = outline.loops_around(site).next().is_some()
        || outline.sites[site].function != outline.sites[carriers[0]].function;
    let guard = parent.iter().flat_map(|&it| &outline.sites[it].mentions);
    is_printed
        && is_repeated
        && mentions.len() > 1
        && mentions.iter().chain(guard).filter(|&it| it == name).count() == 1
}

/// What prints, then what sets or returns the values that it reads, and so on.
fn carriers(outline: &Outline) -> Vec<SiteId> {
    let all = || outline.ids();
    let is_last_word = |&site: &SiteId| {
        outline.kind(site) == SiteKind::Output && outline.loops_around(site).next().is_none()
    };
    let mut carriers: Vec<SiteId> = all().rev().filter(is_last_word).collect();
    let mut done = 0;
    for _ in 0..MOST_HOPS {
        let latest = carriers[std::mem::replace(&mut done, carriers.len())..].to_vec();
        for site in latest {
            let reads = |name: &String| outline.sites[site].mentions.contains(name);
            let setters = all().filter(|&it| outline.sites[it].assigns.as_ref().is_some_and(reads));
            let returns = outline.callees(site).filter(|&it| outline.kind(it) == SiteKind::Return);
            for next in setters.chain(returns) {
                if !carriers.contains(&next) && !outline.sites[next].mentions.is_empty() {
                    carriers.push(next);
                }
            }
        }
    }
    carriers
}

/// Of one move: a variable ends with the right board, and no statement has made the one that is printed since.
pub fn after_one_move(
    outline: &Outline,
    replay: &Replay,
    due: &Grid,
    printed: &[i64],
) -> Option<Finding> {
    let changes = &replay.changes;
    let is_last = |nth: usize| changes[nth + 1..].iter().all(|it| it.holder != changes[nth].holder);
    let made = (0..changes.len()).find(|&nth| changes[nth].grid == *due && is_last(nth))?;
    if changes[made..]
        .iter()
        .any(|it| it.grid.cells == printed && it.by.is_some() && !it.is_at_entry)
    {
        return None;
    }
    // What prints the cells is in a loop, unless one statement prints all.
    let later = replay.steps[changes[made].at..].iter().map(|step| step.site);
    let printers = later.filter(|&site| outline.kind(site) == SiteKind::Output);
    let printer = printers.max_by_key(|&site| outline.loops_around(site).count())?;
    Some(Finding::at(Seen::BoardNotPrinted, outline, outline.with_loops(printer)))
}
