//! The search by levels, against the search over every sequence.

use std::cell::Cell;
use std::convert::Infallible;

use oracle2048::differential::Differential;
use oracle2048::internals::board::random;
use oracle2048::internals::cases::strategy::boards;
use oracle2048::internals::oracle;
use oracle2048::internals::search::{board_after, levels, plain};
use oracle2048::{Best, Board, Direction};
use proptest::prelude::*;

use crate::board;

#[track_caller]
pub fn by_levels(start: &Board, moves: usize, slide: impl Fn(&Board, Direction) -> Board) -> Best {
    let Ok(best) = levels::best::<Infallible>(start, moves, |board, way| Ok(slide(board, way)));
    best.expect("it can be afforded")
}

proptest! {
    #![proptest_config(crate::properties::config())]

    #[test]
    fn the_two_find_the_same_tile_by_the_same_moves(board in boards(1..=5), moves in 0..=5usize) {
        prop_assert_eq!(by_levels(&board, moves, board_after), plain::best(&board, moves, board_after));
    }

    #[test]
    fn one_more_move_never_lowers_the_answer_and_at_most_doubles_it(
        board in boards(1..=5),
        moves in 0..4usize,
    ) {
        let [before, after] = [moves, moves + 1].map(|moves| plain::best(&board, moves, board_after).tile);
        prop_assert!([before, 2 * before].contains(&after));
    }
}

#[test]
fn the_first_of_the_shortest_sequences_is_given() {
    let moves = |text| plain::best(&board(text), 5, board_after).moves;
    assert_eq!(moves("2 0 / 0 2"), [Direction::Left, Direction::Up]);
    assert_eq!(moves("2 0 / 2 0"), [Direction::Up]);
    assert_eq!(moves("2 0 / 0 4"), []);
}

#[test]
fn each_distinct_board_is_searched_once() {
    let slides = Cell::new(0);
    by_levels(&board("0 0 0 / 0 2 0 / 0 0 0"), 20, |board, way| {
        slides.set(slides.get() + 1);
        board_after(board, way)
    });
    // A lone tile visits each of the nine cells.
    assert_eq!(slides.get(), 9 * 4);
}

#[test]
fn an_answer_is_confirmed_at_any_depth_that_can_be_afforded() {
    let search = |board: &Board, moves| Differential::built_in().search(board, moves).unwrap();
    for (start, tile) in [("2", 2), ("2 4 64 / 128 64 16 / 0 8 0", 256)] {
        assert_eq!([10, 20].map(|moves| search(&board(start), moves).unwrap().tile), [tile; 2]);
    }
    let crowded = random::scatter(&mut random::stream(0, 0), (20, 20), 1.0, 1..=10);
    assert!(search(&crowded, 5).is_some());
    assert_eq!((search(&crowded, 10), search(&board("2"), 21)), (None, None));
    assert_eq!(oracle::confirm(&crowded, 10), oracle2048::solve(&crowded, 10));
}
