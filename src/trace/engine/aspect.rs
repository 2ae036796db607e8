//! What can be wrong with a turn.

use crate::cases::engine::steer::Style;
use crate::protocol::{Reply, ReplyPart, is_stuck};
use crate::verify::RunErrorKind;
use crate::verify::engine::{ReplyLaw, WrongTurn};

/// Each rests on those before it, so a turn is wrong in the first that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aspect {
    /// It crashes, or never ends.
    Run,
    /// The tiles of a move, or those that a game begins with.
    Tiles,
    NewTile,
    Score,
    Moved,
    Legal,
    Over,
    Won,
}

impl Aspect {
    /// There is none for a turn that is right.
    pub fn of(seen: &WrongTurn) -> Option<Self> {
        use ReplyLaw::{NewTileMissing, NewTileUnearned, SeveralNewTiles, WrongNewTile};
        if let Err(error) = &seen.got {
            let is_no_board = matches!(error.kind, RunErrorKind::MalformedReply(_));
            return Some(if is_no_board { Self::Tiles } else { Self::Run });
        }
        Some(match seen.wrong_part()? {
            ReplyPart::Board => match seen.law()? {
                NewTileMissing | NewTileUnearned | SeveralNewTiles | WrongNewTile => Self::NewTile,
                _ => Self::Tiles,
            },
            ReplyPart::Score => Self::Score,
            ReplyPart::Moved => Self::Moved,
            ReplyPart::Legal => Self::Legal,
            ReplyPart::Over => Self::Over,
            ReplyPart::Won => Self::Won,
        })
    }

    pub fn is_of_the_end(self) -> bool {
        self >= Self::Legal
    }

    /// How to play the game with this number so as to meet a fault in it soon.
    pub fn style(self, game: u64) -> Style {
        match self {
            Self::Won => Style::Climb,
            _ if self.is_of_the_end() || game % 2 == 1 => Style::Crowd { presses_idle: true },
            _ => Style::Wander,
        }
    }

    /// Whether a turn is right in this and in all that it rests on. To say nothing is not to be right,
    /// and nor is it to keep from crashing by making no move.
    pub fn is_right_in(self, seen: &WrongTurn) -> bool {
        let due = &seen.turn.expected;
        let is_lost = |got: &Reply| {
            !seen.turn.wins() && got.to_board(&seen.turn.before).as_ref().is_some_and(is_stuck)
        };
        let is_told = seen.got.as_ref().is_ok_and(|got| match self {
            Self::Score => got.get_score().is_some(),
            Self::Over => got.get_over().is_some() || !is_lost(got),
            Self::Won => got.get_won().is_some() || due.get_won() != Some(true),
            _ => true,
        });
        is_told && Self::of(seen).is_none_or(|wrong| wrong > self.max(Self::Tiles))
    }
}

/// Whether it says falsely that it has ended. A game that ends need not show its last board, which then passes for right.
pub fn has_quit(seen: &WrongTurn) -> bool {
    let due = &seen.turn.expected;
    let is_false = |said: Option<bool>, due: Option<bool>| (said, due) == (Some(true), Some(false));
    seen.got.as_ref().is_ok_and(|it| {
        is_false(it.get_over(), due.get_over()) || is_false(it.get_won(), due.get_won())
    })
}

/// Whether the game ought to be over, and won.
pub fn due_ends(WrongTurn { turn, .. }: &WrongTurn) -> [bool; 2] {
    [turn.expected.get_over(), turn.expected.get_won()].map(|it| it == Some(true))
}
