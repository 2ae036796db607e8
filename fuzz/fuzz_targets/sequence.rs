//! The three implementations agree after every move of a sequence.
#![no_main]

use libfuzzer_sys::fuzz_target;
use oracle2048::internals::cases::fuzz::{Sequence, assert_holds};
use oracle2048::internals::oracle::cross_check;

fuzz_target!(|input: Sequence| {
    assert_holds(input.board, |board| cross_check::sequence(board, &input.moves));
});
