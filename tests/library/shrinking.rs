//! The shrinker's steps, and where they lead.

use oracle2048::Board;
use oracle2048::internals::cases::strategy::boards;
use oracle2048::internals::shrinking::{Shape, shrink_while, smaller, weight};
use proptest::prelude::*;

use crate::board;
use crate::snapshot::snapshot;

fn steps(start: &str, shape: Shape) -> Vec<String> {
    smaller(&board(start), shape).map(|step| step.to_string()).collect()
}

proptest! {
    #![proptest_config(crate::properties::config())]

    #[test]
    fn every_step_is_lighter_so_shrinking_ends(board in boards(1..=7)) {
        prop_assert!(smaller(&board, Shape::Free).all(|step| weight(&step) < weight(&board)));
        let size = |board: &Board| (board.rows(), board.cols());
        prop_assert!(smaller(&board, Shape::Fixed).all(|step| size(&step) == size(&board)));
    }
}

#[test]
fn weight_counts_cells_then_tiles_then_their_total() {
    assert_eq!(weight(&board("2 0 8")), (3, 2, 10));
}

#[test]
fn steps_clear_small_values_then_runs_of_tiles_then_lower_what_is_left() {
    let cleared_values = ["0 0 16 16", "0 8 16 16"];
    let cleared_tiles = ["0 0 16 16", "2 8 0 0", "0 8 16 16", "2 0 16 16", "2 8 0 16", "2 8 16 0"];
    let lowered_together = ["2 4 8 8", "2 4 8 8", "2 8 8 8"];
    let lowered_singly = ["2 4 16 16", "2 8 8 16", "2 8 16 8"];
    let all = [&cleared_values[..], &cleared_tiles, &lowered_together, &lowered_singly].concat();
    assert_eq!(steps("2 8 16 16", Shape::Fixed), all);
}

#[test]
fn the_lightest_lines_are_dropped_first() {
    assert_eq!(
        steps("8 0 16 4", Shape::Free)[..7],
        ["16", "4", "8", "8 16 4", "8 0 16", "0 16 4", "8 0 4"]
    );
    let square = steps("8 0 2 / 4 0 16 / 0 0 0", Shape::Square);
    assert_eq!(square[..6], ["16", "0", "8", "8 2 / 4 16", "0 16 / 0 0", "8 0 / 0 0"]);
}

#[test]
fn a_large_board_shrinks_to_what_matters_in_few_tries() {
    let mut cells = vec![2; 400];
    (cells[47], cells[333]) = (64, 64);
    let mut tries = Vec::new();
    let smallest = shrink_while(Board::new(20, 20, cells).unwrap(), Shape::Square, |step| {
        let fails = step.largest() >= 8
            && step.cells().iter().filter(|&&cell| cell == step.largest()).count() == 2;
        tries.push(format!("{:?} {}", weight(step), if fails { "fails" } else { "passes" }));
        Some(fails)
    });
    assert_eq!(smallest, board("8 0 / 0 8"));
    snapshot("shrinking_tries", &tries.join("\n"));
}

#[test]
fn shrinking_starts_over_when_a_late_step_opens_an_early_one() {
    let failing = ["4 4", "2 2", "2"].map(board);
    assert_eq!(
        shrink_while(board("4 4"), Shape::Free, |step| Some(failing.contains(step))),
        board("2")
    );
}

#[test]
fn a_spent_budget_leaves_the_last_failure() {
    let mut answers = [Some(true), None].into_iter();
    assert_eq!(
        shrink_while(board("2 8 16 16"), Shape::Fixed, |_| answers.next().unwrap()),
        board("0 0 16 16")
    );
}
