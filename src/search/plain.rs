//! Tries every sequence of moves. There is no cut to get wrong.

use super::Best;
use crate::board::{Board, Direction};

/// The most moves that the plain search takes on: 4<sup>10</sup> sequences.
pub const MAX_MOVES: usize = 10;

/// The largest tile within `moves` moves of `slide`, or `None` past [`MAX_MOVES`]. Of the shortest
/// winning sequences, it gives the first in the order left, right, up, down.
pub fn best(
    board: &Board,
    moves: usize,
    slide: impl Fn(&Board, Direction) -> Board,
) -> Option<Best> {
    let mut best = Best { tile: board.largest(), moves: Vec::new() };
    (moves <= MAX_MOVES).then(|| {
        visit(board, moves, &slide, &mut Vec::new(), &mut best);
        best
    })
}

fn visit(
    board: &Board,
    moves: usize,
    slide: &impl Fn(&Board, Direction) -> Board,
    path: &mut Vec<Direction>,
    best: &mut Best,
) {
    let tile = board.largest();
    if tile > best.tile || (tile == best.tile && path.len() < best.moves.len()) {
        *best = Best { tile, moves: path.clone() };
    }
    if path.len() < moves {
        for direction in Direction::ALL {
            path.push(direction);
            visit(&slide(board, direction), moves, slide, path, best);
            path.pop();
        }
    }
}
