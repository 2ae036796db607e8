//! Differential: a search over the implementations agrees with the fast solver, up to 7 moves.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use oracle2048::differential::FuzzSearch;
use oracle2048_fuzz::{assert_holds, keep_if, mostly_small, search_by_one};

fuzz_target!(|input: FuzzSearch| -> Corpus {
    let FuzzSearch { board, moves, .. } = input;
    let best = assert_holds(&board, |board| search_by_one(board, moves));
    // A dear search, such as 4×4 at five moves, is worth building on only if it needs every move.
    let is_tight = best.is_some_and(|best| best.moves.len() == moves);
    keep_if(board.cells().len() << moves <= if is_tight { 512 } else { 64 })
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mostly_small(4, bytes, size, max_size, seed)
});
