//! The lines that carry a tile from the board to the output.

use super::scene::Scene;
use crate::trace::{Finding, Outline, Seen, SiteId, SiteKind};

/// How many assignments and calls the answer is followed back through.
const MOST_HOPS: usize = 4;

/// The finding for a `tile` that was made in `scene`, and not printed.
pub fn finding(outline: &Outline, scene: &Scene, tile: u64) -> Finding {
    let (carriers, value) = (carriers(outline), tile.to_string());
    let has_run = |site: &SiteId| scene.steps.iter().any(|step| step.site == *site);
    let is_repeated = |site: &SiteId| {
        outline.loops_around(*site).next().is_some()
            || outline.sites[*site].parent.is_some()
            || outline.sites[*site].mentions.len() > 1 && outline.kind(*site) != SiteKind::Output
    };
    let has_held = |site: &SiteId| {
        scene.updates.iter().any(|it| it.by == Some(*site) && *it.variable.value == value)
    };
    let mut updates: Vec<SiteId> = carriers.iter().copied().filter(is_repeated).collect();
    updates.retain(|&site| outline.kind(site) != SiteKind::Output);
    updates.sort_by_key(|site| {
        (has_held(site), !has_run(site) && !outline.around(*site).any(|it| has_run(&it)))
    });

    let mut lines: Vec<usize> = Vec::new();
    let guards = updates.first().into_iter().flat_map(|&site| outline.around(site).last());
    let outputs = carriers.iter().copied().filter(|&site| outline.kind(site) == SiteKind::Output);
    for site in
        updates.iter().copied().take(2).chain(guards).chain(outputs).chain(carriers.iter().copied())
    {
        let line = outline.sites[site].line;
        if lines.iter().all(|each| each.abs_diff(line) > 1) {
            lines.push(line);
        }
    }
    Finding::at(Seen::AnswerNotRecorded { tile }, lines)
}

/// What prints, then what sets or returns the values that it reads, and so on.
fn carriers(outline: &Outline) -> Vec<SiteId> {
    let all = || 0..outline.sites.len();
    let mut carriers: Vec<SiteId> =
        all().rfind(|&it| outline.kind(it) == SiteKind::Output).into_iter().collect();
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
