//! Seeded random boards. Values drawn from a wide range almost never merge, so they come from a
//! narrow window of exponents.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::{Board, Direction};

/// The largest exponent in a generated board. 64 by 64 such tiles stay within a board's total.
pub const MAX_EXPONENT: u8 = 40;

/// The generator for one case, so that a case does not depend on those before it.
pub fn stream(seed: u64, case: usize) -> Rng {
    Rng::with_seed(Rng::with_seed(seed).u64(..) ^ Rng::with_seed(!(case as u64)).u64(..))
}

pub fn direction(rng: &mut Rng) -> Direction {
    Direction::ALL[below(rng, 4)]
}

/// A number below `limit`, the same on 32-bit and 64-bit machines.
pub fn below(rng: &mut Rng, limit: usize) -> usize {
    rng.u32(..limit as u32) as usize
}

pub fn within(rng: &mut Rng, range: RangeInclusive<usize>) -> usize {
    range.start() + below(rng, range.end() - range.start() + 1)
}

/// A board on which each cell holds a tile with the chance `fill`.
pub fn scatter(
    rng: &mut Rng,
    (rows, cols): (usize, usize),
    fill: f64,
    exponents: RangeInclusive<u8>,
) -> Board {
    Board::from_fn(
        rows,
        cols,
        |_, _| if rng.f64() < fill { 1 << rng.u8(exponents.clone()) } else { 0 },
    )
}

/// A board of any density, most often of two to four neighbouring values, none above `top`.
pub fn merge_rich(rng: &mut Rng, size: (usize, usize), top: u8) -> Board {
    let width = [1, 2, 2, 3, 3, 4, top][below(rng, 7)].min(top);
    let lowest = if rng.bool() { 1 } else { rng.u8(1..=top - width + 1) };
    let fill = [0.2, 0.5, 0.8, 0.8, 1.0][below(rng, 5)];
    scatter(rng, size, fill, lowest..=lowest + width - 1)
}
