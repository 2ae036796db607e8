//! Differential: a search over the implementations agrees with the fast solver, up to 7 moves.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use oracle2048::differential::{Differential, FuzzSearch};
use oracle2048_fuzz::{assert_holds, keep_if, mostly_small};

fuzz_target!(|input: FuzzSearch| -> Corpus {
    let FuzzSearch { board, moves, .. } = input;
    assert_holds(&board, |board| Differential::built_in().search(board, moves));
    // At most 4×4 at five moves, or 2×2 at seven.
    keep_if(board.cells().len() << moves <= 512)
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mostly_small(4, bytes, size, max_size, seed)
});
