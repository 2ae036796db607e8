//! The plain search over each implementation agrees with both paths of the fast solver.
#![no_main]

use libfuzzer_sys::fuzz_target;
use oracle2048::internals::cases::fuzz::{Problem, assert_holds};
use oracle2048::internals::oracle::cross_check;

fuzz_target!(|input: Problem| {
    assert_holds(input.board, |board| cross_check::search(board, input.moves));
});
