//! Differential: a real bitboard engine agrees with the oracle. Copy this for an engine of yours.
#![no_main]

use libfuzzer_sys::fuzz_target;
use oracle2048::{Board, Direction, FuzzMove, Nibbles, Reply};

#[path = "../../reference/engines/bitboard.rs"]
mod bitboard;

fn engine(board: &Board, direction: Direction) -> Reply {
    let before = board.to_nibbles(Nibbles::LowFirst);
    let (after, score) = match direction {
        Direction::Left => bitboard::left(before),
        Direction::Right => bitboard::right(before),
        Direction::Up => bitboard::up(before),
        Direction::Down => bitboard::down(before),
    };
    Reply::from(Board::from_nibbles(after, Nibbles::LowFirst)).score(score).moved(after != before)
}

fuzz_target!(|input: FuzzMove<4, 4, 32768>| input.check(engine));
