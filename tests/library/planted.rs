//! Each differential check, shown to fail on a planted fault.

use oracle2048::differential::{Differential, Law, Sweep, shrink};
use oracle2048::internals::cases::strategy::{boards, directions};
use oracle2048::internals::oracle;
use oracle2048::{Board, Direction, Outcome};
use proptest::test_runner::{TestError, TestRunner};

use crate::board;
use crate::engines::right;
use crate::known_answers::missed_moves;
use crate::snapshot::snapshot;

type Slide = fn(&Board, Direction) -> Outcome;

fn spoiled(board: &Board, direction: Direction, spoil: impl FnOnce(&mut Outcome)) -> Outcome {
    let mut outcome = right(board, direction);
    spoil(&mut outcome);
    outcome
}

/// Moves twice, so `2 2 4` gives 8.
fn greedy(board: &Board, direction: Direction) -> Outcome {
    spoiled(board, direction, |outcome| outcome.board = right(&outcome.board, direction).board)
}

/// Two right implementations, with `greedy` in this place among them.
fn with_greedy(place: usize) -> Differential {
    let mut all: Vec<(_, Slide)> = vec![("one", right), ("other", right)];
    all.insert(place, ("greedy", greedy));
    let first = Differential::new(all[0].0, all[0].1);
    all[1..].iter().fold(first, |so_far, &(name, slide)| so_far.with(name, slide))
}

#[test]
fn the_known_answers_catch_it() {
    let missed = missed_moves(&with_greedy(0).implementations()[0]);
    assert!(missed.iter().any(|reason| reason.starts_with("2 2 4 left")));
}

#[test]
fn implementations_are_printed_by_name() {
    assert_eq!(format!("{:?}", with_greedy(1).implementations()), "[one, greedy, other]");
}

#[test]
fn two_never_outvote_one() {
    for place in 0..3 {
        let found = with_greedy(place).slide(&board("2 2 4"), Direction::Left).unwrap_err();
        assert_eq!((found.board(), found.direction()), (&board("2 2 4"), Some(Direction::Left)));
        let eight = Outcome::new(board("8 0 0"), 4, true);
        assert_eq!(found.outcomes().nth(place), Some(("greedy", &eight)));
        assert_eq!((found.moves(), found.answers().count()), (None, 0));
    }
    let found = with_greedy(1).slide(&board("2 2 4"), Direction::Left).unwrap_err();
    snapshot("disagreement", &found.to_string());
}

#[test]
fn a_score_or_a_flag_alone_is_a_discrepancy() {
    let spoilers: [fn(&mut Outcome); 2] = [|it| it.score += 2, |it| it.moved = !it.moved];
    for spoil in spoilers {
        let more =
            Differential::built_in().with("spoiled", move |board, way| spoiled(board, way, spoil));
        more.slide(&board("2 2"), Direction::Left).unwrap_err();
    }
}

#[test]
fn a_sequence_fails_at_the_move_that_differs() {
    let moves = [Direction::Up, Direction::Left, Direction::Down];
    let found = with_greedy(2).sequence(&board("2 0 0 / 0 2 4"), &moves).unwrap_err();
    assert_eq!(
        (found.board(), found.direction()),
        (&board("2 2 4 / 0 0 0"), Some(Direction::Left))
    );
}

#[test]
fn proptest_shrinks_it_to_one_short_line() {
    let result = TestRunner::new(crate::properties::config())
        .run(&(boards(4..=8), directions()), |(board, way)| {
            Ok(with_greedy(0).slide(&board, way).map(drop)?)
        });
    let Err(TestError::Fail(_, (found, _))) = result else { panic!("{result:?}") };
    let mut cells = found.cells().to_vec();
    cells.sort();
    // These are the only lines that fail while no smaller one does.
    assert!(cells == [2, 2, 4] || cells == [2, 2, 2, 2], "{found}");
}

#[test]
fn shrinking_gives_the_error_of_the_smallest_board_or_what_passed() {
    let slide = |board: &Board| with_greedy(1).slide(board, Direction::Left);
    assert_eq!(
        shrink(&board("8 0 16 16 32 / 2 4 8 0 0"), slide).unwrap_err().board(),
        &board("2 2 4")
    );
    assert_eq!(shrink(&board("0 2 2"), slide), Ok(Outcome::new(board("4 0 0"), 4, true)));
}

#[test]
fn each_sweep_catches_it() {
    for sweep in Sweep::all(2000, 0) {
        let found = with_greedy(2).sweep(sweep).unwrap_err();
        assert!(found.board().cells().len() <= 6, "{sweep:?}: {found}");
    }
}

#[test]
fn only_the_sweeps_that_reach_a_fault_catch_it() {
    let wrong_if = |holds: fn(&Board) -> bool| {
        Differential::new("right", right).with("spoiled", move |board, way| {
            spoiled(board, way, |it| it.score += u64::from(holds(board)))
        })
    };
    let found =
        wrong_if(|board| board.largest() == 131072).sweep(Sweep::lines_of_four()).unwrap_err();
    assert_eq!(found.board(), &board("131072"));

    let wide = wrong_if(|board| board.cols() > 8);
    wide.sweep(Sweep::random_boards(99, 0)).unwrap();
    let found = wide.sweep(Sweep::random_boards(1000, 0)).unwrap_err();
    assert_eq!(found.board().cells(), [0; 9]);
}

#[test]
fn each_law_catches_its_own_fault() {
    let faults: [(Law, &str, Slide); 6] = [
        (Law::Conservation, "2 0", |start, way| spoiled(start, way, |it| it.board = board("4 0"))),
        (Law::Legality, "2 0", |start, way| spoiled(start, way, |it| it.moved = true)),
        (Law::Score, "4 4", |start, way| spoiled(start, way, |it| it.score /= 2)),
        (Law::NoGap, "0 2", |start, way| spoiled(start, way, |it| it.board = start.clone())),
        (Law::Symmetry, "2 0", |start, _| right(start, Direction::Left)),
        (Law::IndependentLines, "2 2 4 / 0 0 0", |start, way| {
            if start.rows() == 1 { right(start, way) } else { greedy(start, way) }
        }),
    ];
    for (law, start, slide) in faults {
        let alike = Differential::new("spoiled", slide).with("copy", slide);
        alike.slide(&board(start), Direction::Left).expect("a shared mistake passes for agreement");
        let found = alike.laws(&board(start), Direction::Left).unwrap_err();
        assert!(found.broken_laws().contains(&law), "{law}: {found}");
        assert!(found.to_string().contains(&format!("breaks a law: {law}")), "{found}");

        let last = Differential::built_in().with("spoiled", slide);
        let found = last.laws(&board(start), Direction::Left).unwrap_err();
        assert_eq!(found.outcomes().map(|(name, _)| name).collect::<Vec<_>>(), ["spoiled"]);
        alike.sweep(Sweep::random_boards(100, 0)).unwrap_err();
    }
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
    assert!(error.starts_with("the oracle disagrees with itself"), "{error}");
    assert!(
        error.ends_with("moves: 1\n\n   replay: 4 by [left]\n   solver: 8 by [left]"),
        "{error}"
    );
}

#[test]
fn a_search_that_differs_in_its_tile_or_its_length_is_refused() {
    for moves in [1, 2, 20] {
        let found = Differential::new("greedy", greedy).search(&board("2 2 4"), moves).unwrap_err();
        assert!(found.to_string().contains("by levels: 8 by [left]\n"), "{found}");
        assert_eq!((found.moves(), found.answers().count()), (Some(moves), 3));
        assert!(
            found.direction().is_none()
                && found.outcomes().count() == 0
                && found.broken_laws().is_empty()
        );

        let found = with_greedy(2).search(&board("2 2 4"), moves).unwrap_err();
        assert_eq!(found.direction(), Some(Direction::Left));
    }
}
