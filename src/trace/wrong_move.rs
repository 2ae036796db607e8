//! A move that the oracle finds wrong.

use super::Grid;
use crate::board::Direction;
use crate::oracle;
use crate::problem::Move;

/// Its boards are just as the program held them.
#[derive(Clone, Debug)]
pub struct WrongMove {
    pub before: Grid,
    pub got: Grid,
    /// The direction and what it ought to make, if that is known.
    pub due: Option<(Direction, Grid)>,
    /// Whether `got` may lie turned against `before`, where the direction is not known.
    pub may_lie_turned: bool,
    pub call: Option<Call>,
    pub spread: Option<Spread>,
}

/// The directions in which wrong moves were seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spread {
    pub failing: Vec<Direction>,
    /// Whether none was seen whose direction could not be told.
    pub is_all: bool,
}

/// The call in which a move was made. Its texts are not yet escaped.
#[derive(Clone, Debug)]
pub struct Call {
    pub function: String,
    pub line: usize,
    /// The name and the value of each argument that is no array.
    pub arguments: Vec<(String, String)>,
}

/// What is plainly amiss, whichever way the move went and however its board lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    /// The tiles add up to less than they did.
    Loss,
    Gain,
    /// Some had room to slide, and no empty cell has been filled.
    NoSlide,
    Gap,
}

impl WrongMove {
    /// There is none unless the oracle finds it wrong: in its direction, or else in all four.
    pub fn new(before: Grid, direction: Option<Direction>, got: Grid) -> Option<Self> {
        let board = before.to_board()?;
        let slide = |way| Some((way, Grid::from(&oracle::slide(&board, way).ok()?.board)));
        let mut ways =
            Direction::ALL.into_iter().filter(|&it| direction.is_none_or(|way| way == it));
        let is_wrong = ways.all(|way| slide(way).is_some_and(|(_, right)| right != got));
        let (due, (may_lie_turned, call, spread)) = (direction.and_then(slide), <_>::default());
        is_wrong.then_some(Self { before, got, due, may_lie_turned, call, spread })
    }

    /// The directions in which it may have gone.
    pub fn directions(&self) -> impl Iterator<Item = Direction> {
        let is_possible = |way: &Direction| self.due.as_ref().is_none_or(|(known, _)| known == way);
        Direction::ALL.into_iter().filter(is_possible)
    }

    /// Whether `got` is known to lie as `before` does.
    pub fn is_upright(&self) -> bool {
        self.due.is_some() || !self.may_lie_turned
    }

    /// That of a program which was asked for one move, unless what it `got` is right.
    pub fn of(Move { board, direction }: &Move, got: &[i64]) -> Option<Self> {
        Self::new(board.into(), Some(*direction), Grid { cols: board.cols(), cells: got.to_vec() })
    }

    pub fn symptom(&self) -> Option<Symptom> {
        let Self { before, got, .. } = self;
        let total = |grid: &Grid| grid.cells.iter().map(|&it| i128::from(it)).sum::<i128>();
        let has_gap = |grid: &Grid| self.directions().all(|way| grid.gapped_lines(way) > 0);
        let fills_none =
            before.cells.iter().zip(&got.cells).all(|(&old, &new)| old != 0 || new == 0);
        match total(got) - total(before) {
            ..0 => Some(Symptom::Loss),
            1.. => Some(Symptom::Gain),
            0 if !has_gap(got) => None,
            0 if self.is_upright() && fills_none && has_gap(before) => Some(Symptom::NoSlide),
            0 => Some(Symptom::Gap),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Direction;

    #[test]
    fn a_symptom_holds_in_every_direction_that_the_move_may_have_gone() {
        let symptom = |direction, before: [i64; 3], got: [i64; 3]| {
            let grid = |row: [i64; 3]| Grid { cols: 3, cells: [[0; 3], row, [0; 3]].concat() };
            WrongMove::new(grid(before), direction, grid(got)).unwrap().symptom()
        };
        let left = Some(Direction::Left);
        assert_eq!(symptom(None, [2, 4, 0], [4, 0, 0]), Some(Symptom::Loss));
        assert_eq!(symptom(None, [0, 4, 0], [4, 4, 0]), Some(Symptom::Gain));
        assert_eq!(symptom(left, [0, 2, 2], [0, 4, 0]), Some(Symptom::NoSlide));
        // Moving right, these had no room to slide.
        assert_eq!(symptom(None, [0, 2, 2], [0, 4, 0]), Some(Symptom::Gap));
        assert_eq!(symptom(left, [2, 2, 4], [4, 0, 4]), Some(Symptom::Gap));
        assert_eq!(symptom(left, [2, 2, 4], [8, 0, 0]), None);
        // Moving left, this leaves a gap. Moving right, it merges too much.
        assert_eq!(symptom(None, [4, 2, 2], [0, 0, 8]), None);
    }
}
