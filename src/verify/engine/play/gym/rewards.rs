//! Adds rewards up to a score, and counts those that are not the score of their move.

use crate::board::{Board, Outcome};

/// What a reward stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    MoveScore,
    TotalScore,
    /// It is the score of some moves, but not of nearly all, and no known fault accounts for the rest.
    Unclear,
    Other,
}

/// How the rewards compared with the score.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rewards {
    pub moves: usize,
    pub strays: usize,
    /// Moves that made a new largest tile, and earned more than their score.
    pub bonuses: usize,
    /// The most that a move has earned, and the moves that earned just that for a higher score.
    highest: f64,
    capped: usize,
}

impl Rewards {
    /// Counts a move that has earned `gain`. Gives whether that is a bonus, and so no fault.
    pub(super) fn count(&mut self, before: &Board, outcome: &Outcome, gain: f64) -> bool {
        let score = outcome.score as f64;
        let is_bonus = gain > score && outcome.board.largest() > before.largest();
        if gain > self.highest {
            (self.highest, self.capped) = (gain, 0);
        }
        self.capped += usize::from(gain == self.highest && gain < score);
        self.moves += 1;
        self.bonuses += usize::from(is_bonus);
        self.strays += usize::from(gain != score && !is_bonus);
        is_bonus
    }

    /// Whether they stray only by being clipped, as a wrapper does on purpose.
    pub(super) fn are_capped(&self) -> bool {
        self.strays == self.capped
    }

    /// Whether they are the score on nearly every move. Any other reward may be shaped on purpose.
    pub(super) fn are_the_score(&self) -> bool {
        10 * self.strays <= self.moves
    }
}

/// The score of one episode, by its rewards.
pub struct Ledger {
    score: i64,
    /// Where each reward is a total: the last, unless that may have held a penalty or a bonus.
    last_total: Option<f64>,
}

impl Default for Ledger {
    fn default() -> Self {
        Self { score: 0, last_total: Some(0.0) }
    }
}

impl Ledger {
    /// The score so far, if the rewards tell it. A step without a `reward` earns what is due.
    pub fn enter(
        &mut self,
        meaning: Reward,
        reward: Option<f64>,
        (before, outcome): (&Board, &Outcome),
        rewards: &mut Rewards,
    ) -> Option<i64> {
        let gain = match meaning {
            Reward::Unclear | Reward::Other => return None,
            Reward::MoveScore => reward,
            Reward::TotalScore => reward.zip(self.last_total).map(|(total, last)| total - last),
        };
        let is_bonus = gain.is_some_and(|gain| rewards.count(before, outcome, gain));
        self.last_total = reward.filter(|_| !is_bonus);

        let due = outcome.score as f64;
        let gain = gain.filter(|_| !is_bonus).unwrap_or(due);
        // A score is whole, and a fraction too much or too little must not be rounded away.
        let whole = if gain > due { gain.ceil() } else { gain.floor() };
        self.score = self.score.saturating_add(whole as i64);
        Some(self.score)
    }
}
