//! A board as one vector of exponents for each row, so that a move works on every column at once.
//!
//! A grid only ever slides toward its first row. To slide another way it is transposed or read
//! backward, and it stays that way: the best tile is the same on every image of a board, and two
//! labels remember which wall is which.

use std::marker::PhantomData;

use fearless_simd::u8x16;

use crate::board::{Board, Direction};

use fearless_simd::prelude::*;

/// A loop written out, so that every index in it is a constant.
#[cfg(not(fuzzing))]
macro_rules! unrolled {
    ($name:ident in [$($value:literal)*], if $holds:expr, $body:block) => {
        $(let $name: usize = $value; if $holds $body)*
    };
}

/// A fuzz target is rebuilt after every edit, and there a loop builds in far less time.
#[cfg(fuzzing)]
macro_rules! unrolled {
    ($name:ident in [$($value:literal)*], if $holds:expr, $body:block) => {
        for $name in [$($value),*] { let $name: usize = $name; if $holds $body }
    };
}

/// A vector of exponents.
pub trait Lanes<S: Simd>: SimdInt<S, Element = u8> {}
impl<S: Simd, V: SimdInt<S, Element = u8>> Lanes<S> for V {}

/// Up to `N` rows of `N` lanes. Lanes past `width` are empty. Once its gaps are closed,
/// so are the rows past `height`.
#[derive(Clone)]
pub struct Packed<S, V, const N: usize> {
    rows: [V; N],
    height: usize,
    width: usize,
    /// The wall of the original board that the first row lies on.
    first_row: Direction,
    /// The wall of the original board that the first lane lies on.
    first_lane: Direction,
    level: PhantomData<S>,
}

impl<S: Simd, V: Lanes<S>, const N: usize> Packed<S, V, N> {
    #[inline(always)]
    pub fn new(simd: S, board: &Board) -> Self {
        let mut rows = [V::splat(simd, 0); N];
        for (row, cells) in rows.iter_mut().zip(board.cells().chunks(board.cols())) {
            for (lane, &cell) in row.as_mut_slice().iter_mut().zip(cells) {
                *lane = Board::exponent(cell);
            }
        }
        Self {
            rows,
            height: board.rows(),
            width: board.cols(),
            first_row: Direction::Up,
            first_lane: Direction::Left,
            level: PhantomData,
        }
    }

    /// The move of the original board that sliding toward the first row stands for.
    pub fn wall(&self) -> Direction {
        self.first_row
    }

    #[inline(always)]
    fn rows(&self) -> &[V] {
        &self.rows[..self.height]
    }

    pub fn cells(&self) -> usize {
        self.height * self.width
    }

    /// Every cell, and the width that gives them their shape.
    pub fn key(&self) -> Box<[u8]> {
        let mut key = Vec::with_capacity(self.cells() + 1);
        self.rows().iter().for_each(|row| key.extend(&row.as_slice()[..self.width]));
        key.push(self.width as u8);
        key.into()
    }

    /// Becomes the transpose of `from`, one block of 16 by 16 cells at a time.
    #[inline(always)]
    pub fn transpose(&mut self, simd: S, from: &Self) {
        (self.height, self.width) = (from.width, from.height);
        (self.first_row, self.first_lane) = (from.first_lane, from.first_row);
        unrolled!(left in [0 16 32 48], if left < N && left < from.width, {
            unrolled!(top in [0 16 32 48], if top < N, {
                let mut block = [u8x16::splat(simd, 0); 16];
                if top < from.height {
                    for (piece, row) in block.iter_mut().zip(&from.rows[top..]) {
                        *piece = u8x16::from_slice(simd, &row.as_slice()[left..left + 16]);
                    }
                    // A perfect shuffle rotates a cell's eight index bits by one. Four of them
                    // exchange the row's bits with the lane's.
                    block = shuffle(shuffle(shuffle(shuffle(block))));
                }
                for (row, piece) in self.rows[left..].iter_mut().zip(block) {
                    piece.store_slice(&mut row.as_mut_slice()[top..top + 16]);
                }
            });
        });
    }

    /// Makes the merges of the moves toward the first and the last row, in `next`, and leaves the
    /// gaps open. Gives the largest exponent that a merge made, or 0.
    #[inline(always)]
    pub fn merge(&self, simd: S, next: &mut [Self; 2]) -> u8 {
        for (next, wall) in next.iter_mut().zip([self.first_row, self.first_row.opposite()]) {
            (next.height, next.width, next.first_row, next.first_lane) =
                (self.height, self.width, wall, self.first_lane);
        }
        let (rows, last) = (self.rows(), self.height - 1);
        let [forward, backward] = next.each_mut().map(|next| &mut next.rows[..=last]);
        // Each step waits for the one before, so two moves side by side take no longer than one.
        let (mut held, mut made) = ([rows[0], rows[last]], V::splat(simd, 0));
        for at in 0..last {
            let merged;
            (forward[at], merged) = release(simd, &mut held[0], rows[at + 1]);
            (backward[at], _) = release(simd, &mut held[1], rows[last - 1 - at]);
            made = made.max(merged);
        }
        [forward[last], backward[last]] = held;
        made.reduce_max()
    }

    /// Closes the gaps toward the first row, and drops the rows that this leaves empty. An empty
    /// row keeps no two tiles apart and lines none up, so the best tile is the same without it.
    #[inline(always)]
    pub fn close_gaps(&mut self, simd: S) {
        let zero = V::splat(simd, 0);
        // From the far end on, each tile is pushed onto a stack in its lane. That is quadratic,
        // but without a branch, and the stacks of the problem's boards fit in registers.
        let (mut stacks, mut heights) = ([zero; N], zero);
        unrolled!(nth in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19], if nth < self.height, {
            push(&mut stacks[..=nth], &mut heights, self.rows[self.height - 1 - nth]);
        });
        for nth in 20..self.height.min(N) {
            push(&mut stacks[..=nth], &mut heights, self.rows[self.height - 1 - nth]);
        }
        (self.rows, self.height) = (stacks, usize::from(heights.reduce_max()).max(1));
    }

    /// How often two tiles with this exponent are neighbours: in a row, and in a lane. No move
    /// merges more pairs of them. The lanes must have no gaps.
    #[inline(always)]
    pub fn neighbours(&self, exponent: u8) -> [u32; 2] {
        let (mut in_rows, mut in_lanes, mut above) = (0, 0, 0);
        for row in &self.rows[..self.height.max(20)] {
            let (tiles, empty) = (row.simd_eq(exponent).to_bitmask(), row.simd_eq(0).to_bitmask());
            // A carry runs from each tile, through the empty cells, to the next tile.
            in_rows += (empty.wrapping_add(tiles << 1) & tiles).count_ones();
            in_lanes += (above & tiles).count_ones();
            above = tiles;
        }
        [in_rows, in_lanes]
    }

    /// Whether this is `other` again, read backward if `backward`.
    #[inline(always)]
    pub fn repeats(&self, simd: S, other: &Self, backward: bool) -> bool {
        if self.height != other.height {
            return false;
        }
        let mut difference = V::splat(simd, 0);
        for (at, &row) in self.rows().iter().enumerate() {
            difference |= row ^ other.rows[if backward { self.height - 1 - at } else { at }];
        }
        !difference.simd_ne(0).any_true()
    }

    /// How many tiles have this exponent.
    #[inline(always)]
    pub fn count(&self, simd: S, exponent: u8) -> u32 {
        let mut counts = V::splat(simd, 0);
        for row in self.rows() {
            counts = row.simd_eq(exponent).select(counts + 1, counts);
        }
        counts.as_slice().iter().map(|&count| u32::from(count)).sum()
    }
}

/// Each lane holds back its latest tile until the next one in `cells` shows whether the two merge.
/// Gives the tiles that this releases, and those of them that a merge made.
#[inline(always)]
fn release<S: Simd, V: Lanes<S>>(simd: S, held: &mut V, cells: V) -> (V, V) {
    let (zero, one) = (V::splat(simd, 0), V::splat(simd, 1));
    let (is_empty, is_equal) = (cells.simd_eq(zero), cells.simd_eq(*held));
    let merged = is_equal.select(cells + cells.min(one), zero);
    let released = is_empty.select(zero, *held).max(merged);
    *held = is_equal.select(zero, is_empty.select(*held, cells));
    (released, merged)
}

/// Pushes each tile of `cells` onto the stack in its lane.
#[inline(always)]
fn push<S: Simd, V: Lanes<S>>(stacks: &mut [V], heights: &mut V, cells: V) {
    let is_empty = cells.simd_eq(0);
    let mut carried = cells;
    for stack in stacks {
        carried = std::mem::replace(stack, is_empty.select(*stack, carried));
    }
    *heights = is_empty.select(*heights, *heights + 1);
}

#[inline(always)]
fn shuffle<S: Simd>(rows: [u8x16<S>; 16]) -> [u8x16<S>; 16] {
    let mut shuffled = rows;
    for at in 0..8 {
        (shuffled[2 * at], shuffled[2 * at + 1]) = rows[at].interleave(rows[at + 8]);
    }
    shuffled
}

/// A cut that is too timid changes no answer, so only these tests would notice one.
#[cfg(test)]
mod tests {
    use fearless_simd::{Fallback, u8x32};

    use super::Packed;

    fn grid(text: &str) -> Packed<Fallback, u8x32<Fallback>, 20> {
        Packed::new(Fallback::new(), &text.parse().unwrap())
    }

    #[test]
    fn neighbours_meet_across_gaps_but_not_across_tiles() {
        let grid = grid("2 4 2 2 8 2 / 0 0 2 0 0 2");
        assert_eq!((grid.neighbours(1), grid.neighbours(2), grid.cells()), ([2, 2], [0, 0], 12));
    }

    #[test]
    fn a_grid_repeats_only_itself() {
        let repeats = |other, backward| {
            grid("2 0 / 4 8 / 0 2").repeats(Fallback::new(), &grid(other), backward)
        };
        assert!(repeats("2 0 / 4 8 / 0 2", false) && repeats("0 2 / 4 8 / 2 0", true));
        assert!(!repeats("0 2 / 4 8 / 2 0", false) && !repeats("2 0 / 4 8 / 0 2 / 0 0", false));
    }
}
