//! Boards at the end of a game, which chance seldom makes: full ones, and ones about to be won.

use super::scope::Scope;
use super::series::{Content, Series};
use crate::board::{Board, Direction, Size};
use crate::protocol::Request;

/// The most lines of a board, and the most cells of a line, that are tried at either end.
const NEAR_AN_END: usize = 4;

/// A full board in which no two neighbours are equal. No new tile merges with its tiles, if the
/// engine can hold enough different ones.
fn stuck((rows, cols): Size, max_tile: u64) -> Board {
    let tiles: &[u64] = match max_tile {
        ..16 => &[2, 4],
        16..64 => &[2, 4, 8],
        _ => &[8, 16, 32],
    };
    Board::from_fn(rows, cols, |row, col| tiles[(row + col) % tiles.len()])
}

/// Each two neighbouring cells, with a direction that moves the second into the first.
fn neighbours((rows, cols): Size) -> Vec<(usize, usize, Direction)> {
    let near_an_end = |count: usize| {
        (0..count).filter(move |&nth| nth < NEAR_AN_END || count - nth <= NEAR_AN_END)
    };
    let mut pairs = Vec::new();
    for way in Direction::ALL {
        let (count, length) = way.lines(rows, cols);
        for index in near_an_end(count) {
            let line: Vec<usize> = way.line(rows, cols, index).collect();
            pairs.extend(near_an_end(length - 1).map(|step| (line[step], line[step + 1], way)));
        }
    }
    pairs
}

/// A board with no move left; and with one pair or one gap in it, which is moved and is not.
pub(super) fn full_boards(size: Size, max_tile: u64) -> Vec<Series> {
    let stuck = stuck(size, max_tile);
    let mut moves = Direction::ALL.map(|way| Request::Move(stuck.clone(), way)).to_vec();
    for (near, far, way) in neighbours(size).into_iter().filter(|_| max_tile >= 16) {
        let across = Direction::ALL[way as usize ^ 2];
        let paired = stuck.with(near, 4).with(far, 4);
        moves.extend([way, across].map(|way| Request::Move(paired.clone(), way)));
        moves.push(Request::Move(stuck.with(near, 0), way));
    }
    vec![Series::of(size, Content::FullBoards, moves)]
}

/// The winning tile, made in each cell: alone, and among other tiles.
pub(super) fn wins(size: Size, scope: &Scope) -> Series {
    let half = scope.win_tile / 2;
    let grounds = [Board::empty(size), stuck(size, scope.win_tile)];
    let mut moves = Vec::new();
    for (near, far, way) in neighbours(size) {
        let boards = grounds.iter().map(|ground| ground.with(near, half).with(far, half));
        let held = boards.filter(|board| scope.holds(board, way));
        moves.extend(held.map(|board| Request::Move(board, way)));
    }
    Series::of(size, Content::Wins, moves)
}
