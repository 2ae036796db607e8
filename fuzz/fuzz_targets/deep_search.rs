//! Differential: the same from 8 moves to 20, where the solver guesses, remembers large boards and
//! starts threads.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use oracle2048::differential::Differential;
use oracle2048_fuzz::{DeepSearch, assert_holds, keep_if};

fuzz_target!(|input: DeepSearch| -> Corpus {
    let DeepSearch { board, moves } = input;
    let best = assert_holds(&board, |board| Differential::built_in().search(board, moves));
    keep_if(best.is_some())
});
