//! The cases of the one-move problems. Each is one input, which holds as many boards as it may.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::board::{Board, Direction, lines, random};
use crate::implementations::board_after;
use crate::problem::{Format, Move};

/// The side of the boards that hold every pattern, which every problem allows.
const SIDE: usize = 4;

/// Where each board costs a run, there are this many cases.
const RUNS: usize = 300;

/// However many the fixed cases, this many random ones follow.
const FEWEST_RANDOM: usize = 20;

/// Boards up to this side come first, so that a failure is small from the start.
const SMALL: usize = 5;

pub struct MoveSuite {
    pub format: &'static Format,
    seed: u64,
    fixed: Vec<Vec<Move>>,
}

impl MoveSuite {
    pub fn new(format: &'static Format, seed: u64) -> Self {
        let (least, most) = format.sides;
        let moves = [
            Direction::ALL.map(lively).into(),
            extremes(least..=most.min(SMALL), format.max_tile),
            every_pattern(),
            every_tile(format.max_tile),
            extremes(SMALL + 1..=most, format.max_tile),
        ]
        .concat();
        // The first stands alone, so that what is wrong with every input shows on a short one.
        let inputs = [&moves[..1]].into_iter().chain(moves[1..].chunks(format.most_boards));
        let longest = (format.most_boards > 1).then(|| longest(format));
        Self { format, seed, fixed: inputs.map(<[_]>::to_vec).chain(longest).collect() }
    }

    pub fn default_count(&self) -> usize {
        (self.fixed.len() + FEWEST_RANDOM).max(RUNS / self.format.most_boards)
    }

    /// Whether the first `count` cases hold every pattern and every tile.
    pub fn is_exhaustive(&self, count: usize) -> bool {
        count >= self.fixed.len()
    }

    /// Whether this case is the one that takes longest.
    pub fn is_longest(&self, nth: usize) -> bool {
        nth + 1 == self.fixed.len()
    }

    /// After the fixed cases come random ones without end. Their sizes rise and fall, since a board
    /// may leave something behind in cells that the next one does not have.
    pub fn case(&self, nth: usize) -> Vec<Move> {
        self.fixed.get(nth).cloned().unwrap_or_else(|| {
            let (rng, (least, most)) = (&mut random::stream(self.seed, nth), self.format.sides);
            let draw = |_| {
                let side = random::within(rng, least..=most);
                random_move(rng, side, self.format)
            };
            (0..self.format.most_boards).map(draw).collect()
        })
    }
}

/// The most boards of the largest size, full of the widest tiles, few of which merge.
fn longest(format: &Format) -> Vec<Move> {
    let (side, top) = (format.sides.1, format.max_tile);
    let cell = |nth: usize, row, col| {
        if (row + col) % 2 == 0 || row * side + col == nth { top } else { top / 2 }
    };
    let board = |nth| Board::from_fn(side, side, |row, col| cell(nth, row, col));
    (0..format.most_boards)
        .map(|nth| Move { board: board(nth), direction: Direction::ALL[nth % 4] })
        .collect()
}

fn random_move(rng: &mut fastrand::Rng, side: usize, format: &Format) -> Move {
    let board = random::merge_rich(rng, (side, side), Board::exponent(format.max_tile));
    // No game has an empty board, and one of the statements speaks of a game.
    let board = if board.largest() == 0 { board.with(0, 2) } else { board };
    Move { board, direction: random::direction(rng) }
}

/// What a solution is asked once it has failed, to learn how: in this direction, every pattern and
/// tile, boards on which nothing merges, and some of each size.
pub fn survey(format: &Format, direction: Direction) -> Vec<Move> {
    let (rng, (least, most)) = (&mut random::stream(0, direction as usize), format.sides);
    let random = (least..=most).map(|side| Move { direction, ..random_move(rng, side, format) });
    let clear_of_the_walls = Board::empty((SIDE, SIDE)).with(SIDE + 1, 2);
    let unmerging = (0..4).map(unmerging).chain([clear_of_the_walls]);
    let unmerging = unmerging.map(|board| Move { board, direction });
    let fixed = every_pattern().into_iter().chain(every_tile(format.max_tile));
    unmerging.chain(fixed.filter(|it| it.direction == direction)).chain(random).collect()
}

/// Each pattern by itself in the first line. These make the plainest examples, and right moves that
/// differ little from wrong ones.
pub fn single_patterns(direction: Direction) -> impl Iterator<Item = Move> {
    let boards = patterns()
        .into_iter()
        .map(move |line| lines::lay((SIDE, SIDE), direction, [(0, &line[..])]));
    boards.filter(|board| board.largest() > 0).map(move |board| Move { board, direction })
}

/// A board that slides and merges in every direction, and is like none of its images.
pub fn lively(direction: Direction) -> Move {
    const ROWS: [[u64; SIDE]; SIDE] = [[2, 2, 4, 8], [0, 4, 0, 4], [2, 4, 4, 0], [16, 0, 16, 8]];
    Move { board: Board::from_fn(SIDE, SIDE, |row, col| ROWS[row][col]), direction }
}

/// One of several boards whose tiles all differ. The most that can be wrong here is where they go.
pub fn unmerging(nth: usize) -> Board {
    let cells = [1, 4, 6, 11, 13, 14].map(|at| (at + 3 * nth) % (SIDE * SIDE));
    cells.into_iter().zip(1..).fold(Board::empty((SIDE, SIDE)), |board, (at, exponent)| {
        board.with(at, Board::tile(exponent))
    })
}

/// One line for each pattern of gaps and equal tiles in four cells, of which there are 52. Of the
/// values that fit a pattern, it has those with which a wrong move could go on merging longest. A
/// line that merges has its mirror image beside it.
fn patterns() -> Vec<Vec<u64>> {
    let pattern = |line: &[u64]| -> Vec<_> {
        let first_equal =
            |cell: &u64| line.iter().position(|other| other == cell).filter(|_| *cell != 0);
        line.iter().map(first_equal).collect()
    };
    let tiles_left = |line: &[u64], moves| {
        let slide = |board, _| board_after(&board, Direction::Left);
        (0..moves).fold(lines::alone(line, Direction::Left), slide).tiles().count()
    };
    let mut all: Vec<_> = lines::all(&lines::values_up_to(16), SIDE).collect();
    all.sort_by_cached_key(|line| Reverse((tiles_left(line, SIDE), line.iter().sum::<u64>())));
    let best: BTreeMap<_, _> = all.into_iter().map(|line| (pattern(&line), line)).collect();

    let mut chosen: Vec<_> = best.into_values().collect();
    let merging = chosen.iter().filter(|line| tiles_left(line, 1) < tiles_left(line, 0));
    let mirrored: Vec<_> = merging.map(|line| line.iter().rev().copied().collect()).collect();
    chosen.extend(mirrored);
    chosen.sort_by_key(|line| (tiles_left(line, 0), line.clone()));
    chosen.dedup();
    chosen
}

/// Each board shifts the patterns along by one, so that each visits every position.
fn every_pattern() -> Vec<Move> {
    let patterns = patterns();
    let shifted = |first: usize| {
        // A stride puts sparse lines beside crowded ones.
        let stride = patterns.len() / SIDE;
        in_each_direction(SIDE, |index| patterns[(first + index * stride) % patterns.len()].clone())
    };
    (0..patterns.len()).flat_map(shifted).collect()
}

/// Each tile, merged with its equal, and beside one that it must not merge with.
fn every_tile(max_tile: u64) -> Vec<Move> {
    let tiles = &lines::values_up_to(max_tile)[1..];
    let line = |nth: usize| {
        let [tile, next] = [nth, nth + 1].map(|nth| tiles[nth % tiles.len()]);
        vec![tile, next, 0, next]
    };
    let firsts = (0..tiles.len()).step_by(SIDE);
    firsts.flat_map(|first| in_each_direction(SIDE, |index| line(first + index))).collect()
}

/// For each side: the longest slide, the longest gap, full boards, and two that cannot move.
fn extremes(sides: std::ops::RangeInclusive<usize>, max_tile: u64) -> Vec<Move> {
    // Each gives a cell from its line, and its distances from the wall and from the far end.
    let shapes: [&dyn Fn(usize, usize, usize) -> u64; 6] = [
        &|_, _, far| if far == 0 { 2 } else { 0 },
        &|_, near, far| if near == 0 || far == 0 { 4 } else { 0 },
        &|_, _, _| max_tile,
        &|line, near, _| 2 << ((line + near) / 2 % 3),
        &|line, near, _| 2 << ((line + near) % 2),
        &|line, near, far| if line == 0 && near == 0 && far > 0 { 2 } else { 0 },
    ];
    let of_shape = |shape: &dyn Fn(usize, usize, usize) -> u64, side: usize| {
        let line = |index| (0..side).map(|at| shape(index, at, side - 1 - at)).collect();
        in_each_direction(side, line)
    };
    let of_each_side = |shape| sides.clone().flat_map(move |side| of_shape(shape, side));
    shapes.into_iter().flat_map(of_each_side).collect()
}

/// The board with these lines, read from the wall, for each wall.
fn in_each_direction(side: usize, line: impl Fn(usize) -> Vec<u64>) -> [Move; 4] {
    let laid: Vec<Vec<u64>> = (0..side).map(line).collect();
    Direction::ALL.map(|direction| {
        let board = lines::lay((side, side), direction, laid.iter().map(Vec::as_slice).enumerate());
        Move { board, direction }
    })
}
