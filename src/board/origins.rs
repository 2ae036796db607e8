//! Follows tiles through a move that has been made. It reads the merges; it does not decide them.

use super::{Board, Direction};

/// Where a tile lies after a move, and where it lay before. All three are cell indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileOrigin {
    pub at: usize,
    pub from: usize,
    /// The other tile, if a merge made this one.
    pub partner: Option<usize>,
}

/// The origin of each tile of `after`.
pub fn of_tiles(before: &Board, direction: Direction, after: &Board) -> Vec<TileOrigin> {
    let (rows, cols) = before.size();
    let mut origins = Vec::new();
    for line in 0..direction.lines(rows, cols).0 {
        let mut sources = direction.line(rows, cols, line).filter(|&at| before.cells()[at] != 0);
        for at in direction.line(rows, cols, line) {
            let Some(from) = sources.next() else { break };
            let merged = after.cells()[at] != before.cells()[from];
            origins.push(TileOrigin {
                at,
                from,
                partner: if merged { sources.next() } else { None },
            });
        }
    }
    origins
}

/// The cells of `after` that a merge filled.
pub fn merged_cells(before: &Board, direction: Direction, after: &Board) -> Vec<usize> {
    let origins = of_tiles(before, direction, after).into_iter();
    origins.filter(|origin| origin.partner.is_some()).map(|origin| origin.at).collect()
}
