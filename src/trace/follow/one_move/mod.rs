//! Follows a solution of a one-move problem.
//!
//! Its output already shows the move, so no checkpoint is sought. A run is short enough to be
//! watched whole, and other runs stand in for the other moves of a search.

mod contrast;
mod dispatch;
mod ends;
mod leftover;
mod slide;

use std::io;

use super::layout::Layout;
use super::log::{Log, LogStep};
use super::positions::Positions;
use super::scene::Scene;
use super::tracer::{End, LONG_TRAIL, LONGEST_CLOSE_UP, LoggingCopy};
use super::{hang, shared_rows, streams, unset};
use crate::board::Direction;
use crate::cases::one_move::lively;
use crate::problem::{Answers, Format, Move};
use crate::trace::{Finding, Gap, Grid, Line, Role, Seen, Trace, Watch, WrongMove};

pub type MoveCopy<'a> = LoggingCopy<'a, [Move]>;

/// How the program itself failed.
pub struct Failure<'a> {
    pub moves: &'a [Move],
    pub way: Way,
    pub format: &'a Format,
    /// What it printed, or `None` if it did not end well.
    pub answers: Option<&'a Answers>,
    /// Other moves, and whether the program fails each.
    pub others: &'a [(Move, bool)],
    pub jobs: usize,
}

pub enum Way {
    /// It was stopped at a limit.
    Endless,
    WrongSlide(WrongMove),
    /// It made a right slide to another wall.
    WrongDirection(WrongMove),
    /// It made a right slide, which came out turned or mirrored.
    WrongOrientation(WrongMove),
    /// Each move is right alone.
    LeftOver,
    Otherwise,
}

/// A run whose every step was logged with every variable, as far as that can be afforded.
struct CloseUp {
    log: Log,
    end: End,
}

/// Follows a program. One without a `failure` is never blamed.
///
/// # Errors
/// If the copy cannot be started.
pub fn follow(copy: &MoveCopy, failure: Option<&Failure>) -> io::Result<Trace> {
    let Some(failure) = failure else { return follow_passed(copy) };
    let found = |finding: Option<Finding>| Trace {
        findings: finding.into_iter().collect(),
        ..<_>::default()
    };
    if let Way::Endless = failure.way {
        return Ok(found(hang::find(copy, failure.moves)?));
    }
    let (_, end) = copy.log(failure.moves, &copy.watch(failure.moves, copy.pace))?;
    let copied = answers(failure.format, failure.moves, &end);
    if !matches!(end, End::Stopped)
        && copied.map(|it| it.cells).as_ref() != failure.answers.map(|it| &it.cells)
    {
        let unset = found(unset::find(copy, failure.moves)?);
        return Ok(Trace { gap: Some(Gap::CopyDiffers), ..unset });
    }
    let mut trace = match &failure.way {
        Way::LeftOver => found(leftover::find(copy, failure.moves)?),
        Way::Endless | Way::Otherwise => Trace::default(),
        _ => of_board(copy, failure)?,
    };
    if trace.findings.is_empty() {
        trace.findings.extend(unset::find(copy, failure.moves)?);
    }
    Ok(trace)
}

/// Looks for the right board in its variables, after one move in each direction.
fn follow_passed(copy: &MoveCopy) -> io::Result<Trace> {
    let (mut positions, mut moves) = (Positions::default(), 0);
    for asked in Direction::ALL.map(lively) {
        let CloseUp { log, .. } = close_up(copy, std::slice::from_ref(&asked))?;
        let after = Grid::from(&asked.board).after(asked.direction);
        let held = after.map(|after| streams::layouts_of_input(&log, &after, &mut positions));
        moves += usize::from(held.is_some_and(|layouts| !layouts.is_empty()));
    }
    Ok(match moves {
        0 => Trace::unfollowed(Gap::NoBoard),
        _ => Trace { moves: Some(moves), moves_are_right: true, ..Trace::default() },
    })
}

/// The fault is in the reading, in the printing, in the choice of a direction, or in the slide.
fn of_board(copy: &MoveCopy, failure: &Failure) -> io::Result<Trace> {
    let (outline, asked, positions) = (copy.outline, &failure.moves[0], &mut Positions::default());

    // A small failure is too plain to tell one array from another, so a lively board comes first.
    let sample @ [lively] = &[lively(asked.direction)];
    let CloseUp { log, end } = close_up(copy, sample)?;
    let layouts = streams::layouts_of_input(&log, &(&lively.board).into(), positions);
    let layout = layouts.first().copied().unwrap_or(Layout::PLAIN);
    let scene = Scene::new(&log.steps, layout, lively.board.cols(), outline, positions);
    let printed = answers(failure.format, sample, &end).and_then(|mut it| it.cells.pop());
    let printed = printed.filter(|cells| cells.len() == lively.board.cells().len());
    let at_an_end = printed.as_ref().and_then(|it| ends::find(outline, &scene, lively, it));

    let suspected = |wrong: &WrongMove, lines: Vec<usize>| {
        let lines: Vec<_> =
            lines.into_iter().map(|number| Line { number, role: Role::Suspect }).collect();
        (!lines.is_empty()).then(|| Finding::new(Seen::WrongMove(wrong.clone()), lines))
    };
    let (finding, moves) = match &failure.way {
        _ if at_an_end.is_some() => (at_an_end, 1),
        Way::WrongSlide(wrong) => slide::find(copy, failure, layout, wrong)?,
        Way::WrongDirection(wrong) => {
            (suspected(wrong, dispatch::lines(copy, failure.moves[0].direction)?), 1)
        }
        Way::WrongOrientation(wrong) => {
            let mut lines = ends::last_turn(outline, &scene, &printed.unwrap_or_default());
            // Where no direction is right, the fault lies in what all four share.
            if has_a_right_direction(failure.others) {
                lines.splice(
                    ..0,
                    dispatch::lines(copy, failure.moves[0].direction)?.into_iter().take(1),
                );
            }
            (suspected(wrong, lines), 1)
        }
        _ => return Ok(Trace::default()),
    };
    let mut findings = Vec::from_iter(finding);
    shared_rows::explain_in(outline, &log, (&lively.board).into(), &mut findings);
    Ok(Trace { findings, moves: Some(moves), ..Trace::default() })
}

fn has_a_right_direction(others: &[(Move, bool)]) -> bool {
    Direction::ALL.iter().any(|&way| others.iter().all(|(it, fails)| it.direction != way || !fails))
}

/// What a copy has printed, if it ran to its end.
fn answers(format: &Format, moves: &[Move], end: &End) -> Option<Answers> {
    let due = moves.iter().map(Move::answer).collect::<Result<Vec<_>, _>>().ok()?;
    Some(format.answers(&end.output()?.to_string(), &due))
}

fn close_up(copy: &MoveCopy, moves: &[Move]) -> io::Result<CloseUp> {
    let steps = 1..LONGEST_CLOSE_UP;
    let watch = Watch { close_ups: vec![steps], ..copy.watch(moves, LONGEST_CLOSE_UP) };
    copy.log(moves, &watch).map(|(log, end)| CloseUp { log, end })
}

/// The watch that logs the site of every step, and no variable.
fn trail(copy: &MoveCopy, moves: &[Move]) -> Watch {
    Watch { trail: 0..LONG_TRAIL, ..copy.watch(moves, LONG_TRAIL) }
}

/// How many steps two runs take alike before they part, if they do.
fn parting(one: &[LogStep], other: &[LogStep]) -> Option<usize> {
    one.iter().zip(other).position(|(one, other)| one.site != other.site)
}
