//! One way to make a move, and its name.

use std::fmt;
use std::sync::Arc;

use crate::board::{Board, Direction, Outcome};

type SharedSlide = Arc<dyn Fn(&Board, Direction) -> Outcome + Send + Sync>;

/// A named function that makes one move, on a board of any size.
#[derive(Clone)]
pub struct Implementation {
    name: String,
    slide: SharedSlide,
}

impl Implementation {
    pub(super) fn new(name: &str, slide: SharedSlide) -> Self {
        Self { name: name.to_owned(), slide }
    }

    /// Its name in a drawing.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it makes of a move by itself, right or wrong.
    pub fn slide(&self, board: &Board, direction: Direction) -> Outcome {
        (self.slide)(board, direction)
    }
}

impl fmt::Debug for Implementation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
