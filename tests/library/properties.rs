//! Agreement, and the laws that need no second implementation.

use oracle2048::Board;
use oracle2048::internals::cases::strategy::{boards, directions};
use oracle2048::internals::implementations::{IMPLEMENTATIONS, moved};
use oracle2048::internals::oracle::{cross_check, laws};
use oracle2048::internals::search::plain;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Seeded, so that CI never fails by chance. `PROPTEST_CASES` asks for more.
pub fn config() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        max_shrink_iters: 100_000,
        ..<_>::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_three_agree_on_a_move(board in boards(1..=8), direction in directions()) {
        cross_check::one_move(IMPLEMENTATIONS, &board, direction)?;
    }

    #[test]
    fn the_three_agree_on_the_largest_boards(board in boards(60..=64), direction in directions()) {
        oracle2048::slide(&board, direction)?;
    }

    #[test]
    fn the_three_agree_along_a_sequence(
        board in boards(1..=6),
        moves in prop::collection::vec(directions(), 0..20),
    ) {
        let last = moves.iter().fold(board.clone(), |board, &direction| moved(&board, direction));
        prop_assert_eq!(cross_check::sequence(&board, &moves)?, last);
    }

    #[test]
    fn each_obeys_the_laws_alone(board in boards(1..=8), direction in directions()) {
        for implementation in IMPLEMENTATIONS {
            let broken = laws::broken_by_move(&implementation.slide, &board, direction);
            prop_assert!(broken.is_empty(), "{} breaks {broken:?}", implementation.name);
        }
    }

    #[test]
    fn one_more_move_never_lowers_the_answer_and_at_most_doubles_it(
        board in boards(1..=5),
        moves in 0..4usize,
    ) {
        let answer = |moves| plain::best(&board, moves, moved).unwrap().tile;
        prop_assert!(laws::one_more_move_at_most_doubles(answer, moves));
    }

    #[test]
    fn a_board_prints_as_text_that_parses_back(board in boards(1..=6)) {
        prop_assert_eq!(board.to_string().parse::<Board>()?, board);
    }
}
