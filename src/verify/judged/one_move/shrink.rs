//! Makes a failing input smaller while it fails in the same way: fewer boards, then smaller ones.

use super::each_alone;
use crate::board::{Board, lines};
use crate::differential::shrinking::halves;
use crate::problem::{Case, Format, Move};
use crate::verify::judged::Trial;
use crate::verify::judged::examiner::Halt;
use crate::verify::judged::session::{FEW_BOARDS, Session};

/// An input that is still long after so many steps needs its length.
const MOST_DROPS: usize = 16;

pub fn smallest(
    session: &mut Session,
    format: &'static Format,
    mut trial: Trial,
) -> Result<Trial, Halt> {
    loop {
        let before = trial.case.clone();
        trial = fewer_boards(session, format, trial)?;
        if trial.due.len() > FEW_BOARDS {
            return Ok(trial);
        }
        while let Some(smaller) = session.find_like(&trial, redrawn(format, &trial.case))? {
            trial = smaller;
        }
        for nth in (0..trial.due.len()).rev() {
            trial = session.shrink(trial, nth, usize::MAX)?;
        }
        if trial.case == before {
            return Ok(trial);
        }
    }
}

/// Most failures need one board alone, so each is tried by itself before any are tried together.
fn fewer_boards(
    session: &mut Session,
    format: &'static Format,
    mut trial: Trial,
) -> Result<Trial, Halt> {
    let (moves, focus) = (trial.case.asked(), trial.focus());
    if moves.len() == 1 {
        return Ok(trial);
    }
    let is_only_noisy = trial.has_right_logic();
    let is_located = trial.run.error.is_none() && !is_only_noisy;
    let suspects = each_alone(format, if is_located { &moves[focus..=focus] } else { moves });
    let is_as_bad = |it: &Trial| !it.has_right_logic() || is_only_noisy && it.flaw().is_some();
    if let Some(alone) = session.find(&trial, suspects, is_as_bad)? {
        return Ok(alone);
    }
    let up_to_it = (focus + 1 < moves.len()).then(|| format.case(&moves[..=focus]));
    trial = session.find_like(&trial, up_to_it)?.unwrap_or(trial);
    for _ in 0..MOST_DROPS {
        let cases = without_some(trial.case.asked()).map(|asked| format.case(asked));
        let Some(shorter) = session.find_like(&trial, cases)? else { break };
        trial = shorter;
    }
    Ok(trial)
}

/// The moves without a half of them, then without a quarter, and so on down to one.
fn without_some(moves: &[Move]) -> impl Iterator<Item = Vec<Move>> {
    halves(moves.len() / 2).flat_map(move |count| {
        let without =
            move |from| [&moves[..from], &moves[(from + count).min(moves.len())..]].concat();
        (0..moves.len()).step_by(count).map(without)
    })
}

/// Smaller inputs that no step on one board reaches. Boards that fail together may need the same
/// size, and a lone line may fit a board that dropping a row and a column does not give.
fn redrawn(format: &'static Format, case: &Case) -> Vec<Case> {
    let mut cases = Vec::new();
    for side in (1..case.side()).filter(|&side| format.has_side(side)) {
        let corners = |nth| Vec::from_iter(case.asked().iter().map(|it| corner(it, side, nth)));
        match case.asked() {
            [alone] => cases.extend(in_one_line(alone, side).map(|it| format.case([it]))),
            _ => cases.extend((0..4).map(|nth| format.case(corners(nth)))),
        }
    }
    cases.retain(|case| case.boards().all(|board| board.largest() > 0));
    cases
}

/// All its tiles in the first line of a board of this side, if they fit: at the wall,
/// and at the far end.
fn in_one_line(
    &Move { ref board, direction }: &Move,
    side: usize,
) -> impl Iterator<Item = Move> + use<> {
    let n = board.rows();
    let tiles =
        |index| direction.line(n, n, index).map(|at| board.cells()[at]).filter(|&it| it != 0);
    let tiles: Vec<u64> = (0..n).flat_map(tiles).collect();
    let gaps = side.checked_sub(tiles.len()).into_iter().flat_map(|most| [0, most]);
    gaps.map(move |gaps| {
        let line = [&vec![0; gaps], &tiles[..]].concat();
        Move { board: lines::lay((side, side), direction, [(0, &line[..])]), direction }
    })
}

/// The `nth` corner of a board, if that is larger than `side`.
fn corner(Move { board, direction }: &Move, side: usize, nth: usize) -> Move {
    let side = side.min(board.rows());
    let [top, left] = [nth / 2, nth % 2].map(|is_far| is_far * (board.rows() - side));
    Move {
        board: Board::from_fn(side, side, |row, col| board.at(top + row, left + col)),
        direction: *direction,
    }
}
