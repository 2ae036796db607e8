//! Differential: the implementations agree on one move.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use oracle2048::differential::Differential;
use oracle2048::{Board, Direction};
use oracle2048_fuzz::{assert_holds, mostly_small};

fuzz_target!(|input: (Direction, Board)| {
    let (direction, board) = input;
    assert_holds(&board, |board| Differential::built_in().slide(board, direction));
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mostly_small(5, bytes, size, max_size, seed)
});
