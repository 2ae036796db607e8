//! Whole games, for faults in state that survives a move.

use fastrand::Rng;

use crate::board::{Board, Direction};
use crate::cases::{random, shrink};
use crate::implementations::moved;
use crate::protocol::{Game, Play};

/// The games of a default run.
pub const COUNT: usize = 2000;

/// Too few moves to make 2048, at which many engines end the game as won.
pub const LONGEST: usize = 500;

/// The most moves in the `nth` game of a run. The first 1,500 are short, so that most failures
/// need little shrinking, and the last hundred of every 2,000 are played to the end.
pub fn length(nth: usize) -> usize {
    match nth % COUNT {
        early @ ..1500 => 1 + early / 300,
        ..1900 => 30,
        _ => LONGEST,
    }
}

/// A game of `length` moves, unless it is over sooner.
pub fn random(rng: &mut Rng, length: usize, (rows, cols): (usize, usize), max_tile: u64) -> Game {
    let mut board = Board::from_fn(rows, cols, |_, _| 0);
    for _ in 0..2 {
        let (at, tile) = new_tile(rng, &board);
        board = board.with(at, tile);
    }
    let mut game = Game { start: board.clone(), plays: Vec::new() };
    // Keeping to one order of directions builds larger tiles than chance does.
    let (mut order, keeps_order) = (Direction::ALL, length == LONGEST && rng.bool());
    // Below this total there are never two of the largest tile, so no legal move needs more.
    while game.plays.len() < length && board.total() + 4 < 2 * max_tile {
        if game.plays.is_empty() || !keeps_order {
            rng.shuffle(&mut order);
        }
        let Some(direction) = order.into_iter().find(|&way| moved(&board, way) != board) else {
            break;
        };
        board = moved(&board, direction);
        let (at, tile) = new_tile(rng, &board);
        board = board.with(at, tile);
        game.plays.push(Play { direction, at, tile });
    }
    game
}

/// An empty cell, which there is after any legal move, and a 2 or a 4 for it.
fn new_tile(rng: &mut Rng, board: &Board) -> (usize, u64) {
    let empty: Vec<usize> = (0..board.cells().len()).filter(|&at| board.cells()[at] == 0).collect();
    (empty[random::below(rng, empty.len())], if rng.u8(..4) == 0 { 4 } else { 2 })
}

/// Shorter games, boldest first: each leaves out a run of moves.
pub fn shorter(game: &Game) -> impl Iterator<Item = Game> {
    let length = game.plays.len();
    let runs = shrink::halves(length)
        .flat_map(move |count| (0..length).step_by(count).map(move |from| from..from + count));
    runs.map(|run| {
        let kept = game.plays.iter().enumerate().filter(|(nth, _)| !run.contains(nth));
        mended(&game.start, kept.map(|(_, &play)| play))
    })
}

/// The game in which illegal moves are passed over, and a tile whose cell is taken falls in the
/// next empty one.
fn mended(start: &Board, plays: impl Iterator<Item = Play>) -> Game {
    let mut board = start.clone();
    let plays = plays.filter_map(|play| {
        let after = Some(moved(&board, play.direction)).filter(|after| *after != board)?;
        let cells = after.cells().len();
        let at =
            (play.at..play.at + cells).map(|at| at % cells).find(|&at| after.cells()[at] == 0)?;
        board = after.with(at, play.tile);
        Some(Play { at, ..play })
    });
    Game { start: start.clone(), plays: plays.collect() }
}
