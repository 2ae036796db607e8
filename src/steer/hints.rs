//! Draws boards in which the constants of a test turn up: as the size, a tile, the answer or a count.

use fastrand::Rng;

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
pub struct Hints {
    hints: Vec<Hint>,
    /// The constants that may be an index.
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

impl Hints {
    pub fn guess(rng: &mut Rng, constants: &[u64], limits: BoardLimits) -> Self {
        let mut hints = Vec::new();
        for &constant in constants {
            let readings = readings(rng, constant, limits);
            // A constant of an outer test may have been met already.
            let nth = random::below(rng, readings.len() + constants.len().min(3) / 2 + 1);
            hints.extend(readings.get(nth).or(readings.first().filter(|_| constants.len() == 1)));
        }
        hints.sort();
        Self { hints, indices: constants.iter().map(|&it| it as usize).collect() }
    }

    /// The one that is hinted, or else a small one on which the other hints have room.
    pub fn side(&self, rng: &mut Rng, BoardLimits { sides, max_tile, .. }: BoardLimits) -> usize {
        let mut cells = 9;
        for &hint in &self.hints {
            cells = cells.max(match hint {
                Hint::Side(side) => return side,
                Hint::Tiles(count) => count,
                Hint::Answer(total) | Hint::Total(total) => (2 * total / max_tile) as usize,
                Hint::Largest(_) | Hint::Cell(_) => 0,
            });
        }
        ((cells - 1).isqrt() + 1 + random::below(rng, 3)).clamp(sides.0, sides.1)
    }

    /// The board, changed to meet each hint as far as the later ones and the limits let it.
    pub fn apply(&self, rng: &mut Rng, mut board: Board, limits: BoardLimits) -> Board {
        let scaled = |board: &Board, from: u64, to: u64| {
            board.map_tiles(|tile| (tile * to / from.max(1)).clamp(2, limits.max_tile))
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
            let named = self.indices.iter().copied().filter(|&it| it < count);
            let choices = Vec::from_iter(named.chain([count - 1, random::below(rng, count)]));
            choices[random::below(rng, choices.len())]
        };
        let (cols, count) = (board.cols(), board.cells().len());
        let at = index(board.rows()) * cols + index(cols);
        let beside = (at + [0, 1, cols, count - 1, count - cols][random::below(rng, 5)]) % count;
        board.with(at, tile).with(beside, tile)
    }
}

/// A test may be for less or for more, so now and then the value beside it is taken.
fn readings(
    rng: &mut Rng,
    constant: u64,
    BoardLimits { sides, max_tile, moves }: BoardLimits,
) -> Vec<Hint> {
    let step = [0, 0, 0, 0, 1, -1][random::below(rng, 6)];
    let count = usize::try_from(constant.saturating_add_signed(step)).unwrap_or(usize::MAX);
    let exponent =
        if constant.is_power_of_two() && constant > 1 { constant.ilog2().into() } else { constant };
    let tile = Some(exponent.saturating_add_signed(step))
        .filter(|it| (1..40).contains(it))
        .map(|it| 1 << it);
    let is_a_side = (sides.0..=sides.1).contains(&count) && sides.0 < sides.1;
    let (held, made) =
        (tile.filter(|&it| it <= max_tile), tile.filter(|&it| it <= max_tile << moves));
    let is_a_total = (20..1 << 30).contains(&constant) && constant.is_multiple_of(2);
    // The likeliest reading comes first, and counts more than once.
    let likeliest = if is_a_side { Some(Hint::Side(count)) } else { held.map(Hint::Cell) };
    let readings = [
        likeliest,
        likeliest,
        held.map(Hint::Cell),
        held.map(Hint::Largest),
        made.map(Hint::Answer),
        (1..=sides.1 * sides.1).contains(&count).then_some(Hint::Tiles(count)),
        is_a_total.then_some(Hint::Total(constant)),
    ];
    readings.into_iter().flatten().collect()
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

/// The total is split into as many tiles as the board has, and they take the places of those.
fn with_total(rng: &mut Rng, board: &Board, total: u64, max_tile: u64) -> Board {
    let (cells, mut tiles, mut left) = (board.cells().len(), Vec::new(), total);
    while left > 1 && tiles.len() < cells {
        tiles.push(max_tile.min(1 << left.ilog2()));
        left -= tiles[tiles.len() - 1];
    }
    for _ in tiles.len()..board.tiles().count() {
        let nth = random::below(rng, tiles.len());
        if tiles[nth] > 2 {
            tiles[nth] /= 2;
            tiles.push(tiles[nth]);
        }
    }
    tiles.resize(cells, 0);
    rng.shuffle(&mut tiles);
    Board::unchecked(board.cols(), tiles)
}
