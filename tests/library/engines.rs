//! Engines as closures, verified as their authors would.

use oracle2048::{
    Answer, Board, Direction, EngineCheck, FailureKind, Nibbles, Outcome, Reply, Step,
};
use proptest::prelude::*;

use crate::board;
use crate::snapshot::snapshot;

#[path = "../../reference/engines/bitboard.rs"]
mod bitboard;

pub fn bitboard_engine(board: &Board, direction: Direction) -> Reply {
    let before = board.to_nibbles(Nibbles::LowFirst);
    let slide = [bitboard::left, bitboard::right, bitboard::up, bitboard::down][direction as usize];
    let (after, score) = slide(before);
    Reply::from(Board::from_nibbles(after, Nibbles::LowFirst)).score(score).moved(after != before)
}

pub fn right(board: &Board, direction: Direction) -> Outcome {
    oracle2048::slide(board, direction).unwrap()
}

/// A right game, whose reply `spoil` may change. It is told the board, and the moves so far.
pub fn game(spoil: impl Fn(Reply, &Board, &[Outcome]) -> Reply) -> impl FnMut(&Step) -> Reply {
    let (mut now, mut history) = (board("0"), Vec::new());
    move |step| {
        match *step {
            Step::Start(ref start) => (now, history) = (start.clone(), Vec::new()),
            Step::Play { direction, row, col, tile } => {
                let outcome = right(&now, direction);
                let mut rows = outcome.board.to_rows();
                assert!(outcome.moved && rows[row][col] == 0, "the harness plays by the rules");
                rows[row][col] = tile;
                now = Board::from_rows(&rows).unwrap();
                history.push(outcome);
            }
        }
        let legal: Vec<_> =
            Direction::ALL.into_iter().filter(|&way| right(&now, way).moved).collect();
        let score: u64 = history.iter().map(|outcome| outcome.score).sum();
        spoil(
            Reply::from(now.clone()).score(score).over(legal.is_empty()).legal(legal),
            &now,
            &history,
        )
    }
}

#[test]
fn a_bitboard_passes_up_to_its_largest_tile_and_the_pass_says_what_was_checked() {
    let pass = EngineCheck::new().max_tile(32768).verify(bitboard_engine).unwrap();
    snapshot("engine_pass", &pass.to_string());
}

#[test]
fn a_bitboard_fails_beyond_it() {
    let failure = EngineCheck::new().verify(bitboard_engine).unwrap_err();
    assert_eq!(failure.board().unwrap().cells()[..4], [32768, 32768, 0, 0]);
    assert_eq!(
        (failure.direction(), failure.causes()),
        (Some(Direction::Left), &["tile-overflow"][..])
    );
    snapshot("engine_failure", &failure.to_string());
}

#[test]
fn a_failure_gives_expected_and_got_as_far_as_the_engine_reports() {
    let engine = |board: &Board, way| Reply::from(right(board, way).board).score(0);
    let failure = EngineCheck::new().sizes([(1, 2)]).verify(engine).unwrap_err();
    assert_eq!((failure.kind(), failure.board()), (FailureKind::Candidate, Some(&board("2 2"))));
    assert_eq!(failure.expected(), Some(Answer::Reply(Reply::new([4, 0]).score(4))));
    assert_eq!(failure.got(), Some(Answer::Reply(Reply::new([4, 0]).score(0))));
}

#[test]
fn a_reply_gives_back_what_it_reports() {
    let bare = Reply::new([4, -2]);
    assert_eq!((bare.cells(), bare.get_score(), bare.get_legal()), (&[4, -2][..], None, None));
    assert_eq!((bare.get_moved(), bare.get_over()), (None, None));

    let full = bare.score(8).moved(true).legal([Direction::Up, Direction::Left]).over(false);
    assert_eq!(
        (full.get_score(), full.get_moved(), full.get_over()),
        (Some(8), Some(true), Some(false))
    );
    assert_eq!(full.get_legal(), Some(&[Direction::Left, Direction::Up][..]));
}

#[test]
fn rectangles_and_extreme_sizes_pass() {
    let check = EngineCheck::new().max_tile(64);
    for size in [(1, 1), (1, 7), (3, 2), (2, 64), (64, 64)] {
        check.clone().sizes([size]).verify(right).unwrap();
    }
}

#[test]
fn a_shortened_run_claims_only_what_it_ran() {
    let pass = EngineCheck::new().cases(300).verify(right).unwrap();
    assert_eq!(pass.cases(), 300);
    assert!(format!("{pass:?}").starts_with("Pass { cases: 300, claims: [\"4x4: "), "{pass:?}");
    let (text, is_sample) = (pass.to_string(), |line: &str| line.contains("(only a sample: 4"));
    assert!(text.lines().filter(|line| line.contains("every")).all(is_sample), "{text}");
    assert!(text.contains("42 random boards"), "{text}");
}

#[test]
fn a_fault_in_one_position_shrinks_to_the_tiles_that_it_needs() {
    let engine = |board: &Board, way| match (way, &board.to_rows()[2][..]) {
        (Direction::Right, &[_, 512, 512, 1024]) => board.clone(),
        _ => right(board, way).board,
    };
    let failure = EngineCheck::new().verify(engine).unwrap_err();
    assert_eq!(failure.board(), Some(&board("0 0 0 0 / 0 0 0 0 / 0 512 512 1024 / 0 0 0 0")));
    assert_eq!(failure.causes(), [""; 0]);
}

#[test]
fn a_panic_is_a_failure_with_its_words() {
    let engine = |board: &Board, way| {
        assert!(board.cells().contains(&0), "no room");
        right(board, way)
    };
    let failure = EngineCheck::new().sizes([(2, 2)]).verify(engine).unwrap_err();
    assert_eq!(failure.board(), Some(&board("2 2 / 2 2")));
    assert!(failure.to_string().contains("no room"), "{failure}");
    assert_eq!((failure.kind(), failure.got()), (FailureKind::Candidate, None));
}

#[test]
fn state_that_outlives_a_move_is_pointed_out() {
    let mut moves = 0;
    let engine = |board: &Board, way| {
        moves += 1;
        Reply::from(right(board, way)).score(right(board, way).score + u64::from(moves == 100))
    };
    let report = EngineCheck::new().verify(engine).unwrap_err().to_string();
    assert!(
        report.starts_with("flaky on case 100") && report.contains("state that outlives"),
        "{report}"
    );
}

#[test]
fn a_reply_of_the_wrong_length_is_wrong() {
    for length in [0, 3, 17] {
        EngineCheck::new().verify(|_, _| Reply::new(vec![0; length])).unwrap_err();
    }
}

#[test]
fn settings_out_of_range_check_nothing() {
    let check = EngineCheck::new;
    for check in [
        check().max_tile(1000),
        check().max_tile(2),
        check().cases(0),
        check().sizes([(0, 4)]),
        check().sizes([]),
    ] {
        let failure = check.verify(right).unwrap_err();
        assert!(failure.to_string().starts_with("nothing was checked"));
        assert_eq!((failure.kind(), failure.expected()), (FailureKind::Settings, None));
    }
    assert_eq!(
        check().sizes([(1, 1)]).verify_game(game(|reply, _, _| reply)).unwrap_err().board(),
        None
    );
}

#[test]
fn a_right_game_passes() {
    for size in [(4, 4), (1, 2), (3, 5)] {
        EngineCheck::new().sizes([size]).verify_game(game(|reply, _, _| reply)).unwrap();
    }
}

#[test]
fn a_fault_late_in_a_game_shrinks_to_a_short_one() {
    let engine = game(|reply, now, _| if now.largest() >= 32 { reply.over(true) } else { reply });
    let report = EngineCheck::new().verify_game(engine).unwrap_err().to_string();
    // Tiles of 2 and 4 add up to 32 after 6 to 14 moves, and the last few must merge.
    assert!((6..=17).contains(&report.matches("Step::Play").count()), "{report}");
}

#[test]
fn a_games_failure_comes_with_a_test_to_paste() {
    let engine = game(|reply, _, moves| reply.score(moves.last().map_or(0, |last| last.score)));
    let failure = EngineCheck::new().sizes([(2, 2)]).verify_game(engine).unwrap_err();
    assert_eq!(failure.causes(), ["adapter-move-score"]);
    snapshot("game_failure", &failure.to_string());
}

proptest! {
    #![proptest_config(crate::properties::config())]

    #[test]
    fn the_strategy_gives_only_moves_that_the_engine_can_hold(
        (board, direction) in EngineCheck::new().max_tile(32768).moves(),
    ) {
        EngineCheck::new().check(&board, direction, bitboard_engine)?;
    }
}
