//! A stretch of a run, statement by statement: which changed what.

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::checkpoint::Link;
use super::layout::{IndexPath, Layout};
use super::positions::{Position, Positions};
use crate::board::Size;
use crate::source::{Outline, SiteId, SiteKind};
use crate::trace::Grid;
use crate::trace::record::{LogStep, Variable};

/// One board may be read in so many ways, as a whole and by its parts.
const MANY: usize = 3;

pub struct Replay {
    pub steps: Vec<LogStep>,
    /// Each new value of each variable, in order.
    pub updates: Vec<Update>,
    /// Those of the boards in them.
    pub changes: Vec<Change>,
}

pub struct Update {
    pub variable: Variable,
    /// The statement that made it. A value that was there from the start has none.
    pub by: Option<SiteId>,
}

pub struct Change {
    /// The index of the step at which it was seen.
    pub at: usize,
    pub by: Option<SiteId>,
    /// Whether it came about in the replay, and is not just seen there for the first time.
    pub is_new: bool,
    /// Whether it was seen on the entry of a call, and so was not written by a statement there.
    pub is_at_entry: bool,
    /// Whether many boards of the variable changed at once, as when a queue moves up.
    pub is_among_many: bool,
    pub holder: Holder,
    pub old: Option<Grid>,
    pub grid: Grid,
    pub position: Position,
}

/// Where a board is kept.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Holder {
    /// The calls under way, or 0 for a global.
    pub depth: usize,
    pub name: Rc<str>,
    pub path: IndexPath,
}

impl Replay {
    pub fn new(
        steps: &[LogStep],
        layout: Layout,
        size: Size,
        outline: &Outline,
        positions: &mut Positions,
    ) -> Self {
        let mut replay = Self { steps: steps.to_vec(), updates: Vec::new(), changes: Vec::new() };
        let mut values: FxHashMap<(usize, Rc<str>), Rc<str>> = <_>::default();
        let mut grids: FxHashMap<Holder, Grid> = <_>::default();
        // The statement that is running in each call.
        let mut running: FxHashMap<usize, SiteId> = <_>::default();
        for (at, step) in steps.iter().enumerate() {
            let is_entry = outline.kind(step.site) == SiteKind::Entry;
            if is_entry {
                values.retain(|&(depth, _), _| depth < step.depth);
                grids.retain(|holder, _| holder.depth < step.depth);
            }
            let by = running.get(&step.depth.saturating_sub(usize::from(is_entry))).copied();
            let is_new = by.is_some() || is_entry && at > 0;
            running.insert(step.depth, step.site);
            for variable in &step.variables {
                let depth = if variable.is_global() { 0 } else { step.depth };
                let old = values.insert((depth, variable.name.clone()), variable.value.clone());
                if old.is_some_and(|old| old == variable.value) {
                    continue;
                }
                replay.updates.push(Update { variable: variable.clone(), by });
                let first = replay.changes.len();
                for (path, grid) in layout.find(&variable.parsed(), size) {
                    let holder = Holder { depth, name: variable.name.clone(), path };
                    let old = grids.insert(holder.clone(), grid.clone());
                    if old.as_ref() != Some(&grid) {
                        let (position, is_among_many) = (positions.of(&grid), false);
                        replay.changes.push(Change {
                            at,
                            by,
                            is_new,
                            is_at_entry: is_entry,
                            is_among_many,
                            holder,
                            old,
                            grid,
                            position,
                        });
                    }
                }
                let together = &mut replay.changes[first..];
                let is_among_many =
                    together.iter().filter(|it| it.grid.largest() > 0).count() > MANY;
                together.iter_mut().for_each(|change| change.is_among_many = is_among_many);
            }
        }
        replay
    }

    /// The index of the change that first made this position. A variable that passes through it on
    /// its way to another board counts only if none stays there.
    pub fn making(&self, position: Position) -> Option<usize> {
        let stays = |&nth: &usize| {
            let later =
                self.changes[nth + 1..].iter().filter(|it| it.holder == self.changes[nth].holder);
            later.take_while(|it| it.old.is_some()).last().is_none_or(|it| it.position == position)
        };
        let makes = |&nth: &usize| {
            let change = &self.changes[nth];
            change.position == position && change.is_new && !change.is_among_many
        };
        let mut all = (0..self.changes.len()).filter(makes);
        all.clone().find(stays).or(all.next())
    }

    /// The statements' changes by which a variable first came to hold this position. A move that
    /// empties a board and fills it again makes no copy.
    pub fn copies(&self, position: Position) -> impl DoubleEndedIterator<Item = &Change> {
        let held = self.changes.iter().filter(|it| it.position == position);
        let firsts: Vec<&Change> = held.unique_by(|it| &it.holder).collect();
        firsts.into_iter().filter(|it| it.by.is_some() && !it.is_at_entry)
    }

    pub fn shows(&self, position: Position) -> bool {
        self.changes.iter().any(|change| change.position == position)
    }

    /// The index of the step at which a recursion is back at `depth`. What comes before that is the
    /// end of an earlier branch.
    pub fn back_at(&self, depth: usize, link: Link) -> usize {
        let is_back = |step: &LogStep| link != Link::Nested || step.depth <= depth.max(1);
        self.steps.iter().position(is_back).unwrap_or(0)
    }

    /// The loops that never went round as often as the board is wide, nor hold a loop that did.
    /// With them come the outermost loops that merely fell short themselves.
    pub fn short_loops(&self, (rows, cols): Size, outline: &Outline) -> [Vec<SiteId>; 2] {
        let mut rounds: BTreeMap<SiteId, [usize; 2]> = BTreeMap::new();
        for LogStep { site, .. } in &self.steps {
            if outline.kind(*site) == SiteKind::Loop {
                rounds.entry(*site).or_default()[0] = 0;
            }
            // That is the loop whose round starts here, if any does.
            if let Some([now, most]) = site.checked_sub(1).and_then(|it| rounds.get_mut(&it)) {
                *now += 1;
                *most = *now.max(most);
            }
        }
        let is_short = |site: SiteId| rounds[&site][1] < rows.min(cols);
        let outermost =
            |site: SiteId| outline.loops_around(site).filter(|it| rounds.contains_key(it)).last();
        let nest =
            |outer: SiteId| rounds.keys().copied().filter(move |&it| outermost(it) == Some(outer));
        let short = rounds.keys().copied().filter(|&it| outermost(it).is_none() && is_short(it));
        let (wholly, partly) =
            short.partition(|&it| nest(it).next().is_some() && nest(it).all(is_short));
        [wholly, partly]
    }

    /// The calls that began in the replay and are under way at a step, the outermost first: the
    /// step that entered each, and the statement that made the call if the replay shows it.
    pub fn calls(&self, at: usize, outline: &Outline) -> Vec<(&LogStep, Option<SiteId>)> {
        let mut calls = Vec::new();
        let mut earlier = self.steps.iter().take(at + 1).rev();
        let mut depth = self.steps.get(at).map(|step| step.depth);
        while let Some(entry) = earlier
            .find(|step| Some(step.depth) == depth && outline.kind(step.site) == SiteKind::Entry)
        {
            depth = entry.depth.checked_sub(1);
            let caller = earlier.clone().find(|step| Some(step.depth) == depth);
            calls.insert(0, (entry, caller.map(|step| step.site)));
        }
        calls
    }
}
