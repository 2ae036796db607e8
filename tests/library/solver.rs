//! The fast solver, on every set of vector instructions and on none, against the search by levels.

use std::sync::Mutex;

use arbitrary::Unstructured;
use fearless_simd::Level;
use oracle2048::Board;
use oracle2048::differential::Differential;
use oracle2048::internals::board::random;
use oracle2048::internals::cases::SearchSuite;
use oracle2048::internals::cases::strategy::boards;
use oracle2048::internals::oracle;
use oracle2048::internals::search::{Solver, board_after};
use proptest::prelude::*;

use crate::properties::config;

#[path = "../../fuzz/src/deep.rs"]
mod deep;

/// The levels between this processor's best and its baseline, and the one without vectors.
fn other_levels() -> Vec<Level> {
    let between = cfg_select! {
        target_arch = "x86_64" => {{
            use fearless_simd::Simd;
            [Level::new().as_sse4_2().map(Simd::level), Level::new().as_avx2().map(Simd::level)]
        }}
        _ => [None],
    };
    [Level::fallback()].into_iter().chain(between.into_iter().flatten()).collect()
}

fn agrees(board: &Board, moves: usize) -> Result<(), TestCaseError> {
    let best = Differential::built_in().search(board, moves)?.expect("it can be afforded");
    prop_assert_eq!(oracle::answer(board, moves)?, best.tile);
    for level in other_levels() {
        prop_assert_eq!(&Solver { level, ..Solver::default() }.shortest(board, moves), &best);
    }
    Ok(())
}

/// A deep search that cannot be afforded compares nothing, so another takes its place. The test
/// fails if there are more of those than of the rest.
fn of_deep_searches(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, max_global_rejects: cases, ..config() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn it_agrees_on_small_boards(board in boards(1..=5), moves in 0..=5usize) {
        agrees(&board, moves)?;
    }

    #[test]
    fn it_agrees_on_each_side_of_every_vector_width(board in boards(14..=34), moves in 1..=3usize) {
        agrees(&board, moves)?;
    }

    #[test]
    fn it_agrees_on_the_largest_boards(board in boards(47..=64), moves in 1..=2usize) {
        agrees(&board, moves)?;
    }
}

proptest! {
    #![proptest_config(of_deep_searches(config().cases))]

    /// From 8 moves on it guesses first, and from 11 on it starts threads.
    #[test]
    fn it_agrees_in_a_deep_search(board in boards(2..=4), moves in 8..=20usize) {
        prop_assume!(Differential::built_in().search(&board, moves)?.is_some());
    }
}

proptest! {
    // Each of these takes as long as fifty of the others.
    #![proptest_config(of_deep_searches(config().cases / 4))]

    /// Its table has a rule of its own for boards of more than 144 cells.
    #[test]
    fn it_agrees_in_a_deep_search_of_a_large_board(mut bytes in any::<[u8; 20]>()) {
        bytes[1] |= 2;
        let deep::DeepSearch { board, moves } = Unstructured::new(&bytes).arbitrary()?;
        prop_assert!(board.cells().len() > 144);
        prop_assume!(Differential::built_in().search(&board, moves)?.is_some());
    }
}

/// The largest tile, and how soon it can be made.
fn by_levels(start: &Board, moves: usize) -> (u64, usize) {
    let best = crate::searches::by_levels(start, moves, board_after);
    (best.tile, best.moves.len())
}

#[test]
fn it_agrees_where_few_sequences_win() {
    for (moves, cases) in [(5, 800), (10, 160)] {
        let suite = SearchSuite::new(moves, 0);
        for board in
            (0..cases).map(|nth| suite.case(nth)).filter(|board| moves == 5 || board.rows() <= 4)
        {
            let best = oracle2048::solve(&board, moves).unwrap();
            assert_eq!((best.tile, best.moves.len()), by_levels(&board, moves), "{board}");
        }
    }
}

#[test]
fn deep_searches_give_the_same_for_any_number_of_threads() {
    for nth in 0..60 {
        let board = random::scatter(&mut random::stream(0, nth), (3, 3 + nth % 2), 0.8, 1..=4);
        let moves = 11 + nth % 10;
        let best = Solver { threads: 3, ..Solver::default() }.shortest(&board, moves);
        assert_eq!((best.tile, best.moves.len()), by_levels(&board, moves), "{board}");
        assert_eq!(best, oracle2048::solve(&board, moves).unwrap());
    }
}

#[test]
fn a_small_board_is_affordable_at_any_depth() {
    assert!(Solver::affords(&crate::board("2 2 / 4 8"), 20));
}

#[test]
fn progress_rises_toward_one() {
    let shares = Mutex::new(Vec::new());
    let board = random::scatter(&mut random::stream(0, 0), (12, 12), 1.0, 1..=8);
    Solver { progress: &|share| shares.lock().unwrap().push(share), ..Solver::default() }
        .any(&board, 11);
    let shares = shares.into_inner().unwrap();
    assert!(shares.is_sorted() && shares[0] == 0.0, "{shares:?}");
    assert!(shares[1] == 1.0 / 256.0 && shares[shares.len() - 1] < 1.0, "{shares:?}");
}

#[test]
fn only_a_deep_search_starts_threads() {
    let board = random::scatter(&mut random::stream(0, 0), (8, 8), 1.0, 1..=8);
    let leaves_this_thread = |moves| {
        let (this, left) = (std::thread::current().id(), Mutex::new(false));
        let progress = &|_| *left.lock().unwrap() |= std::thread::current().id() != this;
        Solver { threads: 2, progress, ..Solver::default() }.any(&board, moves);
        left.into_inner().unwrap()
    };
    assert_eq!([10, 11, 12].map(leaves_this_thread), [false, true, true]);
}

#[test]
fn one_thread_picks_among_the_shortest_sequences() {
    let mut boards =
        (0..).map(|nth| random::scatter(&mut random::stream(0, nth), (6, 6), 0.8, 1..=8));
    let board = boards.find(|board| oracle2048::solve(board, 11).unwrap().moves.len() == 11);
    let last = Mutex::new(None);
    let progress = &|_| *last.lock().unwrap() = Some(std::thread::current().id());
    Solver { threads: 2, progress, ..Solver::default() }.shortest(&board.unwrap(), 11);
    assert_eq!(last.into_inner().unwrap(), Some(std::thread::current().id()));
}

#[test]
fn the_portable_solver_differs_in_its_threads_and_its_instructions() {
    let Solver { level, threads, .. } = Solver::portable();
    assert_eq!((format!("{level:?}"), threads), (format!("{:?}", Level::baseline()), 3));
    assert!(format!("{:?}", other_levels()[0]).starts_with("Fallback"));
}
