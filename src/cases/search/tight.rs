//! Boards on which few sequences win. The fewer there are, the likelier a faulty search misses all.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::board::{Board, Direction, random};
use crate::implementations::board_after;
use crate::problem;
use crate::search::bound;
use crate::search::fast::Solver;

/// The number of classes of `moves` moves that make `tile` or better. A class is a sequence whose
/// last move is known only by its axis. Counting stops soon after passing `enough`.
pub fn winners(board: &Board, moves: usize, tile: u64, enough: u64) -> u64 {
    WinnerCount { tile, enough, known: FxHashMap::default() }.from(board, moves)
}

struct WinnerCount {
    tile: u64,
    enough: u64,
    known: FxHashMap<(Board, usize), u64>,
}

impl WinnerCount {
    fn from(&mut self, board: &Board, moves: usize) -> u64 {
        let top = board.largest();
        if top >= self.tile {
            return (1u64 << (2 * moves)).div_ceil(2);
        }
        let count =
            |exponent| board.tiles().filter(|&tile| tile == Board::tile(exponent)).count() as u32;
        if bound::need(Board::exponent(self.tile), moves, Board::exponent(top), count).is_none() {
            return 0;
        }
        let key = (board.clone(), moves);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let mut found = 0;
        for direction in Direction::ALL.into_iter().step_by(if moves == 1 { 2 } else { 1 }) {
            if found <= self.enough {
                found += self.from(&board_after(board, direction), moves - 1);
            }
        }
        *self.known.entry(key).or_insert(found)
    }
}

/// Makes `steps` small changes, and keeps each that leaves no more winners, or that makes the
/// answer need more of the `moves`.
pub fn climb(rng: &mut Rng, mut board: Board, moves: usize, steps: usize) -> Board {
    let mut least = (usize::MAX, u64::MAX);
    for step in 0..=steps {
        let next = if step == 0 { board.clone() } else { nudge(rng, &board) };
        let best = Solver::default().shortest(&next, moves);
        let spare = moves - best.moves.len();
        if spare > least.0 || best.tile == 0 {
            continue;
        }
        // Counting is dear in a deep search, and worth it only once every move is needed.
        let count = if spare == 0 && moves <= 10 {
            winners(&next, moves, best.tile, least.1)
        } else {
            u64::MAX
        };
        if (spare, count) <= least {
            (board, least) = (next, (spare, count));
        }
    }
    board
}

/// The board with one small change, still within the problem's tiles.
pub fn nudge(rng: &mut Rng, board: &Board) -> Board {
    let cells = board.cells();
    let (at, other) = (random::below(rng, cells.len()), random::below(rng, cells.len()));
    match rng.u8(..5) {
        0 => board.with(at, 0),
        1 => board.with(at, cells[other]),
        2 => board.with(at, 1 << rng.u8(1..=Board::exponent(problem::MAX_INPUT_TILE))),
        3 => board.with(at, cells[other]).with(other, cells[at]),
        _ => board.with(at, Board::tile(Board::exponent(cells[other]).saturating_sub(1))),
    }
}
