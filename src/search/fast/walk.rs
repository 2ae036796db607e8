//! One thread's depth-first walk through the moves, with every cut and why it is sound.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU8};

use fearless_simd::Simd;

use super::grid::{Lanes, Packed};
use super::table::Visited;
use crate::board::{Board, Direction};
use crate::search::bound::{self, Need};

/// Threads share the work out by the first moves: whoever reaches a branch this deep first has it.
const SPLIT_DEPTH: usize = 4;

/// The number of such branches.
pub const BRANCHES: usize = 1 << (2 * SPLIT_DEPTH);

/// With fewer moves left, searching a position again is cheaper than remembering it. Different
/// moves seldom lead to the same crowded board.
fn moves_worth_remembering(cells: usize) -> usize {
    if cells <= 144 { 5 } else { 9 }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// The largest tile.
    Largest,
    /// Any tile that beats the known one.
    First,
    /// The largest tile from the few sequences that change axis at every move, which stir most.
    Guess,
}

/// What the threads of one search share.
pub struct Search<'a> {
    pub board: &'a Board,
    pub moves: usize,
    /// The exponent to beat.
    pub best: AtomicU8,
    pub aim: Aim,
    pub table_bytes: usize,
    pub taken: [AtomicBool; BRANCHES],
    /// The positions that may still be visited, if there is a limit. Past it, all else is cut.
    pub allowance: Option<&'a AtomicI64>,
    /// Is told the number of each branch as its turn comes.
    pub progress: &'a (dyn Fn(usize) + Sync),
}

/// An exponent, and moves that make it.
pub type Find = (u8, Vec<Direction>);

/// The best that this thread finds, if it beats what was known.
#[inline(always)]
pub fn run<S: Simd, V: Lanes<S>, const N: usize>(simd: S, search: &Search) -> Option<Find> {
    let root = Packed::<S, V, N>::new(simd, search.board);
    let mut scratch = vec![root.clone(); 3 * search.moves];
    let mut walk = Walk {
        simd,
        search,
        table: Visited::new(search.table_bytes),
        path: Vec::with_capacity(search.moves),
        find: None,
    };
    walk.visit(&root, &mut scratch, Board::exponent(search.board.largest()), [true; 2], 0);
    walk.find
}

struct Walk<'a, S> {
    simd: S,
    search: &'a Search<'a>,
    table: Visited,
    path: Vec<Direction>,
    find: Option<Find>,
}

impl<S: Simd> Walk<'_, S> {
    /// Searches on from `grid`, whose largest exponent is `top`, along its rows and along its
    /// lanes if each is `hopeful`. It takes three grids of `scratch` for each move that is left.
    fn visit<V: Lanes<S>, const N: usize>(
        &mut self,
        grid: &Packed<S, V, N>,
        scratch: &mut [Packed<S, V, N>],
        top: u8,
        hopeful: [bool; 2],
        branch: usize,
    ) {
        let [transposed, scratch @ ..] = scratch else { return };
        if self.path.len() == SPLIT_DEPTH {
            if self.search.taken[branch].swap(true, Relaxed) {
                return;
            }
            (self.search.progress)(branch);
        }
        if self.search.allowance.is_some_and(|visits| visits.fetch_sub(1, Relaxed) <= 0) {
            return;
        }
        let left = self.search.moves - self.path.len();
        if left >= moves_worth_remembering(grid.cells()) && self.table.revisits(grid.key(), left) {
            return;
        }
        self.simd.vectorize(
            #[inline(always)]
            || {
                if hopeful[0] {
                    self.in_own_frame(
                        #[inline(always)]
                        || transposed.transpose(self.simd, grid),
                    );
                }
                for (axis, from) in [&*transposed, grid].into_iter().enumerate() {
                    if hopeful[axis] {
                        self.try_axis(from, scratch, top, 4 * branch + 2 * axis);
                    }
                }
            },
        );
    }

    /// Tries the moves toward the first and the last row of `from`.
    ///
    /// A run of equal tiles makes the same tiles from either end, so the two moves differ only in
    /// where the tiles lie. One look at the tiles judges both, and a last move needs no more.
    #[inline(always)]
    fn try_axis<V: Lanes<S>, const N: usize>(
        &mut self,
        from: &Packed<S, V, N>,
        scratch: &mut [Packed<S, V, N>],
        top: u8,
        branch: usize,
    ) {
        let Some((pair, scratch)) = scratch.split_first_chunk_mut() else { return };
        let made = self.in_own_frame(
            #[inline(always)]
            || from.merge(self.simd, pair),
        );
        let (merged, top) = (made > 0, made.max(top));
        if top > self.search.best.load(Relaxed) {
            self.record(top, from.wall());
        }
        let (goal, left) =
            (self.search.best.load(Relaxed) + 1, self.search.moves - self.path.len() - 1);
        let need = bound::need(
            goal,
            left,
            top,
            #[inline(always)]
            |exponent| pair[0].count(self.simd, exponent),
        );
        let Some(Need { pairs, exponent }) = need else { return };
        for (next, backward) in pair.iter_mut().zip([false, true]) {
            self.in_own_frame(
                #[inline(always)]
                || next.close_gaps(self.simd),
            );
            // Most branches end here, where too few of the tiles that must merge next are neighbours.
            let [in_rows, in_lanes] = if pairs == 0 { [0; 2] } else { next.neighbours(exponent) };
            // After a move without a merge, each line holds the same tiles in the same order.
            // Another move on that axis gives what it would have given a move sooner.
            let hopeful =
                [in_rows >= pairs, in_lanes >= pairs && merged && self.search.aim != Aim::Guess];
            // A move that changes nothing leaves the same position with a move fewer.
            if hopeful != [false; 2] && (merged || !next.repeats(self.simd, from, backward)) {
                self.path.push(next.wall());
                self.visit(next, scratch, top, hopeful, branch + usize::from(backward));
                self.path.pop();
            }
        }
    }

    /// Unoptimised, the steps of a move take hundreds of kilobytes of stack. That must be given back
    /// before the search goes deeper, or a user's debug build would overflow it.
    #[inline(always)]
    fn in_own_frame<T>(&self, step: impl FnOnce() -> T) -> T {
        self.simd.vectorize(step)
    }

    #[cold]
    fn record(&mut self, exponent: u8, last: Direction) {
        // No tile is within reach of an exponent this large, so every branch is cut.
        const UNBEATABLE: u8 = 100;
        self.search
            .best
            .fetch_max(if self.search.aim == Aim::First { UNBEATABLE } else { exponent }, Relaxed);
        self.find = Some((exponent, self.path.iter().copied().chain([last]).collect()));
    }
}
