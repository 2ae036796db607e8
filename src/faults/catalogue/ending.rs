//! Wrong ways to tell that no move is left.

use itertools::iproduct;

use crate::board::{Board, Direction};
use crate::faults::FaultKind::*;
use crate::faults::detail::{Detail, Side};
use crate::faults::engine::EngineModel;
use crate::faults::fault::Fault;
use crate::faults::fault::Models::Engines;
use crate::implementations::board_after;
use crate::protocol::is_stuck;

pub const FAULTS: &[Fault] = &[
    Fault {
        kind: OverWhenFull,
        models: Engines(|| {
            let unless_it_moves =
                |way| ending(move |board| board.is_full() && board_after(board, way) == *board);
            vec![
                ending(Board::is_full),
                unless_it_moves(Direction::Left).described(Detail::OverlooksColumns),
                unless_it_moves(Direction::Up).described(Detail::OverlooksRows),
            ]
        }),
    },
    Fault { kind: OverSkipsLine, models: Engines(skipping_lines) },
    Fault {
        kind: OverIgnoresGaps,
        models: Engines(|| {
            let pairless = |gaps_pair: bool| {
                ending(move |board| pairs(board).all(|it| it.tile == 0 && !gaps_pair))
            };
            vec![pairless(true), pairless(false)]
        }),
    },
    Fault {
        kind: OverComesLate,
        models: Engines(|| {
            let late = EngineModel::spoiling(|turn, reply| {
                reply.over = reply.over.map(|_| turn.is_idle() && is_stuck(&turn.before));
            });
            let never = EngineModel::spoiling(|_, reply| reply.over = reply.over.map(|_| false));
            vec![late.described(Detail::OneKeyLate), never.described(Detail::Never)]
        }),
    },
];

/// Two equal neighbours. The second lies right of the first, or below it.
struct EqualPair {
    tile: u64,
    is_in_a_row: bool,
    rows: [usize; 2],
    cols: [usize; 2],
}

fn pairs(board: &Board) -> impl Iterator<Item = EqualPair> {
    let (rows, cols) = board.size();
    iproduct!(0..rows, 0..cols, [true, false]).filter_map(move |(row, col, is_in_a_row)| {
        let (next_row, next_col) =
            (row + usize::from(!is_in_a_row), col + usize::from(is_in_a_row));
        let tile = board.at(row, col);
        (next_row < rows && next_col < cols && board.at(next_row, next_col) == tile).then_some(
            EqualPair { tile, is_in_a_row, rows: [row, next_row], cols: [col, next_col] },
        )
    })
}

/// A loop that stops short of an edge misses the pairs that lie along it, or those that reach into it,
/// or both.
fn skipping_lines() -> Vec<EngineModel> {
    let edges = [None, Some(Side::First), Some(Side::Last)];
    let misses = [(true, false), (false, true), (true, true)];
    let model = |(row, column, (along, into)): (Option<Side>, Option<Side>, (bool, bool))| {
        let is_missed =
            move |edge: Option<Side>, lines: [usize; 2], count: usize, lies_along: bool| {
                let line = edge.map(|it| if it == Side::First { 0 } else { count - 1 });
                line.is_some_and(|it| lines.contains(&it)) && if lies_along { along } else { into }
            };
        let model = ending(move |board| {
            let is_unseen = |it: EqualPair| {
                is_missed(row, it.rows, board.rows(), it.is_in_a_row)
                    || is_missed(column, it.cols, board.cols(), !it.is_in_a_row)
            };
            board.is_full() && pairs(board).all(is_unseen)
        });
        model.described(Detail::Overlooks { row, column })
    };
    iproduct!(edges, edges, misses).filter(|it| it.0.or(it.1).is_some()).map(model).collect()
}

/// An engine that also ends the game on a board that it takes to be stuck.
fn ending(seems_stuck: impl Fn(&Board) -> bool + 'static) -> EngineModel {
    EngineModel::watching(move |turn, seen| {
        let mut reply = turn.expected.clone();
        if reply.over == Some(false) && seems_stuck(&turn.after) {
            let over = if turn.has_moved() { Some(true) } else { seen.over };
            (reply.legal, reply.over) = (None, over);
        }
        reply
    })
}
