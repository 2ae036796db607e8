//! The input of `deep_search`, which the property tests use too.

use arbitrary::{Arbitrary, Result, Unstructured};
use oracle2048::Board;

/// A board with at most 16 tiles that matter, to search for 8 to 20 moves.
///
/// Half of the boards are large, and filled up with small tiles that seldom merge. Few boards can
/// be reached from such a one, and yet the solver takes the ways that it keeps for crowded boards.
#[derive(Debug)]
pub struct DeepSearch {
    pub moves: usize,
    pub board: Board,
}

/// Over 144 cells, and one for each width of the solver's vectors.
const FRAMES: [Option<(usize, usize)>; 4] = [None, None, Some((13, 12)), Some((4, 37))];

/// A byte for the moves, one for the frame, one for each side of the corner, and one for each cell.
impl Arbitrary<'_> for DeepSearch {
    fn arbitrary(bytes: &mut Unstructured) -> Result<Self> {
        let [moves, frame, rows, cols] = bytes.arbitrary::<[u8; 4]>()?.map(usize::from);
        let cells: [[u8; 4]; 4] = bytes.arbitrary()?;
        let corner = (2 + rows % 3, 2 + cols % 3);
        let (rows, cols) = FRAMES[frame % 4].unwrap_or(corner);
        let exponent = |row: usize, col: usize| {
            if row >= corner.0 || col >= corner.1 {
                return 1 + ((row * 12 + col * 5) % 31) as u8;
            }
            // Empty, or one of a few values that outweigh the frame. The lowest merge most often.
            [0, 0, 33, 33, 33, 34, 34, 34, 35, 35, 36, 37][usize::from(cells[row][col] % 12)]
        };
        let exponents: Vec<u8> =
            (0..rows * cols).map(|at| exponent(at / cols, at % cols)).collect();
        let board = Board::from_exponents(rows, cols, &exponents).expect("it is within the limits");
        Ok(Self { moves: 8 + moves % 13, board })
    }

    /// A fuzzer passes over shorter input. At this pace it would take minutes to get past boards
    /// that are empty for want of bytes.
    fn size_hint(_: usize) -> (usize, Option<usize>) {
        (20, Some(20))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Stored corpora depend on it, so these values never change.
    #[test]
    fn the_byte_layout_is_pinned() {
        let decode = |bytes: &[u8]| DeepSearch::arbitrary(&mut Unstructured::new(bytes)).unwrap();
        let small = decode(&[25, 1, 0, 1, 2, 1, 5, 9, 23, 8, 12]);
        assert_eq!((small.moves, small.board.to_exponents()), (20, vec![33, 0, 34, 37, 35, 0]));
        for (frame, rows, cols) in [(2, 13, 12), (3, 4, 37)] {
            let DeepSearch { moves, board } = decode(&[0, frame, 0, 0, 10]);
            assert_eq!((moves, board.rows(), board.cols()), (8, rows, cols));
            let exponents = board.to_exponents();
            assert_eq!(exponents[..4], [36, 0, 11, 16]);
            assert_eq!(exponents[2 * cols..][..4], [25, 30, 4, 9]);
        }
    }
}
