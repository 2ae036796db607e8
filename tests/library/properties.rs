//! Agreement, and the laws that need no second implementation.

use oracle2048::Board;
use oracle2048::differential::Differential;
use oracle2048::internals::cases::strategy::{boards, directions};
use oracle2048::internals::search::board_after;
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
    fn they_agree_on_a_move(board in boards(1..=8), direction in directions()) {
        Differential::built_in().slide(&board, direction)?;
    }

    #[test]
    fn they_agree_on_the_largest_boards(board in boards(60..=64), direction in directions()) {
        Differential::built_in().slide(&board, direction)?;
    }

    #[test]
    fn they_agree_along_a_sequence(
        board in boards(1..=6),
        moves in prop::collection::vec(directions(), 0..20),
    ) {
        let last = moves.iter().fold(board.clone(), |board, &way| board_after(&board, way));
        prop_assert_eq!(Differential::built_in().sequence(&board, &moves)?, last);
    }

    #[test]
    fn each_obeys_the_laws_alone(board in boards(1..=8), direction in directions()) {
        Differential::built_in().laws(&board, direction)?;
    }

    #[test]
    fn a_board_prints_as_text_that_parses_back(board in boards(1..=6)) {
        prop_assert_eq!(board.to_string().parse::<Board>()?, board);
    }
}
