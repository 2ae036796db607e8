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
