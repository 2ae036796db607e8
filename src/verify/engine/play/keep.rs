//! Keeps some steps of every sort, so that memory stays flat and a rare sort is not crowded out.

use std::collections::BTreeMap;

use crate::board::Direction;
use crate::protocol::{ReplyPart, TurnKind, is_stuck};
use crate::verify::engine::sample::{EVERYDAY_TILE, Sample};

/// The cells that are kept of one sort: forty boards of the usual size.
const CELLS: usize = 640;

/// All that a fault may hinge on.
type Sort = (TurnKind, Option<Direction>, Option<ReplyPart>, [bool; 8]);

#[derive(Default)]
pub struct Kept(BTreeMap<Sort, Vec<Sample>>);

impl Kept {
    /// Of each sort the first are kept, and the lightest wrong one.
    pub fn offer(&mut self, sample: Sample) {
        let kept = self.0.entry(sort(&sample)).or_default();
        let is_lightest =
            sample.is_wrong() && kept.first().is_some_and(|it| sample.weight() < it.weight());
        let room = (CELLS / sample.turn.before.cells().len()).max(4);
        kept.insert(if is_lightest { 0 } else { kept.len() }, sample);
        kept.truncate(room);
    }

    pub fn into_samples(self) -> Vec<Sample> {
        self.0.into_values().flatten().collect()
    }
}

fn sort(sample: &Sample) -> Sort {
    let turn = &sample.turn;
    let marks = [
        turn.has_moved(),
        turn.gain > 0,
        turn.before.is_full(),
        turn.after.is_full(),
        is_stuck(&turn.after),
        turn.before.largest() >= EVERYDAY_TILE,
        turn.after.largest() > turn.before.largest(),
        turn.after.largest() >= turn.bounds.win_tile,
    ];
    (turn.kind, turn.direction, sample.wrong_part(), marks)
}
