//! Laws that any right implementation obeys, checked without a second one. They would catch a
//! mistake that all three had in common.

use crate::board::{Board, Direction, Outcome, Symmetry};

/// An implementation under the law.
type Slide<'a> = &'a dyn Fn(&Board, Direction) -> Outcome;

/// Whether a move obeys one law.
type Law = fn(Slide, &Board, Direction) -> bool;

const MOVE_LAWS: [(&str, Law); 6] = [
    ("the total is conserved", total_is_conserved),
    ("a move is legal when it changes the board", moved_means_changed),
    ("the score is the sum of the tiles made", score_is_the_tiles_made),
    ("no gap is left between a tile and the wall", tiles_lie_against_the_wall),
    ("moves commute with the eight symmetries", commutes_with_symmetries),
    ("lines are independent", lines_are_independent),
];

/// The laws that `slide` breaks on this move.
pub fn broken_by_move(slide: Slide, board: &Board, direction: Direction) -> Vec<&'static str> {
    let broken = MOVE_LAWS.iter().filter(|(_, holds)| !holds(slide, board, direction));
    broken.map(|&(name, _)| name).collect()
}

/// Whether one more move never lowers the answer, and at most doubles it.
#[cfg(feature = "_internals")]
pub fn one_more_move_at_most_doubles(answer: impl Fn(usize) -> u64, moves: usize) -> bool {
    let before = answer(moves);
    [before, 2 * before].contains(&answer(moves + 1))
}

fn total_is_conserved(slide: Slide, board: &Board, direction: Direction) -> bool {
    slide(board, direction).board.total() == board.total()
}

fn moved_means_changed(slide: Slide, board: &Board, direction: Direction) -> bool {
    let outcome = slide(board, direction);
    outcome.moved == (outcome.board != *board)
}

/// Merging two tiles into `t` raises the sum of `tile × exponent` by exactly `t`.
fn score_is_the_tiles_made(slide: Slide, board: &Board, direction: Direction) -> bool {
    let worth =
        |board: &Board| board.tiles().map(|tile| tile * u64::from(tile.ilog2())).sum::<u64>();
    let outcome = slide(board, direction);
    worth(board) + outcome.score == worth(&outcome.board)
}

fn tiles_lie_against_the_wall(slide: Slide, board: &Board, direction: Direction) -> bool {
    lines(&slide(board, direction).board, direction)
        .all(|line| line.is_sorted_by_key(|&cell| cell == 0))
}

fn commutes_with_symmetries(slide: Slide, board: &Board, direction: Direction) -> bool {
    let after = slide(board, direction).board;
    Symmetry::all().all(|symmetry| {
        slide(&symmetry.board(board), symmetry.direction(direction)).board == symmetry.board(&after)
    })
}

fn lines_are_independent(slide: Slide, board: &Board, direction: Direction) -> bool {
    let alone = |line: Vec<u64>| slide(&Board::unchecked(line.len(), line), Direction::Left).board;
    let after = slide(board, direction).board;
    lines(board, direction).map(|line| alone(line).cells().to_vec()).eq(lines(&after, direction))
}

fn lines(board: &Board, direction: Direction) -> impl Iterator<Item = Vec<u64>> {
    let (rows, cols) = (board.rows(), board.cols());
    (0..direction.lines(rows, cols).0)
        .map(move |line| direction.line(rows, cols, line).map(|at| board.cells()[at]).collect())
}
