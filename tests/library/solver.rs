//! The fast solver, on vectors and on the portable path, against the plain search.

use std::sync::Mutex;

use oracle2048::internals::cases::random;
use oracle2048::internals::cases::solution::Suite;
use oracle2048::internals::cases::strategy::boards;
use oracle2048::internals::implementations::moved;
use oracle2048::internals::oracle::{self, cross_check};
use oracle2048::internals::search::fast::Solver;
use oracle2048::{Board, Direction};
use proptest::prelude::*;

proptest! {
    #![proptest_config(crate::properties::config())]

    #[test]
    fn it_agrees_on_small_boards(board in boards(1..=5), moves in 0..=5usize) {
        prop_assert_eq!(cross_check::search(&board, moves)?, oracle::answer(&board, moves)?);
    }

    #[test]
    fn it_agrees_on_each_side_of_every_vector_width(board in boards(14..=34), moves in 1..=3usize) {
        cross_check::search(&board, moves)?;
    }

    #[test]
    fn it_agrees_on_the_largest_boards(board in boards(47..=64), moves in 1..=2usize) {
        cross_check::search(&board, moves)?;
    }
}

/// Breadth first, with no cut but that of boards already seen: the largest tile, and how soon.
fn by_levels(start: &Board, moves: usize) -> (u64, usize) {
    let (mut seen, mut level) = (std::collections::HashSet::new(), vec![start.clone()]);
    let mut best = (start.largest(), 0);
    for depth in 1..=moves {
        level =
            level.iter().flat_map(|board| Direction::ALL.map(|way| moved(board, way))).collect();
        level.retain(|board| seen.insert(board.clone()));
        best = level
            .iter()
            .map(|board| (board.largest(), depth))
            .fold(best, |best, new| if new.0 > best.0 { new } else { best });
    }
    best
}

#[test]
fn it_agrees_where_few_sequences_win() {
    for (moves, cases) in [(5, 800), (10, 160)] {
        let suite = Suite::new(moves, 0);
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
fn the_portable_path_uses_no_vector_instructions() {
    assert!(format!("{:?}", Solver::portable().level).starts_with("Fallback"));
}
