//! What `debug.rs` builds: a bitboard under the default check, or in a loop of as many moves.

#[path = "../../reference/engines/bitboard.rs"]
mod bitboard;

use oracle2048::{Board, Direction, EngineCheck, Nibbles, Reply};

const ORDER: Nibbles = Nibbles::LowFirst;

/// The cases of the default check, for tiles up to 32768.
const CASES: u64 = 311_248;

fn engine(board: &Board, direction: Direction) -> Reply {
    let before = board.to_nibbles(ORDER);
    let slide = [bitboard::left, bitboard::right, bitboard::up, bitboard::down][direction as usize];
    let (after, score) = slide(before);
    Reply::from(Board::from_nibbles(after, ORDER)).score(score).moved(after != before)
}

fn main() {
    if std::env::args().any(|word| word == "check") {
        let pass = EngineCheck::new().max_tile(32768).verify(engine).unwrap();
        return assert_eq!(pass.cases() as u64, CASES);
    }
    for case in 0..CASES {
        let bits = case.wrapping_mul(0x9e37_79b9_7f4a_7c15) & 0x7777_7777_7777_7777;
        let (board, direction) =
            (Board::from_nibbles(bits, ORDER), Direction::ALL[case as usize % 4]);
        assert_eq!(engine(&board, direction), oracle2048::slide(&board, direction).unwrap().into());
    }
}
