//! Property: each implementation obeys the laws by itself, on a board of any size.
#![no_main]

use libfuzzer_sys::fuzz_target;
use oracle2048::differential::Differential;
use oracle2048::{Board, Direction};
use oracle2048_fuzz::assert_holds;

fuzz_target!(|input: (Direction, Board)| {
    let (direction, board) = input;
    assert_holds(&board, |board| Differential::built_in().laws(board, direction));
});
