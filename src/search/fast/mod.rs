//! The fast solver: exact, with vector instructions chosen at run time.
//!
//! It shares no move with the implementations. Property tests and fuzz targets hold it against
//! the search by levels over them.

mod grid;
mod table;
mod walk;

use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU8};

use fearless_simd::{Level, Simd, dispatch, u8x32, u8x64};

use super::Best;
use crate::board::Board;
use walk::{Aim, BRANCHES, Find, Search};

/// The most moves that the solver takes on.
pub const MAX_MOVES: usize = 20;

/// A shallower search is over before a thread has started.
pub const PARALLEL_MOVES: usize = 11;

/// From this depth on, a quick guess comes first: the higher the tile to beat, the more is cut.
const GUESSED_MOVES: usize = 8;

/// The positions that a search visits in a few seconds, on the problem's largest board.
const AFFORDABLE_VISITS: i64 = 6_000_000;

/// How to search.
#[derive(Clone, Copy)]
pub struct Solver<'a> {
    /// The vector instructions to use.
    pub level: Level,
    /// The most threads to use.
    pub threads: usize,
    /// Is told how far a search has come, from 0 to 1.
    pub progress: &'a (dyn Fn(f64) + Sync),
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Self { level: Level::new(), threads: 1, progress: &|_| () }
    }
}

impl Solver<'_> {
    /// The solver as unlike the default as it gets: on the instructions that every processor of
    /// this kind has, and in a deep search on several threads.
    pub fn portable() -> Self {
        Self { level: Level::baseline(), threads: 3, ..Self::default() }
    }

    /// The largest tile within `moves` moves, and some sequence that makes it.
    pub fn any(self, board: &Board, moves: usize) -> Best {
        self.within(board, moves, None)
    }

    /// Whether [`any`](Self::any) takes no more than a few seconds. This counts positions, so it
    /// is the same on any machine, and takes no longer itself.
    pub fn affords(board: &Board, moves: usize) -> bool {
        let allowance = AtomicI64::new(AFFORDABLE_VISITS);
        Self::default().within(board, moves, Some(&allowance));
        allowance.into_inner() >= 0
    }

    fn within(self, board: &Board, moves: usize, allowance: Option<&AtomicI64>) -> Best {
        let mut best = (Board::exponent(board.largest()), Vec::new());
        if moves >= GUESSED_MOVES {
            let silent = Self { progress: &|_| (), ..self };
            best = silent.beat(board, moves, best.0, Aim::Guess, allowance).unwrap_or(best);
        }
        let largest = self.beat(board, moves, best.0, Aim::Largest, allowance);
        let (exponent, moves) = largest.unwrap_or(best);
        Best { tile: Board::tile(exponent), moves }
    }

    /// The largest tile within `moves` moves, and a shortest sequence that makes it: the same one
    /// for any number of threads.
    pub fn shortest(self, board: &Board, moves: usize) -> Best {
        let best = self.any(board, moves);
        if best.moves.is_empty() {
            return best;
        }
        let below = Board::exponent(best.tile) - 1;
        let suffice = |&moves: &usize| self.reaches(board, moves, best.tile);
        let fewest = (1..best.moves.len()).find(suffice).unwrap_or(best.moves.len());
        let first = Self { threads: 1, ..self }.beat(board, fewest, below, Aim::First, None);
        Best { tile: best.tile, moves: first.map_or(best.moves, |(_, moves)| moves) }
    }

    /// Whether `moves` moves can make `tile`, which costs less to learn than the largest.
    pub fn reaches(self, board: &Board, moves: usize, tile: u64) -> bool {
        board.largest() >= tile
            || self.beat(board, moves, Board::exponent(tile) - 1, Aim::First, None).is_some()
    }

    /// An exponent above `known` that `moves` moves can make.
    fn beat(
        self,
        board: &Board,
        moves: usize,
        known: u8,
        aim: Aim,
        allowance: Option<&AtomicI64>,
    ) -> Option<Find> {
        let threads = if moves < PARALLEL_MOVES { 1 } else { self.threads.max(1) };
        let search = Search {
            board,
            moves,
            best: AtomicU8::new(known),
            aim,
            allowance,
            table_bytes: table::share(threads),
            taken: [const { AtomicBool::new(false) }; BRANCHES],
            progress: &|branch| (self.progress)(branch as f64 / BRANCHES as f64),
        };
        let work = || dispatch!(self.level, simd => run(simd, &search));
        if threads == 1 {
            return work();
        }
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
            let finds = workers.into_iter().map(|worker| worker.join());
            finds.map(|find| find.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).max()?
        })
    }
}

/// Searches on a grid for the problem's boards, or else on one for any.
#[inline(always)]
fn run<S: Simd>(simd: S, search: &Search) -> Option<Find> {
    match search.board.rows().max(search.board.cols()) {
        ..=20 => walk::run::<S, u8x32<S>, 20>(simd, search),
        _ => walk::run::<S, u8x64<S>, 64>(simd, search),
    }
}
