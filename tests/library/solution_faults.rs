//! The catalogue's models of solutions: each is wrong as described, is caught soon, and is named.

use oracle2048::SolutionCheck;
use oracle2048::internals::cases::SearchSuite;
use oracle2048::internals::faults::Predictor;
use oracle2048::internals::faults::solution_variants;
use oracle2048::internals::oracle;

use crate::board;

#[test]
fn the_models_give_the_wrong_answers_that_public_solutions_gave() {
    let seen = [
        ("never-repeats-direction", "0 4 4 4 / 2 2 2 0 / 2 4 4 2 / 4 0 0 0", 5, 16),
        ("stops-without-merge", "0 0 8 / 0 4 0 / 0 8 2", 5, 8),
        ("visited-ignores-depth", "0 16 8 / 0 4 0 / 0 8 2", 5, 16),
        ("shared-backup", "0 4 0 / 0 2 0 / 0 0 4", 5, 4),
        ("move-not-passed-on", "2 0 / 0 2", 5, 2),
        ("too-many-moves", "0 4 32 / 0 8 4 / 16 32 2", 5, 64),
        ("too-few-moves", "2 4 64 / 128 64 16 / 0 8 0", 10, 128),
        ("records-only-at-last-depth", "2 4 / 4 2", 10, 0),
        ("rotation-not-undone", "2 16 4 / 4 8 4 / 8 16 8", 10, 32),
        ("rotation-not-undone", "4 2 16 / 4 8 2 / 4 16 8", 10, 32),
        ("repeats-only-without-merge", "2 0 4 0 / 2 2 2 32 / 0 8 4 32 / 0 32 8 32", 5, 64),
        ("merges-through-tiles", "0 0 0 / 0 4 2 / 8 16 8", 5, 32),
        ("stale-copy", "16 4 0 / 0 4 2 / 8 16 8", 5, 32),
        ("matches-itself-and-vanishes", "2", 5, 4),
    ];
    for (id, start, moves, got) in seen {
        let mut variants =
            solution_variants(moves).into_iter().filter(|variant| variant.fault.kind.id() == id);
        assert!(variants.any(|variant| variant.model.answer(&board(start)) == Some(got)), "{id}");
    }
}

#[test]
fn every_variant_is_caught_within_32_cases() {
    for moves in [5, 10] {
        let (suite, mut uncaught) = (SearchSuite::new(moves, 0), solution_variants(moves));
        for board in (0..32).map(|nth| suite.case(nth)) {
            let (right, mut predictor) =
                (oracle::answer(&board, moves).unwrap(), Predictor::new(&board));
            uncaught.retain(|variant| {
                predictor.answer(&variant.model).is_none_or(|tile| tile == right)
            });
        }
        assert_eq!(
            uncaught.iter().map(|variant| variant.fault.kind.id()).collect::<Vec<_>>(),
            [""; 0],
            "{moves} moves"
        );
    }
}

#[test]
#[ignore = "takes long"]
fn variants_of_every_fault_are_named() {
    let variants = solution_variants(5);
    for of_one_fault in variants.chunk_by(|a, b| a.fault.kind.id() == b.fault.kind.id()) {
        for variant in of_one_fault.iter().step_by(7) {
            let failure = SolutionCheck::new()
                .verify(|board| variant.model.answer(board).unwrap())
                .unwrap_err();
            // A model under which nothing merges is named for what it prints.
            let never_merges = variant.model.answer(&board("2 2 / 2 2")) == Some(2)
                && ["never-merges", "missing-direction"].contains(&variant.fault.kind.id());
            let id = if never_merges { "move-not-passed-on" } else { variant.fault.kind.id() };
            assert!(failure.causes().contains(&id), "{}: {failure}", variant.fault.kind.id());
        }
    }
}

#[test]
fn a_special_case_for_one_cell_does_not_hide_the_cause() {
    let mut variants = solution_variants(5).into_iter();
    let model =
        variants.find(|it| it.fault.kind.id() == "records-only-at-last-depth").unwrap().model;
    let solve = |board: &oracle2048::Board| match board.rows() {
        1 => board.largest(),
        _ => model.answer(board).unwrap(),
    };
    let failure = SolutionCheck::new().verify(solve).unwrap_err();
    assert_eq!(failure.causes(), ["records-only-at-last-depth"]);
}

#[test]
fn the_starting_maximum_is_called_that_and_nothing_else() {
    let failure = SolutionCheck::new().verify(|board| board.largest()).unwrap_err();
    assert_eq!(failure.causes().len(), 1, "{failure}");
    assert!(failure.to_string().contains("prints the starting maximum"), "{failure}");
}
