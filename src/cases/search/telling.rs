//! The few boards on which a search that has passed is watched, to see what it skips.

use itertools::Itertools;

use super::families::Family;
use super::prepared;
use crate::board::{Board, random};
use crate::problem::SHALLOW;

/// So many of the forced boards are among them.
const FORCED: usize = 12;

pub fn boards(moves: usize, seed: u64) -> Vec<Board> {
    use Family::*;
    // The first two run the special cases that solutions most often have.
    let shallow = [(OneTile, 1), (NothingMoves, 2), (FewValues, 4), (Dense, 7)];
    let small = [(Tight, 3), (Tight, 4), (Dense, 4), (FewValues, 5), (FewValues, 7)];
    let large = [(FewValues, 10), (Dense, 10), (Packed, 20), (Dense, 20)];
    let is_deep = moves > SHALLOW;
    let plan = shallow.iter().chain(small.iter().chain(&large).filter(|_| is_deep));
    let rng = &mut random::stream(seed, 0);
    let drawn = plan.map(|&(family, side)| family.draw(rng, side, moves)).collect_vec();
    // Only these stay crowded for long.
    let mut forced = prepared::forced(10).filter(|it| is_deep && it.rows() > 5).collect_vec();
    rng.shuffle(&mut forced);
    drawn.into_iter().chain(forced.into_iter().take(FORCED)).collect()
}
