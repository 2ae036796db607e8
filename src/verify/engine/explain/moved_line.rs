//! One line of a move. Its cells are read from the wall outward.

use crate::board::Direction;
use crate::protocol::TurnKind;
use crate::verify::engine::Sample;

#[derive(PartialEq, Eq, Hash)]
pub struct MovedLine {
    pub direction: Direction,
    /// Which line of the board this is, and how many there are.
    pub index: usize,
    pub count: usize,
    pub before: Vec<u64>,
    /// Without a new tile.
    pub right: Vec<i64>,
    pub got: Vec<i64>,
    pub new_tile: NewTile,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum NewTile {
    None,
    /// The harness has put it in this cell, over whatever was there.
    At(usize),
    Anywhere,
}

impl MovedLine {
    /// The lines of a sample, if it is a move with a board for a reply.
    pub fn all_of(Sample { turn, got, .. }: &Sample) -> Vec<Self> {
        let is_whole = got.cells.len() == turn.before.cells().len();
        let Some(direction) = turn.direction.filter(|_| is_whole) else { return Vec::new() };
        let ((rows, cols), slid) = (turn.before.size(), turn.slid());
        let count = direction.lines(rows, cols).0;
        let line = |index| {
            let places = || direction.line(rows, cols, index);
            let given = turn.spawn.and_then(|(given, _)| places().position(|at| at == given));
            Self {
                direction,
                index,
                count,
                before: places().map(|at| turn.before.cells()[at]).collect(),
                right: places().map(|at| slid.cells()[at] as i64).collect(),
                got: places().map(|at| got.cells[at]).collect(),
                new_tile: match turn.kind {
                    TurnKind::Key => NewTile::Anywhere,
                    _ => given.map_or(NewTile::None, NewTile::At),
                },
            }
        };
        (0..count).map(line).collect()
    }

    /// Whether the engine's line is this one, but for a new tile.
    pub fn shows(&self, cells: &[i64]) -> bool {
        let mut differing = (0..cells.len()).filter(|&at| cells[at] != self.got[at]);
        let is_new_tile = |at: usize| match self.new_tile {
            NewTile::None => false,
            NewTile::At(given) => at == given,
            NewTile::Anywhere => cells[at] == 0 && [2, 4].contains(&self.got[at]),
        };
        differing.next().is_none_or(is_new_tile) && differing.next().is_none()
    }

    pub fn is_wrong(&self) -> bool {
        !self.shows(&self.right)
    }
}
