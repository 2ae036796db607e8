//! Chooses the keys for an engine that plays by itself, so as to reach what chance does not.

use fastrand::Rng;

use crate::board::{Board, Direction, random};
use crate::implementations::board_after;

/// A way to play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Any key, idle or not.
    Wander,
    /// Merges as little as it can, so that the board is soon full and the game soon over. On a
    /// full board it may press an idle key.
    Crowd { presses_idle: bool },
    /// Looks ahead, to make large tiles.
    Climb,
}

/// The cells in which a new tile is imagined, on boards so small that this is needed.
const IMAGINED: usize = 3;
const SMALL_BOARD: usize = 25;

/// What a tile costs, and what two equal neighbours save, beside the disorder of their line.
const CLUTTER: i64 = 16;

impl Style {
    pub fn key(self, board: &Board, rng: &mut Rng) -> Direction {
        let mut keys = Direction::ALL;
        rng.shuffle(&mut keys);
        let moves = keys.map(|key| (key, board_after(board, key)));
        let (legal, idle): (Vec<_>, Vec<_>) = moves.iter().partition(|(_, after)| after != board);
        let chosen = match self {
            Self::Wander => None,
            Self::Crowd { presses_idle: true } if board.is_full() && rng.bool() => {
                idle.first().copied()
            }
            Self::Crowd { .. } => legal.into_iter().min_by_key(|(_, after)| empty(after).count()),
            Self::Climb => legal.into_iter().min_by_key(|(_, after)| outlook(after)),
        };
        chosen.map_or_else(|| random::direction(rng), |&(key, _)| key)
    }
}

fn empty(board: &Board) -> impl Iterator<Item = usize> {
    (0..board.cells().len()).filter(|&at| board.cells()[at] == 0)
}

/// The disorder to expect after a new 2 and the best move. This wins most 4×4 games.
fn outlook(slid: &Board) -> i64 {
    if slid.cells().len() > SMALL_BOARD {
        return disorder(slid);
    }
    let best = |at: usize| {
        let board = slid.with(at, 2);
        let moves = Direction::ALL.into_iter().map(|key| board_after(&board, key));
        moves.filter(|after| *after != board).map(|after| disorder(&after)).min()
    };
    let cells = empty(slid).step_by(empty(slid).count().div_ceil(IMAGINED).max(1));
    let outcomes: Vec<i64> = cells.map(|at| best(at).unwrap_or(i32::MAX.into())).collect();
    outcomes.iter().sum::<i64>() / outcomes.len().max(1) as i64
}

/// It is least where few tiles lie in lines that only rise or only fall.
fn disorder(board: &Board) -> i64 {
    let ((rows, cols), cells) = (board.size(), board.cells());
    let of_line = |first: usize, stride: usize, length: usize| {
        let (mut rise, mut fall, mut pairs, mut last) = (0, 0, 0, 0);
        for step in 0..length {
            let height = i64::from(Board::exponent(cells[first + step * stride])).pow(3);
            if step > 0 {
                rise += (height - last).max(0);
                fall += (last - height).max(0);
                pairs += i64::from(height == last && height > 0);
            }
            last = height;
        }
        rise.min(fall) - CLUTTER * pairs
    };
    let across = (0..rows).map(|row| of_line(row * cols, 1, cols));
    let down = (0..cols).map(|col| of_line(col, cols, rows));
    across.chain(down).sum::<i64>() + 2 * CLUTTER * board.tiles().count() as i64
}
