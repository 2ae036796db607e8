//! Builds a board around a chosen sequence of moves.
//!
//! Among small filler tiles lies a chain such as 64, 64, 128, 256, 512, 1024. Each move of the
//! sequence merges the next link, so the chain leaves no move to spare.

use fastrand::Rng;

use crate::board::{Board, Direction, Size, origins, random};
use crate::implementations::board_after;
use crate::problem;

/// With more links than this, too few values are left for the fillers.
pub const MAX_LINKS: usize = 7;

const ATTEMPTS: usize = 100;

/// A board on which the last moves of `path` each merge one more link, beginning with the tile in
/// the cell `start`. It is a board of fillers alone if no attempt succeeds.
pub fn chain(rng: &mut Rng, size: Size, path: &[Direction], start: usize) -> Board {
    let links = path.len().clamp(1, MAX_LINKS).min(size.0 * size.1 / 2).max(1);
    let first = problem::MAX_INPUT_TILE >> (links - 1);
    let mut fillers = || {
        let fill = 0.4 + 0.7 * rng.f64();
        random::scatter(rng, size, fill, 1..=Board::exponent(first) - 1).with(start, first)
    };
    let attempt = |board: Board, nth: usize| {
        let mut steps = path.len().saturating_sub(links)..path.len();
        steps.try_fold(board, |board, step| {
            link(&board, &path[..step], path[step], nth >> (step % 3) & 1 == 1)
        })
    };
    (0..ATTEMPTS).find_map(|nth| attempt(fillers(), nth)).unwrap_or_else(fillers)
}

/// Relabels the filler that the chain's tile meets when `direction` follows `before`.
fn link(board: &Board, before: &[Direction], direction: Direction, outward: bool) -> Option<Board> {
    // The cell that each tile started in, for tiles that have not merged.
    let mut sources: Vec<Option<usize>> = (0..board.cells().len()).map(Some).collect();
    let mut now = board.clone();
    for &step in before {
        let (next, old) = (board_after(&now, step), sources.clone());
        for origin in origins::of_tiles(&now, step, &next) {
            sources[origin.at] = old[origin.from].filter(|_| origin.partner.is_none());
        }
        now = next;
    }
    let (tile, rows, cols) = (now.largest(), now.rows(), now.cols());
    let at = now.cells().iter().position(|&cell| cell == tile)?;
    let line = if direction.is_horizontal() { at / cols } else { at % cols };
    let neighbour = |way: Direction| {
        let beyond = way.line(rows, cols, line).skip_while(|&cell| cell != at).skip(1);
        sources[beyond.into_iter().find(|&cell| now.cells()[cell] != 0)?]
    };
    let way = if outward { direction } else { direction.opposite() };
    let linked = board.with(neighbour(way).or_else(|| neighbour(way.opposite()))?, tile);
    let after = board_after(&play(&linked, before), direction);
    (tile <= problem::MAX_INPUT_TILE && after.largest() == 2 * tile).then_some(linked)
}

/// The board after these moves.
pub fn play(board: &Board, path: &[Direction]) -> Board {
    path.iter().fold(board.clone(), |board, &direction| board_after(&board, direction))
}

/// The board with empty rows and columns put in until it is `side` square. Its first and last
/// lines stay on the edges. Empty lines change no merge, so the same sequences win.
pub fn spread(rng: &mut Rng, board: &Board, side: usize) -> Board {
    let mut places = |count: usize| {
        let mut inner: Vec<usize> = (1..side.saturating_sub(1)).collect();
        rng.shuffle(&mut inner);
        let mut places: Vec<usize> = [side - 1, 0].into_iter().chain(inner).take(count).collect();
        places.sort();
        places
    };
    let (rows, cols) = (places(board.rows()), places(board.cols()));
    Board::from_fn(side, side, |row, col| {
        match (rows.binary_search(&row), cols.binary_search(&col)) {
            (Ok(row), Ok(col)) => board.at(row, col),
            _ => 0,
        }
    })
}
