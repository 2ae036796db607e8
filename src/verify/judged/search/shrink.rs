//! Makes a failing board smaller while it fails in the same way.

use super::Investigation;
use crate::board::Board;
use crate::cases::search::tiny;
use crate::differential::shrinking::{Shape, shrink_while, weight};
use crate::faults::SolutionModel;
use crate::verify::judged::Trial;
use crate::verify::judged::examiner::Halt;
use crate::{oracle, problem};

/// Runs that make a board small enough for the models to be cheap, and runs that finish the job.
pub const QUICK: usize = 60;
const THOROUGH: usize = 300;

/// The runs for a failure that fills the memory or the output, each of which takes a while.
const COSTLY: usize = 12;

/// The other boards that shrinking starts again from, with a model and without.
const MODEL_RESTARTS: usize = 12;
const RESTARTS: usize = 2;

/// The largest N at which a model does the shrinking.
const MODEL_SIDE: usize = 8;

/// The tiny boards that are tried with a model, which costs no run, and without.
const MODEL_TINY: usize = 12_000;
const TINY: usize = 16;

/// Shrinks by running the solution on at most `wanted` new boards.
pub fn by_running(search: &mut Investigation, trial: Trial, wanted: usize) -> Result<Trial, Halt> {
    let runs =
        if trial.is_costly() { COSTLY } else { search.budget.runs(trial.case.side(), wanted) };
    search.session.shrink(trial, 0, runs)
}

/// Shrinks as far as it can be afforded, with the help of the likely fault's model if there is one.
pub fn finish(
    search: &mut Investigation,
    failure: Trial,
    model: Option<&SolutionModel>,
) -> Result<Trial, Halt> {
    let smallest = from_elsewhere(search, failure, model)?;
    // The model has found no step from here, so runs would only confirm that.
    let side = smallest.case.side();
    let is_settled = model.is_some() && side <= MODEL_SIDE && search.budget.is_tight(side);
    if is_settled { Ok(smallest) } else { by_running(search, smallest, THOROUGH) }
}

/// Shrinking gets stuck where every tile matters. This tries other boards: those on which the
/// likely fault's model shrinks further, or else any others that have failed.
fn from_elsewhere(
    search: &mut Investigation,
    smallest: Trial,
    model: Option<&SolutionModel>,
) -> Result<Trial, Halt> {
    let failing = search.session.trials().filter(|it| it.flaw() == smallest.flaw());
    // Boards with the same answer are most often steps of the same shrinking.
    let mut others: Vec<Trial> = failing.cloned().collect();
    others.sort_by_key(|trial| (trial.tile, weight(trial.board())));
    others.dedup_by_key(|trial| trial.tile);
    others.sort_by_key(|trial| weight(trial.board()));

    let lighter = |board: &Board| weight(board) < weight(smallest.board());
    let mut boards: Vec<Board> = Vec::new();
    if let Some(model) = model {
        let moves = search.moves;
        let exposes = |board: &Board| {
            problem::allows(board)
                && model.answer(board).is_some_and(|tile| oracle::answer(board, moves) != Ok(tile))
        };
        let starts = others.into_iter().map(|trial| trial.board().clone()).take(MODEL_RESTARTS);
        let starts = starts.filter(|board| board.rows() <= MODEL_SIDE);
        let starts = starts.chain(tiny::boards().take(MODEL_TINY).filter(lighter).find(exposes));
        boards.extend(
            starts.map(|board| shrink_while(board, Shape::Square, |board| Some(exposes(board)))),
        );
    } else if search.budget.is_tight(smallest.case.side()) {
        boards.extend(others.into_iter().map(|trial| trial.board().clone()));
    } else {
        boards.extend(tiny::boards().take(TINY));
        for other in others.into_iter().filter(|other| other.case != smallest.case).take(RESTARTS) {
            boards.push(by_running(search, other, QUICK)?.board().clone());
        }
    }

    boards.retain(lighter);
    boards.sort_by_key(weight);
    Ok(search.session.find_like(&smallest, search.cases(boards))?.unwrap_or(smallest))
}
