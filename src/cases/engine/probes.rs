//! What an engine is asked once it has failed, to learn how it fails.

use super::scope::Scope;
use super::{endings, games};
use crate::board::{Board, Direction, Size, Symmetry, lines, random};
use crate::protocol::{Game, Mode, Play, Request};

type BoardMove = (Board, Direction);

/// The most random probes, and the most cells in one set of probes.
const RANDOM: usize = 400;
const CELLS: usize = 100_000;

/// Every engine that holds the failing board is taken to hold this exponent too.
const MODEST_EXPONENT: u8 = 4;

/// Each tile alone, then merged with its equal, in rising order. An engine so meets a tile only
/// after it has been asked to make one, and a cell that is too narrow shows as the merge it is.
pub fn ladder(size: Size, max_tile: u64) -> Vec<BoardMove> {
    let mut moves = Vec::new();
    for &tile in &lines::values_up_to(max_tile)[1..] {
        for line in [&[tile][..], &[0, tile], &[tile, tile]] {
            if !lines::has_pair(line.iter().copied(), max_tile) {
                moves.extend(Direction::ALL.map(|way| (lines::lay(size, way, [(0, line)]), way)));
            }
        }
    }
    moves
}

/// What every game is made of: one tile in each cell, each short line of small tiles, and full
/// boards, in each direction.
pub fn everyday(size @ (rows, cols): Size, scope: &Scope) -> Vec<BoardMove> {
    let mut shapes = Vec::new();
    for way in Direction::ALL {
        let (count, length) = way.lines(rows, cols);
        for (index, gaps) in (0..count).flat_map(|index| (0..length).map(move |it| (index, it))) {
            shapes.push((way, index, [vec![0; gaps], vec![2]].concat()));
        }
        // Seven is prime to the number of values, so each kind of line visits every position.
        let short = lines::all(&lines::values_up_to(8), length.min(4)).enumerate();
        for (nth, line) in short {
            // The top row is where a failure is easiest to read.
            shapes.extend((way == Direction::Left).then(|| (way, 0, line.clone())));
            shapes.push((way, nth % 7 % count, line));
        }
    }
    let step = (shapes.len() * rows * cols).div_ceil(4 * CELLS);
    let laid = shapes.into_iter().step_by(step);
    let laid = laid.map(|(way, index, line)| (lines::lay(size, way, [(index, &line[..])]), way));

    let full = endings::full_boards(size, scope.max_tile).remove(0).spread();
    let full = (0..full.claim.count.min(CELLS / rows / cols)).map(|nth| full.case(nth));
    let moves = laid.chain(full.filter_map(Request::into_move));
    moves.filter(|(board, way)| scope.holds(board, *way)).collect()
}

/// Moves that make the same few scores with one, two and more merges, the least score first.
pub fn scores(size @ (rows, cols): Size, scope: &Scope) -> Vec<BoardMove> {
    let way = if cols >= rows { Direction::Left } else { Direction::Up };
    let (count, length) = way.lines(rows, cols);
    let pairs_in_a_line = (length / 2).min(2);
    let mut moves = Vec::new();
    for score in (6..scope.top() + 4).map(Board::tile) {
        for merges in [8, 4, 2, 1].into_iter().filter(|&it| it <= count * pairs_in_a_line) {
            let tiles = vec![score / merges as u64 / 2; 2 * merges];
            moves.push((lines::lay(size, way, tiles.chunks(2 * pairs_in_a_line).enumerate()), way));
        }
    }
    moves.retain(|(board, way)| scope.holds(board, *way));
    moves
}

/// The failure, its images, and requests like it. No tile is much larger than the failure's, so
/// that an engine with narrow cells is not asked what it cannot even read.
pub fn around(failure: &Request, scope: &Scope) -> Vec<Request> {
    let (board, mode) = (failure.board(), failure.mode());
    let size = board.size();
    let same_size = |symmetry: &Symmetry| symmetry.board(board).rows() == board.rows();
    let mut probes: Vec<_> =
        Symmetry::all().filter(same_size).map(|each| image(failure, each)).collect();
    let top = Board::exponent(board.largest()).max(MODEST_EXPONENT).min(scope.top());
    for nth in 0..RANDOM.min(CELLS / board.cells().len()) {
        let rng = &mut random::stream(0, nth);
        if mode == Mode::Games {
            let length = if nth % 20 == 0 { games::LONGEST } else { 12 };
            probes.push(Request::Game(games::random(rng, length, size, scope.bounds())));
            continue;
        }
        let (others, direction) = scope.random_move(rng, size, top);
        // Every fourth has the failing tiles among the others.
        let mixed = Board::from_fn(size.0, size.1, |row, col| match board.at(row, col) {
            tile if tile != 0 && nth % 4 == 0 => tile,
            _ => others.at(row, col),
        });
        probes.push(mode.request(scope.fit(mixed, direction), direction));
    }
    probes
}

pub(super) fn image(request: &Request, symmetry: Symmetry) -> Request {
    match request {
        Request::Move(board, direction) | Request::Key(board, direction) => {
            request.mode().request(symmetry.board(board), symmetry.direction(*direction))
        }
        Request::Game(Game { start, plays }) => {
            let play = |play: &Play| {
                let marked = symmetry.board(&start.cleared().with(play.at, 2));
                let at = marked.cells().iter().take_while(|&&cell| cell == 0).count();
                Play { direction: symmetry.direction(play.direction), at, tile: play.tile }
            };
            Request::Game(Game {
                start: symmetry.board(start),
                plays: plays.iter().map(play).collect(),
            })
        }
    }
}
