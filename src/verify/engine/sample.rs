//! A turn, and what an engine made of it.

use crate::board::Direction;
use crate::differential::shrinking;
use crate::protocol::{Reply, ReplyPart, Request, Turn, TurnKind};
use crate::verify::{RunError, Verdict};

/// Every engine is taken to hold this tile.
pub const EVERYDAY_TILE: u64 = 64;

/// A reply, right or wrong.
#[derive(Clone, Debug)]
pub struct Sample {
    /// What gives it again, where it is wrong. A step that was only seen in play has none.
    pub request: Option<Request>,
    pub turn: Turn,
    pub got: Reply,
}

/// A turn that has gone wrong.
#[derive(Clone, Debug)]
pub struct WrongTurn {
    /// As in a sample. It fails at its last turn.
    pub request: Option<Request>,
    pub turn: Turn,
    pub got: Result<Reply, RunError>,
}

/// The lightest example is the one to show. It is the shortest, with the fewest and smallest tiles.
/// If all else is equal, it can be asked again, and moves left with its tiles at the top left.
pub type Weight = (usize, (usize, usize, u64), bool, Option<Direction>, Vec<u64>);

fn weight(request: Option<&Request>, Turn { before, direction, .. }: &Turn) -> Weight {
    let gaps_last = before.cells().iter().map(|&cell| cell.wrapping_sub(1)).collect();
    (
        request.map_or(1, Request::length),
        shrinking::weight(before),
        request.is_none(),
        *direction,
        gaps_last,
    )
}

impl Sample {
    pub fn wrong_part(&self) -> Option<ReplyPart> {
        self.got.first_difference(&self.turn.expected)
    }

    pub fn is_wrong(&self) -> bool {
        self.wrong_part().is_some()
    }

    /// Whether the board is as it was, though something should have moved.
    pub fn is_ignored(&self) -> bool {
        self.turn.has_moved() && self.got.cells == self.turn.before.signed_cells()
    }

    pub fn weight(&self) -> Weight {
        weight(self.request.as_ref(), &self.turn)
    }
}

impl From<Sample> for WrongTurn {
    fn from(Sample { request, turn, got }: Sample) -> Self {
        Self { request, turn, got: Ok(got) }
    }
}

impl WrongTurn {
    pub fn sample(&self) -> Option<Sample> {
        let Self { request, turn, got } = self.clone();
        Some(Sample { request, turn, got: got.ok()? })
    }

    /// What to ask in order to see it again, as far as one request can.
    pub fn replay(&self) -> Option<Request> {
        let loaded = |direction| Request::Key(self.turn.before.clone(), direction);
        self.request.clone().or_else(|| self.turn.direction.map(loaded))
    }

    pub fn wrong_part(&self) -> Option<ReplyPart> {
        self.got.as_ref().ok()?.first_difference(&self.turn.expected)
    }

    /// The lines that gave it. Of a step that was only seen in play, there is its own.
    #[cfg(feature = "_programs")]
    pub fn requests(&self) -> String {
        let mut lines = String::new();
        match &self.request {
            Some(request) => crate::protocol::wire::write(request, &mut lines),
            None => crate::protocol::wire::write_input(&self.turn.input(), &mut lines),
        }
        lines
    }

    /// The new tiles that [`expected`](Self::expected) leaves out, as they may fall anywhere.
    pub fn open_tiles(&self) -> usize {
        match self.turn.kind {
            _ if self.wrong_part().is_some_and(|part| part != ReplyPart::Board) => 0,
            TurnKind::Key => self.turn.has_moved().into(),
            TurnKind::Reset => self.turn.bounds.dealing.starting.0,
            _ => 0,
        }
    }

    /// The right reply, without what the engine does not report.
    pub fn expected(&self) -> Reply {
        let Turn { expected, after, .. } = &self.turn;
        let open =
            |board| Reply { score: expected.score, moved: expected.moved, ..Reply::from(board) };
        let expected = match self.open_tiles() {
            0 => expected.clone(),
            1 => open(self.turn.slid()),
            _ => open(after.cleared()),
        };
        self.got.as_ref().map_or_else(|_| expected.clone(), |got| expected.limited_to(got))
    }

    /// The engine's reply if it gave one, without what was not checked.
    pub fn checked_reply(&self) -> Option<Reply> {
        self.got.as_ref().ok().map(|got| got.limited_to(&self.expected()))
    }

    pub fn verdict(&self) -> Verdict {
        self.got.as_ref().map_or_else(|error| error.verdict(), |_| Verdict::WrongAnswer)
    }

    pub fn weight(&self) -> Weight {
        weight(self.request.as_ref(), &self.turn)
    }
}
