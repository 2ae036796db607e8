//! What one board leaves behind for the next.
//!
//! The last board is watched twice: after the others, and alone. A variable is stale if it differs
//! between the two all the way from the start of that board to where the runs part, and is read
//! there. If they never part, what counts is what is printed.

use std::rc::Rc;

use crate::board::Size;
use crate::problem::{Case, Format};
use crate::run::LaunchResult;
use crate::source::{Outline, SiteId, SiteKind};
use crate::trace::locate::Layout;
use crate::trace::record::{LogStep, Recorder, Stimulus, Variable, parting, source_name};
use crate::trace::{Finding, Seen};

/// A finding names no more variables than this.
const MOST_NAMED: usize = 2;

/// A condition may depend on what was read within so many steps before it.
const NEAR_STEPS: usize = 4;

pub fn find(recorder: &Recorder, format: &Format, case: &Case) -> LaunchResult<Option<Finding>> {
    let (outline, count) = (recorder.outline, case.asked().len());
    let last = &case.asked()[count - 1..];
    let (together, _) = recorder.read(recorder.close_up(&case.into())?);
    // Both runs log as much of each array.
    let stimulus = Stimulus { input: format.input(last), side: case.side() };
    let (alone, _) = recorder.read(recorder.close_up(&stimulus)?);
    let rounds = last_rounds(outline, &together.steps, &alone.steps, count);
    Ok(rounds.and_then(|rounds| explain(outline, &together.steps, &rounds, last[0].board.size())))
}

/// The last round of the loop over the boards, in each run.
struct Rounds<'s> {
    each_board: SiteId,
    after_others: &'s [LogStep],
    alone: &'s [LogStep],
}

fn explain(
    outline: &Outline,
    together: &[LogStep],
    rounds: &Rounds,
    size: Size,
) -> Option<Finding> {
    let (reader, names) = readers(outline, rounds).into_iter().find_map(|at| {
        let names = stale_names(outline, rounds, at, size);
        (1..=MOST_NAMED).contains(&names.len()).then_some((rounds.after_others[at].site, names))
    })?;
    let before_all =
        together.iter().map(|step| step.site).take_while(|&it| it != rounds.each_board);
    let sets_one =
        |&site: &SiteId| outline.sites[site].assigns.as_ref().is_some_and(|it| names.contains(it));
    let sites = before_all.filter(sets_one).last().into_iter().chain([reader, rounds.each_board]);
    Some(Finding::at(Seen::StaleState(names.clone()), outline, sites))
}

/// The indices of the steps at which something stale may have told, the likeliest first.
fn readers(outline: &Outline, Rounds { after_others: steps, alone, .. }: &Rounds) -> Vec<usize> {
    let Some(parts) = parting(steps, alone) else {
        let prints = |&at: &usize| outline.kind(steps[at].site) == SiteKind::Output;
        return (0..steps.len().min(alone.len())).rev().filter(prints).collect();
    };
    // A condition may have made calls before it was decided.
    let depth = steps[parts].depth.min(alone[parts].depth);
    let own = (0..parts).rev().filter(|&at| steps[at].depth == depth);
    own.take(1).chain((0..parts).rev().take(NEAR_STEPS)).collect()
}

/// The stale variables that a step reads. Cells beyond the board are stale in many right programs,
/// so they count only if nothing else is.
fn stale_names(outline: &Outline, rounds: &Rounds, at: usize, size: Size) -> Vec<String> {
    let (step, twin) = (&rounds.after_others[at], &rounds.alone[at]);
    let site = &outline.sites[step.site];
    let is_stale = |it: &&Variable| {
        // The number of the case differs too, and is printed.
        (it.is_array() || site.kind != SiteKind::Output)
            && site.mentions.iter().any(|name| name == source_name(&it.name))
            && has_differed_throughout(&it.name, &rounds.after_others[..=at], rounds.alone)
    };
    let is_only_beyond = |it: &&Variable| {
        let board = |variable: &Variable| Layout::PLAIN.read(&variable.parsed(), size);
        let other = twin.variables.iter().find(|other| other.name == it.name);
        board(it).is_some() && board(it) == other.and_then(board)
    };
    let (beyond, within): (Vec<_>, Vec<_>) =
        step.variables.iter().filter(is_stale).partition(is_only_beyond);
    let named = if within.is_empty() { beyond } else { within };
    named.into_iter().map(|it| source_name(&it.name).to_owned()).collect()
}

/// Of several loops over the boards, it takes the one that does most: the others read or print.
fn last_rounds<'s>(
    outline: &Outline,
    together: &'s [LogStep],
    alone: &'s [LogStep],
    boards: usize,
) -> Option<Rounds<'s>> {
    let visits = |steps: &[LogStep], site: SiteId| -> Vec<usize> {
        (0..steps.len()).filter(|&at| steps[at].site == site).collect()
    };
    let loops = outline.ids().filter(|&site| outline.kind(site) == SiteKind::Loop);
    let of_boards = loops.filter(|&it| visits(together, it).len() == 1).filter_map(|each_board| {
        let [many, one] =
            [together, alone].map(|it| visits(it, outline.start_of_round(each_board)));
        ((many.len(), one.len()) == (boards, 1)).then(|| Rounds {
            each_board,
            after_others: round(outline, each_board, &together[many[boards - 1]..]),
            alone: round(outline, each_board, &alone[one[0]..]),
        })
    });
    of_boards.max_by_key(|rounds| rounds.alone.len())
}

/// The steps up to the end of a loop.
fn round<'s>(outline: &Outline, site: SiteId, steps: &'s [LogStep]) -> &'s [LogStep] {
    let is_within =
        |step: &&LogStep| step.depth > steps[0].depth || outline.lies_in(step.site, site);
    &steps[..steps.iter().take_while(is_within).count()]
}

/// Whether a variable is there at the first step, and has another value in the second run at each.
/// One that the second run has not set yet is no more alike for that.
fn has_differed_throughout(name: &str, one: &[LogStep], other: &[LogStep]) -> bool {
    let value = |step: &LogStep| -> Option<Rc<str>> {
        step.variables.iter().find(|it| *it.name == *name).map(|it| it.value.clone())
    };
    let mut values = one.iter().zip(other).map(|(one, other)| (value(one), value(other)));
    value(&one[0]).is_some() && values.all(|(one, other)| one.is_none() || one != other)
}
