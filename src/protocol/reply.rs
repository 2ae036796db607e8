//! An engine's answer to one move or one step of a game.

use crate::board::{Board, Direction, Outcome, each_index};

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
    pub(crate) won: Option<bool>,
}

impl Reply {
    /// A reply from tile values, row by row, of any integer type.
    pub fn new<T: TryInto<i64>>(cells: impl IntoIterator<Item = T>) -> Self {
        Self::of(cells.into_iter().map(signed).collect())
    }

    fn of(cells: Vec<i64>) -> Self {
        Self { cells, score: None, moved: None, legal: None, over: None, won: None }
    }

    /// Reports the score: of this move, or in a game the total so far.
    #[must_use]
    pub fn score(self, score: impl TryInto<i64>) -> Self {
        Self { score: Some(signed(score)), ..self }
    }

    /// Reports whether the move changed the board. `verify_game` does not check this.
    #[must_use]
    pub fn moved(self, moved: bool) -> Self {
        Self { moved: Some(moved), ..self }
    }

    /// Reports the moves that are legal on the board of this reply, in any order.
    #[must_use]
    pub fn legal(self, moves: impl IntoIterator<Item = Direction>) -> Self {
        let mut moves: Vec<_> = moves.into_iter().collect();
        moves.sort();
        moves.dedup();
        Self { legal: Some(moves), ..self }
    }

    /// Reports whether the game is over: no move is legal on the board of this reply.
    #[must_use]
    pub fn over(self, over: bool) -> Self {
        Self { over: Some(over), ..self }
    }

    /// Reports whether the winning tile has been made. Only `verify_play` checks this.
    #[must_use]
    pub fn won(self, won: bool) -> Self {
        Self { won: Some(won), ..self }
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

    /// Whether the game is won, if that is reported.
    pub fn get_won(&self) -> Option<bool> {
        self.won
    }

    /// A reply of this board's cells alone.
    pub(crate) fn showing(board: &Board) -> Self {
        Self::of(board.signed_cells())
    }

    pub(crate) fn reports(&self, part: ReplyPart) -> bool {
        match part {
            ReplyPart::Board => true,
            ReplyPart::Score => self.score.is_some(),
            ReplyPart::Moved => self.moved.is_some(),
            ReplyPart::Legal => self.legal.is_some(),
            ReplyPart::Over => self.over.is_some(),
            ReplyPart::Won => self.won.is_some(),
        }
    }

    /// Whether both report this part, and differ in it.
    pub(crate) fn differs_in(&self, other: &Self, part: ReplyPart) -> bool {
        let differs = || match part {
            ReplyPart::Board => self.cells != other.cells,
            ReplyPart::Score => self.score != other.score,
            ReplyPart::Moved => self.moved != other.moved,
            ReplyPart::Legal => self.legal != other.legal,
            ReplyPart::Over => self.over != other.over,
            ReplyPart::Won => self.won != other.won,
        };
        self.reports(part) && other.reports(part) && differs()
    }

    pub(crate) fn first_difference(&self, other: &Self) -> Option<ReplyPart> {
        let parts = &ReplyPart::ALL;
        each_index!(nth in parts.len() => if self.differs_in(other, parts[nth]) {
            return Some(parts[nth]);
        });
        None
    }

    /// Whether the two agree on everything that both report.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        self.first_difference(other).is_none()
    }

    /// The first 2 or 4 that this reply holds where `cells` has none; or else a 2 for their first
    /// empty cell, if they have one.
    pub(crate) fn new_tile_beside(&self, cells: &[i64]) -> Option<(usize, i64)> {
        self.new_tile_up_to(4, cells)
    }

    /// The same, for a game whose new tiles may be as large as this.
    pub(crate) fn new_tile_up_to(&self, largest: u64, cells: &[i64]) -> Option<(usize, i64)> {
        let mut empty = (0..cells.len()).filter(|&at| cells[at] == 0);
        let is_new = |&tile: &i64| (2..=largest as i64).contains(&tile) && tile.count_ones() == 1;
        let fallen = |at| Some((at, self.cells.get(at).copied().filter(is_new)?));
        empty.clone().find_map(fallen).or_else(|| Some((empty.next()?, 2)))
    }

    /// Its cells as a board like `other`, if they are one.
    pub(crate) fn to_board(&self, other: &Board) -> Option<Board> {
        let cells: Result<Vec<u64>, _> = self.cells.iter().map(|&cell| cell.try_into()).collect();
        Board::new(other.rows(), other.cols(), cells.ok()?).ok()
    }

    /// This reply without what `other` leaves out.
    pub(crate) fn limited_to(&self, other: &Self) -> Self {
        Self {
            cells: self.cells.clone(),
            score: other.score.and(self.score),
            moved: other.moved.and(self.moved),
            legal: other.legal.as_ref().and(self.legal.clone()),
            over: other.over.and(self.over),
            won: other.won.and(self.won),
        }
    }
}

/// Each part depends on those before it, so only the first that is wrong is blamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ReplyPart {
    Board,
    Score,
    Moved,
    Legal,
    Over,
    Won,
}

impl ReplyPart {
    pub const ALL: [Self; 6] =
        [Self::Board, Self::Score, Self::Moved, Self::Legal, Self::Over, Self::Won];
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
        Self::showing(&board)
    }
}

impl From<Outcome> for Reply {
    fn from(outcome: Outcome) -> Self {
        Self::from(outcome.board).score(outcome.score).moved(outcome.moved)
    }
}

impl<T: TryInto<i64>, const ROWS: usize, const COLS: usize> From<[[T; COLS]; ROWS]> for Reply {
    fn from(rows: [[T; COLS]; ROWS]) -> Self {
        Self::of(rows.map(|row| row.map(signed)).as_flattened().to_vec())
    }
}
