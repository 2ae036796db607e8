//! What a draft lacks. Each lack is stated only as far as a run, or the source, has shown it.

use itertools::Itertools;

use crate::board::Symmetry;
use crate::source::{Outline, SiteId, SiteKind};
use crate::text::regex;
use crate::trace::locate::{Change, Layout, Positions, Replay};
use crate::trace::record::{End, Log, LogStep};
use crate::trace::{Finding, Grid, Lack, Seen};

/// A recursion that has been entered so often has had its chance to be given a new board.
const FEWEST_CALLS: usize = 5;

/// Any search makes more calls than this from one statement.
const MOST_CALLS: usize = 15;

/// `log` is a close-up of a run on `input`, as far as that went. `is_silent` if it has printed nothing
/// where it failed.
pub fn find(
    outline: &Outline,
    (log, end): (&Log, &End),
    input: &Grid,
    is_silent: bool,
) -> Option<Finding> {
    let of_boards = Layout::holding(input, log).and_then(|layout| {
        let positions = &mut Positions::default();
        let replay = &Replay::new(&log.steps, layout, input.size(), outline, positions);
        let run = DraftRun { outline, replay, input };
        let has_ended = matches!(end, End::Printed(_));
        run.loses_its_moves(positions).or_else(|| has_ended.then(|| run.ends_too_soon()).flatten())
    });
    let prints = regex!(r"(?i)^(std)?out$|print|^f?put|write|console|cout");
    let is_mute = is_silent
        && !outline.sites.iter().flat_map(|it| &it.mentions).any(|it| prints.is_match(it));
    let (lack, sites) = of_boards.unzip();
    let lacks = lack.into_iter().chain(is_mute.then_some(Lack::Output)).collect_vec();
    let last = || log.steps.iter().map(|it| it.site).rfind(|&it| outline.is_statement(it));
    let sites = sites.unwrap_or_default().into_iter().chain(last());
    (!lacks.is_empty()).then(|| Finding::at(Seen::Unfinished(lacks), outline, sites))
}

struct DraftRun<'a> {
    outline: &'a Outline,
    replay: &'a Replay,
    input: &'a Grid,
}

impl DraftRun<'_> {
    /// The changes since the input was read that are no step in copying or turning it.
    fn novel(&self) -> impl Iterator<Item = &Change> + Clone {
        let images = Symmetry::all().map(|it| self.input.image(it)).collect_vec();
        let is_part =
            |grid: &Grid, whole: &Grid| grid.differences(whole).all(|at| grid.cells[at] <= 1);
        let later = self
            .replay
            .changes
            .iter()
            .skip_while(|it| it.grid.least_image() != self.input.least_image());
        // A board that is being emptied in place is on its way to another.
        let is_emptied = |it: &Change| {
            it.old.as_ref().is_some_and(|old| old.differences(&it.grid).any(|at| old.cells[at] > 1))
        };
        later.filter(move |it| {
            is_emptied(it) || !images.iter().any(|image| is_part(&it.grid, image))
        })
    }

    /// A recursion that always begins from the input, though right moves are made on the way.
    fn loses_its_moves(&self, positions: &mut Positions) -> Option<(Lack, Vec<SiteId>)> {
        let (outline, steps) = (self.outline, &self.replay.steps);
        let start = positions.of(self.input);
        let moved = self.novel().find(|it| {
            positions.leads(start, it.position) && it.position != start && it.by.is_some()
        })?;
        let is_a_call = |it: &LogStep| {
            outline.kind(it.site) == SiteKind::Entry && outline.is_recursive(it.site)
        };
        let calls = steps.iter().positions(is_a_call).filter(|&at| at > moved.at).collect_vec();
        // What a call can see is its own, or global.
        let is_in_sight = |at: usize| {
            let own = self
                .replay
                .changes
                .iter()
                .filter(|it| it.at == at && it.holder.depth == steps[at].depth);
            let globals =
                self.replay.changes.iter().rev().filter(|it| it.at <= at && it.holder.depth == 0);
            own.chain(globals.unique_by(|it| &it.holder))
                .any(|it| it.position != start && it.grid.largest() > 1)
        };
        if calls.len() < FEWEST_CALLS || calls.iter().any(|&at| is_in_sight(at)) {
            return None;
        }
        // A recursion may only list sequences. Each is then played in a call that makes no other.
        let around = steps[..moved.at].iter().rfind(|it| is_a_call(it));
        if around.is_some_and(|it| steps[calls[0]].depth <= it.depth) {
            return None;
        }
        let is_the_mover =
            |it: &&LogStep| it.depth < moved.holder.depth && outline.is_statement(it.site);
        let mover = steps[..moved.at]
            .iter()
            .rfind(is_the_mover)
            .filter(|_| moved.by.is_some_and(|it| !outline.is_recursive(it)));
        let descent = steps[..calls[0]].last().map(|it| it.site);
        Some((
            Lack::WriteBack,
            mover.map(|it| it.site).into_iter().chain(descent).chain(moved.by).collect(),
        ))
    }

    /// Of a run that has come to its end within a close-up, as no search does.
    fn ends_too_soon(&self) -> Option<(Lack, Vec<SiteId>)> {
        let (outline, steps) = (self.outline, &self.replay.steps);
        let counts = steps.iter().map(|it| it.site).counts();
        let is_long = |entry: SiteId| {
            let own = outline
                .ids()
                .filter(|&it| outline.sites[it].function == outline.sites[entry].function);
            own.filter(|&it| outline.kind(it) == SiteKind::Loop).count() > 0
        };
        let unentered = outline.ids().filter(|it| {
            outline.kind(*it) == SiteKind::Entry && !counts.contains_key(it) && is_long(*it)
        });
        if self.novel().next().is_none() {
            let is_a_test =
                |&it: &SiteId| outline.kind(it) == SiteKind::Branch && outline.is_recursive(it);
            let cut = steps.iter().map(|it| it.site).find(is_a_test);
            return Some((Lack::Move, cut.into_iter().chain(unentered).collect()));
        }
        let is_a_call =
            |it: SiteId| outline.callees(it).next().is_some() && outline.is_statement(it);
        let outermost = steps.iter().filter(|it| is_a_call(it.site)).min_set_by_key(|it| it.depth);
        // A queue that has run dry is a search all the same. One in a function that is called, and
        // calls no other, holds tiles.
        let makes_calls = |site: SiteId| {
            let is_beside = |it: SiteId| outline.sites[it].function == outline.sites[site].function;
            counts.keys().any(|&it| is_beside(it) && is_a_call(it))
        };
        let keeps_a_queue = outline
            .ids()
            .any(|it| outline.takes_from_a_queue(it) && (outermost.is_empty() || makes_calls(it)));
        let is_busy = outermost.iter().any(|it| counts[&it.site] > MOST_CALLS);
        let recurses = counts
            .keys()
            .any(|&it| outline.kind(it) == SiteKind::Entry && outline.is_recursive(it));
        (!recurses && !is_busy && !keeps_a_queue)
            .then(|| (Lack::Search, outermost.iter().map(|it| it.site).chain(unentered).collect()))
    }
}
