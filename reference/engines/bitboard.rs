//! A 4×4 engine as fast players write it: four bits for each cell, the top left in the lowest,
//! and a table of all 65,536 rows. Its cells end at 32768.

use std::sync::LazyLock;

/// For each row, the row after a move to the left, and the score.
static LEFT: LazyLock<Vec<(u16, u32)>> = LazyLock::new(|| (0..=u16::MAX).map(merge_row).collect());

fn merge_row(mut row: u16) -> (u16, u32) {
    let (mut merged, mut score, mut shift, mut mergeable) = (0, 0, 0, 0);
    while row != 0 {
        match row & 15 {
            0 => (),
            tile if tile == mergeable && tile < 15 => {
                merged += 1 << (shift - 4);
                score += 2 << tile;
                mergeable = 0;
            }
            tile => {
                merged |= tile << shift;
                shift += 4;
                mergeable = tile;
            }
        }
        row >>= 4;
    }
    (merged, score)
}

/// Exchanges the bits under `mask` with those `distance` above them.
fn swap(bits: u64, mask: u64, distance: u32) -> u64 {
    let difference = (bits ^ (bits >> distance)) & mask;
    bits ^ difference ^ (difference << distance)
}

fn transpose(board: u64) -> u64 {
    swap(swap(board, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24)
}

fn mirror(board: u64) -> u64 {
    swap(swap(board, 0x0f0f_0f0f_0f0f_0f0f, 4), 0x00ff_00ff_00ff_00ff, 8)
}

/// Each move gives the board and the score.
pub fn left(board: u64) -> (u64, u32) {
    (0..64).step_by(16).fold((0, 0), |(after, score), shift| {
        let (row, gain) = LEFT[usize::from((board >> shift) as u16)];
        (after | u64::from(row) << shift, score + gain)
    })
}

pub fn right(board: u64) -> (u64, u32) {
    let (after, score) = left(mirror(board));
    (mirror(after), score)
}

pub fn up(board: u64) -> (u64, u32) {
    let (after, score) = left(transpose(board));
    (transpose(after), score)
}

pub fn down(board: u64) -> (u64, u32) {
    let (after, score) = right(transpose(board));
    (transpose(after), score)
}
