//! The answers in `reference/`, which each implementation must give alone.

use oracle2048::OracleError;
use oracle2048::differential::{Differential, Implementation};
use oracle2048::internals::board::Symmetry;
use oracle2048::internals::oracle;

use crate::board;
use crate::searches::by_levels;

fn rows<const N: usize>(file: &str) -> impl Iterator<Item = [&str; N]> {
    let lines = file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split('|').map(str::trim).collect::<Vec<_>>().try_into().unwrap())
}

/// The known moves that an implementation gets wrong, each with its reason.
pub fn missed_moves(implementation: &Implementation) -> Vec<String> {
    let mut missed = Vec::new();
    for [name, before, after, score, reason] in rows(include_str!("../../reference/moves.txt")) {
        let is_right = Symmetry::all().all(|image| {
            let direction = image.direction(name.parse().unwrap());
            let got = implementation.slide(&image.board(&board(before)), direction);
            (got.board, got.score, got.moved)
                == (image.board(&board(after)), score.parse().unwrap(), before != after)
        });
        missed.extend((!is_right).then(|| format!("{before} {name}: {reason}")));
    }
    missed
}

#[test]
fn each_implementation_makes_the_known_moves() {
    for implementation in Differential::built_in().implementations() {
        let missed = missed_moves(implementation).join("\n");
        assert!(missed.is_empty(), "{} gets these wrong:\n{missed}", implementation.name());
    }
}

#[test]
fn each_implementation_and_the_solver_find_the_known_answers() {
    for [moves, start, answer, reason] in rows(include_str!("../../reference/searches.txt")) {
        let (moves, answer): (usize, u64) = (moves.parse().unwrap(), answer.parse().unwrap());
        assert_eq!(
            oracle2048::solve(&board(start), moves).unwrap().tile,
            answer,
            "{start}: {reason}"
        );
        assert_eq!(
            oracle::confirm(&board(start), moves).unwrap().tile,
            answer,
            "{start}: {reason}"
        );
        for each in Differential::built_in().implementations() {
            let best = by_levels(&board(start), moves, |board, way| each.slide(board, way).board);
            assert_eq!(best.tile, answer, "{} on {start}: {reason}", each.name());
        }
    }
}

#[test]
fn the_solver_takes_twenty_moves_and_no_more() {
    assert_eq!(oracle2048::solve(&board("2 2"), 20).unwrap().tile, 4);
    let error = oracle2048::solve(&board("2 2"), 21).unwrap_err();
    assert!(matches!(error, OracleError::TooManyMoves { asked: 21, limit: 20, .. }));
    assert_eq!(format!("{error:?}"), "21 moves are too many: the limit is 20");
}
