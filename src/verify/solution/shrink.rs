//! Makes a failing board smaller while it fails in the same way. Budgets count runs, not seconds,
//! so the result is the same on any machine.

use super::run::Halt;
use super::session::{Session, Trial};
use crate::board::Board;
use crate::cases::solution::tiny;
use crate::differential::shrinking::{Shape, shrink_while, weight};
use crate::faults::SolutionModel;
use crate::oracle;
use crate::problem;
use crate::verify::Verdict;

/// Runs that make a board small enough for the models to be cheap, and runs that finish the job.
pub const QUICK: usize = 60;
pub const THOROUGH: usize = 300;

/// The runs for a failure that fills the memory or the output, each of which takes a while.
const COSTLY: usize = 12;

/// The other boards that shrinking starts again from, with a model and without.
const MODEL_RESTARTS: usize = 12;
const RESTARTS: usize = 2;

/// The tiny boards that are tried with a model, which costs no run, and without.
const MODEL_TINY: usize = 12_000;
const TINY: usize = 16;

/// Shrinks by running the solution on at most `budget` new boards.
pub fn by_running(
    session: &mut Session,
    mut smallest: Trial,
    budget: usize,
) -> Result<Trial, Halt> {
    let is_costly =
        [Verdict::MemoryLimit, Verdict::OutputLimit].contains(&session.verdict(&smallest));
    let limit = session.trials().len() + if is_costly { COSTLY } else { budget };
    let mut halt = None;
    shrink_while(smallest.board.clone(), Shape::Square, |board| {
        if !problem::allows(board) {
            return Some(false);
        }
        let has_budget = session.trials().len() < limit;
        let trial = has_budget.then(|| session.try_board(board))?;
        let trial = trial.map_err(|error| halt = Some(error)).ok()??;
        let fails = session.fail_alike(&trial, &smallest);
        if fails {
            smallest = trial;
        }
        Some(fails)
    });
    halt.map_or(Ok(smallest), Err)
}

/// Shrinking gets stuck where every tile matters. This tries other boards: those on which the
/// likely fault's model shrinks further, or else any others that have failed.
pub fn from_elsewhere(
    session: &mut Session,
    mut smallest: Trial,
    model: Option<&SolutionModel>,
) -> Result<Trial, Halt> {
    let failing = session.trials().iter().filter(|trial| session.fail_alike(trial, &smallest));
    // Boards with the same answer are most often steps of the same shrinking.
    let mut others: Vec<Trial> = failing.cloned().collect();
    others.sort_by_key(|trial| (trial.expected, weight(&trial.board)));
    others.dedup_by_key(|trial| trial.expected);
    others.sort_by_key(|trial| weight(&trial.board));

    let lighter = |board: &Board| weight(board) < weight(&smallest.board);
    let mut boards: Vec<Board> = Vec::new();
    if let Some(model) = model {
        let moves = session.moves;
        let exposes = |board: &Board| {
            problem::allows(board)
                && model.answer(board).is_some_and(|tile| oracle::answer(board, moves) != Ok(tile))
        };
        let starts = others.into_iter().map(|trial| trial.board).take(MODEL_RESTARTS);
        let starts = starts.filter(|board| board.rows() <= 8);
        let starts = starts.chain(tiny::boards().take(MODEL_TINY).filter(lighter).find(exposes));
        boards.extend(
            starts.map(|board| shrink_while(board, Shape::Square, |board| Some(exposes(board)))),
        );
    } else {
        boards.extend(tiny::boards().take(TINY));
        for other in others.into_iter().filter(|other| other.board != smallest.board).take(RESTARTS)
        {
            boards.push(by_running(session, other, QUICK)?.board);
        }
    }

    boards.retain(lighter);
    boards.sort_by_key(weight);
    for board in boards {
        if let Some(trial) =
            session.try_board(&board)?.filter(|trial| session.fail_alike(trial, &smallest))
        {
            smallest = trial;
            break;
        }
    }
    Ok(smallest)
}

/// A time-out gets one more run. If the smallest board of all hangs too, that is the counterexample.
pub fn time_out(session: &mut Session, first: Trial) -> Result<Trial, Halt> {
    session.remember(first.clone());
    let tiniest = session.run_fresh(&Board::unchecked(1, vec![2]))?;
    Ok(if session.fail_alike(&tiniest, &first) { tiniest } else { first })
}
