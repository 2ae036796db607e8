//! The few requests beside which a failure is set, in order to see where wrong moves and right ones part.

use super::scope::Scope;
use super::{endings, games, probes};
use crate::board::{Board, Direction, Size, Symmetry, lines, random};
use crate::protocol::{Game, Mode, Request};

/// So many tiles of a failure are changed, one at a time.
const CHANGED: usize = 4;
const RANDOM: usize = 12;

/// Lines that between them take every way through a slide.
const LINES: [&[u64]; 8] = [
    &[2, 2, 2, 2],
    &[4, 2, 2],
    &[2, 0, 0, 2],
    &[0, 0, 0, 2],
    &[2, 2, 4],
    &[4, 8],
    &[2, 4, 2],
    &[0, 8, 8, 8],
];

/// The failure, its images, the same board moved in other ways, and with one tile changed.
pub fn of(failure: &Request, scope: &Scope) -> Vec<Request> {
    let size = failure.board().size();
    let images =
        Symmetry::all().filter(|it| it.size(size) == size).map(|it| probes::image(failure, it));
    let mut all: Vec<Request> = images.collect();
    match failure {
        Request::Game(game) => {
            let shorter = (1..game.plays.len())
                .rev()
                .take(CHANGED)
                .map(|end| Game { plays: game.plays[..end].to_vec(), ..game.clone() });
            let others = (0..2 * RANDOM).map(|nth| {
                games::random(&mut random::stream(0, nth), 2 + nth, size, scope.bounds())
            });
            all.extend(shorter.chain(others).map(Request::Game));
        }
        Request::Move(board, way) | Request::Key(board, way) => {
            let tiles = board.cells().iter().enumerate().filter(|it| *it.1 != 0).take(CHANGED);
            let changed = tiles
                .flat_map(|(at, &tile)| [0, 2 * tile].map(|tile| (board.with(at, tile), *way)));
            let moves = Direction::ALL.map(|way| (board.clone(), way)).into_iter().chain(changed);
            all.extend(fit(moves, scope, failure.mode()));
        }
    }
    all.retain(|it| scope.takes(it));
    all
}

/// Plain lines in each direction, and random boards.
pub fn usual(size: Size, scope: &Scope, mode: Mode) -> Vec<Request> {
    let laid = (0..2 * LINES.len()).map(|nth| {
        let way = scope.directions[(nth + nth / LINES.len()) % scope.directions.len()];
        let ((count, length), line) = (way.lines(size.0, size.1), LINES[nth % LINES.len()]);
        (lines::lay(size, way, [(nth / 2 % count, &line[..line.len().min(length)])]), way)
    });
    let random = (0..RANDOM)
        .map(|nth| scope.random_move(&mut random::stream(0, nth), size, scope.top().min(4)));
    fit(laid.chain(random), scope, mode)
}

/// Boards that a move fills, with a pair left in each place; and if `may_end`, without one, and wins.
pub fn crowded(size: Size, scope: &Scope, mode: Mode, may_end: bool) -> Vec<Request> {
    let pairs = endings::last_pairs(size, scope.max_tile);
    let pairs = (0..pairs.claim.count).filter_map(|nth| pairs.case(nth).into_move());
    let mut moves: Vec<_> = pairs.step_by(if may_end { 1 } else { 6 }).collect();
    if may_end {
        let wins = endings::wins(size, scope);
        moves.extend(endings::last_moves(size, scope));
        moves
            .extend((0..wins.claim.count).step_by(19).filter_map(|nth| wins.case(nth).into_move()));
    }
    fit(moves, scope, mode)
}

fn fit(
    moves: impl IntoIterator<Item = (Board, Direction)>,
    scope: &Scope,
    mode: Mode,
) -> Vec<Request> {
    let is_fit = |(board, way): &(Board, Direction)| {
        board.largest() > 0 && scope.holds(board, *way) && scope.directions.contains(way)
    };
    moves.into_iter().filter(is_fit).map(|(board, way)| mode.request(board, way)).collect()
}
