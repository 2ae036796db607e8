//! The order in which a solution of a one-move problem is questioned.

use std::slice;

use super::Grid;
use super::detect::wrong_move::alone;
use super::detect::{hang, input_misread, lost_answer, shared_rows, stale_state, uninitialised};
use super::finding::{Finding, Seen, Trace, Unfollowed};
use super::locate::{Layout, Mover, Positions, Replay};
use super::rank::{self, Role, dispatch};
use super::record::{End, Recorder};
use super::wrong_move::WrongMove;
use crate::board::{Board, Direction};
use crate::cases::one_move::lively;
use crate::faults::FaultKind;
use crate::implementations::board_after;
use crate::problem::{Format, Move};
use crate::run::LaunchResult;
use crate::source::SiteId;
use crate::verify::judged::Counterexample;

pub fn follow(
    recorder: &Recorder,
    format: &'static Format,
    found: &Counterexample,
    jobs: usize,
) -> LaunchResult<Trace> {
    let (trial, is_flaky) = (&found.trial, found.other_run.is_some());
    let (stimulus, is_alone) = (&(&trial.case).into(), trial.due.len() == 1);
    let cause = found.faults.first().and_then(|it| it.causes.first()).map(|it| it.kind);
    // On many boards, it may only be slow.
    if !is_flaky && trial.is_costly() && (is_alone || cause.is_some()) {
        return Ok(Trace::of(hang::find(recorder, stimulus)?));
    }
    let (_, end) = recorder.log(stimulus, &recorder.watch(stimulus, recorder.pace))?;
    let own = trial.run.error.is_none().then_some(&trial.answers.cells);
    if !matches!(end, End::Stopped) && printed(format, &trial.due, &end).as_ref() != own {
        let unset = Trace::of(uninitialised::find(recorder, stimulus)?);
        return Ok(Trace { unfollowed: Some(Unfollowed::CopyDiffers), ..unset });
    }
    let mover = Mover { recorder, ask: &|asked| format.input(slice::from_ref(asked)), jobs };
    let mut trace = match trial.wrong_board().filter(|_| is_alone && !is_flaky) {
        _ if cause == Some(FaultKind::StateLeftOver) => {
            Trace::of(stale_state::find(recorder, format, &trial.case)?)
        }
        Some(wrong) => of_board(&mover, format, wrong, cause, &found.others)?,
        None => Trace::default(),
    };
    if trace.findings.is_empty() {
        trace.findings.extend(uninitialised::find(recorder, stimulus)?);
    }
    Ok(trace)
}

/// Looks for the right board in its variables, after one move in each direction.
pub fn follow_passed(recorder: &Recorder, format: &'static Format) -> LaunchResult<Trace> {
    let mut moves = 0;
    for asked in Direction::ALL.map(lively) {
        let after = Grid::from(&asked.board).after(asked.direction);
        let (log, _) = recorder.read(recorder.close_up(&(&format.case([asked])).into())?);
        moves += usize::from(after.and_then(|after| Layout::holding(&after, &log)).is_some());
    }
    Ok(Trace::all_right(moves))
}

/// The fault is in the reading, in the printing, in the choice of a direction, or in the slide.
fn of_board(
    mover: &Mover,
    format: &Format,
    wrong @ (asked, got): (&Move, &[i64]),
    cause: Option<FaultKind>,
    others: &[(Move, bool)],
) -> LaunchResult<Trace> {
    // A small failure is too plain to tell one array from another, so a lively board comes first.
    let (outline, sample) = (mover.recorder.outline, &lively(asked.direction));
    let (input, (log, end)) = (Grid::from(&sample.board), mover.close_up(sample)?);
    let layout = Layout::holding(&input, &log).unwrap_or(Layout::PLAIN);
    let replay = Replay::new(&log.steps, layout, input.size(), outline, &mut Positions::default());
    let due = [board_after(&sample.board, sample.direction)];
    let cells = printed(format, &due, &end).and_then(|mut answers| answers.pop());
    let (cells, due) = (cells.filter(|it| it.len() == input.cells.len()), Grid::from(&due[0]));

    let at_an_end = cells.as_ref().filter(|&cells| *cells != due.cells).and_then(|cells| {
        let misread = input_misread::before_one_move(outline, &replay, sample, cells);
        misread.or_else(|| lost_answer::after_one_move(outline, &replay, &due, cells))
    });
    let of_one = |finding| Trace { moves: Some(1), ..Trace::of(finding) };
    let implicating =
        |sites: Vec<SiteId>| {
            let spans = sites.iter().map(|&site| outline.span(site).clone());
            let wrong = WrongMove::of(asked, got).filter(|_| !sites.is_empty());
            of_one(wrong.map(|it| {
                Finding::new(Seen::WrongMove(it), rank::in_order(spans, Role::Implicated))
            }))
        };
    let mut trace = match cause {
        _ if at_an_end.is_some() => of_one(at_an_end),
        Some(FaultKind::WrongDirections) => implicating(dispatch::branch(mover, asked.direction)?),
        Some(FaultKind::WrongOrientation) => {
            let mut sites = dispatch::last_turn(outline, &replay, &cells.unwrap_or_default());
            // Where no direction is right, the fault lies in what all four share.
            let is_right = |way| others.iter().all(|(it, fails)| it.direction != way || !fails);
            if Direction::ALL.into_iter().any(is_right) {
                sites.splice(..0, dispatch::branch(mover, asked.direction)?.first().copied());
            }
            implicating(sites)
        }
        _ => alone::follow(mover, layout, wrong, others)?,
    };
    shared_rows::explain(outline, &log, input, &mut trace.findings);
    Ok(trace)
}

/// The boards that a copy has printed, if it ran to its end.
fn printed(format: &Format, due: &[Board], end: &End) -> Option<Vec<Vec<i64>>> {
    Some(format.answers(&end.output()?.to_string(), due).cells)
}
