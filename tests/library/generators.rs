//! What cases are made from: every line, seeded boards, and turns.

use std::collections::BTreeSet;

use oracle2048::Direction;
use oracle2048::internals::board::{Symmetry, lines, random};

use crate::board;

#[test]
fn every_line_comes_once() {
    let all: Vec<_> = lines::all(&[0, 2], 2).collect();
    assert_eq!(all, [[0, 0], [2, 0], [0, 2], [2, 2]]);
}

#[test]
fn each_seed_and_case_has_a_stream_of_its_own() {
    let streams = (0..8).flat_map(|seed| (0..8).map(move |case| random::stream(seed, case)));
    let firsts: BTreeSet<_> = streams.map(|mut rng| rng.u64(..)).collect();
    assert_eq!(firsts.len(), 64);
}

#[test]
fn a_number_within_a_range_may_be_either_end() {
    let mut rng = random::stream(0, 0);
    let seen: BTreeSet<_> = (0..100).map(|_| random::within(&mut rng, 3..=5)).collect();
    assert_eq!(seen, [3, 4, 5].into());
}

#[test]
fn merge_rich_boards_reach_the_top_tile_and_never_pass_it() {
    let boards = (0..200).map(|nth| random::merge_rich(&mut random::stream(0, nth), (4, 4), 3));
    let seen: BTreeSet<_> = boards.flat_map(|board| board.cells().to_vec()).collect();
    assert_eq!(seen, [0, 2, 4, 8].into());
}

#[test]
fn the_four_turns_mirror_nothing() {
    let images: Vec<_> =
        Symmetry::turns().map(|turn| turn.board(&board("2 4 / 8 16")).to_string()).collect();
    assert_eq!(images, ["2 4 / 8 16", "16 8 / 4 2", "8 2 / 16 4", "4 16 / 2 8"]);
    let lefts: Vec<_> = Symmetry::turns().map(|turn| turn.direction(Direction::Left)).collect();
    assert_eq!(lefts, [Direction::Left, Direction::Right, Direction::Up, Direction::Down]);
}
