//! Laws that any right implementation obeys, checked without a second one.

use super::implementation::Implementation;
use crate::board::{Board, Direction, Outcome, Symmetry};

/// Something that is true of every right move.
///
/// Laws catch a mistake that every implementation makes, which agreement cannot. They do not say
/// which tiles merge, so they cannot replace agreement either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Law {
    /// The tiles add up to the same before and after.
    Conservation,
    /// `moved` is true exactly when the board has changed.
    Legality,
    /// The score is the sum of the tiles that merges made.
    Score,
    /// No gap is left between a tile and the wall.
    NoGap,
    /// Turning or mirroring the board and the move turns or mirrors the result.
    Symmetry,
    /// Each line does what it would do alone.
    IndependentLines,
}

impl Law {
    pub(super) const ALL: [Self; 6] = [
        Self::Conservation,
        Self::Legality,
        Self::Score,
        Self::NoGap,
        Self::Symmetry,
        Self::IndependentLines,
    ];

    /// Whether it holds of `outcome`, which is what `implementation` made of the move.
    pub(super) fn holds(
        self,
        implementation: &Implementation,
        before: &Board,
        direction: Direction,
        Outcome { board: after, score, moved }: &Outcome,
    ) -> bool {
        let slide = |board: &Board, direction| implementation.slide(board, direction).board;
        match self {
            Self::Conservation => after.total() == before.total(),
            Self::Legality => *moved == (after != before),
            Self::Score => worth(after).checked_sub(worth(before)) == Some(*score),
            Self::NoGap => {
                lines(after, direction).all(|line| line.cells().is_sorted_by_key(|&cell| cell == 0))
            }
            Self::Symmetry => Symmetry::all().skip(1).all(|image| {
                slide(&image.board(before), image.direction(direction)) == image.board(after)
            }),
            Self::IndependentLines => {
                let alone = lines(before, direction).map(|line| slide(&line, Direction::Left));
                alone.eq(lines(after, direction))
            }
        }
    }
}

/// The sum of `tile × exponent`. Merging two tiles into `t` raises it by exactly `t`.
fn worth(board: &Board) -> u64 {
    board.tiles().map(|tile| tile * u64::from(tile.ilog2())).sum()
}

/// Each line as a board of one row, with its wall on the left.
fn lines(board: &Board, direction: Direction) -> impl Iterator<Item = Board> {
    let (rows, cols) = board.size();
    let (count, length) = direction.lines(rows, cols);
    (0..count).map(move |line| {
        let cells = direction.line(rows, cols, line).map(|at| board.cells()[at]);
        Board::unchecked(length, cells.collect())
    })
}
