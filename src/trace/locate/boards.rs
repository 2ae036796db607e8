//! The boards on which any program is followed, beside the one that it failed on.

use crate::board::Board;
use crate::problem::MAX_INPUT_TILE;

/// Moves go on merging here whichever come first, so a board that has only slid, or only merged, is
/// seldom one that a whole move makes.
pub fn lively() -> Board {
    const ROWS: [[u64; 5]; 5] =
        [[4, 0, 2, 0, 8], [0, 4, 4, 2, 4], [4, 2, 2, 8, 4], [2, 16, 2, 4, 16], [2, 4, 2, 0, 2]];
    Board::from_fn(ROWS.len(), ROWS.len(), |row, col| ROWS[row][col])
}

/// The same, in another size.
pub fn lively_and_wider() -> Board {
    const ROWS: [[u64; 6]; 6] = [
        [0, 8, 8, 0, 2, 32],
        [16, 0, 4, 4, 2, 0],
        [16, 2, 2, 8, 0, 4],
        [0, 2, 32, 8, 16, 16],
        [4, 4, 32, 0, 64, 2],
        [64, 0, 8, 2, 0, 2],
    ];
    Board::from_fn(ROWS.len(), ROWS.len(), |row, col| ROWS[row][col])
}

/// Nothing merges here, so a program that cannot merge is right.
pub fn sparse() -> Board {
    let cells = [1, 8, 10, 12, 19, 21, 23].into_iter().zip(1..);
    cells.fold(Board::empty((5, 5)), |board, (at, nth)| board.with(at, 1 << nth))
}

/// Each move to either side makes a larger tile here, for one more than `moves` if an input can
/// hold the tiles for that: a row of 2, 2, 4, 8 and so on.
pub fn ladder(moves: usize) -> Board {
    let side = (moves + 2).min(MAX_INPUT_TILE.ilog2() as usize + 1);
    Board::from_fn(side, side, |row, col| if row == 1 { 1 << col.max(1) } else { 0 })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Direction;
    use crate::implementations::board_after;
    use crate::{oracle, problem};

    #[test]
    fn each_board_is_an_input_and_does_what_it_is_for() {
        assert!(
            [lively(), lively_and_wider(), sparse(), ladder(1), ladder(20)]
                .iter()
                .all(problem::allows)
        );
        for direction in Direction::ALL {
            let twice = board_after(&board_after(&lively(), direction), direction);
            let merges = |next| board_after(&twice, next).tiles().count() < twice.tiles().count();
            assert!(Direction::ALL.into_iter().any(merges));
        }
        assert_eq!(oracle::answer(&sparse(), 20), Ok(128));
        assert_eq!(
            [5, 6, 7].map(|moves| oracle::answer(&ladder(5), moves)),
            [64, 128, 128].map(Ok)
        );
    }
}
