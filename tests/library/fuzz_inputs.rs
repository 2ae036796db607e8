//! The meaning of a fuzzer's bytes. Stored corpora depend on it, so these values never change.

use std::collections::HashSet;

use arbitrary::{Arbitrary, Unstructured};
use oracle2048::differential::{FuzzSearch, FuzzSequence};
use oracle2048::{Board, Direction, FuzzMove};

use crate::board;
use crate::engines::bitboard_engine;

fn decode<'a, T: Arbitrary<'a>>(bytes: &'a [u8]) -> T {
    T::arbitrary_take_rest(Unstructured::new(bytes)).unwrap()
}

#[test]
fn the_byte_layout_is_pinned() {
    assert_eq!([0, 1, 2, 7].map(|byte| decode::<Direction>(&[byte])), Direction::ALL);
    assert_eq!(decode::<Board>(&[]), board("0"));
    assert_eq!(decode::<Board>(&[1, 10, 41, 0, 1, 2, 3, 245]), board("0 4 8 / 16 128 0"));
    assert_eq!(decode::<Board>(&[0, 0, 39, 3]).cells(), [1 << 40]);
    let large = decode::<Board>(&[200, 255]);
    assert_eq!((large.rows(), large.cols()), (9, 64));

    let FuzzSequence { directions: moves, board: start, .. } = decode(&[33, 2, 1, 0, 1, 0, 1, 1]);
    assert_eq!((moves, start), (vec![Direction::Up, Direction::Right], board("2 2")));
    assert_eq!(
        [0, 31, 32].map(|byte| decode::<FuzzSequence>(&[byte]).directions.len()),
        [1, 32, 1]
    );
    let FuzzSearch { moves, board: start, .. } = decode(&[13, 0, 1, 0, 1, 1]);
    assert_eq!((moves, start), (5, board("2 2")));
    assert_eq!(decode::<FuzzSearch>(&[7, 255, 255]).moves, 2);

    let printed = |bytes| format!("{:?}", decode::<FuzzMove<1, 3, 8>>(bytes));
    assert_eq!(printed(&[1, 0, 1, 2, 3]), "FuzzMove { board: Board(2 4 8), direction: Right }");
    assert_eq!(printed(&[0, 0, 3, 3, 1]), "FuzzMove { board: Board(4 4 2), direction: Left }");
}

#[test]
fn random_bytes_reach_merges_runs_every_size_and_every_direction() {
    let mut rng = fastrand::Rng::with_seed(0);
    let (mut sides, mut directions, mut merges, mut runs) =
        (HashSet::new(), HashSet::new(), 0, [0; 2]);
    for _ in 0..2000 {
        let bytes: Vec<u8> = (0..100).map(|_| rng.u8(..)).collect();
        let (direction, board): (Direction, Board) = decode(&bytes);
        sides.extend([board.rows(), board.cols()]);
        directions.insert(direction);
        merges += usize::from(oracle2048::slide(&board, direction).unwrap().score > 0);
        let rows = board.to_rows();
        let longest = rows
            .iter()
            .flat_map(|row| row.chunk_by(|a, b| a == b && *a != 0))
            .map(<[_]>::len)
            .max();
        (0..2).for_each(|nth| runs[nth] += usize::from(longest >= Some(3 + nth)));
    }
    assert_eq!((sides.len(), directions.len()), (64, 4));
    assert!(merges > 1400 && runs[0] > 600 && runs[1] > 200, "{merges} {runs:?}");
}

#[test]
fn a_fuzz_check_passes_a_right_engine() {
    decode::<FuzzMove<4, 4, 32768>>(&[0, 14, 1, 1]).check(bitboard_engine);
}

#[test]
#[should_panic(expected = "cannot hold the merged tile")]
fn a_fuzz_check_panics_with_the_cause() {
    decode::<FuzzMove>(&[0, 14, 1, 1]).check(bitboard_engine);
}
