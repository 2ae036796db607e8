//! The lines that steer a search: its calls, the loops and conditions around them, and its cuts.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use crate::source::{Outline, Site, SiteId, SiteKind};
use crate::trace::locate::{Followed, Link, Replay, SearchNode, Tracer};
use crate::trace::record::LogStep;

/// So many of the deepest boards show which condition ends a search.
const LEAVES: usize = 200;

pub struct Control<'a> {
    outline: &'a Outline,
    link: Link,
    runs: &'a [Followed],
    /// What leads from one board to the next: the checkpoint, and the calls that were under way
    /// there, the innermost first.
    progress: Vec<SiteId>,
}

impl<'a> Control<'a> {
    pub fn new(tracer: &Tracer<'a>, runs: &'a [Followed]) -> Self {
        let checkpoint = tracer.checkpoint.place.site;
        let mut depths = BTreeMap::from([(checkpoint, usize::MAX)]);
        for run in runs {
            let mut running: Vec<&LogStep> = Vec::new();
            let trail = run.log.steps.iter().zip(1..).take_while(|(step, nth)| step.number == *nth);
            for (step, _) in trail {
                running.truncate(running.partition_point(|outer| outer.depth < step.depth));
                for call in running.iter().filter(|_| step.site == checkpoint) {
                    depths.entry(call.site).or_insert(call.depth);
                }
                running.push(step);
            }
        }
        let mut progress: Vec<SiteId> = depths.keys().copied().collect();
        progress.sort_by_key(|site| Reverse(depths[site]));
        Self { outline: tracer.outline, link: tracer.checkpoint.link, runs, progress }
    }

    /// The statements that kept the search from going on from `node`. `replays` show its time there.
    pub fn of_skip(&self, node: &SearchNode, replays: &[Replay], allowed: usize) -> Vec<SiteId> {
        let own = replays.iter().enumerate().map(|(nth, it)| self.own_steps(node, it, nth == 0));
        let cuts = own.flat_map(|steps| self.cuts(steps)).rev();
        // A search with four arms has the same test in each.
        let cuts: Vec<SiteId> = cuts.unique_by(|&cut| &self.outline.sites[cut].mentions).collect();
        let mut sites = Vec::new();
        if self.runs.iter().all(|run| run.tree.deepest() < allowed) {
            // That may be the work of any cut, and not only of the test of depth.
            sites.extend(cuts.first().filter(|_| !matches!(self.link, Link::Chained(_))));
            sites.extend(self.of_depth());
        } else if let Link::Chained(_) = self.link {
            sites.extend(cuts.first());
            sites.extend(
                self.loops().skip(1).flat_map(|it| [it].into_iter().chain(self.settings(it))),
            );
        } else {
            sites.extend(cuts.iter().take(2));
            sites.extend(cuts.first().and_then(|&cut| self.test_within(cut)));
        }
        sites.extend(self.loops().take(1).chain(self.calls()).chain(self.around()));
        sites
    }

    /// The steps of a replay that belong to `node`. In a recursion, deeper calls are still ending
    /// as a replay begins, and outer ones go on after it.
    pub fn own_steps<'s>(
        &self,
        node: &SearchNode,
        replay: &'s Replay,
        is_first: bool,
    ) -> &'s [LogStep] {
        if self.link != Link::Nested || node.step == 0 {
            return &replay.steps;
        }
        let depth = node.depth;
        let steps = &replay.steps[if is_first { 0 } else { replay.back_at(depth, self.link) }..];
        let is_after = |step: &LogStep| {
            step.depth < depth || (step.site, step.depth) == (self.progress[0], depth)
        };
        &steps[..steps.iter().skip(1).position(is_after).map_or(steps.len(), |end| end + 1)]
    }

    /// The statements that decide how deep the search goes.
    pub fn of_depth(&self) -> Vec<SiteId> {
        let with_settings = |site: SiteId| [site].into_iter().chain(self.settings(site).take(1));
        if let Link::Chained(_) = self.link {
            let branches = self.around().filter(|&it| self.outline.kind(it) == SiteKind::Branch);
            let (inner, outer) = (self.loops().take(1), self.loops().skip(1));
            let tests = inner.chain(branches).chain(self.base_case()).chain(outer);
            return tests.flat_map(with_settings).collect();
        }
        // Boards that do not build on those of the calls around them are not being passed on.
        let descent = self.progress.iter().copied().find(|&site| self.descends(site));
        let descent = descent.filter(|_| self.link == Link::Loose);
        let first_call = self.calls().find(|&site| !self.outline.is_recursive(site));
        let tests = descent.into_iter().chain(self.base_case().into_iter().flat_map(with_settings));
        tests
            .chain(first_call.into_iter().flat_map(with_settings))
            .chain(self.calls().take(1))
            .chain(self.loops())
            .collect()
    }

    /// The condition that most often ends the search at its deepest boards.
    fn base_case(&self) -> Option<SiteId> {
        // A queue comes to those long after its trail has ended. Its test is the outermost.
        if self.link == Link::Loose
            && !self.progress.iter().any(|&it| self.outline.is_recursive(it))
        {
            let sites =
                self.outline.ids().filter(|&it| self.outline.loops_around(it).next().is_some());
            let jumps = sites.clone().filter(|&it| self.outline.kind(it) == SiteKind::Jump);
            let tests = jumps
                .filter_map(|it| self.outline.sites[it].parent)
                .chain(sites.filter(|&it| self.goals(it).next().is_some()));
            let tests =
                tests.filter(|&it| self.outline.kind(it) == SiteKind::Branch && self.steers(it));
            return tests.min_by_key(|&it| self.outline.loops_around(it).count());
        }
        let mut counts: BTreeMap<SiteId, usize> = BTreeMap::new();
        for Followed { log, tree, .. } in self.runs {
            let deepest = tree.deepest();
            let leaves = (0..tree.nodes.len()).filter(|&id| tree.nodes[id].moves + 1 >= deepest);
            for steps in leaves.filter_map(|id| log.trail(&tree.sequel(id))).take(LEAVES) {
                self.cuts(steps)
                    .into_iter()
                    .take(1)
                    .for_each(|it| *counts.entry(it).or_default() += 1);
            }
        }
        counts.into_iter().max_by_key(|&(_, count)| count).map(|(site, _)| site)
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

    /// Whether a statement is the search's own, and not the loop of a move that it makes inline.
    pub fn is_of_search(&self, site: SiteId) -> bool {
        self.steers(site)
            && (self.outline.kind(site) != SiteKind::Loop || self.loops().any(|it| it == site))
    }

    /// Whether a statement belongs to the search, and not to a move or a scan within it.
    fn steers(&self, site: SiteId) -> bool {
        let function = |site: SiteId| self.outline.sites[site].function;
        self.progress.iter().any(|&each| function(each) == function(site))
            && self.outline.loops_around(site).all(|inner| self.loops().any(|it| it == inner))
    }

    /// The conditions in `steps` that cut the search short: by a jump, or by passing progress by.
    fn cuts(&self, steps: &[LogStep]) -> Vec<SiteId> {
        let is_branch = |&site: &SiteId| self.outline.kind(site) == SiteKind::Branch;
        let mut cuts = Vec::new();
        for (nth, step) in steps.iter().enumerate().filter(|(_, step)| self.steers(step.site)) {
            let site = step.site;
            if matches!(self.outline.kind(site), SiteKind::Return | SiteKind::Jump) {
                cuts.extend(self.outline.sites[site].parent.filter(is_branch));
            } else if is_branch(&site) && self.goals(site).next().is_some() {
                let is_inside =
                    |it: &&LogStep| it.depth > step.depth || self.outline.lies_in(it.site, site);
                let mut inside = steps[nth + 1..].iter().take_while(is_inside);
                let is_over = nth + 1 + inside.clone().count() < steps.len();
                if !inside.any(|it| self.goals(site).any(|goal| goal == it.site)) && is_over {
                    cuts.push(site);
                }
            }
        }
        cuts
    }

    /// The statements in a branch by which the search goes on: progress, a call of its own
    /// function that may never have run, or what fills its queue.
    fn goals(&self, branch: SiteId) -> impl Iterator<Item = SiteId> {
        let names = |site: SiteId| &self.outline.sites[site].mentions;
        let queue = self.loops().last().filter(|_| self.link == Link::Loose);
        let fills = move |site: SiteId| {
            queue.zip(names(site).first()).is_some_and(|(queue, name)| names(queue).contains(name))
        };
        let inside = (branch + 1..self.outline.sites.len())
            .take_while(move |&it| self.outline.lies_in(it, branch));
        inside.filter(move |&it| self.progress.contains(&it) || self.descends(it) || fills(it))
    }

    fn descends(&self, site: SiteId) -> bool {
        self.outline.is_statement(site) && self.outline.callees(site).any(|it| it == site)
    }

    /// The first test in a function that the condition calls.
    fn test_within(&self, condition: SiteId) -> Option<SiteId> {
        let is_test = |&site: &SiteId| {
            self.outline.kind(site) == SiteKind::Branch && !self.outline.is_recursive(site)
        };
        let flags = (0..condition).rfind(|&it| {
            let sets = self.outline.sites[it].assigns.as_ref();
            sets.is_some_and(|name| self.outline.sites[condition].mentions.contains(name))
                && self.outline.sites[it].function == self.outline.sites[condition].function
        });
        let mut callees = self
            .outline
            .callees(condition)
            .chain(flags.into_iter().flat_map(|it| self.outline.callees(it)));
        callees.find(is_test).or(flags)
    }

    /// The statements outside the search that set what `site` reads, such as a list of sequences.
    fn settings(&self, site: SiteId) -> impl Iterator<Item = SiteId> {
        let sites = &self.outline.sites;
        (0..sites.len()).filter(move |&other| {
            let Site { assigns, parent, function, .. } = &sites[other];
            assigns.as_ref().is_some_and(|name| sites[site].mentions.contains(name))
                && parent.is_none()
                && [None, sites[site].function].contains(function)
                && other != site
        })
    }
}
