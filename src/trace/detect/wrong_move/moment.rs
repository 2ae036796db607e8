//! What a program is doing at the moment at which it makes a board.

use std::rc::Rc;

use crate::source::{Outline, SiteId, SiteKind};
use crate::trace::Grid;
use crate::trace::locate::{Change, Replay};
use crate::trace::record::LogStep;

/// A longer value is a line or a board, and names no direction.
const LONGEST_VALUE: usize = 16;

/// What can be said of a call as a board is made.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Fact {
    /// This statement was under way, or has just been called.
    At(SiteId),
    /// A variable of this function had some value.
    Holds(Option<usize>, Rc<str>),
}

/// The facts of each call that is under way, the outermost first, with their values.
pub type Moment = Vec<Vec<(Fact, Rc<str>)>>;

/// The moments, from step `from` on, at which a variable came to hold just this grid. Where the
/// replay ends with it, one that only passed through the grid does not count.
pub fn all(
    replay: &Replay,
    got: &Grid,
    from: usize,
    ends_with_it: bool,
    outline: &Outline,
) -> Vec<Moment> {
    let is_left = |nth: usize| {
        replay.changes[nth + 1..].iter().any(|it| it.holder == replay.changes[nth].holder)
    };
    let makings = replay.changes.iter().enumerate().filter(|&(nth, change)| {
        let is_made = change.is_new && !change.is_among_many && change.at > from;
        change.grid == *got && is_made && !(ends_with_it && is_left(nth))
    });
    makings.map(|(_, change)| moment(replay, change, outline)).collect()
}

fn moment(replay: &Replay, change: &Change, outline: &Outline) -> Moment {
    let of_step = |step: &LogStep| {
        let sites = [step.site].into_iter().chain(outline.around(step.site));
        let function = outline.sites[step.site].function;
        let variables = step.variables.iter().filter(|it| it.value.len() <= LONGEST_VALUE);
        let values = variables.map(|it| (Fact::Holds(function, it.name.clone()), it.value.clone()));
        Vec::from_iter(sites.map(|site| (Fact::At(site), "".into())).chain(values))
    };
    let own = replay.steps[change.at].depth.saturating_sub(usize::from(change.is_at_entry));
    let (mut calls, mut depth) = (Moment::new(), own + 1);
    for step in replay.steps[..change.at].iter().rev() {
        let is_called =
            depth > own && step.depth == depth && outline.kind(step.site) == SiteKind::Entry;
        if is_called || step.depth < depth {
            calls.insert(0, of_step(step));
            depth = step.depth;
        }
    }
    calls
}
