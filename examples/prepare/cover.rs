//! Searches for a board that forces each orbit of the path cover.

use fastrand::Rng;
use oracle2048::internals::board::{Symmetry, random};
use oracle2048::internals::cases::cover::{self, Class, MOVES};
use oracle2048::internals::cases::{plant, tight};
use oracle2048::internals::problem;
use oracle2048::internals::shrinking::{Shape, shrink_while};
use oracle2048::{Board, Direction};

use crate::{in_parallel, words};

const HEADER: &str = "\
# The path cover. Regenerate it with `cargo run --release --example prepare cover`.
#
# Each line has a class (four moves, then left for a horizontal move or up for a vertical one), the
# number of rival classes that do as well on the board, and the board. With no rival, the board
# forces its class. Its mirror images and transposes serve the rest of the class's orbit.
";

const RESTARTS: usize = 300;
const STEPS: usize = 4000;

pub fn file() -> String {
    let first_of_orbit =
        |&class: &Class| Symmetry::all().all(|each| cover::image(class, each) >= class);
    let orbits: Vec<Class> = cover::classes().filter(first_of_orbit).collect();
    let lines = in_parallel(orbits.len(), |nth| {
        let (rivals, board) = force(&mut random::stream(0, nth), orbits[nth]);
        let line = format!("{} {rivals} | {board}\n", words(&orbits[nth]));
        eprint!("{line}");
        line
    });
    HEADER.to_owned() + &lines.concat()
}

/// The other classes that tie or beat `class` on this board, counted up to just past `enough`.
fn rivals(board: &Board, class: Class, enough: u64) -> u64 {
    tight::winners(board, MOVES, plant::play(board, &class).largest(), enough + 1) - 1
}

/// The smallest board found among those with the fewest rivals. The search starts on small
/// boards, which are cheap to run, and widens until one forces the class.
fn force(rng: &mut Rng, class: Class) -> (u64, Board) {
    let mut best: Option<(u64, Board)> = None;
    for restart in 0..RESTARTS {
        let size = size(rng, class, restart);
        let start = random::below(rng, size.0 * size.1);
        let planted = plant::chain(rng, size, &class, start);
        let (count, board) = anneal(rng, planted, class);
        let rank = |count, board: &Board| (count, board.rows().max(board.cols()));
        if best.as_ref().is_none_or(|(least, found)| rank(count, &board) < rank(*least, found)) {
            best = Some((count, board));
        }
        if best.as_ref().is_some_and(|(least, _)| *least == 0) {
            break;
        }
    }
    let (least, board) = best.expect("there is at least one restart");
    let as_good = |board: &Board| Some(rivals(board, class, least) <= least);
    let board = shrink_while(board, Shape::Free, as_good);
    (rivals(&board, class, least), plant::spread(rng, &board, board.rows().max(board.cols())))
}

/// A size to try. A run of moves along one axis needs long lines on that axis.
fn size(rng: &mut Rng, class: Class, restart: usize) -> (usize, usize) {
    if restart < 36 {
        return (3 + restart / 12, 3 + restart / 12);
    }
    let horizontal = class.iter().filter(|&&direction| direction < Direction::Up).count();
    let mut side =
        |moves: usize| random::within(rng, 1 + moves..=(2 + 4 * moves).min(problem::MAX_N));
    (side(MOVES - horizontal), side(horizontal))
}

/// Keeps a change that adds no rival, and now and then one that adds a few.
fn anneal(rng: &mut Rng, mut board: Board, class: Class) -> (u64, Board) {
    let mut count = rivals(&board, class, 512);
    let mut best = (count, board.clone());
    for _ in 0..STEPS {
        let mut next = change(rng, &board);
        while rng.u8(..3) == 0 {
            next = change(rng, &next);
        }
        let allowed = if rng.u8(..200) == 0 { 2 * count + 1 } else { count };
        if let found = rivals(&next, class, allowed)
            && found <= allowed
        {
            (count, board) = (found, next);
        }
        if count < best.0 {
            best = (count, board.clone());
        }
        if count == 0 {
            break;
        }
    }
    best
}

/// A nudge, or tiles pushed into a line: a copy of a tile, or its two or three halves. Three equal
/// tiles are the only thing that tells a move from its opposite when the next is on the same axis.
fn change(rng: &mut Rng, board: &Board) -> Board {
    if rng.bool() {
        return tight::nudge(rng, board);
    }
    let turn = Symmetry::all().nth(4 * usize::from(rng.bool())).expect("there are eight");
    let mut rows = turn.board(board).to_rows();
    let (row, width) = (random::below(rng, rows.len()), rows[0].len());
    let (line, at) = (&mut rows[row], random::below(rng, width));
    let (tile, half) = (line[at], (line[at] / 2) & !1);
    let pushes: [&[u64]; 6] =
        [&[tile, tile], &[half, half], &[half, half, half], &[tile, half], &[half, tile], &[]];
    line.splice(at..=at, pushes[random::below(rng, pushes.len())].iter().copied());
    while line.len() > width {
        let lightest = (0..line.len()).min_by_key(|&at| (line[at], rng.u8(..)));
        line.remove(lightest.expect("the line is not empty"));
    }
    line.resize(width, 0);
    turn.board(&Board::from_rows(&rows).expect("the rows are those of a board"))
}
