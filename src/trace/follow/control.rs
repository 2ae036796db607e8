//! The lines that steer a search: its calls, the loops and conditions around them, and its cuts.

use rustc_hash::{FxHashMap, FxHashSet};

use super::checkpoint::Link;
use super::log::Step;
use super::scene::Scene;
use super::spectrum;
use super::tracer::{Followed, Tracer};
use super::tree::{Birth, NodeId};
use crate::trace::{Outline, SiteId, SiteKind};

/// What leads from one board to the next.
struct Control<'a> {
    outline: &'a Outline,
    /// The checkpoint and the calls that were under way there, the innermost first.
    progress: Vec<SiteId>,
}

impl<'a> Control<'a> {
    fn new(tracer: &Tracer<'a>, runs: &[Followed]) -> Self {
        let site = tracer.checkpoint.place.site;
        let mut progress: Vec<(usize, SiteId)> = vec![(usize::MAX, site)];
        for run in runs {
            let mut stack: Vec<&Step> = Vec::new();
            for (step, _) in
                run.log.steps.iter().zip(1..).take_while(|(step, nth)| step.number == *nth)
            {
                stack.truncate(stack.partition_point(|outer| outer.depth < step.depth));
                for call in stack.iter().filter(|_| step.site == site) {
                    if progress.iter().all(|&(_, known)| known != call.site) {
                        progress.push((call.depth, call.site));
                    }
                }
                stack.push(step);
            }
        }
        progress.sort_by_key(|&(depth, _)| std::cmp::Reverse(depth));
        Self {
            outline: tracer.outline,
            progress: progress.into_iter().map(|(_, site)| site).collect(),
        }
    }

    /// The loops and conditions around the progress, the innermost first.
    fn around(&self) -> impl Iterator<Item = SiteId> {
        self.progress.iter().flat_map(|&site| self.outline.around(site))
    }

    fn loops(&self) -> impl Iterator<Item = SiteId> {
        self.around().filter(|&site| self.outline.kind(site) == SiteKind::Loop)
    }

    fn calls(&self) -> impl Iterator<Item = SiteId> {
        self.progress[1..].iter().copied()
    }

    /// Whether a statement belongs to the search, and not to a move or a scan within it.
    fn steers(&self, site: SiteId) -> bool {
        let function = |site: SiteId| self.outline.sites[site].function;
        self.progress.iter().any(|&each| function(each) == function(site))
            && self.outline.loops_around(site).all(|inner| self.loops().any(|it| it == inner))
    }

    /// The conditions in `steps` that cut the search short: by a jump, or by passing progress by.
    fn cuts(&self, steps: &[Step]) -> Vec<SiteId> {
        let mut cuts = Vec::new();
        for (site, next) in spectrum::turns(steps).filter(|&(site, _)| self.steers(site)) {
            let is_inside = |inner: SiteId| self.outline.around(inner).any(|it| it == site);
            match (self.outline.kind(site), next) {
                (SiteKind::Return | SiteKind::Jump, None) => cuts.extend(
                    self.outline.sites[site]
                        .parent
                        .filter(|&it| self.outline.kind(it) == SiteKind::Branch),
                ),
                (SiteKind::Branch, Some(next)) if !is_inside(next) && self.guards(site) => {
                    cuts.push(site)
                }
                (SiteKind::Branch, Some(next))
                    if self.around().any(|it| it == site) && !self.leads_on(next) =>
                {
                    cuts.push(site);
                }
                _ => (),
            }
        }
        cuts
    }

    /// Whether progress lies in the branch, or what puts a board in a queue may.
    fn guards(&self, branch: SiteId) -> bool {
        let names = |site: SiteId| &self.outline.sites[site].mentions;
        let feeds = |site: SiteId| {
            self.outline.around(site).any(|it| it == branch)
                && self.loops().any(|each| {
                    self.outline.kind(each) == SiteKind::Loop
                        && self.outline.sites[each].parent.is_none()
                        && names(each).iter().any(|name| names(site).first() == Some(name))
                })
        };
        self.around().any(|site| site == branch) || (0..self.outline.sites.len()).any(feeds)
    }

    /// Whether progress follows this site in its own arm of a branch.
    fn leads_on(&self, site: SiteId) -> bool {
        let line = |site: SiteId| self.outline.sites[site].line;
        let parent = self.outline.sites[site].parent;
        let inside = self
            .progress
            .iter()
            .filter(|&&each| self.outline.around(each).any(|it| Some(it) == parent));
        inside.min().is_some_and(|&first| line(site) + 3 >= line(first) || site + 1 >= first)
    }

    /// The statements outside the search that set what `site` reads, such as a list of sequences.
    fn settings(&self, site: SiteId) -> impl Iterator<Item = SiteId> {
        let sites = &self.outline.sites;
        (0..sites.len()).filter(move |&other| {
            sites[other].assigns.as_ref().is_some_and(|name| sites[site].mentions.contains(name))
                && sites[other].parent.is_none()
                && other != site
        })
    }

    fn lines(&self, sites: impl IntoIterator<Item = SiteId>) -> Vec<usize> {
        sites.into_iter().map(|site| self.outline.sites[site].line).collect()
    }

    /// The conditions that end the deepest calls of a recursion, wherever one was seen.
    fn base_cases(&self, runs: &[Followed]) -> Vec<SiteId> {
        let mut counts: FxHashMap<SiteId, usize> = <_>::default();
        for run in runs {
            let deepest = run.tree.nodes.iter().map(|node| node.moves).max().unwrap_or(0);
            let leaves =
                (0..run.tree.nodes.len()).filter(|&id| run.tree.nodes[id].moves + 1 >= deepest);
            for steps in leaves.filter_map(|id| run.log.trail(&run.tree.sequel(id))).take(200) {
                self.cuts(steps)
                    .into_iter()
                    .take(1)
                    .for_each(|site| *counts.entry(site).or_default() += 1);
            }
        }
        let mut cases: Vec<_> = counts.into_iter().collect();
        cases.sort_by_key(|&(site, count)| (std::cmp::Reverse(count), site));
        cases.into_iter().map(|(site, _)| site).collect()
    }
}

/// The lines that decide how deep the search goes.
pub fn of_depth(tracer: &Tracer, runs: &[Followed], _node: NodeId) -> Vec<usize> {
    let control = Control::new(tracer, runs);
    control.lines(depth_sites(tracer, &control, runs))
}

fn depth_sites(tracer: &Tracer, control: &Control, runs: &[Followed]) -> Vec<SiteId> {
    let mut sites = Vec::new();
    if let Link::Chained(_) = tracer.checkpoint.link {
        let loops: Vec<SiteId> = control.loops().collect();
        let branches = control.around().filter(|&it| control.outline.kind(it) == SiteKind::Branch);
        sites.extend(loops.iter().copied().take(1).chain(branches).chain(loops.iter().copied()));
        sites.extend(loops.iter().flat_map(|&each| control.settings(each)));
    } else {
        sites.extend(control.base_cases(runs).into_iter().take(1));
        let settings: Vec<_> = sites.iter().flat_map(|&site| control.settings(site)).collect();
        sites.extend(control.calls().filter(|&site| !control.outline.is_recursive(site)).take(1));
        sites.extend(control.calls().take(1).chain(settings).chain(control.loops()));
    }
    sites
}

/// The lines that kept the search from going on from a board. `scenes` show its time there.
pub fn of_skip(tracer: &Tracer, runs: &[Followed], node: NodeId, scenes: &[Scene]) -> Vec<usize> {
    let control = Control::new(tracer, runs);
    let (tree, link) = (&runs[0].tree, tracer.checkpoint.link);
    let deepest = runs.iter().flat_map(|run| &run.tree.nodes).map(|node| node.moves).max();
    let is_shallow = deepest < Some(tracer.allowed);

    let mut cuts = Vec::new();
    for (nth, scene) in scenes.iter().enumerate() {
        // Deeper calls are still ending as a stretch begins, and outer ones go on after it.
        let depth = tree.nodes[node].depth;
        let is_nested = link == Link::Nested && node > 0;
        let start =
            scene.steps.iter().position(|step| !is_nested || nth == 0 || step.depth <= depth);
        let steps = &scene.steps[start.unwrap_or(0)..];
        let end = steps.iter().skip(1).position(|step| {
            is_nested
                && (step.depth < depth
                    || step.site == tracer.checkpoint.place.site && step.depth == depth)
        });
        cuts.extend(control.cuts(&steps[..end.map_or(steps.len(), |end| end + 1)]));
    }
    cuts.reverse();
    let has_children = tree.children(node).any(|child| tree.nodes[child].birth != Birth::Input);
    let depth = depth_sites(tracer, &control, runs);
    let mut sites: Vec<SiteId> = Vec::new();
    if is_shallow || matches!(link, Link::Chained(_)) {
        sites.extend(cuts.iter().take(1).filter(|_| link == Link::Nested));
        sites.extend(depth.iter().take(3));
    } else {
        sites.extend(cuts.iter().take(if has_children { 2 } else { 3 }));
    }
    let mut seen = FxHashSet::default();
    sites.extend(
        control.loops().take(1).chain(control.calls()).chain(control.around()).chain(depth),
    );
    sites.retain(|&site| seen.insert(site));
    control.lines(sites)
}
