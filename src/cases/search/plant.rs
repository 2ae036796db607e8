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
        let link = |(step, &direction): (usize, &Direction)| {
            let way = if nth >> (step % 3) & 1 == 1 { direction } else { direction.opposite() };
            (direction, (step + links >= path.len()).then_some(way))
        };
        let board = with_links(&board, start, path.iter().enumerate().map(link));
        (play(&board, path).largest() == first << links.min(path.len())).then_some(board)
    };
    (0..ATTEMPTS).find_map(|nth| attempt(fillers(), nth)).unwrap_or_else(fillers)
}

/// Follows the tile in the cell `start` through some moves. Before each that is given a way to look,
/// the filler that lies next to it, that way or else the other, becomes its equal.
pub fn with_links(
    fillers: &Board,
    start: usize,
    moves: impl Iterator<Item = (Direction, Option<Direction>)>,
) -> Board {
    let (mut cells, (rows, cols)) = (fillers.cells().to_vec(), fillers.size());
    // The cell that each tile started in, for tiles that have not merged.
    let mut sources: Vec<Option<usize>> = (0..cells.len()).map(Some).collect();
    let (mut now, mut at) = (fillers.clone(), start);
    for (direction, way) in moves {
        let (tile, line) =
            (now.cells()[at], if direction.is_horizontal() { at / cols } else { at % cols });
        let neighbour = |way: Direction| {
            let mut beyond = way.line(rows, cols, line).skip_while(|&cell| cell != at).skip(1);
            let cell = beyond.find(|&cell| now.cells()[cell] != 0)?;
            Some((cell, sources[cell]?))
        };
        let way = way.filter(|_| tile <= problem::MAX_INPUT_TILE);
        if let Some((cell, source)) = way.and_then(|it| neighbour(it).or(neighbour(it.opposite())))
        {
            (cells[source], now) = (tile, now.with(cell, tile));
        }

        let (next, old, was_at) = (board_after(&now, direction), sources.clone(), at);
        for origin in origins::of_tiles(&now, direction, &next) {
            sources[origin.at] = old[origin.from].filter(|_| origin.partner.is_none());
            if origin.from == was_at || origin.partner == Some(was_at) {
                at = origin.at;
            }
        }
        now = next;
    }
    Board::unchecked(cols, cells)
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
