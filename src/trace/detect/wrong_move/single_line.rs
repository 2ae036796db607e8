//! One line of a wrong move, on a board with nothing else.

use crate::board::{Board, Direction, lines};
use crate::problem::MAX_INPUT_TILE;
use crate::trace::locate::Attempt;

#[derive(Clone)]
pub struct SingleLine {
    /// Its cells from the wall outward, as a board of one row.
    pub tiles: Board,
    direction: Direction,
    /// How many lines lay before it and after it.
    place: (usize, usize),
}

impl SingleLine {
    /// The smallest square that holds `tiles` where this line lay: first, last or between.
    pub fn on_a_board(&self, tiles: &Board) -> Board {
        let side = tiles.cols();
        let index = match self.place {
            (0, _) => 0,
            (_, 0) => side - 1,
            _ => side / 2,
        };
        lines::lay((side, side), self.direction, [(index, tiles.cells())])
    }

    fn weight(&self) -> (usize, u64) {
        (self.tiles.tiles().count(), self.tiles.total())
    }
}

/// For each number of tiles the lightest wrong line, first in the lowest values and then as it is.
/// A number that few lines have is left out: those look wrong only because their move was mistaken.
pub fn likeliest<'a>(attempts: impl Iterator<Item = &'a Attempt>) -> Vec<SingleLine> {
    let mut all: Vec<SingleLine> = attempts.flat_map(wrong_lines).collect();
    all.sort_by_key(SingleLine::weight);
    let groups = all.chunk_by(|a, b| a.weight().0 == b.weight().0);
    let usual = groups.filter(|group| group.len() * 20 >= all.len());
    let lightest: Vec<SingleLine> = usual.map(|group| group[0].clone()).collect();
    let both_ways = |line: SingleLine| {
        let least = line.tiles.tiles().min().unwrap_or(2);
        let tiles = line.tiles.map_tiles(|tile| tile / (least / 2));
        (least > 2).then(|| SingleLine { tiles, ..line.clone() }).into_iter().chain([line])
    };
    lightest
        .into_iter()
        .flat_map(both_ways)
        .filter(|line| line.tiles.largest() <= MAX_INPUT_TILE)
        .collect()
}

fn wrong_lines(attempt: &Attempt) -> Vec<SingleLine> {
    let Attempt { before, direction, .. } = attempt;
    let line = |nth: usize| {
        let cells: Vec<u64> =
            before.line(*direction, nth).map(|at| before.cells[at] as u64).collect();
        let tiles = Board::new(1, before.cols, cells).ok().filter(|tiles| tiles.largest() > 0)?;
        Some(SingleLine { tiles, direction: *direction, place: (nth, before.cols - 1 - nth) })
    };
    attempt.wrong_lines().into_iter().filter_map(line).collect()
}
