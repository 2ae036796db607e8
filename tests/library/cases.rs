//! What the cases reach, and what the path cover guarantees.

use std::collections::{BTreeSet, HashSet};

use oracle2048::differential::Differential;
use oracle2048::internals::cases::{Scope, all_series, in_turn};
use oracle2048::internals::cases::{SearchSuite, cover};
use oracle2048::internals::oracle;
use oracle2048::internals::problem;
use oracle2048::internals::protocol::{Mode, Request};
use oracle2048::{Board, Direction};

fn default_cases(moves: usize) -> Vec<Board> {
    let suite = SearchSuite::new(moves, 0);
    (0..suite.default_count()).map(|nth| suite.case(nth)).collect()
}

#[test]
#[ignore = "takes long"]
fn each_board_of_the_cover_has_exactly_the_rivals_that_it_claims() {
    let entries = cover::coverings();
    assert_eq!(
        BTreeSet::from_iter(entries.iter().map(|entry| entry.class)),
        cover::classes().collect()
    );
    for entry in entries {
        let reach = |class: cover::Class| {
            Differential::built_in().sequence(&entry.board, &class).unwrap().largest()
        };
        let (own, others) =
            (reach(entry.class), cover::classes().filter(|&class| class != entry.class));
        let rivals: Vec<u64> = others.map(reach).filter(|&tile| tile >= own).collect();
        assert_eq!(rivals, vec![own; entry.rivals as usize], "{}", entry.board);
    }
}

#[test]
fn the_default_run_forces_440_classes_and_leaves_the_rest_one_rival() {
    let (suite, cases) = (SearchSuite::new(5, 0), default_cases(5));
    assert_eq!(suite.forced_classes(cases.len()), 440);
    assert!(
        cover::coverings().iter().all(|entry| entry.rivals <= 1 && cases.contains(&entry.board))
    );
    assert!(cases.len() <= 800);
}

#[test]
fn every_case_is_one_that_the_judge_could_send() {
    for moves in [0, 1, 2, 5, 7, 10] {
        let suite = SearchSuite::new(moves, 7);
        for nth in 0..suite.default_count() + 40 {
            let board = suite.case(nth);
            assert!(
                problem::allows(&board) && board.rows() == suite.side(nth),
                "{moves} moves: {board}"
            );
        }
    }
}

#[test]
fn the_first_32_cases_span_sizes_directions_and_large_tiles() {
    for moves in [5, 10] {
        let suite = SearchSuite::new(moves, 0);
        let first: Vec<Board> = (0..32).map(|nth| suite.case(nth)).collect();
        let best: Vec<_> =
            first.iter().map(|board| oracle2048::solve(board, moves).unwrap()).collect();
        assert!(
            BTreeSet::from_iter(first.iter().map(Board::rows))
                .is_superset(&[1, 2, 3, 4, 12, 19, 20].into())
        );
        assert_eq!(
            HashSet::<&Direction>::from_iter(best.iter().filter_map(|best| best.moves.first()))
                .len(),
            4
        );
        assert!(best.iter().any(|best| best.tile >= 32768));
    }
}

#[test]
fn every_answer_comes_early_and_soon_after_at_each_small_size() {
    for (moves, largest) in [(5, 15), (10, 16)] {
        let suite = SearchSuite::new(moves, 0);
        let met = |nth| (suite.side(nth), oracle::answer(&suite.case(nth), moves).unwrap().ilog2());
        let met: Vec<(usize, u32)> = (0..64).map(met).collect();
        let early = BTreeSet::from_iter(met[..32].iter().map(|&(_, exponent)| exponent));
        assert!(early.is_superset(&(1..=largest).collect()), "{moves} moves: {early:?}");
        // One, four and eight tiles of 1024 are all that N = 1, 2 and 3 can merge.
        for (side, largest) in [(1, 10), (2, 12), (3, 13)] {
            assert!((1..=largest).all(|it| met.contains(&(side, it))), "{moves} moves, N={side}");
        }
    }
}

#[test]
fn the_default_cases_hold_every_family() {
    let cases = default_cases(5);
    let answer = |board, moves| oracle::answer(board, moves).unwrap();
    let count = |holds: &dyn Fn(&Board) -> bool| {
        cases.iter().filter(|board| board.rows() > 2 && holds(board)).count()
    };
    let is_stuck = |board: &Board| {
        Direction::ALL.iter().all(|&way| !oracle2048::slide(board, way).unwrap().moved)
    };
    let tiles = |board: &Board| board.cells().iter().filter(|&&cell| cell != 0).count();
    assert!(count(&is_stuck) >= 3);
    assert!(count(&|board| tiles(board) == 1) >= 3);
    assert!(count(&|board| tiles(board) == 400) >= 3);
    assert!(cases.iter().filter(|board| answer(board, 6) > answer(board, 5)).count() >= 20);
    assert!(
        cases
            .iter()
            .filter(|board| tiles(board) > 2 && answer(board, 5) == board.largest())
            .count()
            >= 6
    );
    for side in 1..=20 {
        let of_side: Vec<_> = cases.iter().filter(|board| board.rows() == side).collect();
        assert!(of_side.len() >= 5, "N={side}");
        assert!(
            side < 3 || of_side.iter().any(|board| answer(board, 4) < answer(board, 5)),
            "N={side}"
        );
    }
}

#[test]
fn any_number_of_moves_soon_meets_a_board_that_needs_them_all_and_one_that_needs_more() {
    for moves in [1, 2, 3, 4, 6, 7, 8, 9, 11, 12] {
        let suite = SearchSuite::new(moves, 0);
        let answers = |nth| {
            [moves - 1, moves, moves + 1]
                .map(|moves| oracle::answer(&suite.case(nth), moves).unwrap())
        };
        assert!((0..32).map(answers).any(|[fewer, right, _]| fewer < right), "{moves}");
        assert!((0..32).map(answers).any(|[_, right, more]| right < more), "{moves}");
    }
}

#[test]
fn the_seed_alone_decides_the_fresh_boards() {
    let fresh =
        |seed| (1000..1020).map(|nth| SearchSuite::new(5, seed).case(nth)).collect::<Vec<_>>();
    assert_eq!(fresh(1), fresh(1));
    assert_eq!(HashSet::<Board>::from_iter([fresh(1), fresh(2)].concat()).len(), 40);
}

#[test]
fn an_engine_meets_every_line_that_it_can_hold_in_every_position_and_direction() {
    let mut met = HashSet::new();
    for stage in all_series(&Scope { max_tile: 32, ..Scope::default() }, Mode::Moves, None, 0) {
        for request in (0..stage.claim.count).map(|nth| stage.case(nth)) {
            let Request::Move(board, way) = request else { panic!() };
            assert!(oracle2048::slide(&board, way).unwrap().board.largest() <= 32, "{board}");
            let rows = board.to_array::<u8, 4, 4>();
            let line =
                |at: usize| if way < Direction::Up { rows[at] } else { rows.map(|row| row[at]) };
            met.extend((0..4).map(|at| (way, at, line(at))));
        }
    }
    // Of the 6^4 lines, those in which two 32s meet would need a 64. With 2, 3 and 4 tiles in
    // 6, 4 and 1 placings, these number 6 × 1, 4 × 9 and 1 × 65.
    assert_eq!(met.len(), (1296 - 6 - 36 - 65) * 16);
}

#[test]
fn a_short_run_of_an_engine_is_a_prefix_and_a_fair_sample_of_a_long_one() {
    let run = |cases| all_series(&Scope::default(), Mode::Moves, cases, 0);
    let (short, all) = (run(Some(700)), run(None));
    assert_eq!(short.len(), all.len());
    assert!(short.iter().all(|stage| stage.claim.count == 100));

    // A hundred of the cases of every line: each direction, and tiles of every size.
    let widest = short.iter().max_by_key(|stage| stage.claim.needed).unwrap();
    let moves: Vec<_> = (0..100).filter_map(|nth| widest.case(nth).into_move()).collect();
    let tiles: HashSet<_> = moves.iter().flat_map(|(board, _)| board.cells()).collect();
    let directions: HashSet<_> = moves.iter().map(|(_, way)| way).collect();
    assert_eq!((tiles.len(), directions.len()), (18, 4));
    assert!(in_turn(short).eq(in_turn(all).take(700)));
}
