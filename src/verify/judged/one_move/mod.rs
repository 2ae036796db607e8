//! From the first failure of a one-move solution to the smallest, and its faults. It prints whole
//! boards, so it is explained as an engine is.

mod diagnose;
mod frames;
mod shrink;

use super::counterexample::Counterexample;
use super::examiner::Halt;
use super::run::{Start, Wait};
use super::session::Session;
use super::trial::Trial;
use crate::problem::{Case, Format, Move};
use crate::verify::Stage;

/// The fresh runs that repeat the counterexample.
const REPEATS: usize = 4;

/// `first` is the trial of the `nth` case.
pub fn investigate(
    session: &mut Session,
    format: &'static Format,
    nth: usize,
    first: Trial,
) -> Result<Counterexample, Halt> {
    // A hang is shrunk in haste, and only the smallest is waited for to the end.
    let is_hurried = first.has_timed_out() && session.examiner.wait == Wait::Brief;
    let show = |session: &Session, trial: &Trial| {
        if is_hurried { Ok(()) } else { session.show(nth, trial) }
    };
    if !is_hurried {
        session.examiner = session.examiner.patient();
    }
    let times = usize::from(first.run.start == Start::Warm);
    let (first, _) = session.repeat(first, times)?;
    show(session, &first)?;

    session.begin(Stage::Shrinking);
    let smallest = shrink::smallest(session, format, first)?;
    show(session, &smallest)?;
    session.begin(Stage::Diagnosing);
    let (example, faults) = diagnose::faults(session, format, smallest)?;

    session.begin(Stage::Confirming);
    let telling = alone(session).filter(|it| it.has_right_logic() || it.flaw() == example.flaw());
    let others = telling.map(|it| (it.case.asked()[0].clone(), !it.has_right_logic())).collect();
    let repeated = if is_hurried {
        let waited_for = session.examiner.fresh().patient().ask(example.case)?;
        (Some(waited_for).filter(Trial::is_costly).ok_or(Halt::HasteDiffers)?, None)
    } else {
        let times = if example.is_costly() { 0 } else { REPEATS };
        session.repeat(example, times)?
    };
    Ok(Counterexample { others, ..Counterexample::explained(repeated, faults)? })
}

/// Other text may itself be left over, as in a buffer that is printed after each board.
pub fn of_noise(
    session: &mut Session,
    format: &'static Format,
    first: Trial,
) -> Result<Counterexample, Halt> {
    session.examiner = session.examiner.patient();
    let smallest = shrink::smallest(session, format, first)?;
    let (trial, faults) = diagnose::faults(session, format, smallest)?;
    Ok(Counterexample::explained((trial, None), faults)?)
}

/// The trials of the moves that were all that a case held.
fn alone<'s>(session: &'s Session) -> impl Iterator<Item = &'s Trial> {
    session.trials().filter(|trial| trial.due.len() == 1)
}

/// A case for each of these moves.
fn each_alone(format: &'static Format, moves: &[Move]) -> Vec<Case> {
    moves.chunks(1).map(|asked| format.case(asked)).collect()
}
