//! Whole games, for faults in state that survives a move.

use fastrand::Rng;

use crate::board::{Board, Direction, Size, random};
use crate::differential::shrinking;
use crate::implementations::board_after;
use crate::protocol::{Bounds, Game, Play};

/// The games of a default run.
pub const COUNT: usize = 2000;

/// The most moves in a game.
pub const LONGEST: usize = 500;

/// The moves, in all, of the games that are played anew in search of a shorter one.
const REPLAYS: usize = 20_000;

/// The most moves in the `nth` game of a run. Most are short, and one in twenty is played to the end.
pub fn length(nth: usize) -> usize {
    match nth % 20 {
        3 => LONGEST,
        early if early % 5 == 1 => 30,
        early => 1 + early / 4,
    }
}

/// A game of `length` moves, unless it is over sooner.
pub fn random(rng: &mut Rng, length: usize, (rows, cols): Size, bounds: Bounds) -> Game {
    let mut start = Board::empty((rows, cols));
    for _ in 0..2 {
        let (at, tile) = new_tile(rng, &start, 0.25);
        start = start.with(at, tile);
    }
    play_on(rng, Game { start, plays: Vec::new() }, length, bounds)
}

fn play_on(rng: &mut Rng, mut game: Game, length: usize, bounds: Bounds) -> Game {
    let play =
        |board: Board, play: &Play| board_after(&board, play.direction).with(play.at, play.tile);
    let mut board = game.plays.iter().fold(game.start.clone(), play);
    // Keeping to one order of directions builds larger tiles than chance does.
    let (mut order, keeps_order) = (Direction::ALL, length == LONGEST && rng.bool());
    let share_of_fours = rng.f64();
    // Below this total there are never two of the largest tile, and never the winning one, at which
    // many engines stop.
    let ceiling = (2 * bounds.max_tile).min(bounds.win_tile);
    while game.plays.len() < length && board.total() + 4 < ceiling {
        if game.plays.is_empty() || !keeps_order {
            rng.shuffle(&mut order);
        }
        let Some(direction) = order.into_iter().find(|&way| board_after(&board, way) != board)
        else {
            break;
        };
        board = board_after(&board, direction);
        let (at, tile) = new_tile(rng, &board, share_of_fours);
        board = board.with(at, tile);
        game.plays.push(Play { direction, at, tile });
    }
    game
}

/// An empty cell, which there is after any legal move, and a 2 or a 4 for it.
fn new_tile(rng: &mut Rng, board: &Board, share_of_fours: f64) -> (usize, u64) {
    let empty: Vec<usize> = (0..board.cells().len()).filter(|&at| board.cells()[at] == 0).collect();
    (empty[random::below(rng, empty.len())], if rng.f64() < share_of_fours { 4 } else { 2 })
}

/// Shorter games. The first leave out a run of moves. That changes all that follows, so the rest
/// keep an opening and play on anew.
pub fn shorter(game: &Game, bounds: Bounds) -> impl Iterator<Item = Game> {
    let length = game.plays.len();
    let runs = shrinking::halves(length)
        .flat_map(move |count| (0..length).step_by(count).map(move |from| from..from + count));
    let abridged = runs.map(|run| {
        let kept = game.plays.iter().enumerate().filter(|(nth, _)| !run.contains(nth));
        mended(&game.start, kept.map(|(_, &play)| play))
    });
    let replayed = (0..REPLAYS.checked_div(length).unwrap_or(0).min(2000)).map(move |nth| {
        let rng = &mut random::stream(length as u64, nth);
        let opening = game.plays[..random::below(rng, length)].to_vec();
        play_on(rng, Game { start: game.start.clone(), plays: opening }, length - 1, bounds)
    });
    abridged.chain(replayed)
}

/// The game in which illegal moves are passed over, and a tile whose cell is taken falls in the
/// next empty one.
fn mended(start: &Board, plays: impl Iterator<Item = Play>) -> Game {
    let mut board = start.clone();
    let plays = plays.filter_map(|play| {
        let after = Some(board_after(&board, play.direction)).filter(|after| *after != board)?;
        let cells = after.cells().len();
        let at =
            (play.at..play.at + cells).map(|at| at % cells).find(|&at| after.cells()[at] == 0)?;
        board = after.with(at, play.tile);
        Some(Play { at, ..play })
    });
    Game { start: start.clone(), plays: plays.collect() }
}
