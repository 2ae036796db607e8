//! A wrong move as a replay shows it, in the frame in which the program makes it.

use std::ops::Range;

use super::attempt::{Attempt, Turning};
use super::checkpoint::Link;
use super::positions::Position;
use super::replay::{Change, Replay};
use crate::trace::Grid;

pub struct MoveWrites {
    pub attempt: Attempt,
    /// Whether the board was turned for the move, so that its direction is the routine's own.
    pub is_in_own_frame: bool,
    /// The indices of the changes by which one variable came to hold the wrong board.
    pub writes: Vec<usize>,
    /// The indices of the steps that are about this move.
    pub steps: Range<usize>,
}

/// The boards before and after a move, and the calls that were under way at the first.
#[derive(Clone, Copy)]
pub struct Ends {
    pub from: Position,
    pub depth: usize,
    pub to: Position,
}

impl MoveWrites {
    /// The move, if the replay shows its result being made while its source is at hand. There are
    /// no `guesses` at it where the board lies turned, and the direction is unknown.
    pub fn new(replay: &Replay, ends: Ends, guesses: &[Attempt], link: Link) -> Option<Self> {
        let made = replay.making(ends.to)?;
        let last = &replay.changes[made];
        let guess = |start: &Change| {
            guesses.iter().find(|it| (&start.grid, &last.grid) == (&it.before, &it.got))
        };
        // In place, a half-moved board may be an image of the source. Elsewhere the last image is
        // the one that was turned for the move.
        let is_at_hand = |it: &&Change| !it.is_among_many || it.holder.name == last.holder.name;
        let sources =
            replay.changes[..made].iter().filter(|it| it.position == ends.from).filter(is_at_hand);
        let start = sources.max_by_key(|change| {
            let is_in_place = change.holder == last.holder;
            (is_in_place, is_in_place && guess(change).is_some())
        })?;
        let is_in_own_frame = guess(start).is_none();
        let turning = if start.holder == last.holder { Turning::Never } else { Turning::Seldom };
        let attempt = match guess(start) {
            Some(guess) => guess.clone(),
            None => Attempt::nearest(&start.grid, &last.grid, turning, |_, _| false)?,
        };
        let is_write = |&nth: &usize| {
            replay.changes[nth].holder == last.holder && replay.changes[nth].at > start.at
        };
        // What a variable of the same name held before it began blank is another move's.
        let is_blank = |&nth: &usize| {
            replay.changes[nth].old.is_none() && replay.changes[nth].grid.largest() == 0
        };
        let first = (0..=made).filter(is_write).rfind(is_blank).unwrap_or(0);
        let writes = (first..=made).filter(is_write).collect();
        // In a queue, one replay holds all four moves from a board.
        let is_outside =
            |&at: &usize| link == Link::Loose && replay.steps[at].depth < last.holder.depth;
        let from = (0..last.at)
            .rfind(is_outside)
            .unwrap_or(replay.back_at(ends.depth, link).min(start.at));
        let steps =
            from..(last.at..replay.steps.len()).find(is_outside).unwrap_or(replay.steps.len());
        Some(Self { attempt, is_in_own_frame, writes, steps })
    }

    /// The wrong board, as it lay when it was made.
    pub fn made<'s>(&'s self, replay: &'s Replay) -> &'s Grid {
        self.writes_in(replay).last().map_or(&self.attempt.got, |last| &last.grid)
    }

    pub fn writes_in<'s>(&self, replay: &'s Replay) -> Vec<&'s Change> {
        self.writes.iter().map(|&nth| &replay.changes[nth]).collect()
    }
}
