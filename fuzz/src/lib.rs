//! What the targets for the implementations share. Like them, it uses only the public API.

mod deep;
mod known_answer;

use std::time::{Duration, Instant};

pub use deep::DeepSearch;
use known_answer::known_answer;
use libfuzzer_sys::{Corpus, fuzzer_mutate};
use oracle2048::differential::{Differential, Discrepancy, shrink};
use oracle2048::{Best, Board};

/// Shrinking a deep search of a large board could otherwise take many minutes.
const SHRINKING_TIME: Duration = Duration::from_secs(5);

/// Gives what `check` gives for the board.
///
/// # Panics
/// If it fails: with a smaller board on which it still does, since a fuzzer's may have thousands
/// of cells, and with the line that makes a regression test of that.
pub fn assert_holds<T>(board: &Board, check: impl Fn(&Board) -> Result<T, Discrepancy>) -> T {
    check(board).unwrap_or_else(|first| {
        let deadline = Instant::now() + SHRINKING_TIME;
        let in_time = |board: &Board| (Instant::now() < deadline).then(|| check(board)).transpose();
        let found = shrink(board, in_time).err().unwrap_or(first);
        let (file, line) = known_answer(&found);
        panic!("{found}\n\nCheck this line against the rules, and add it to reference/{file}:\n{line}\n")
    })
}

/// [`Differential::search`], in a third of the time: one implementation, which the board picks,
/// makes the moves. Only if that differs from the solver are all asked, to show which is wrong.
pub fn search_by_one(board: &Board, moves: usize) -> Result<Option<Best>, Discrepancy> {
    let all = Differential::built_in().implementations();
    let one = &all[board.to_exponents().into_iter().map(usize::from).sum::<usize>() % all.len()];
    let alone = Differential::new(one.name(), |board, direction| one.slide(board, direction));
    alone
        .search(board, moves)
        .map_err(|found| Differential::built_in().search(board, moves).err().unwrap_or(found))
}

/// libFuzzer's own mutation, after which neither side of the board is above `largest`, but for one
/// time in 256. The input must begin with one other byte, and then the board.
///
/// A large board nearly always counts as new coverage, just by going round a loop more often. Left
/// alone, the fuzzer would soon spend all its time on thousands of cells.
pub fn mostly_small(
    largest: u8,
    bytes: &mut [u8],
    size: usize,
    max_size: usize,
    seed: u32,
) -> usize {
    let size = fuzzer_mutate(bytes, size, max_size);
    if !seed.is_multiple_of(256) {
        bytes[..size].iter_mut().skip(1).take(2).for_each(|side| *side %= largest);
    }
    size
}

/// Whether to build on an input that has passed.
pub fn keep_if(is_cheap: bool) -> Corpus {
    if is_cheap { Corpus::Keep } else { Corpus::Reject }
}
