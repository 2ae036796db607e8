//! Functions that solve the whole problem, verified in-process.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use oracle2048::internals::oracle;
use oracle2048::internals::problem;
use oracle2048::{Answer, Board, Failure, FailureKind, SolutionCheck};

use crate::snapshot::snapshot;

fn right(board: &Board) -> u64 {
    assert!(problem::allows(board), "a solution was sent {board}");
    oracle::answer(board, 5).unwrap()
}

fn failure(solve: impl Fn(&Board) -> u64 + Sync) -> Failure {
    SolutionCheck::new().verify(solve).unwrap_err()
}

#[test]
fn a_right_function_passes() {
    assert_eq!(
        SolutionCheck::new().cases(900).seed(3).verify(right).unwrap().to_string(),
        "passed 900 cases"
    );
}

#[test]
fn a_failure_prints_the_board_the_answers_and_the_cause() {
    snapshot("solution_failure", &failure(|board| oracle::answer(board, 4).unwrap()).to_string());
}

#[test]
fn a_failure_gives_expected_and_got() {
    let failure = failure(|board| right(board) + 1);
    assert_eq!(
        (failure.kind(), failure.board()),
        (FailureKind::Candidate, Some(&crate::board("2")))
    );
    assert_eq!((failure.expected(), failure.got()), (Some(Answer::Tile(2)), Some(Answer::Tile(3))));
}

#[test]
fn a_panic_is_shrunk_to_the_smallest_board_that_causes_it() {
    let failure = failure(|board| [right(board); 10][board.rows()]);
    assert_eq!(failure.board().unwrap().rows(), 10);
    assert_eq!(failure.board().unwrap().cells().iter().sum::<u64>(), 2);
    assert!(failure.to_string().contains("index out of bounds"), "{failure}");
    assert_eq!((failure.expected(), failure.got()), (Some(Answer::Tile(2)), None));
}

#[test]
fn shrinking_keeps_the_kind_of_failure() {
    let failure = failure(|board| if board.rows() < 3 { panic!("too small") } else { 0 });
    assert!(failure.to_string().starts_with("wrong answer"), "{failure}");
    assert_eq!(failure.board().unwrap().rows(), 3);
}

#[test]
fn an_unknown_fault_gets_no_cause_but_what_was_seen() {
    let failure = failure(|board| right(board) / if board.rows() >= 17 { 2 } else { 1 });
    assert_eq!(failure.causes(), [""; 0]);
    let report = failure.to_string();
    assert!(
        report.contains("wrong answers are too low") && report.contains("only for N ≥ 17"),
        "{report}"
    );
}

#[test]
fn a_fault_that_only_resembles_a_known_one_gets_no_cause() {
    let lookalikes: [fn(&Board) -> u64; 4] = [
        |board| oracle::answer(board, if board.rows() < 12 { 4 } else { 5 }).unwrap(),
        |board| oracle::answer(board, 4 + board.rows() % 2).unwrap(),
        |board| oracle::answer(board, 4).unwrap().min(4096),
        |board| right(board) + 1,
    ];
    for lookalike in lookalikes {
        assert_eq!(failure(lookalike).causes(), [""; 0]);
    }
}

#[test]
fn an_answer_that_varies_is_flaky() {
    let calls = AtomicU64::new(0);
    let failure = failure(|board| right(board) << u64::from(calls.fetch_add(1, Relaxed) == 20));
    assert!(failure.to_string().starts_with("flaky on case 21"), "{failure}");
    assert_eq!(failure.causes(), [""; 0]);
}

#[test]
fn a_solution_of_the_other_problem_is_told_so() {
    assert_eq!(failure(|board| oracle::answer(board, 10).unwrap()).causes(), ["ten-moves"]);
    assert_eq!(SolutionCheck::new().moves(10).verify(right).unwrap_err().causes(), ["five-moves"]);
}

#[test]
fn a_deep_search_gets_a_verdict() {
    for moves in [12, 20] {
        let check = SolutionCheck::new().moves(moves).cases(100);
        assert!(check.verify(|board| oracle::answer(board, moves).unwrap()).is_ok());
        let failure = check.verify(right).unwrap_err();
        assert_eq!(failure.kind(), FailureKind::Candidate);
        assert!(failure.board().unwrap().rows() <= 4, "{failure}");
    }
}

#[test]
fn a_known_fault_is_explained_in_few_runs_and_two_on_large_boards() {
    let (calls, large) = (AtomicU64::new(0), AtomicU64::new(0));
    let failure = failure(|board| {
        calls.fetch_add(1, Relaxed);
        large.fetch_add(u64::from(board.rows() > 8), Relaxed);
        oracle::answer(board, 4).unwrap()
    });
    assert_eq!(failure.causes(), ["too-few-moves"]);
    let (calls, large) = (calls.into_inner(), large.into_inner());
    assert!(calls <= 110 && large == 2, "{calls} runs, {large} of them large");
}

#[test]
fn settings_out_of_range_check_nothing() {
    let failure = SolutionCheck::new().moves(21).verify(right).unwrap_err();
    assert_eq!(failure.to_string(), "nothing was checked: 21 moves are too many: the limit is 20");
    assert_eq!(failure.kind(), FailureKind::Settings);
}
