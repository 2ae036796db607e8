//! Searches that skip a move for making few merges are caught, though no case was chosen for them.

use oracle2048::Board;
use oracle2048::internals::cases::SearchSuite;
use oracle2048::internals::faults::greedy::{self, Cut, Fork};
use oracle2048::internals::oracle;

/// For each cut that had no part in choosing the cases, the first case that catches it.
fn first_catches(moves: usize) -> Vec<(Cut, Option<usize>)> {
    let (suite, cuts) = (SearchSuite::new(moves, 0), greedy::family(moves).for_measuring);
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
fn search(cut: &Cut, board: &Board, depth: usize) -> u64 {
    if depth == 5 {
        return board.largest();
    }
    let fork = Fork::new(board, depth);
    let tried = fork.branches.iter().filter(|branch| !cut.skips(&fork, branch));
    tried.map(|branch| search(cut, &branch.board, depth + 1)).fold(board.largest(), Ord::max)
}

#[test]
fn each_is_caught_at_five_moves_and_nine_in_ten_within_32_cases() {
    let (suite, catches) = (SearchSuite::new(5, 0), first_catches(5));
    for (cut, first) in &catches {
        let board = suite.case(first.unwrap_or_else(|| panic!("{cut:?} passes")));
        assert!(search(cut, &board, 0) < oracle::answer(&board, 5).unwrap(), "{cut:?}: {board}");
    }
    let early = catches.iter().filter(|(_, first)| *first < Some(32)).count();
    assert!(10 * early >= 9 * catches.len(), "{early} of {}", catches.len());
}

#[test]
#[ignore = "takes long"]
fn most_are_caught_at_ten_moves() {
    let catches = first_catches(10);
    let caught = catches.iter().filter(|(_, first)| first.is_some()).count();
    assert!(2 * caught > catches.len(), "{caught} of {}", catches.len());
}
