//! The three implementations agree on one move, and obey the laws.
#![no_main]

use libfuzzer_sys::fuzz_target;
use oracle2048::internals::cases::fuzz::assert_holds;
use oracle2048::internals::implementations::IMPLEMENTATIONS;
use oracle2048::internals::oracle::cross_check;
use oracle2048::{Board, Direction};

fuzz_target!(|input: (Direction, Board)| {
    let (direction, board) = input;
    assert_holds(board, |board| cross_check::one_move(IMPLEMENTATIONS, board, direction));
});
