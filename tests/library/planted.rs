//! Each cross-check, shown to fail on a planted fault.

use oracle2048::internals::cases::fuzz;
use oracle2048::internals::cases::strategy::{boards, directions};
use oracle2048::internals::implementations::{IMPLEMENTATIONS, Implementation, Jury};
use oracle2048::internals::oracle::{self, cross_check, laws};
use oracle2048::{Board, Direction, Outcome};
use proptest::test_runner::{TestError, TestRunner};

use crate::board;
use crate::known_answers::missed_moves;
use crate::snapshot::snapshot;

fn right(board: &Board, direction: Direction) -> Outcome {
    oracle2048::slide(board, direction).unwrap()
}

fn spoiled(board: &Board, direction: Direction, spoil: impl FnOnce(&mut Outcome)) -> Outcome {
    let mut outcome = right(board, direction);
    spoil(&mut outcome);
    outcome
}

/// Moves twice, so `2 2 4` gives 8.
const GREEDY: Implementation = Implementation {
    name: "greedy",
    slide: |board, way| {
        spoiled(board, way, |outcome| outcome.board = right(&outcome.board, way).board)
    },
};

fn jury(seat: usize) -> Jury {
    let mut jury = IMPLEMENTATIONS;
    jury[seat] = GREEDY;
    jury
}

#[test]
fn the_known_answers_catch_it() {
    assert!(missed_moves(GREEDY).iter().any(|reason| reason.starts_with("2 2 4 left")));
}

#[test]
fn two_never_outvote_one() {
    let errors = [0, 1, 2]
        .map(|seat| oracle::unanimous(jury(seat), &board("2 2 4"), Direction::Left).unwrap_err());
    snapshot("disagreement", &errors[1].to_string());
}

#[test]
fn proptest_shrinks_it_to_one_short_line() {
    let result = TestRunner::new(crate::properties::config())
        .run(&(boards(4..=8), directions()), |(board, way)| {
            Ok(oracle::unanimous(jury(0), &board, way).map(drop)?)
        });
    let Err(TestError::Fail(_, (found, _))) = result else { panic!("{result:?}") };
    let mut cells = found.cells().to_vec();
    cells.sort();
    // These are the only lines that fail while no smaller one does.
    assert!(cells == [2, 2, 4] || cells == [2, 2, 2, 2], "{found}");
}

#[test]
#[should_panic(expected = "board: 2 2 4\n")]
fn a_fuzzers_crash_shows_the_smallest_board() {
    let large = board("8 0 16 16 32 / 2 4 8 0 0");
    fuzz::assert_holds(large, |board| cross_check::one_move(jury(1), board, Direction::Left));
}

#[test]
fn each_law_catches_its_own_fault() {
    type Slide = fn(&Board, Direction) -> Outcome;
    let faults: [(&str, &str, Slide); 6] = [
        ("the total is conserved", "2 0", |start, way| {
            spoiled(start, way, |it| it.board = board("4 0"))
        }),
        ("a move is legal when it changes the board", "2 0", |start, way| {
            spoiled(start, way, |it| it.moved = true)
        }),
        ("the score is the sum of the tiles made", "4 4", |start, way| {
            spoiled(start, way, |it| it.score /= 2)
        }),
        ("no gap is left between a tile and the wall", "0 2", |start, way| {
            spoiled(start, way, |it| it.board = start.clone())
        }),
        ("moves commute with the eight symmetries", "2 0", |start, _| {
            right(start, Direction::Left)
        }),
        ("lines are independent", "2 2 4 / 0 0 0", |start, way| {
            if start.rows() == 1 { right(start, way) } else { (GREEDY.slide)(start, way) }
        }),
    ];
    for (law, start, slide) in faults {
        assert!(
            laws::broken_by_move(&slide, &board(start), Direction::Left).contains(&law),
            "{law}"
        );
        let jury = IMPLEMENTATIONS.map(|_| Implementation { name: "spoiled", slide });
        let error = cross_check::one_move(jury, &board(start), Direction::Left).unwrap_err();
        assert!(error.to_string().contains(law), "three that agree must still obey: {error}");
    }
    assert!(!laws::one_more_move_at_most_doubles(|moves| [4, 2][moves], 0));
    assert!(!laws::one_more_move_at_most_doubles(|moves| [4, 16][moves], 0));
}

#[test]
fn a_sequence_that_does_not_make_its_tile_is_refused() {
    let mut best = oracle2048::solve(&board("2 2 4"), 2).unwrap();
    assert_eq!(
        oracle::replay(&board("2 2 4"), &best).unwrap(),
        ["2 2 4", "4 4 0", "8 0 0"].map(board)
    );
    best.moves.pop();
    let error = oracle::replay(&board("2 2 4"), &best).unwrap_err().to_string();
    assert!(error.ends_with("  solver: 8 by [left]\n  replay: 4 by [left]"), "{error}");
}

#[test]
fn a_search_that_differs_in_its_tile_or_its_length_is_refused() {
    for moves in [1, 2] {
        let error = oracle::solve_every_way(jury(2), &board("2 2 4"), moves).unwrap_err();
        assert!(error.to_string().contains("greedy: 8 by [left]"), "{error}");
    }
}
