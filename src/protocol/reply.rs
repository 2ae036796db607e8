//! An engine's answer to one move or one step of a game.

use crate::board::{Board, Direction, Outcome};

/// What an engine says after a move. The cells are required, and whatever else it reports is
/// checked too.
///
/// A [`Board`], an [`Outcome`] and a nested array each convert into a reply.
///
/// ```
/// let reply = oracle2048::Reply::from([[4u32, 0], [0, 0]]).score(4).moved(true);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// Signed and unchecked, because a faulty engine may hold anything.
    pub(crate) cells: Vec<i64>,
    pub(crate) score: Option<i64>,
    pub(crate) moved: Option<bool>,
    /// In the order of [`Direction::ALL`].
    pub(crate) legal: Option<Vec<Direction>>,
    pub(crate) over: Option<bool>,
}

impl Reply {
    /// A reply from tile values, row by row, of any integer type.
    pub fn new<T: TryInto<i64>>(cells: impl IntoIterator<Item = T>) -> Self {
        let cells = cells.into_iter().map(signed).collect();
        Self { cells, score: None, moved: None, legal: None, over: None }
    }

    /// Reports the score: of this move, or in a game the total so far.
    #[must_use]
    pub fn score(self, score: impl TryInto<i64>) -> Self {
        Self { score: Some(signed(score)), ..self }
    }

    /// Reports whether the move changed the board. Games do not check this.
    #[must_use]
    pub fn moved(self, moved: bool) -> Self {
        Self { moved: Some(moved), ..self }
    }

    /// Reports the moves that are legal now, in any order. Only games check this.
    #[must_use]
    pub fn legal(self, moves: impl IntoIterator<Item = Direction>) -> Self {
        let mut moves: Vec<_> = moves.into_iter().collect();
        moves.sort();
        moves.dedup();
        Self { legal: Some(moves), ..self }
    }

    /// Reports whether the game is over. Only games check this.
    #[must_use]
    pub fn over(self, over: bool) -> Self {
        Self { over: Some(over), ..self }
    }

    /// The cells, row by row. They are signed, because a faulty engine may hold anything.
    pub fn cells(&self) -> &[i64] {
        &self.cells
    }

    /// The score, if it is reported.
    pub fn get_score(&self) -> Option<i64> {
        self.score
    }

    /// Whether the move changed the board, if that is reported.
    pub fn get_moved(&self) -> Option<bool> {
        self.moved
    }

    /// The legal moves in the order of [`Direction::ALL`], if they are reported.
    pub fn get_legal(&self) -> Option<&[Direction]> {
        self.legal.as_deref()
    }

    /// Whether the game is over, if that is reported.
    pub fn get_over(&self) -> Option<bool> {
        self.over
    }

    /// Whether the two agree on everything that both report.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        fn agree<T: PartialEq>(a: &Option<T>, b: &Option<T>) -> bool {
            a.is_none() || b.is_none() || a == b
        }
        self.cells == other.cells
            && agree(&self.score, &other.score)
            && agree(&self.moved, &other.moved)
            && agree(&self.legal, &other.legal)
            && agree(&self.over, &other.over)
    }

    /// This reply without what `other` leaves out.
    pub(crate) fn limited_to(&self, other: &Self) -> Self {
        Self {
            cells: self.cells.clone(),
            score: other.score.and(self.score),
            moved: other.moved.and(self.moved),
            legal: other.legal.as_ref().and(self.legal.clone()),
            over: other.over.and(self.over),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplyPart {
    Board,
    Score,
    Moved,
    Legal,
    Over,
}

/// Why a line from an engine is no reply. The words in it are not yet escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReplyError {
    TooFewCells {
        found: usize,
        due: usize,
    },
    /// `word` is not what the protocol has for `part`.
    BadField {
        word: String,
        part: ReplyPart,
    },
    ExtraWord(String),
}

/// A number too large for `i64` is wrong whatever it is, and stays wrong as the largest.
fn signed(number: impl TryInto<i64>) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}

impl From<Board> for Reply {
    fn from(board: Board) -> Self {
        Self::new(board.cells().iter().copied())
    }
}

impl From<Outcome> for Reply {
    fn from(outcome: Outcome) -> Self {
        Self::from(outcome.board).score(outcome.score).moved(outcome.moved)
    }
}

impl<T: TryInto<i64>, const ROWS: usize, const COLS: usize> From<[[T; COLS]; ROWS]> for Reply {
    fn from(rows: [[T; COLS]; ROWS]) -> Self {
        Self::new(rows.into_iter().flatten())
    }
}
