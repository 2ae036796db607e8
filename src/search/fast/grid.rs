//! A board as one vector of exponents for each row, so that a move works on every column at once.
//!
//! A grid only ever slides toward its first row. To slide another way it is transposed or read
//! backward, and it stays that way: the best tile is the same on every image of a board, and two
//! labels remember which wall is which.

use std::marker::PhantomData;

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use crate::board::{Board, Direction};

/// A vector of exponents.
pub trait Row<S: Simd>: SimdInt<S, Element = u8> {}
impl<S: Simd, V: SimdInt<S, Element = u8>> Row<S> for V {}

/// Up to `N` rows of `N` lanes. Lanes past `width` are empty; rows past `height` mean nothing.
#[derive(Clone)]
pub struct Grid<S, V, const N: usize> {
    rows: [V; N],
    height: usize,
    width: usize,
    /// The wall of the original board that the first row lies on.
    first_row: Direction,
    /// The wall of the original board that the first lane lies on.
    first_lane: Direction,
    level: PhantomData<S>,
}

impl<S: Simd, V: Row<S>, const N: usize> Grid<S, V, N> {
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

    /// Every cell, and the width that gives them their shape.
    pub fn key(&self) -> Box<[u8]> {
        let mut key = Vec::with_capacity(self.height * self.width + 1);
        self.rows().iter().for_each(|row| key.extend(&row.as_slice()[..self.width]));
        key.push(self.width as u8);
        key.into()
    }

    /// Becomes the transpose of `from`, one block of 16 by 16 cells at a time.
    #[inline(always)]
    pub fn transpose(&mut self, simd: S, from: &Self) {
        (self.height, self.width) = (from.width, from.height);
        (self.first_row, self.first_lane) = (from.first_lane, from.first_row);
        for left in (0..from.width.min(N)).step_by(16) {
            for top in (0..N).step_by(16) {
                let mut block = [u8x16::splat(simd, 0); 16];
                if top < from.height {
                    for (at, piece) in block.iter_mut().enumerate() {
                        if top + at < from.height {
                            let lanes = &from.rows[top + at].as_slice()[left..left + 16];
                            *piece = u8x16::from_slice(simd, lanes);
                        }
                    }
                    // A perfect shuffle rotates a cell's eight index bits by one. Four of them
                    // exchange the row's bits with the lane's.
                    block = shuffle(shuffle(shuffle(shuffle(block))));
                }
                for (row, piece) in self.rows[left..left + 16].iter_mut().zip(block) {
                    piece.store_slice(&mut row.as_mut_slice()[top..top + 16]);
                }
            }
        }
    }

    /// Becomes `from` with the merges of one move made, but the gaps not yet closed. The move is
    /// toward the last row of `from` if `BACKWARD`. Gives whether anything merged.
    #[inline(always)]
    pub fn merge<const BACKWARD: bool>(&mut self, simd: S, from: &Self) -> bool {
        (self.height, self.width, self.first_lane) = (from.height, from.width, from.first_lane);
        self.first_row = if BACKWARD { from.first_row.opposite() } else { from.first_row };
        let (zero, last) = (V::splat(simd, 0), from.height - 1);
        let (source, target) = (from.rows(), &mut self.rows[..=last]);
        // Each lane holds back its latest tile until the next one shows whether the two merge.
        let mut held = source[if BACKWARD { last } else { 0 }];
        let mut merges = zero;
        for at in 1..=last {
            let cell = source[if BACKWARD { last - at } else { at }];
            let empty = cell.simd_eq(zero);
            let merge = (cell.simd_eq(held) & !empty).select(!zero, zero);
            let released = empty.select(zero, held);
            // All ones is -1, so subtracting it doubles the tile.
            target[at - 1] = released - merge;
            held = (held ^ released) | (cell & !merge);
            merges |= merge;
        }
        target[last] = held;
        merges.simd_ne(zero).any_true()
    }

    /// Closes the gaps toward the first row, and drops the rows that this leaves empty. An empty
    /// row keeps no two tiles apart and lines none up, so the best tile is the same without it.
    #[inline(always)]
    pub fn close_gaps(&mut self, simd: S, gaps: &mut [V; N]) {
        let (zero, one) = (V::splat(simd, 0), V::splat(simd, 1));
        let (rows, gaps) = (&mut self.rows[..self.height], &mut gaps[..self.height]);
        let (mut count, mut distances) = (zero, zero);
        for (&row, before) in rows.iter().zip(gaps.iter_mut()) {
            let empty = row.simd_eq(zero);
            *before = count;
            distances = distances.max(empty.select(zero, count));
            count += empty.select(one, zero);
        }
        // Each tile travels its count of gaps, one bit of that count per pass. The counts need
        // not travel with it: where it rests between passes, the count has the same higher bits.
        let (farthest, mut step) = (distances.reduce_max(), 1);
        while step <= farthest {
            let stride = usize::from(step);
            for at in stride..rows.len() {
                let leaving = (gaps[at] & step).simd_eq(zero).select(zero, rows[at]);
                rows[at] ^= leaving;
                rows[at - stride] |= leaving;
            }
            step *= 2;
        }
        self.height = (self.height - usize::from(count.reduce_min())).max(1);
    }

    /// Whether this is `other` again, read backward if `BACKWARD`.
    #[inline(always)]
    pub fn repeats<const BACKWARD: bool>(&self, simd: S, other: &Self) -> bool {
        if self.height != other.height {
            return false;
        }
        let mut difference = V::splat(simd, 0);
        for (at, &row) in self.rows().iter().enumerate() {
            difference |= row ^ other.rows[if BACKWARD { self.height - 1 - at } else { at }];
        }
        !difference.simd_ne(0).any_true()
    }

    /// The largest exponent.
    #[inline(always)]
    pub fn top(&self, simd: S) -> u8 {
        let mut top = V::splat(simd, 0);
        for &row in self.rows() {
            top = top.max(row);
        }
        top.reduce_max()
    }

    /// How many tiles have this exponent.
    #[inline(always)]
    pub fn count(&self, exponent: u8) -> u32 {
        let mut count = 0;
        for row in self.rows() {
            count += row.simd_eq(exponent).to_bitmask().count_ones();
        }
        count
    }
}

#[inline(always)]
fn shuffle<S: Simd>(rows: [u8x16<S>; 16]) -> [u8x16<S>; 16] {
    let mut shuffled = rows;
    for at in 0..8 {
        (shuffled[2 * at], shuffled[2 * at + 1]) = rows[at].interleave(rows[at + 8]);
    }
    shuffled
}
