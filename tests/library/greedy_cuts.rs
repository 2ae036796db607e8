//! Searches that skip a move for making few merges are caught, though no case was chosen for them.

use oracle2048::internals::board::random;
use oracle2048::internals::cases::SearchSuite;
use oracle2048::internals::cases::force::{Sketch, force};
use oracle2048::internals::faults::cut::Cut;
use oracle2048::internals::faults::greedy::{self, GreedyCut};
use oracle2048::internals::faults::look::{Feature, Fork, Pace};
use oracle2048::internals::{oracle, problem};

/// For each cut that had no part in choosing the cases, the first case that catches it.
fn first_catches(moves: usize) -> Vec<(Cut, Option<usize>)> {
    let suite = SearchSuite::new(moves, 0);
    let cuts = Vec::from_iter(greedy::family(moves).for_measuring.iter().map(GreedyCut::cut));
    let mut first = vec![None; cuts.len()];
    for nth in 0..suite.default_count() {
        for cut in greedy::caught(&cuts, &suite.case(nth), moves) {
            first[cut].get_or_insert(nth);
        }
    }
    let within = |cases| first.iter().flatten().filter(|&&nth| nth < cases).count();
    println!("{moves} moves: {} cuts, {:?}", cuts.len(), [32, 100, usize::MAX].map(within));
    cuts.into_iter().zip(first).collect()
}

/// The whole search, with no help from the solver.
fn search(cut: &Cut, fork: &Fork, moves: usize) -> u64 {
    if fork.depth == moves {
        return fork.board.largest();
    }
    let tried = fork.branches(&Pace::none(moves)).into_iter().filter(|it| !cut.skips(&it.0));
    tried.map(|(_, next)| search(cut, &next, moves)).fold(fork.board.largest(), Ord::max)
}

#[test]
fn each_is_caught_at_five_moves_and_nine_in_ten_within_32_cases() {
    let (suite, catches) = (SearchSuite::new(5, 0), first_catches(5));
    for (cut, first) in &catches {
        let board = suite.case(first.unwrap_or_else(|| panic!("{cut:?} passes")));
        let found = search(cut, &Fork::first(board.clone()), 5);
        assert!(found < oracle::answer(&board, 5).unwrap(), "{cut:?}: {board}");
    }
    let early = catches.iter().filter(|(_, first)| *first < Some(32)).count();
    assert!(10 * early >= 9 * catches.len(), "{early} of {}", catches.len());
}

#[test]
fn all_but_one_in_fifty_are_caught_at_ten_moves() {
    let catches = first_catches(10);
    let caught = catches.iter().filter(|(_, first)| first.is_some()).count();
    assert!(50 * caught >= 49 * catches.len(), "{caught} of {}", catches.len());
}

#[test]
fn a_board_that_is_forced_for_a_cut_is_one_that_the_cut_loses() {
    let at = |depth| Cut::EVERY_MOVE.exactly(Feature::Depth, depth);
    for (cut, side) in [
        (at(4).exactly(Feature::Direction, 3).at_least(Feature::Behind, 4), 7),
        (at(2).at_most(Feature::Merges, 0).at_least(Feature::Fill, 80), 6),
        (at(1).at_least(Feature::Outgrown, 1), 4),
        (at(5).exactly(Feature::Turn, 1), 5),
    ] {
        let attempt = |nth| {
            let rng = &mut random::stream(0, nth);
            let sketch = Sketch::random(rng, &cut, side, 7);
            force(rng, &cut, sketch)
        };
        let forced = (0..60).find_map(attempt).unwrap_or_else(|| panic!("nothing forces {cut:?}"));
        let (board, right) = (&forced.board, oracle::answer(&forced.board, 7).unwrap());
        assert!(problem::allows(board) && cut.skips(&forced.look), "{cut:?}: {board}");
        assert!(search(&cut, &Fork::first(board.clone()), 7) < right, "{cut:?}: {board}");
    }
}

#[test]
fn no_board_is_forced_for_a_sound_cut() {
    // A last move that merges nothing is never needed.
    let cut = Cut::EVERY_MOVE.exactly(Feature::Depth, 4).at_most(Feature::Merges, 0);
    for nth in 0..10 {
        let rng = &mut random::stream(0, nth);
        let sketch = Sketch::random(rng, &cut, 4, 5);
        assert!(force(rng, &cut, sketch).is_none());
    }
}
