//! The largest tile within some number of moves: over every sequence, by levels, and fast.

pub mod bound;
pub mod fast;
pub mod levels;
#[cfg(feature = "_internals")]
pub mod plain;

use crate::board::Direction;

/// The largest tile that some number of moves can make, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Best {
    /// The tile, or 0 for an empty board.
    pub tile: u64,
    /// The moves that make it.
    pub moves: Vec<Direction>,
}
