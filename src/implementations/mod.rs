//! Three independent implementations of one move.
//!
//! They share the board type and nothing else: no rotation, line or merge helper, and no table.
//! A bug in a shared helper would be made by all three, and so would pass the check.

mod iterator;
mod rotate;
mod walker;

use crate::board::{Board, Direction, Outcome};

/// One way to make a move.
#[derive(Clone, Copy)]
pub struct Implementation {
    /// Its name in reports and snapshots.
    pub name: &'static str,
    /// Makes one move.
    pub slide: fn(&Board, Direction) -> Outcome,
}

/// Implementations that must all agree.
pub type Jury = [Implementation; 3];

/// Every implementation that the oracle consults.
pub const IMPLEMENTATIONS: Jury = [
    Implementation { name: "rotate", slide: rotate::slide },
    Implementation { name: "walker", slide: walker::slide },
    Implementation { name: "iterator", slide: iterator::slide },
];

/// The board after a move, by the cheapest implementation alone. This is for building cases and
/// models; an expected value always comes from the oracle.
pub fn moved(board: &Board, direction: Direction) -> Board {
    walker::slide(board, direction).board
}
