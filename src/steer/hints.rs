//! Draws boards in which the constants of a test turn up: as the size, a tile, the answer or a count.

use fastrand::Rng;
use itertools::Itertools;

use super::constants::{GuardConstant, Measure};
use crate::board::{Board, random};
use crate::search::fast::Solver;

/// One way to read a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Hint {
    Side(usize),
    Tiles(usize),
    Largest(u64),
    Answer(u64),
    /// Some cell holds it, and most often a neighbour too.
    Cell(u64),
    Total(u64),
}

/// A reading for some of the constants of a test, in the order in which they are applied.
#[derive(Clone, Debug)]
pub struct HintSet {
    hints: Vec<Hint>,
    /// The rows and columns that the test names.
    indices: Vec<usize>,
}

/// The boards that may be asked.
#[derive(Clone, Copy)]
pub struct BoardLimits {
    pub sides: (usize, usize),
    pub max_tile: u64,
    /// Those that make the answer.
    pub moves: usize,
}

impl HintSet {
    pub fn guess(rng: &mut Rng, constants: &[GuardConstant], limits: BoardLimits) -> Self {
        let mut hints = Vec::from_iter(constants.iter().filter_map(|&it| reading(rng, it, limits)));
        hints.sort();
        let indices = constants.iter().filter(|it| it.measure == Some(Measure::Index));
        Self { hints, indices: indices.map(|it| it.value as usize).collect() }
    }

    /// One for each size that these constants may name. The largest has every row and column that they may.
    pub fn of_each_side<'a>(
        constants: impl Iterator<Item = &'a GuardConstant>,
        BoardLimits { sides: (least, most), .. }: BoardLimits,
    ) -> Vec<Self> {
        let named = constants.filter(|it| (least..=most).contains(&(it.value as usize)));
        let sides = named.flat_map(|it| match it.measure {
            Some(Measure::Side) => vec![it.value as usize],
            None => vec![it.value as usize, most],
            Some(_) => Vec::new(),
        });
        sides.unique().map(|it| Self { hints: vec![Hint::Side(it)], indices: Vec::new() }).collect()
    }

    /// The one that is hinted, or else a small one on which the other hints have room.
    pub fn side(&self, rng: &mut Rng, BoardLimits { sides, max_tile, .. }: BoardLimits) -> usize {
        let mut cells = 9;
        for &hint in &self.hints {
            cells = cells.max(match hint {
                Hint::Side(side) => return side,
                Hint::Tiles(count) => count,
                Hint::Answer(total) | Hint::Total(total) => {
                    (total.saturating_mul(2) / max_tile) as usize
                }
                Hint::Largest(_) | Hint::Cell(_) => 0,
            });
        }
        ((cells - 1).isqrt() + 1 + random::below(rng, 3)).clamp(sides.0, sides.1)
    }

    /// The board, changed to meet each hint as far as the later ones and the limits let it.
    pub fn apply(&self, rng: &mut Rng, mut board: Board, limits: BoardLimits) -> Board {
        let scaled = |board: &Board, from: u64, to: u64| {
            board
                .map_tiles(|tile| (tile.saturating_mul(to) / from.max(1)).clamp(2, limits.max_tile))
        };
        for &hint in &self.hints {
            board = match hint {
                Hint::Side(_) => board,
                Hint::Tiles(count) => with_tiles(rng, board, count),
                Hint::Largest(tile) => scaled(&board, board.largest(), tile),
                Hint::Answer(tile) => {
                    scaled(&board, Solver::default().any(&board, limits.moves).tile, tile)
                }
                Hint::Cell(tile) => self.with_cell(rng, &board, tile),
                Hint::Total(total) => with_total(rng, &board, total, limits.max_tile),
            };
        }
        board
    }

    fn with_cell(&self, rng: &mut Rng, board: &Board, tile: u64) -> Board {
        let mut index = |count: usize| {
            let named = Vec::from_iter(self.indices.iter().copied().filter(|&it| it < count));
            let anywhere = random::below(rng, count);
            named.get(random::below(rng, 2 * named.len() + 1) / 2).copied().unwrap_or(anywhere)
        };
        let (cols, count) = (board.cols(), board.cells().len());
        let at = index(board.rows()) * cols + index(cols);
        let beside = (at + [0, 1, cols, count - 1, count - cols][random::below(rng, 5)]) % count;
        board.with(at, tile).with(beside, tile)
    }
}

/// Most often one that fits what it is held against, but a name may mislead. A constant may also be
/// that of a test which any board passes.
fn reading(rng: &mut Rng, constant: GuardConstant, limits: BoardLimits) -> Option<Hint> {
    let (GuardConstant { value, is_exact, measure }, BoardLimits { sides, max_tile, moves }) =
        (constant, limits);
    let step = if is_exact { 0 } else { rng.i64(-1..=1) };
    let count = value.saturating_add_signed(step) as usize;
    // A small number that is no tile may be an exponent.
    let exponent = if value.is_power_of_two() && value > 1 { value.ilog2().into() } else { value };
    let tile = Some(exponent.saturating_add_signed(step))
        .filter(|it| (1..40).contains(it))
        .map(|it| 1 << it);
    let (held, made) =
        (tile.filter(|&it| it <= max_tile), tile.filter(|&it| it <= max_tile << moves));
    let total = value.saturating_add_signed(2 * step);
    let readings = [
        (Measure::Side, (sides.0..=sides.1).contains(&count).then_some(Hint::Side(count))),
        (Measure::Count, (1..=sides.1 * sides.1).contains(&count).then_some(Hint::Tiles(count))),
        (Measure::Largest, held.map(Hint::Largest)),
        (Measure::Largest, made.map(Hint::Answer)),
        (Measure::Cell, held.map(Hint::Cell)),
        (Measure::Total, (total > 0 && total.is_multiple_of(2)).then_some(Hint::Total(total))),
    ];
    let goes_by_name = measure.is_some() && rng.u8(..5) > 0;
    let fitting = readings.into_iter().filter(|it| !goes_by_name || measure == Some(it.0));
    let fitting = Vec::from_iter(fitting.filter_map(|it| it.1));
    let choices = if goes_by_name { fitting.len().max(1) } else { fitting.len() + 1 };
    fitting.get(random::below(rng, choices)).copied()
}

fn with_tiles(rng: &mut Rng, mut board: Board, count: usize) -> Board {
    let mut places = Vec::from_iter(0..board.cells().len());
    rng.shuffle(&mut places);
    for at in places {
        board = match (board.tiles().count().cmp(&count), board.cells()[at]) {
            (std::cmp::Ordering::Less, 0) => board.with(at, 2 << rng.u8(..3)),
            (std::cmp::Ordering::Greater, _) => board.with(at, 0),
            _ => board,
        };
    }
    board
}

/// The total is split into tiles, which take the places of the board's own, or of those in one row.
fn with_total(rng: &mut Rng, board: &Board, total: u64, max_tile: u64) -> Board {
    let (mut cells, cols) = (board.cells().to_vec(), board.cols());
    let start = cols * random::below(rng, board.rows());
    let places = if rng.bool() { &mut cells[start..start + cols] } else { &mut cells[..] };
    let (mut tiles, mut left) = (Vec::new(), total);
    while left > 0 && tiles.len() < places.len() {
        tiles.push(max_tile.min(1 << left.ilog2()));
        left -= tiles[tiles.len() - 1];
    }
    for _ in tiles.len()..places.iter().filter(|&&it| it != 0).count() {
        let nth = random::below(rng, tiles.len());
        if tiles[nth] > 2 {
            tiles[nth] /= 2;
            tiles.push(tiles[nth]);
        }
    }
    tiles.resize(places.len(), 0);
    rng.shuffle(&mut tiles);
    places.copy_from_slice(&tiles);
    Board::unchecked(cols, cells)
}
