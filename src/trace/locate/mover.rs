//! A program that makes the one move that it is asked for, on a board of any shape. Its reply shows
//! the move, so no checkpoint is sought, and a run is short enough to be watched whole.

use super::grid::Grid;
use super::layout::Layout;
use super::positions::Positions;
use super::streams;
use crate::problem::Move;
use crate::run::LaunchResult;
use crate::trace::record::{End, Log, Recorder, Stimulus};

pub struct Mover<'a> {
    pub recorder: &'a Recorder<'a>,
    /// The input that asks for a move.
    pub ask: &'a (dyn Fn(&Move) -> String + Sync),
    pub jobs: usize,
}

impl Mover<'_> {
    pub fn stimulus(&self, asked: &Move) -> Stimulus {
        Stimulus { input: (self.ask)(asked), side: asked.board.rows().max(asked.board.cols()) }
    }

    pub fn close_up(&self, asked: &Move) -> LaunchResult<(Log, End)> {
        Ok(self.recorder.read(self.recorder.close_up(&self.stimulus(asked))?))
    }
}

impl Layout {
    /// How some variable in a log holds this grid. One with few tiles fits many.
    pub fn holding(grid: &Grid, log: &Log) -> Option<Self> {
        streams::layouts_of_input(log, grid, &mut Positions::default()).first().copied()
    }
}
