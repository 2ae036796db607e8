//! The lines that carry a tile from the board to the output.

use super::scene::Scene;
use crate::trace::{Finding, Outline, Seen, Site, SiteId, SiteKind};

/// How many assignments and calls the answer is followed back through.
const MOST_HOPS: usize = 4;

/// The finding for a `tile` that was made in `scene`, while something else was `printed`.
pub fn finding(outline: &Outline, scene: &Scene, tile: u64, printed: Option<u64>) -> Finding {
    let (carriers, value) = (carriers(outline), tile.to_string());
    let has_run = |site: SiteId| scene.steps.iter().any(|step| step.site == site);
    let has_held = |site: SiteId| {
        scene.updates.iter().any(|it| it.by == Some(site) && *it.variable.value == value)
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
    let mut lines: Vec<usize> = Vec::new();
    for site in output
        .into_iter()
        .chain(keepers.iter().copied().take(2))
        .chain(guards)
        .chain(callers.take(1))
        .chain(carriers)
    {
        let line = outline.line(site);
        if lines.iter().all(|each| each.abs_diff(line) > 1) {
            lines.push(line);
        }
    }
    Finding::at(Seen::AnswerNotRecorded { tile, is_printed_oddly }, lines)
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
