//! Breadth first, each distinct board once. It has no other cut, and yet it reaches any depth,
//! because few moves lead to a board that is new.

use rustc_hash::FxHashSet;

use super::Best;
use crate::board::{Board, Direction};

/// The most cells in all the boards that are reached: 8 MiB, and well under a second.
const MAX_REACHED_CELLS: usize = 1 << 20;

/// The largest tile within `moves` moves of `slide`, or `None` if they reach too many boards. Of
/// the shortest winning sequences, it gives the first in the order left, right, up, down.
///
/// # Errors
/// With the first error of `slide`.
pub fn best<E>(
    start: &Board,
    moves: usize,
    slide: impl Fn(&Board, Direction) -> Result<Board, E>,
) -> Result<Option<Best>, E> {
    let mut best = Best { tile: start.largest(), moves: Vec::new() };
    let mut reached = FxHashSet::from_iter([start.clone()]);
    let mut level = vec![(start.clone(), Vec::new())];
    for _ in 0..moves {
        for (board, path) in std::mem::take(&mut level) {
            for direction in Direction::ALL {
                let next = slide(&board, direction)?;
                if reached.contains(&next) {
                    continue;
                }
                let path = [&path[..], &[direction]].concat();
                if next.largest() > best.tile {
                    best = Best { tile: next.largest(), moves: path.clone() };
                }
                reached.insert(next.clone());
                level.push((next, path));
            }
            if reached.len() * start.cells().len() > MAX_REACHED_CELLS {
                return Ok(None);
            }
        }
    }
    Ok(Some(best))
}
