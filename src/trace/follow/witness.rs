//! A wrong move as a scene shows it, in the frame in which the program makes it.

use std::ops::Range;

use super::checkpoint::Link;
use super::likeness::{Attempt, Turning};
use super::scene::{Change, Scene};
use super::tree::Node;
use crate::trace::Grid;

pub struct Witnessed {
    pub attempt: Attempt,
    /// Whether the board was turned for the move, so that its direction is the routine's own.
    pub is_in_own_frame: bool,
    /// The indices of the changes by which one variable came to hold the wrong board.
    pub writes: Vec<usize>,
    /// The indices of the steps that are about this move.
    pub steps: Range<usize>,
}

impl Witnessed {
    /// The move, if the scene shows `node` being made while `source` is at hand. There is no
    /// `guess` at it for a program whose board lies turned.
    pub fn new(
        scene: &Scene,
        (source, node): (&Node, &Node),
        guess: Option<&Attempt>,
        link: Link,
    ) -> Option<Self> {
        let made = scene.making(node.position)?;
        let last = &scene.changes[made];
        let is_as_guessed = |start: &Change| {
            guess.is_some_and(|it| (&start.grid, &last.grid) == (&it.before, &it.got))
        };
        // In place, a half-moved board may be an image of the source. Elsewhere the last image is
        // the one that was turned for the move.
        let is_at_hand = |it: &&Change| !it.is_among_many || it.holder.name == last.holder.name;
        let sources = scene.changes[..made]
            .iter()
            .filter(|it| it.position == source.position)
            .filter(is_at_hand);
        let start = sources.max_by_key(|change| {
            let is_in_place = change.holder == last.holder;
            (is_in_place, is_in_place && is_as_guessed(change))
        })?;
        let is_in_own_frame = !is_as_guessed(start);
        let turning = if start.holder == last.holder { Turning::Never } else { Turning::Seldom };
        let attempt = match guess.filter(|_| !is_in_own_frame) {
            Some(guess) => guess.clone(),
            None => Attempt::nearest(&start.grid, &last.grid, turning, |_, _| false)?,
        };
        let is_write = |&nth: &usize| {
            scene.changes[nth].holder == last.holder && scene.changes[nth].at > start.at
        };
        // What a variable of the same name held before it began blank is another move's.
        let is_blank = |&nth: &usize| {
            scene.changes[nth].old.is_none() && scene.changes[nth].grid.largest() == 0
        };
        let first = (0..=made).filter(is_write).rfind(is_blank).unwrap_or(0);
        let writes = (first..=made).filter(is_write).collect();
        // In a queue, one scene holds all four moves from a board.
        let is_outside =
            |&at: &usize| link == Link::Loose && scene.steps[at].depth < last.holder.depth;
        let from = (0..last.at)
            .rfind(is_outside)
            .unwrap_or(scene.back_at(source.depth, link).min(start.at));
        let steps =
            from..(last.at..scene.steps.len()).find(is_outside).unwrap_or(scene.steps.len());
        Some(Self { attempt, is_in_own_frame, writes, steps })
    }

    /// Settles a doubt by a move of the same program whose direction is plain.
    pub fn take_direction_of(&mut self, other: &Self) {
        let Attempt { before, got, distance, .. } = &self.attempt;
        let is_unlike = |direction, _: &Grid| direction != other.attempt.direction;
        let alike = Attempt::nearest(before, got, Turning::Never, is_unlike);
        if let Some(alike) =
            alike.filter(|it| other.attempt.is_certain && it.distance <= distance + 2)
        {
            self.attempt = alike;
        }
    }
}
