//! Where a program is when it does not end.

use std::io;

use super::log::Step;
use super::tracer::{Input, LoggingCopy};
use crate::trace::{Finding, Outline, Seen, SiteId, SiteKind, Watch};

/// The last steps that are watched.
const WATCHED: u64 = 100_000;

/// A round of a search makes a move, which takes more steps than this for each cell.
const STEPS_FOR_A_CELL: usize = 2;

/// No round of a search is shorter than this on any board.
const TIGHT: usize = 24;

/// On a board with a side of up to this, no search of five moves lasts as long as the budget.
const SMALL: usize = 3;

/// The loop that the copy never leaves, if that is not just a search that is slow.
pub fn find<I: Input + ?Sized>(
    copy: &LoggingCopy<I>,
    input: &I,
    allowed: usize,
) -> io::Result<Option<Finding>> {
    let last_step = copy.pace / 2;
    let watch = Watch { trail: last_step - WATCHED..last_step, ..copy.watch(input, last_step) };
    let (log, _) = copy.log(input, &watch)?;
    let Some(steps) = log.trail(&watch.trail) else { return Ok(None) };
    let Some((stuck, rounds)) = endless_loop(copy.outline, steps) else { return Ok(None) };
    let (cells, steps_in_a_round) = (input.side().pow(2), steps.len() / rounds);
    let is_stuck = if allowed <= 5 {
        allowed <= 1
            || input.side() <= SMALL
            || steps_in_a_round < (STEPS_FOR_A_CELL * cells).max(TIGHT)
    } else {
        // A deeper search may spend this long in a loop that only lists its sequences.
        let is_inner = copy.outline.loops_around(stuck).next().is_some();
        is_inner && steps_in_a_round < TIGHT
    };
    if !is_stuck {
        return Ok(None);
    }
    // The statements that it repeats, from the last: one of them was to end the loop.
    let mut repeated: Vec<SiteId> = steps.iter().map(|step| step.site).collect();
    repeated.retain(|&site| copy.outline.is_statement(site) && copy.outline.lies_in(site, stuck));
    repeated.sort_unstable();
    repeated.dedup();
    let ends = [repeated.last(), repeated.get(repeated.len() / 2)].into_iter().flatten();
    let lines = [&stuck].into_iter().chain(ends).map(|&site| copy.outline.line(site));
    Ok(Some(Finding::at(Seen::Hang { rounds }, lines)))
}

/// The innermost loop that all of `steps` lie in, and how often it went round.
fn endless_loop(outline: &Outline, steps: &[Step]) -> Option<(SiteId, usize)> {
    let depth = steps.iter().map(|step| step.depth).min()?;
    let own: Vec<SiteId> = steps.iter().filter(|it| it.depth == depth).map(|it| it.site).collect();
    let stuck = outline
        .loops_around(own[0])
        .find(|&around| own.iter().all(|&site| outline.lies_in(site, around)))?;
    let rounds = own.iter().filter(|&&site| site == outline.start_of_round(stuck)).count();
    (rounds > 1 && outline.kind(own[0]) != SiteKind::Entry).then_some((stuck, rounds))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::follow::tests::outline;

    #[test]
    fn a_loop_is_endless_only_if_it_comes_round_and_is_not_left() {
        let endless = |sites: &[SiteId]| {
            let step = |(number, &site)| Step { number, site, depth: 1, variables: Vec::new() };
            endless_loop(&outline(), &(1..).zip(sites).map(step).collect::<Vec<_>>())
        };
        assert_eq!(endless(&[9, 8, 9, 8, 9, 8]), Some((7, 3)));
        assert_eq!(endless(&[9, 8, 9]), None);
        assert_eq!(endless(&[8, 9, 8, 9, 4]), None);
    }
}
