//! The three implementations agree after every move of a sequence.
#![no_main]

use libfuzzer_sys::fuzz_target;
use oracle2048::internals::cases::fuzz::Sequence;
use oracle2048::internals::oracle::cross_check;

fuzz_target!(|input: Sequence| {
    cross_check::sequence(&input.board, &input.moves).unwrap();
});
