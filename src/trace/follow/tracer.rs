//! Runs the copy: to follow a whole search, or to look closely at a part of one.

use std::io;
use std::ops::Range;

use super::checkpoint::{Checkpoint, Link};
use super::log::Log;
use super::positions::Positions;
use super::scene::Scene;
use super::tree::SearchTree;
use crate::board::Board;
use crate::problem::{Move, Output};
use crate::trace::{Outline, Watch};

/// The steps of a run that log their site, which is some hundreds of moves.
pub const LONG_TRAIL: u64 = 120_000;
pub const SHORT_TRAIL: u64 = 20_000;

/// The most steps of one close-up. A move on the largest board takes a few thousand.
pub const LONGEST_CLOSE_UP: u64 = 8000;

/// What a copy is run on.
pub trait Input {
    /// The side of its largest board.
    fn side(&self) -> usize;
}

impl Input for Board {
    fn side(&self) -> usize {
        self.cols()
    }
}

impl Input for [Move] {
    fn side(&self) -> usize {
        self.iter().map(|it| it.board.cols()).max().unwrap_or(0)
    }
}

/// A copy of a program, with probes.
pub struct LoggingCopy<'a, I: ?Sized = Board> {
    pub outline: &'a Outline,
    /// About how many steps it takes in a second. Budgets count steps, so that what is found is
    /// the same on any machine.
    pub pace: u64,
    pub run: &'a (dyn Fn(&I, &Watch) -> io::Result<Logged> + Sync),
}

/// What one run of a copy gives.
pub struct Logged {
    pub log: String,
    /// What it printed, or `None` if it did not end well.
    pub output: Option<Output>,
}

impl<I: Input + ?Sized> LoggingCopy<'_, I> {
    /// A watch that logs nothing, and ends at `last_step`.
    pub(super) fn watch(&self, input: &I, last_step: u64) -> Watch {
        let quotas = vec![0; self.outline.sites.len()];
        Watch { side: input.side(), quotas, last_step, ..Watch::default() }
    }

    pub(super) fn log(&self, input: &I, watch: &Watch) -> io::Result<(Log, End)> {
        let Logged { log, output } = (self.run)(input, watch)?;
        let log = Log::parse(&log, self.outline.sites.len());
        let end = match output {
            Some(output) if log.is_complete => End::Printed(output),
            Some(_) => End::Stopped,
            None => End::Died,
        };
        Ok((log, end))
    }
}

/// A copy whose checkpoint is known.
pub struct Tracer<'a> {
    pub copy: &'a LoggingCopy<'a>,
    pub outline: &'a Outline,
    pub checkpoint: Checkpoint,
    pub positions: Positions,
    /// The moves that the problem allows.
    pub allowed: usize,
}

/// One run, followed.
pub struct Followed {
    pub board: Board,
    pub log: Log,
    pub tree: SearchTree,
    pub end: End,
}

/// How a run of a copy ended.
pub enum End {
    Printed(Output),
    /// At the last step of its watch, or with its log full.
    Stopped,
    Died,
}

impl End {
    pub fn output(&self) -> Option<&Output> {
        if let Self::Printed(output) = self { Some(output) } else { None }
    }
}

impl Tracer<'_> {
    /// Follows a run for at most `steps`, of which the first `trail` log their site.
    pub fn follow(&mut self, board: &Board, steps: u64, trail: u64) -> io::Result<Followed> {
        let Checkpoint { place, link, .. } = &self.checkpoint;
        let mut watch = self.copy.watch(board, steps);
        (watch.variable, watch.trail) = (Some(place.variable.to_string()), 0..trail);
        watch.quotas[place.site] = i32::MAX as u32;
        if let Link::Chained(start) = *link {
            watch.quotas[start] = i32::MAX as u32;
        }
        let (log, end) = self.copy.log(board, &watch)?;
        let sightings = place.sightings(&log, board.cols());
        let tree = SearchTree::grow(
            &board.into(),
            &sightings,
            &log,
            &self.checkpoint,
            &mut self.positions,
        );
        Ok(Followed { board: board.clone(), log, tree, end })
    }

    pub fn look_at(&mut self, board: &Board, stretch: Range<u64>) -> io::Result<Scene> {
        Ok(self.look(board, &[stretch])?.remove(0))
    }

    /// Runs a board again, and gives a scene for each of these stretches.
    pub fn look(&mut self, board: &Board, stretches: &[Range<u64>]) -> io::Result<Vec<Scene>> {
        if stretches.is_empty() {
            return Ok(Vec::new());
        }
        let bounded = |steps: &Range<u64>| match steps.end {
            u64::MAX => steps.start..steps.start + LONGEST_CLOSE_UP,
            end => steps.start.max(end.saturating_sub(LONGEST_CLOSE_UP))..end,
        };
        let close_ups: Vec<_> = stretches.iter().map(bounded).collect();
        let last_step = close_ups.iter().map(|steps| steps.end).max().unwrap_or(1);
        let watch = Watch { close_ups, ..self.copy.watch(board, last_step) };
        let (log, _) = self.copy.log(board, &watch)?;
        let (layout, side) = (self.checkpoint.place.layout, board.cols());
        let scene =
            |steps| Scene::new(log.within(steps), layout, side, self.outline, &mut self.positions);
        Ok(watch.close_ups.iter().map(scene).collect())
    }
}
