//! One thread's depth-first walk through the moves, with every cut and why it is sound.

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use fearless_simd::Simd;

use super::grid::{Grid, Row};
use super::table::Table;
use crate::board::{Board, Direction};
use crate::search::bound::within_reach;

/// Threads share the work out by the first moves: whoever reaches a branch this deep first has it.
const SPLIT_DEPTH: usize = 4;

/// The number of such branches.
pub const BRANCHES: usize = 1 << (2 * SPLIT_DEPTH);

/// Closer to the end than this, searching again is cheaper than remembering.
const TABLE_MOVES: usize = 5;

/// What the threads of one search share.
pub struct Search<'a> {
    pub board: &'a Board,
    pub moves: usize,
    /// The exponent to beat.
    pub best: AtomicU8,
    /// Whether beating it once ends the search.
    pub stops_at_first: bool,
    pub table_bytes: usize,
    pub taken: [AtomicBool; BRANCHES],
    /// Hears the number of each branch as its turn comes.
    pub progress: &'a (dyn Fn(usize) + Sync),
}

/// An exponent, and moves that make it.
pub type Find = (u8, Vec<Direction>);

/// The best that this thread finds, if it beats what was known.
#[inline(always)]
pub fn run<S: Simd, V: Row<S>, const N: usize>(simd: S, search: &Search) -> Option<Find> {
    let root = Grid::<S, V, N>::new(simd, search.board);
    let mut scratch = vec![root.clone(); 2 * search.moves];
    let mut walk = Walk {
        simd,
        search,
        gaps: [V::splat(simd, 0); N],
        table: Table::new(search.table_bytes),
        path: Vec::with_capacity(search.moves),
        find: None,
    };
    walk.visit(&root, &mut scratch, true, 0);
    walk.find
}

struct Walk<'a, S, V, const N: usize> {
    simd: S,
    search: &'a Search<'a>,
    gaps: [V; N],
    table: Table,
    path: Vec<Direction>,
    find: Option<Find>,
}

impl<S: Simd, V: Row<S>, const N: usize> Walk<'_, S, V, N> {
    /// Searches on from `grid`, with two grids of `scratch` for each move that is left.
    fn visit(
        &mut self,
        grid: &Grid<S, V, N>,
        scratch: &mut [Grid<S, V, N>],
        same_axis_matters: bool,
        branch: usize,
    ) {
        let [transposed, scratch @ ..] = scratch else { return };
        if self.path.len() == SPLIT_DEPTH {
            if self.search.taken[branch].swap(true, Relaxed) {
                return;
            }
            (self.search.progress)(branch);
        }
        let left = self.search.moves - self.path.len();
        if left >= TABLE_MOVES && self.table.revisits(grid.key(), left) {
            return;
        }
        self.simd.vectorize(
            #[inline(always)]
            || {
                transposed.transpose(self.simd, grid);
                let axes = [&*transposed, grid];
                for (axis, from) in axes[..1 + usize::from(same_axis_matters)].iter().enumerate() {
                    self.try_axis(from, scratch, 4 * branch + 2 * axis);
                }
            },
        );
    }

    /// Tries the moves toward the first and the last row of `from`.
    ///
    /// A run of equal tiles makes the same tiles from either end, so the two moves differ only in
    /// where the tiles lie. One look at the tiles judges both, and a last move needs no more.
    #[inline(always)]
    fn try_axis(&mut self, from: &Grid<S, V, N>, scratch: &mut [Grid<S, V, N>], branch: usize) {
        let [next, scratch @ ..] = scratch else { return };
        let merged = next.merge::<false>(self.simd, from);
        let top = next.top(self.simd);
        if top > self.search.best.load(Relaxed) {
            self.record(top, next.wall());
        }
        let left = self.search.moves - self.path.len() - 1;
        let mut hope_above = None;
        for backward in [false, true] {
            let best = self.search.best.load(Relaxed);
            if hope_above.replace(best) != Some(best)
                && !within_reach(
                    best + 1,
                    left,
                    top,
                    #[inline(always)]
                    |exponent| next.count(exponent),
                )
            {
                return;
            }
            if backward {
                next.merge::<true>(self.simd, from);
            }
            next.close_gaps(self.simd, &mut self.gaps);
            // A move that changes nothing leaves the same position with a move fewer.
            let idle = !merged
                && match backward {
                    false => next.repeats::<false>(self.simd, from),
                    true => next.repeats::<true>(self.simd, from),
                };
            if !idle {
                // After a move without a merge, each line holds the same tiles in the same order.
                // Another move on that axis gives what it would have given a move sooner.
                self.path.push(next.wall());
                self.visit(next, scratch, merged, branch + usize::from(backward));
                self.path.pop();
            }
        }
    }

    #[cold]
    fn record(&mut self, exponent: u8, last: Direction) {
        // No tile is within reach of an exponent this large, so every branch is cut.
        const UNBEATABLE: u8 = 100;
        self.search
            .best
            .fetch_max(if self.search.stops_at_first { UNBEATABLE } else { exponent }, Relaxed);
        self.find = Some((exponent, self.path.iter().copied().chain([last]).collect()));
    }
}
