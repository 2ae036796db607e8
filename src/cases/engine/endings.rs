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

/// Most games look for their end only after a move. Here one tile moves, the new one takes its
/// place, and the game then hangs on one pair, which lies anywhere.
pub(super) fn last_pairs(size: Size, max_tile: u64) -> Series {
    let (pairs, stuck) = (neighbours(size), stuck(size, max_tile));
    let at_an_edge = |&(_, far, way): &(usize, usize, Direction)| {
        let lines = 0..way.lines(size.0, size.1).0;
        lines.filter_map(|line| way.line(size.0, size.1, line).last()).any(|last| last == far)
    };
    let steps: Vec<_> = pairs.iter().copied().filter(at_an_edge).collect();
    let mut moves = Vec::new();
    for &(first, second, along) in pairs.iter().filter(|it| it.0 < it.1 && max_tile >= 128) {
        let is_apart = |&&(near, far, way): &&(usize, usize, Direction)| {
            way.is_horizontal() != along.is_horizontal()
                && [near, far].iter().all(|at| ![first, second].contains(at))
        };
        let paired = stuck.with(first, 64).with(second, 64);
        moves.extend(steps.iter().find(is_apart).map(|&(near, far, way)| {
            Request::Move(paired.with(far, paired.cells()[near]).with(near, 0), way)
        }));
    }
    Series::of(size, Content::LastPairs, moves)
}

/// In each direction, a move whose new tile leaves no other, one that also wins, and one that leaves a
/// gap but no pair. Then a key on a board with no move left.
pub(super) fn last_moves(size @ (rows, cols): Size, scope: &Scope) -> Vec<(Board, Direction)> {
    let (stuck, half) = (stuck(size, scope.max_tile), scope.win_tile / 2);
    let last = |way: Direction| {
        let line: Vec<usize> = way.line(rows, cols, 0).collect();
        let &[.., near, far] = &line[..] else { return None };
        let lines = way.lines(rows, cols).0;
        let gap = way.line(rows, cols, lines - 1).last()?;
        let [ends, wins] = [(0, stuck.cells()[near]), (half, half)]
            .map(|(inner, outer)| stuck.with(near, inner).with(far, outer));
        Some([ends.with(gap, 0), wins, ends].map(|board| (board, way)))
    };
    Direction::ALL
        .into_iter()
        .filter_map(last)
        .flatten()
        .chain([(stuck.clone(), Direction::Left)])
        .collect()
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
