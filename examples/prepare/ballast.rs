//! Boards on which each move of the line that wins makes one merge, and passes up dozens.
//!
//! One row holds 2, 2, 4, 8 and so on, which takes every move to climb. The others are *ballast*: they are
//! full, so they stay as they are meanwhile, and they have pairs only in their columns.

use fastrand::Rng;
use oracle2048::Board;

pub fn board(rng: &mut Rng, moves: usize) -> Board {
    let side = moves + 1;
    let (ladder, spread) = (rng.u32(1..moves as u32) as usize, rng.u32(2..=3));
    let cell = |at: usize| match at % side {
        col if at / side == ladder => 1 << col.max(1),
        col => 2 << (2 * rng.u32(..spread) + col as u32 % 2),
    };
    Board::new(side, side, Vec::from_iter((0..side * side).map(cell))).expect("each is a tile")
}
