//! What a run has met. A pass claims that, and no more.

use super::play::NewTiles;
use super::play::gym::Conventions;
use crate::board::each_index;
use crate::cases::engine::Claim;
use crate::protocol::{Mode, Reply, ReplyPart, Turn, TurnKind, is_stuck};

#[derive(Clone, Debug, Default)]
pub struct EngineCoverage {
    pub mode: Mode,
    pub claims: Vec<Claim>,
    /// The cases that the user gave.
    pub own: usize,
    pub tally: Tally,
    pub new_tiles: Option<NewTiles>,
    /// How a Gym environment was understood.
    pub gym: Option<Conventions>,
    /// Whether it is of a log, whose failure is numbered by its line.
    pub is_recorded: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Moves and keys, idle ones too.
    pub moves: usize,
    pub idle: usize,
    pub idle_on_full_boards: usize,
    pub resets: usize,
    pub loads: usize,
    /// Games that were played until no move was left; or single moves that leave none.
    pub endings: usize,
    pub wins: usize,
    /// The largest tile that a move made.
    pub largest: u64,
    /// For each part of a reply: whether one held it, and whether that was put to the test.
    reported: [bool; ReplyPart::ALL.len()],
    compared: [bool; ReplyPart::ALL.len()],
}

impl Tally {
    pub(super) fn count(&mut self, turn: &Turn, got: &Reply) {
        let (is_idle, expected) = (turn.is_idle(), &turn.expected);
        let may_end = turn.has_moved() || turn.kind == TurnKind::Move;
        self.moves += usize::from(turn.direction.is_some());
        self.idle += usize::from(is_idle);
        self.idle_on_full_boards += usize::from(is_idle && turn.before.is_full());
        self.resets += usize::from(turn.kind == TurnKind::Reset);
        self.loads += usize::from(turn.kind == TurnKind::Load);
        self.endings += usize::from(may_end && is_stuck(&turn.after));
        self.wins += usize::from(turn.wins());
        if turn.gain > 0 && turn.after.largest() > turn.before.largest() {
            self.largest = self.largest.max(turn.after.largest());
        }
        let parts = &ReplyPart::ALL;
        each_index!(nth in parts.len() => if !self.compared[nth] && got.reports(parts[nth]) {
            self.reported[nth] = true;
            // An engine that always says no is right until a game ends, or is won.
            self.compared[nth] = match parts[nth] {
                ReplyPart::Over => expected.over == Some(true),
                ReplyPart::Won => expected.won == Some(true),
                part => expected.reports(part),
            };
        });
    }

    pub fn compared(&self) -> impl Iterator<Item = ReplyPart> {
        ReplyPart::ALL.into_iter().filter(|&part| self.compared[part as usize])
    }

    /// What replies held, and no case put to the test.
    pub fn unchecked(&self) -> impl Iterator<Item = ReplyPart> {
        let is_unchecked = |at: usize| self.reported[at] && !self.compared[at];
        ReplyPart::ALL.into_iter().filter(move |&part| is_unchecked(part as usize))
    }
}
