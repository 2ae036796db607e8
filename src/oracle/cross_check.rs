//! The whole check of one input. Fuzz targets, property tests and the command line all call these.

use super::{OracleError, laws, unanimous};
use crate::board::{Board, Direction};
use crate::implementations::Jury;
use crate::text::list;

/// All of `jury` agree on a move, and what they agree on obeys the laws.
///
/// # Errors
/// With the board and the differing results, or the broken laws.
pub fn one_move(jury: Jury, board: &Board, direction: Direction) -> Result<(), OracleError> {
    unanimous(jury, board, direction)?;
    match laws::broken_by_move(&jury[1].slide, board, direction).as_slice() {
        [] => Ok(()),
        broken => Err(OracleError::Disagreement(format!(
            "board: {board}\nmove {direction} breaks a law: {}",
            list(broken, "; ")
        ))),
    }
}

/// The three implementations agree after every move of a sequence. Gives the last board.
///
/// # Errors
/// With the board on which they first differ.
#[cfg(feature = "_internals")]
pub fn sequence(board: &Board, moves: &[Direction]) -> Result<Board, OracleError> {
    moves
        .iter()
        .try_fold(board.clone(), |board, &direction| Ok(super::slide(&board, direction)?.board))
}

/// The plain search over each implementation agrees with the solver, both on this processor's
/// vector instructions and on the portable path. Gives the largest tile.
///
/// # Errors
/// With the board and every answer.
#[cfg(feature = "_internals")]
pub fn search(board: &Board, moves: usize) -> Result<u64, OracleError> {
    let best = super::solve_every_way(crate::implementations::IMPLEMENTATIONS, board, moves)?;
    let portable = crate::search::fast::Solver::portable().shortest(board, moves);
    super::agreed(board, &[("solver", best), ("portable", portable)]).map(|best| best.tile)
}
