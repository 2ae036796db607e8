//! Differential: the implementations agree after every move of a sequence, on a board of any size.
#![no_main]

use libfuzzer_sys::fuzz_target;
use oracle2048::differential::{Differential, FuzzSequence};
use oracle2048_fuzz::assert_holds;

fuzz_target!(|input: FuzzSequence| {
    assert_holds(&input.board, |board| Differential::built_in().sequence(board, &input.directions));
});
