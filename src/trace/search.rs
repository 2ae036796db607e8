//! The order in which a search is questioned.

use super::detect::stale_board::{self, Stale};
use super::detect::{
    self, Ended, bad_value, hang, input_misread, shared_rows, unfinished, uninitialised,
};
use super::finding::Unfollowed;
use super::locate::{Birth, Followed, Ground, Link, Locator, Positions, Tracer, boards};
use super::record::{End, LONG_TRAIL, Recorder, SHORT_TRAIL};
use super::{Finding, Trace};
use crate::oracle;
use crate::problem::AnswerPosition;
use crate::run::LaunchResult;
use crate::verify::judged::{Counterexample, Trial};

/// How many visits to each site show where the board is.
const SURVEY_VISITS: u32 = 256;

/// Follows a search that may make `allowed` moves.
pub fn follow(recorder: &Recorder, allowed: usize, found: &Counterexample) -> LaunchResult<Trace> {
    let (failure, stimulus) = (&found.trial, &(&found.trial.case).into());
    if failure.is_costly()
        && let Some(hang) = hang::find(recorder, stimulus)?
    {
        return Ok(Trace::of([hang]));
    }
    let (trace, opening) = std::thread::scope(|scope| {
        // Nothing that is found decides how its start is looked at.
        let opening = || recorder.close_up(&(&boards::lively()).into());
        let opening = std::thread::Builder::new().spawn_scoped(scope, opening);
        let trace = at_a_checkpoint(recorder, allowed, |tracer| follow_failed(tracer, failure));
        (trace, opening.map(|thread| thread.join().expect("a run does not panic")))
    });
    let mut trace = trace?;
    if !trace.copy_differs() {
        let (log, end) = recorder.read(opening??);
        shared_rows::explain(
            recorder.outline,
            &log,
            (&boards::lively()).into(),
            &mut trace.findings,
        );
        let (input, is_silent) = (&(&boards::lively()).into(), failure.run.output.is_blank());
        trace.tell_of(unfinished::find(recorder.outline, (&log, &end), input, is_silent));
    }
    if let Some(error) = failure.run.error.as_ref().filter(|_| !failure.is_costly()) {
        trace.origin = bad_value::origin(recorder, stimulus, &error.message)?;
    }
    if trace.findings.is_empty() {
        trace.findings.extend(uninitialised::find(recorder, stimulus)?);
    }
    Ok(trace)
}

/// Follows it at a checkpoint: found by right moves, else by the shape of the search, else by right
/// slides. One that proves to be none gives way to the next.
fn at_a_checkpoint(
    recorder: &Recorder,
    allowed: usize,
    follow: impl Fn(&mut Tracer) -> LaunchResult<Trace>,
) -> LaunchResult<Trace> {
    let (outline, mut positions, mut tried) = (recorder.outline, Positions::default(), Vec::new());
    for (board, grounds) in [
        (boards::lively(), &[Ground::Boards, Ground::Shape, Ground::Queue][..]),
        (boards::sparse(), &[Ground::Boards]),
    ] {
        let locator = Locator::survey(recorder, &board, (allowed, SURVEY_VISITS), &mut positions)?;
        for &ground in grounds {
            let found = locator.checkpoint(ground, &mut positions);
            let Some(checkpoint) = found.filter(|it| !tried.contains(&it.place)) else { continue };
            tried.push(checkpoint.place.clone());
            let mut tracer = Tracer { recorder, outline, checkpoint, positions, allowed };
            let trace = follow(&mut tracer)?;
            if !matches!(trace.unfollowed, Some(Unfollowed::NoBoard)) {
                return Ok(trace);
            }
            positions = tracer.positions;
        }
        if !tried.is_empty() {
            break;
        }
    }
    Ok(Trace::unfollowed(Unfollowed::NoBoard))
}

pub fn follow_passed(recorder: &Recorder, allowed: usize) -> LaunchResult<Trace> {
    at_a_checkpoint(recorder, allowed, count_right_moves)
}

fn count_right_moves(tracer: &mut Tracer) -> LaunchResult<Trace> {
    let run = tracer.follow(&boards::lively(), tracer.recorder.pace, 0)?;
    let right = oracle::answer(&run.board, tracer.allowed).ok();
    let is_alike = match &run.end {
        End::Printed(output) => AnswerPosition::BOTH.iter().any(|&it| output.number(it) == right),
        End::Stopped => true,
        End::Died => false,
    };
    let moves = if has_wrong_moves(&run) { 0 } else { run.tree.checked() };
    Ok(if is_alike { Trace::all_right(moves) } else { Trace::unfollowed(Unfollowed::CopyDiffers) })
}

fn has_wrong_moves(run: &Followed) -> bool {
    run.tree.born(|birth| [Birth::Wrong, Birth::Unknown].contains(&birth)).next().is_some()
}

fn follow_failed(tracer: &mut Tracer, failure: &Trial) -> LaunchResult<Trace> {
    let (pace, output) =
        (tracer.recorder.pace, failure.run.error.is_none().then_some(&failure.run.output));
    // A run that has no end tells no more for being long.
    let steps = if output.is_some() { 2 * pace } else { LONG_TRAIL };
    let failed = tracer.follow(failure.board(), steps, LONG_TRAIL)?;
    let is_alike = match (&failed.end, output) {
        (End::Printed(copied), Some(own)) => own.agrees_with(copied, failure.position),
        // A wrong answer that only the copy gives says nothing of the program.
        (End::Printed(copied), None) => {
            failure.is_costly() && copied.number(failure.position) == Some(failure.tile)
        }
        (End::Died, own) => own.is_none(),
        (End::Stopped, _) => true,
    };
    if !is_alike {
        return Ok(Trace::unfollowed(Unfollowed::CopyDiffers));
    }
    let mut runs = vec![failed, tracer.follow(&boards::lively(), pace / 4, LONG_TRAIL)?];
    let moves = runs.iter().map(|run| run.tree.checked()).max().filter(|&count| count > 0);
    let is_amiss = |birth: Birth| !birth.is_right();
    let moves_are_right = runs.iter().all(|run| run.tree.born(is_amiss).next().is_none());
    let findings = findings(tracer, &mut runs, failure)?;
    // Wrong boards that no close look confirms mean that the checkpoint is none.
    let is_followed = !findings.is_empty() || !runs.iter().any(has_wrong_moves);
    Ok(match moves.filter(|_| is_followed) {
        Some(_) => Trace { findings, moves, moves_are_right, ..Trace::default() },
        None => Trace::unfollowed(Unfollowed::NoBoard),
    })
}

/// `runs` begins with the one on the failing board.
fn findings(
    tracer: &mut Tracer,
    runs: &mut Vec<Followed>,
    failure: &Trial,
) -> LaunchResult<Vec<Finding>> {
    for run in runs.iter() {
        if let Some(misread) = input_misread::find(tracer, run)? {
            return Ok(vec![misread]);
        }
    }
    // These boards are kept in some form of the program's own.
    if !tracer.checkpoint.holds_input {
        return Ok(Vec::new());
    }
    let stale = stale_board::find(tracer, runs)?;
    let wrong_move = match &stale {
        Some(Stale { is_partial: true, .. }) => None,
        _ => detect::wrong_move::find(tracer, runs, stale.is_some())?,
    };
    let of_search = match stale {
        Some(stale) => Some(stale.finding),
        None if wrong_move.is_some() => second_fault(tracer, runs, failure.position)?,
        None if runs.iter().any(has_wrong_moves) => None,
        None => match ended(&runs[0], runs, failure.position) {
            Some(ended) => detect::fault(tracer, ended, failure.tile)?,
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
) -> LaunchResult<Option<Finding>> {
    // In a queue, nothing says how many moves have made a wrong board.
    if tracer.checkpoint.link == Link::Loose {
        return Ok(None);
    }
    if runs.iter().map(|run| run.tree.deepest()).max() != Some(tracer.allowed) {
        runs.push(tracer.follow(
            &boards::ladder(tracer.allowed),
            tracer.recorder.pace,
            SHORT_TRAIL,
        )?);
    }
    for ended in runs.iter().filter_map(|run| ended(run, runs, position)) {
        if let Some(finding) = detect::second_fault(tracer, ended)? {
            return Ok(Some(finding));
        }
    }
    Ok(None)
}
