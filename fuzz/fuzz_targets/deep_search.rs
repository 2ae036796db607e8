//! Differential: the same from 8 moves to 20, where the solver guesses, remembers large boards and
//! starts threads.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use oracle2048_fuzz::{DeepSearch, assert_holds, keep_if, search_by_one};

fuzz_target!(|input: DeepSearch| -> Corpus {
    let DeepSearch { board, moves } = input;
    let best = assert_holds(&board, |board| search_by_one(board, moves));
    keep_if(best.is_some())
});
