//! The oracle: the unanimous answer of the built-in implementations. A disagreement is an error
//! that shows every result, never a majority vote.

use std::fmt;

use crate::board::{Board, Direction, Outcome};
use crate::differential::{Differential, Discrepancy};
use crate::search::Best;
use crate::search::fast::{MAX_MOVES, Solver};

/// Why the oracle gave no answer.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OracleError {
    /// The search takes on fewer moves than were asked for.
    #[error("{asked} moves are too many: the limit is {limit}")]
    #[non_exhaustive]
    TooManyMoves {
        /// The moves asked for.
        asked: usize,
        /// The most that may be asked for.
        limit: usize,
    },
    /// The implementations differ, which is a bug in oracle2048. The text draws every result.
    #[error("the oracle disagrees with itself, which is a bug in oracle2048\n{0}")]
    Disagreement(String),
}

/// Prints as `Display` does, so that `unwrap` in a test or a fuzz target shows the boards.
impl fmt::Debug for OracleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

/// Makes one move with every built-in implementation.
///
/// ```
/// use oracle2048::{Board, Direction};
///
/// let outcome = oracle2048::slide(&"2 2 4 0".parse::<Board>()?, Direction::Left)?;
/// assert_eq!(outcome.board.cells(), [4, 4, 0, 0]);
/// assert_eq!((outcome.score, outcome.moved), (4, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If they disagree.
pub fn slide(board: &Board, direction: Direction) -> Result<Outcome, OracleError> {
    Differential::built_in().slide(board, direction).map_err(disagreement)
}

/// The largest tile within `moves` moves, with a shortest sequence that makes it.
///
/// The fast solver finds it, and the implementations replay the sequence.
///
/// ```
/// let best = oracle2048::solve(&"3 / 2 2 2 / 4 4 4 / 8 8 8".parse()?, 5)?;
/// assert_eq!(best.tile, 16);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// For more than 20 moves, or if the implementations disagree.
pub fn solve(board: &Board, moves: usize) -> Result<Best, OracleError> {
    replayed(board, moves, Solver::shortest)
}

/// The largest tile alone, which saves looking for a shortest sequence.
///
/// # Errors
/// As [`solve`].
pub fn answer(board: &Board, moves: usize) -> Result<u64, OracleError> {
    Ok(replayed(board, moves, Solver::any)?.tile)
}

fn replayed(
    board: &Board,
    moves: usize,
    search: fn(Solver<'static>, &Board, usize) -> Best,
) -> Result<Best, OracleError> {
    let best = search(Solver::default(), board, within_limit(moves)?);
    replay(board, &best)?;
    Ok(best)
}

/// As [`solve`], but not on the solver's word alone. A replay shows only that a tile can be made,
/// so wherever they can afford to, the implementations also show that no larger one can.
///
/// # Errors
/// As [`solve`].
pub fn confirm(board: &Board, moves: usize) -> Result<Best, OracleError> {
    match Differential::built_in().search(board, moves).map_err(disagreement)? {
        Some(best) => Ok(best),
        None => solve(board, moves),
    }
}

/// `moves`, if the solver takes on so many.
///
/// # Errors
/// For more than 20.
pub fn within_limit(moves: usize) -> Result<usize, OracleError> {
    if moves > MAX_MOVES {
        return Err(OracleError::TooManyMoves { asked: moves, limit: MAX_MOVES });
    }
    Ok(moves)
}

/// The board before the first of the winning moves, and after each.
///
/// # Errors
/// If the implementations do not arrive at the winning tile.
pub fn replay(board: &Board, best: &Best) -> Result<Vec<Board>, OracleError> {
    Differential::built_in().replay(board, best).map_err(disagreement)
}

/// The error for a discrepancy among the built-in implementations.
pub fn disagreement(discrepancy: Discrepancy) -> OracleError {
    OracleError::Disagreement(discrepancy.to_string())
}
