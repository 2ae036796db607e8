//! Runs the copy: to follow a whole search, or to look closely at a part of one.

use std::ops::Range;

use super::checkpoint::{Checkpoint, Link};
use super::positions::Positions;
use super::replay::Replay;
use super::tree::SearchTree;
use crate::board::Board;
use crate::run::LaunchResult;
use crate::source::Outline;
use crate::trace::record::{End, LONGEST_CLOSE_UP, Log, Recorder, Watch};

/// A copy whose checkpoint is known.
pub struct Tracer<'a> {
    pub recorder: &'a Recorder<'a>,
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

impl Tracer<'_> {
    /// Follows a run for at most `steps`, of which the first `trail` log their site.
    pub fn follow(&mut self, board: &Board, steps: u64, trail: u64) -> LaunchResult<Followed> {
        let watch = Watch { trail: 0..trail, ..self.recorder.watch(&board.into(), steps) };
        let (log, end) = self.recorder.log(&board.into(), &self.at_the_checkpoint(watch))?;
        Ok(self.grow(board, log, end))
    }

    /// A watch that logs each board at the checkpoint too.
    pub fn at_the_checkpoint(&self, mut watch: Watch) -> Watch {
        let Checkpoint { place, link, .. } = &self.checkpoint;
        watch.variable = Some(place.variable.to_string());
        watch.quotas[place.site] = i32::MAX as u32;
        if let Link::Chained(start) = *link {
            watch.quotas[start] = i32::MAX as u32;
        }
        watch
    }

    /// Holds the boards in the log of such a watch against the oracle.
    pub fn grow(&mut self, board: &Board, log: Log, end: End) -> Followed {
        let Self { checkpoint, positions, .. } = self;
        let sightings = checkpoint.place.sightings(&log, board.size());
        let tree = SearchTree::grow(&board.into(), &sightings, &log, checkpoint, positions);
        Followed { board: board.clone(), log, tree, end }
    }

    pub fn look_at(&mut self, board: &Board, stretch: Range<u64>) -> LaunchResult<Replay> {
        Ok(self.look(board, &[stretch])?.remove(0))
    }

    /// Runs a board again, and gives a replay for each of these stretches.
    pub fn look(&mut self, board: &Board, stretches: &[Range<u64>]) -> LaunchResult<Vec<Replay>> {
        if stretches.is_empty() {
            return Ok(Vec::new());
        }
        let bounded = |steps: &Range<u64>| match steps.end {
            u64::MAX => steps.start..steps.start + LONGEST_CLOSE_UP,
            end => steps.start.max(end.saturating_sub(LONGEST_CLOSE_UP))..end,
        };
        let close_ups: Vec<_> = stretches.iter().map(bounded).collect();
        let last_step = close_ups.iter().map(|steps| steps.end).max().unwrap_or(1);
        let watch = Watch { close_ups, ..self.recorder.watch(&board.into(), last_step) };
        let (log, _) = self.recorder.log(&board.into(), &watch)?;
        let (layout, size) = (self.checkpoint.place.layout, board.size());
        let replay =
            |steps| Replay::new(log.within(steps), layout, size, self.outline, &mut self.positions);
        Ok(watch.close_ups.iter().map(replay).collect())
    }
}
