//! Tries every sequence of moves. With nothing to get wrong, it is what the search by levels is
//! tested against.

use super::Best;
use crate::board::{Board, Direction};

/// The largest tile within `moves` moves of `slide`, which takes 4<sup>`moves`</sup> of them. Of
/// the shortest winning sequences, it gives the first in the order left, right, up, down.
pub fn best(board: &Board, moves: usize, slide: impl Fn(&Board, Direction) -> Board) -> Best {
    let mut best = Best { tile: board.largest(), moves: Vec::new() };
    visit(board, moves, &slide, &mut Vec::new(), &mut best);
    best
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
