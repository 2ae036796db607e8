//! Independent implementations of one move.
//!
//! They share the board type and nothing else: no rotation, line or merge helper, and no table.
//! A bug in a shared helper would be made by all of them, and so would pass the check.

use crate::board::{Board, Direction, Outcome};

/// One way to make a move.
pub type SlideFn = fn(&Board, Direction) -> Outcome;

macro_rules! implementations {
    ($(mod $name:ident;)+) => {
        $(mod $name;)+

        /// Every implementation that the oracle consults, with its name.
        pub const ALL: &[(&str, SlideFn)] = &[$((stringify!($name), $name::slide)),+];
    };
}

// A line here puts a file's `slide` under every test, fuzz target and answer of the oracle.
implementations! {
    mod rotate;
    mod walker;
    mod iterator;
}

/// Never compiled: rustfmt and cargo-mutants find a file only by a `mod` line outside a macro.
/// A file that is missing here works all the same, but those two pass it by.
#[cfg(false)]
#[path = "."]
mod for_tools {
    mod iterator;
    mod rotate;
    mod walker;
}

/// The board after a move, by the cheapest implementation alone. This is for building cases and
/// models; an expected value always comes from the oracle.
pub fn board_after(board: &Board, direction: Direction) -> Board {
    walker::slide(board, direction).board
}
