//! Tells which way a key moves the tiles, even where it moves them wrongly.

use crate::board::{Board, Direction};
use crate::faults::orders;
use crate::implementations::board_after;

/// What some steps say of each of four keys.
#[derive(Clone, Default)]
pub struct Votes {
    /// The steps in which it moved something.
    pub steps: [usize; 4],
    for_each_way: [[usize; 4]; 4],
    /// The steps of any key that were just what a move gives.
    pub exact: usize,
}

impl Votes {
    /// A step counts for the directions that give it; or else, since the slide may be wrong, for
    /// the one in which the weight of the tiles has shifted.
    pub fn count(&mut self, key: usize, before: &Board, after: &Board) {
        if follows(before, after) {
            return;
        }
        let fits = |&way: &Direction| follows(&board_after(before, way), after);
        let mut ways: Vec<_> = Direction::ALL.into_iter().filter(fits).collect();
        self.exact += usize::from(!ways.is_empty());
        if ways.is_empty() {
            let shift = |way: &Direction| pull(after, *way) - pull(before, *way);
            ways.extend(Direction::ALL.into_iter().max_by(|a, b| shift(a).total_cmp(&shift(b))));
        }
        self.steps[key] += 1;
        ways.into_iter().for_each(|way| self.for_each_way[key][way as usize] += 1);
    }

    pub fn support(&self, key: usize, way: Direction) -> usize {
        self.for_each_way[key][way as usize]
    }

    /// A direction for each key, no two alike, as most steps bear out.
    pub fn order(&self) -> [Direction; 4] {
        let support =
            |order: &[Direction; 4]| (0..4).map(|key| self.support(key, order[key])).sum::<usize>();
        orders().max_by_key(support).unwrap_or(Direction::ALL)
    }

    /// The direction of a key, if three steps in four show it.
    pub fn way(&self, key: usize) -> Option<Direction> {
        let way = Direction::ALL.into_iter().max_by_key(|&way| self.support(key, way))?;
        (4 * self.support(key, way) >= 3 * self.steps[key].max(5)).then_some(way)
    }
}

/// Whether `after` is `slid` with at most one more tile.
pub fn follows(slid: &Board, after: &Board) -> bool {
    let mut differing = slid.cells().iter().zip(after.cells()).filter(|(a, b)| a != b);
    differing.next().is_none_or(|(&cell, _)| cell == 0) && differing.next().is_none()
}

/// How far the weight of the tiles lies toward a wall.
fn pull(board: &Board, way: Direction) -> f64 {
    let (count, length) = way.lines(board.rows(), board.cols());
    let lines = (0..count).map(|index| way.line(board.rows(), board.cols(), index));
    let from_the_middle = |step: usize| (length - 1) as f64 / 2.0 - step as f64;
    let cells = lines.flat_map(Iterator::enumerate);
    cells.map(|(step, at)| from_the_middle(step) * board.cells()[at] as f64).sum()
}
