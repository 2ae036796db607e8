//! The order in which a program is questioned.

use std::io;

use super::checkpoint::Link;
use super::positions::Positions;
use super::search::Ended;
use super::stale::Stale;
use super::survey::{Ground, Locator};
use super::tracer::{End, Followed, LONG_TRAIL, LoggingCopy, SHORT_TRAIL, Tracer};
use super::tree::Birth;
use super::{boards, hang, input, moves, search, shared_rows, stale, unset};
use crate::board::Board;
use crate::oracle;
use crate::problem::{AnswerPosition, Output};
use crate::trace::{Finding, Gap, Trace, Watch};

/// How many visits to each site the survey logs, and how many steps it lasts.
const SURVEY_VISITS: u32 = 256;
const SURVEY_STEPS: u64 = 150_000;

/// How the program itself failed on a board.
pub struct Failure<'a> {
    pub board: &'a Board,
    pub right: u64,
    /// What it printed, or `None` if it did not end well.
    pub output: Option<&'a Output>,
    pub position: AnswerPosition,
    /// Whether it was stopped at a limit.
    pub is_endless: bool,
}

/// Follows a program that may make `allowed` moves. One without a `failure` is never blamed.
///
/// # Errors
/// If the copy cannot be started.
pub fn follow(copy: &LoggingCopy, allowed: usize, failure: Option<&Failure>) -> io::Result<Trace> {
    let Some(failure) = failure else { return follow_passed(copy, allowed) };
    if failure.is_endless
        && let Some(hang) = hang::find(copy, failure.board)?
    {
        return Ok(Trace { findings: vec![hang], ..Trace::default() });
    }
    let (trace, opening) = std::thread::scope(|scope| {
        let opening =
            std::thread::Builder::new().spawn_scoped(scope, || shared_rows::opening(copy));
        let trace = tracer(copy, allowed).and_then(|tracer| match tracer {
            Some(mut tracer) => follow_failed(&mut tracer, failure),
            None => Ok(Trace::unfollowed(Gap::NoBoard)),
        });
        (trace, opening.and_then(|thread| thread.join().expect("a run does not panic")))
    });
    let mut trace = trace?;
    if trace.gap != Some(Gap::CopyDiffers) {
        shared_rows::explain(copy.outline, &opening?, &mut trace.findings);
    }
    if trace.findings.is_empty() {
        trace.findings.extend(unset::find(copy, failure.board)?);
    }
    Ok(trace)
}

/// Finds the checkpoint: by right moves, else by the shape of the search, else by right slides.
fn tracer<'a>(copy: &'a LoggingCopy, allowed: usize) -> io::Result<Option<Tracer<'a>>> {
    let (outline, mut positions) = (copy.outline, Positions::default());
    for (board, grounds) in [
        (boards::lively(), &[Ground::Boards, Ground::Shape][..]),
        (boards::sparse(), &[Ground::Boards]),
    ] {
        let quotas = vec![SURVEY_VISITS; outline.sites.len()];
        let (log, _) = copy.log(&board, &Watch { quotas, ..copy.watch(&board, SURVEY_STEPS) })?;
        let survey = Locator::new(log, (&board).into(), outline, allowed, &mut positions);
        if let Some(checkpoint) =
            grounds.iter().find_map(|&it| survey.checkpoint(it, &mut positions))
        {
            return Ok(Some(Tracer { copy, outline, checkpoint, positions, allowed }));
        }
    }
    Ok(None)
}

fn follow_passed(copy: &LoggingCopy, allowed: usize) -> io::Result<Trace> {
    let Some(mut tracer) = tracer(copy, allowed)? else {
        return Ok(Trace::unfollowed(Gap::NoBoard));
    };
    let run = tracer.follow(&boards::lively(), copy.pace, 0)?;
    let right = oracle::answer(&run.board, allowed).ok();
    let is_alike = match &run.end {
        End::Printed(output) => AnswerPosition::BOTH.iter().any(|&it| output.number(it) == right),
        End::Stopped => true,
        End::Died => false,
    };
    Ok(match run.tree.checked() {
        _ if !is_alike => Trace::unfollowed(Gap::CopyDiffers),
        moves @ 1.. if !has_wrong_moves(&run) => {
            Trace { moves: Some(moves), moves_are_right: true, ..Trace::default() }
        }
        _ => Trace::unfollowed(Gap::NoBoard),
    })
}

fn has_wrong_moves(run: &Followed) -> bool {
    run.tree.born(|birth| [Birth::Wrong, Birth::Unknown].contains(&birth)).next().is_some()
}

fn follow_failed(tracer: &mut Tracer, failure: &Failure) -> io::Result<Trace> {
    let pace = tracer.copy.pace;
    // A run that has no end tells no more for being long.
    let steps = if failure.output.is_some() { 2 * pace } else { LONG_TRAIL };
    let failed = tracer.follow(failure.board, steps, LONG_TRAIL)?;
    let is_alike = match (&failed.end, failure.output) {
        (End::Printed(copied), Some(own)) => own.agrees_with(copied, failure.position),
        // A wrong answer that only the copy gives says nothing of the program.
        (End::Printed(copied), None) => {
            failure.is_endless && copied.number(failure.position) == Some(failure.right)
        }
        (End::Died, own) => own.is_none(),
        (End::Stopped, _) => true,
    };
    if !is_alike {
        return Ok(Trace::unfollowed(Gap::CopyDiffers));
    }
    let mut runs = vec![failed, tracer.follow(&boards::lively(), pace / 4, LONG_TRAIL)?];
    let moves = runs.iter().map(|run| run.tree.checked()).max().filter(|&count| count > 0);
    let is_amiss = |birth: Birth| !birth.is_right();
    let moves_are_right = runs.iter().all(|run| run.tree.born(is_amiss).next().is_none());
    let findings = findings(tracer, &mut runs, failure)?;
    // Wrong boards that no close look confirms mean that the checkpoint is none.
    let is_followed = !findings.is_empty() || !runs.iter().any(has_wrong_moves);
    Ok(match moves.filter(|_| is_followed) {
        Some(_) => Trace { findings, moves, moves_are_right, gap: None },
        None => Trace::unfollowed(Gap::NoBoard),
    })
}

/// `runs` begins with the one on the failing board.
fn findings(
    tracer: &mut Tracer,
    runs: &mut Vec<Followed>,
    failure: &Failure,
) -> io::Result<Vec<Finding>> {
    for run in runs.iter() {
        if let Some(misread) = input::find(tracer, run)? {
            return Ok(vec![misread]);
        }
    }
    // These boards are kept in some form of the program's own.
    if !tracer.checkpoint.holds_input {
        return Ok(Vec::new());
    }
    let stale = stale::find(tracer, runs)?;
    let wrong_move = match &stale {
        Some(Stale { is_partial: true, .. }) => None,
        _ => moves::find(tracer, runs, stale.is_some())?,
    };
    let of_search = match stale {
        Some(stale) => Some(stale.finding),
        None if wrong_move.is_some() => second_fault(tracer, runs, failure.position)?,
        None if runs.iter().any(has_wrong_moves) => None,
        None => match ended(&runs[0], runs, failure.position) {
            Some(ended) => search::fault(tracer, ended, failure.right)?,
            None => None,
        },
    };
    Ok(wrong_move.into_iter().chain(of_search).collect())
}

fn ended<'a>(
    run: &'a Followed,
    all: &'a [Followed],
    position: AnswerPosition,
) -> Option<Ended<'a>> {
    Some(Ended { run, all, printed: run.end.output()?.number(position) })
}

/// A fault of the search, beside a wrong move.
fn second_fault(
    tracer: &mut Tracer,
    runs: &mut Vec<Followed>,
    position: AnswerPosition,
) -> io::Result<Option<Finding>> {
    // In a queue, nothing says how many moves have made a wrong board.
    if tracer.checkpoint.link == Link::Loose {
        return Ok(None);
    }
    if runs.iter().map(|run| run.tree.deepest()).max() != Some(tracer.allowed) {
        runs.push(tracer.follow(&boards::ladder(tracer.allowed), tracer.copy.pace, SHORT_TRAIL)?);
    }
    for ended in runs.iter().filter_map(|run| ended(run, runs, position)) {
        if let Some(finding) = search::second_fault(tracer, ended)? {
            return Ok(Some(finding));
        }
    }
    Ok(None)
}
