//! Families of boards, each aimed at a kind of fault that the path cover does not reach.

use fastrand::Rng;

use super::{plant, tight};
use crate::board::{Board, Direction, Symmetry, random};
use crate::problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Needs every move, and few sequences win.
    Tight,
    /// A chain of merges among small tiles, with no move to spare.
    Chain,
    /// One more move would do better.
    OneMoveShort,
    /// A chain whose first merge is in this corner, along an edge, in this direction.
    Edge(u8, Direction),
    /// A small tight board with empty lines put in, so that its tiles travel far.
    Spread,
    /// A chain along one line of a full board, so that each winning move makes a single merge.
    Packed,
    NothingMoves,
    NothingMerges,
    OneTile,
    Sparse,
    Dense,
    FewValues,
    /// Makes the largest tile that the problem allows.
    LargeTiles,
}

/// The largest side on which a deep search is quick.
const SMALL: usize = 6;

/// The families and sides of a default run.
pub fn plan(moves: usize) -> impl Iterator<Item = (Family, usize)> {
    use Family::*;
    let edge = |nth: usize| Edge((nth / 4 % 4) as u8, Direction::ALL[nth % 4]);
    let rotation =
        [NothingMoves, Sparse, OneTile, Dense, NothingMerges, FewValues, OneMoveShort, Spread];
    let every_side = (3..=problem::MAX_N).flat_map(move |side| {
        [edge(side), edge(side + 6), edge(side + 11), rotation[side % 8], rotation[(side + 3) % 8]]
            .map(|family| (family, side))
    });
    let largest = (0..16)
        .map(edge)
        .chain(rotation)
        .chain([Packed, Packed, LargeTiles])
        .map(|family| (family, problem::MAX_N));
    let small =
        [(Tight, 15), (OneMoveShort, 15), (Chain, 6), (FewValues, 9), (Dense, 9), (Sparse, 6)]
            .into_iter()
            .chain([(NothingMoves, 3), (NothingMerges, 3), (OneTile, 3)])
            .flat_map(|(family, count)| (0..count).map(move |nth| (family, 3 + nth % 3)));
    // The prepared boards have many more of these sizes: one for each answer.
    let tiniest = [Dense, FewValues, NothingMoves, NothingMoves, NothingMerges, Tight];
    let all = every_side.chain(largest).chain(small).chain(tiniest.map(|family| (family, 2)));
    let is_deep = moves > plant::MAX_LINKS;
    let kept = all.filter(move |&(_, side)| !is_deep || side <= SMALL);
    kept.chain(large_for_a_deep_search().filter(move |_| is_deep))
}

/// A chain leaves a deep search moves to spare, and its largest tile defeats the usual bound. So on a large
/// board it shows little and takes long. Each such side gets one board whose tiles travel far, and only the
/// largest gets one of every other kind.
fn large_for_a_deep_search() -> impl Iterator<Item = (Family, usize)> {
    use Family::*;
    let others = [NothingMoves, Sparse, OneTile, Dense, NothingMerges, FewValues, LargeTiles];
    let every_side = (SMALL + 1..=problem::MAX_N).map(|side| (Spread, side));
    every_side.chain(others.map(|family| (family, problem::MAX_N)))
}

/// The family and side of a case beyond the default ones. Most have few winning sequences.
pub fn fresh(rng: &mut Rng) -> (Family, usize) {
    let side = random::within(rng, 2..=problem::MAX_N);
    match rng.u8(..10) {
        0..5 => (Family::Tight, 3 + side % 4),
        5 => (Family::OneMoveShort, 3 + side % 4),
        6 => (Family::Spread, side),
        7 => (Family::Edge(rng.u8(..4), random::direction(rng)), side),
        8 => (Family::FewValues, side),
        _ => (Family::Dense, side),
    }
}

impl Family {
    /// A board within the problem's limits.
    pub fn draw(self, rng: &mut Rng, side: usize, moves: usize) -> Board {
        let (size, cells) = ((side, side), side * side);
        let top = Board::exponent(problem::MAX_INPUT_TILE);
        let (anywhere, lowest) = (random::below(rng, cells), rng.u8(1..=top - 2));
        let board = match self {
            Self::Tight => tightened(rng, side, moves),
            Self::Chain => chain(rng, side, moves, None, anywhere),
            Self::OneMoveShort if side <= 6 => tightened(rng, side, moves + 1),
            Self::OneMoveShort => chain(rng, side, moves + 1, None, anywhere),
            Self::Edge(corner, direction) => {
                let corner = [0, side - 1, cells - side, cells - 1][usize::from(corner)];
                chain(rng, side, moves, Some(direction), corner)
            }
            Self::Spread => {
                let small = tightened(rng, side.min(4), moves);
                plant::spread(rng, &small, side)
            }
            Self::Packed => packed(rng, side, moves),
            Self::NothingMoves => stuck(rng, side),
            Self::NothingMerges => {
                let empty = Board::empty((side, side));
                (lowest..=top).fold(empty, |board, exponent| {
                    board.with(random::below(rng, cells), 1 << exponent)
                })
            }
            Self::OneTile => Board::empty((side, side)),
            Self::Sparse => random::scatter(rng, size, 1.5 / side as f64, lowest..=lowest + 2),
            Self::Dense => random::scatter(rng, size, 1.0, 1..=top.min(side as u8 + 1)),
            Self::FewValues => random::scatter(rng, size, 0.8, lowest..=lowest + 1),
            Self::LargeTiles => random::scatter(rng, size, 1.0, top..=top),
        };
        let board = affordable(board, moves);
        if board.largest() == 0 { board.with(anywhere, 1 << rng.u8(1..=top)) } else { board }
    }
}

/// The board, thinned out if the oracle would take seconds over it at this many moves.
pub fn affordable(board: Board, moves: usize) -> Board {
    const THINNED_FROM: usize = 13;
    let step = if moves < THINNED_FROM { 1 } else { board.tiles().count().div_ceil(20).max(1) };
    let mut tiles = 0;
    Board::from_fn(board.rows(), board.cols(), |row, col| {
        tiles += usize::from(board.at(row, col) != 0);
        if tiles % step == 0 { board.at(row, col) } else { 0 }
    })
}

fn chain(
    rng: &mut Rng,
    side: usize,
    moves: usize,
    first: Option<Direction>,
    start: usize,
) -> Board {
    let path =
        (0..moves).map(|nth| first.filter(|_| nth == 0).unwrap_or_else(|| random::direction(rng)));
    let path: Vec<Direction> = path.collect();
    plant::chain(rng, (side, side), &path, start)
}

fn tightened(rng: &mut Rng, side: usize, moves: usize) -> Board {
    let start = random::below(rng, side * side);
    if moves <= plant::MAX_LINKS {
        let board = chain(rng, side, moves, None, start);
        return tight::climb(rng, board, moves, 24);
    }
    // A long search needs moves that merely line tiles up, which only a climb finds.
    let board = random::scatter(rng, (side, side), 11.0 / (side * side) as f64, 1..=6);
    tight::climb(rng, board.with(start, 2), moves, 60)
}

fn packed(rng: &mut Rng, side: usize, moves: usize) -> Board {
    // The chain starts at 64 or above, out of reach of the tiles around it.
    let (links, line) = (moves.clamp(1, 5), random::below(rng, side));
    let board = Board::from_fn(side, side, |row, col| match row == line && col <= links {
        true => problem::MAX_INPUT_TILE >> (links - col.max(1)),
        false => 2 << (2 * random::below(rng, 2) + (row + col) % 2),
    });
    Symmetry::all().nth(random::below(rng, 8)).unwrap_or_default().board(&board)
}

/// A full board on which no two neighbours are equal.
fn stuck(rng: &mut Rng, side: usize) -> Board {
    let board =
        Board::from_fn(side, side, |row, col| 2 << (2 * rng.u8(..4) as usize + (row + col) % 2));
    // The one largest tile is in a corner, where a careless scan misses it.
    let corner = Symmetry::all().nth(random::below(rng, 4)).unwrap_or_default();
    corner.board(&board.with(0, problem::MAX_INPUT_TILE))
}
