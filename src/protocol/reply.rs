//! An engine's answer to one move or one step of a game.

use crate::board::{Board, Direction, Outcome, draw};
use crate::text::list;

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

    /// The cells as a panel, over whatever else is reported.
    pub(crate) fn panel(&self, title: &str, cols: usize) -> Vec<String> {
        let either = |flag, yes: &str, no: &str| if flag { yes } else { no }.to_owned();
        let legal = |moves: &Vec<_>| either(moves.is_empty(), "none", &list(moves, " "));
        let mut lines = draw::panel(title, cols, &self.cells);
        lines.extend(self.score.map(|score| format!("score {score}")));
        lines.extend(self.moved.map(|moved| either(moved, "moved", "not moved")));
        lines.extend(self.legal.as_ref().map(|moves| format!("legal: {}", legal(moves))));
        lines.extend(self.over.map(|over| either(over, "over", "not over")));
        lines
    }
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
