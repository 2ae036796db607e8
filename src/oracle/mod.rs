//! The oracle: the unanimous answer of the three implementations. A disagreement is an error that
//! shows every result, never a majority vote.

pub mod cross_check;
pub mod laws;

use std::fmt;

use crate::board::{Board, Direction, Outcome, draw};
use crate::implementations::{IMPLEMENTATIONS, Implementation, Jury};
use crate::search::fast::{self, Solver};
use crate::search::{Best, plain};
use crate::text::list;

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

/// Makes one move with all three implementations.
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
    unanimous(IMPLEMENTATIONS, board, direction)
}

/// The outcome that every member of `jury` gives.
///
/// # Errors
/// If they disagree.
pub fn unanimous(jury: Jury, board: &Board, direction: Direction) -> Result<Outcome, OracleError> {
    match jury.map(|member| (member.slide)(board, direction)) {
        [first, others @ ..] if others.iter().all(|other| *other == first) => Ok(first),
        _ => Err(OracleError::Disagreement(format!(
            "board: {board}\n\n{}",
            compare(jury, board, direction)
        ))),
    }
}

/// The board, and beside it what each member of `jury` makes of it.
pub fn compare(jury: Jury, board: &Board, direction: Direction) -> String {
    let before = draw::panel(&format!("move {direction}"), board.cols(), board.cells());
    let after =
        jury.map(|member| draw::outcome_panel(member.name, &(member.slide)(board, direction)));
    draw::side_by_side(&[&[before], &after[..]].concat())
}

/// The largest tile within `moves` moves, with a shortest sequence that makes it.
///
/// The fast solver finds it, and the three implementations replay the sequence.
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

/// `moves`, if the solver takes on so many.
///
/// # Errors
/// For more than 20.
pub fn within_limit(moves: usize) -> Result<usize, OracleError> {
    let limit = fast::MAX_MOVES;
    if moves <= limit { Ok(moves) } else { Err(OracleError::TooManyMoves { asked: moves, limit }) }
}

/// The board before the first of the winning moves, and after each.
///
/// # Errors
/// If the three implementations do not arrive at the winning tile.
pub fn replay(board: &Board, best: &Best) -> Result<Vec<Board>, OracleError> {
    let mut boards = vec![board.clone()];
    for (nth, &direction) in best.moves.iter().enumerate() {
        boards.push(slide(&boards[nth], direction)?.board);
    }
    let replayed = Best { tile: boards[best.moves.len()].largest(), ..best.clone() };
    agreed(board, &[("solver", best.clone()), ("replay", replayed)]).map(|_| boards)
}

/// The solver's answer, held against the plain search over each member of `jury`.
///
/// # Errors
/// For more than 10 moves, or if a tile or the length of a shortest sequence differs.
pub fn solve_every_way(jury: Jury, board: &Board, moves: usize) -> Result<Best, OracleError> {
    let mut answers = vec![("solver", solve(board, moves)?)];
    for Implementation { name, slide } in jury {
        let best = plain::best(board, moves, |board, direction| slide(board, direction).board);
        let too_many = OracleError::TooManyMoves { asked: moves, limit: plain::MAX_MOVES };
        answers.push((name, best.ok_or(too_many)?));
    }
    agreed(board, &answers)
}

/// The first answer, if all have the same tile and the same number of moves.
fn agreed(board: &Board, answers: &[(&str, Best)]) -> Result<Best, OracleError> {
    let first = &answers[0].1;
    if answers
        .iter()
        .all(|(_, best)| (best.tile, best.moves.len()) == (first.tile, first.moves.len()))
    {
        return Ok(first.clone());
    }
    let lines = answers
        .iter()
        .map(|(name, best)| format!("{name:>8}: {} by [{}]", best.tile, list(&best.moves, " ")));
    Err(OracleError::Disagreement(format!("board: {board}\n{}", list(lines, "\n"))))
}
