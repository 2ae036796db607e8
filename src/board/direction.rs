//! The four walls that a move can slide toward.

use std::fmt;
use std::str::FromStr;

/// The wall that a move slides every tile toward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// Toward the first column.
    Left,
    /// Toward the last column.
    Right,
    /// Toward the first row.
    Up,
    /// Toward the last row.
    Down,
}

impl Direction {
    /// Left, right, up, down.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    pub(crate) fn name(self) -> &'static str {
        ["left", "right", "up", "down"][self as usize]
    }

    pub(crate) fn opposite(self) -> Self {
        [Self::Right, Self::Left, Self::Down, Self::Up][self as usize]
    }

    pub(crate) fn is_horizontal(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// How many lines slide this way on a board of this size, and how long each is.
    pub(crate) fn lines(self, rows: usize, cols: usize) -> (usize, usize) {
        if self.is_horizontal() { (rows, cols) } else { (cols, rows) }
    }

    /// The cell indices of one line, from the wall outward. This is for building and inspecting
    /// boards: the implementations each find their own way along a line.
    pub(crate) fn line(self, rows: usize, cols: usize, line: usize) -> impl Iterator<Item = usize> {
        let (wall, outward) = self.walk(rows, cols, line);
        (0..self.lines(rows, cols).1 as isize).map(move |step| (wall + step * outward) as usize)
    }

    /// The index of a line's cell at the wall, and how far it is from one cell to the next.
    #[inline(always)]
    pub(crate) fn walk(self, rows: usize, cols: usize, line: usize) -> (isize, isize) {
        let (rows, cols, line) = (rows as isize, cols as isize, line as isize);
        match self {
            Self::Left => (line * cols, 1),
            Self::Right => (line * cols + cols - 1, -1),
            Self::Up => (line, cols),
            Self::Down => ((rows - 1) * cols + line, -cols),
        }
    }
}

/// Prints `left`, `right`, `up` or `down`.
impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Why some text is not a [`Direction`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected left, right, up or down")]
#[non_exhaustive]
pub struct ParseDirectionError;

/// Reads `left`, `right`, `up` or `down`, in any case.
impl FromStr for Direction {
    type Err = ParseDirectionError;

    fn from_str(text: &str) -> Result<Self, ParseDirectionError> {
        let is_named = |direction: &Self| direction.name().eq_ignore_ascii_case(text);
        Self::ALL.into_iter().find(is_named).ok_or(ParseDirectionError)
    }
}
