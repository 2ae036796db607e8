//! The answers in `reference/`, which each implementation must give alone.

use oracle2048::internals::board::Symmetry;
use oracle2048::internals::implementations::{IMPLEMENTATIONS, Implementation};
use oracle2048::internals::search::plain;
use oracle2048::{Direction, OracleError};

use crate::board;

fn rows<const N: usize>(file: &str) -> impl Iterator<Item = [&str; N]> {
    let lines = file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split('|').map(str::trim).collect::<Vec<_>>().try_into().unwrap())
}

/// The reasons of the known moves that an implementation gets wrong.
pub fn missed_moves(Implementation { slide, .. }: Implementation) -> Vec<String> {
    let mut missed = Vec::new();
    for [name, before, after, score, reason] in rows(include_str!("../../reference/moves.txt")) {
        let direction = Direction::ALL.into_iter().find(|way| way.to_string() == name).unwrap();
        let is_right = Symmetry::all().all(|image| {
            let got = slide(&image.board(&board(before)), image.direction(direction));
            (got.board, got.score, got.moved)
                == (image.board(&board(after)), score.parse().unwrap(), before != after)
        });
        missed.extend((!is_right).then(|| format!("{before} {name}: {reason}")));
    }
    missed
}

#[test]
fn each_implementation_makes_the_known_moves() {
    for implementation in IMPLEMENTATIONS {
        assert_eq!(missed_moves(implementation), [""; 0], "{}", implementation.name);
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
        for Implementation { name, slide } in IMPLEMENTATIONS {
            let best = plain::best(&board(start), moves, |board, way| slide(board, way).board);
            assert_eq!(best.unwrap().tile, answer, "{name} on {start}: {reason}");
        }
    }
}

#[test]
fn the_plain_search_gives_the_first_of_the_shortest_sequences() {
    let slide = |board: &_, way| oracle2048::slide(board, way).unwrap().board;
    let moves = |text| plain::best(&board(text), 5, slide).unwrap().moves;
    assert_eq!(moves("2 0 / 0 2"), [Direction::Left, Direction::Up]);
    assert_eq!(moves("2 0 / 2 0"), [Direction::Up]);
    assert_eq!(moves("2 0 / 0 4"), []);
    assert_eq!(plain::best(&board("2"), 11, slide), None);
}

#[test]
fn the_solver_takes_twenty_moves_and_no_more() {
    assert_eq!(oracle2048::solve(&board("2 2"), 20).unwrap().tile, 4);
    let error = oracle2048::solve(&board("2 2"), 21).unwrap_err();
    assert!(matches!(error, OracleError::TooManyMoves { asked: 21, limit: 20, .. }));
    assert_eq!(format!("{error:?}"), "21 moves are too many: the limit is 20");
}
