//! What sets one variant of a fault apart from the others, where a user would care.

use crate::board::Direction;
use crate::protocol::ReplyPart;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Detail {
    /// It shows in these directions alone.
    Moving(Vec<Direction>),
    MoveCount {
        made: usize,
        allowed: usize,
    },
    /// The largest answer that can be given.
    Ceiling(u64),
    /// The largest N that fits.
    Capacity(usize),
    WhenMoving,
    InLegalMoves,
    /// What becomes of a merge of two of this tile.
    Saturates(u64),
    Vanishes(u64),
    Wraps(u64),
    DoesNotMerge(u64),
    /// The moves that are `made` in place of left, right, up and down, and the words for those.
    Misread {
        words: [&'static str; 4],
        made: [Direction; 4],
    },
    /// The label that is due, and the one that was printed, not yet escaped.
    Label {
        due: String,
        got: String,
    },
    OnTheWayIn,
    OnTheWayOut,
    BothWays,
    /// It comes with the next key.
    OneKeyLate,
    Never,
    OnFullBoards,
    /// Equal neighbours are not looked for there.
    OverlooksRows,
    OverlooksColumns,
    /// Pairs are not looked for in the first or the last row, and column, as the board is drawn.
    Overlooks {
        row: Option<Side>,
        column: Option<Side>,
    },
    /// The tile that the engine plays to.
    Goal(u64),
    /// The number of tiles that a game begins with.
    Tiles(usize),
    Kept(ReplyPart),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    First,
    Last,
}
