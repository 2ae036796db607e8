//! The lines on which the merge rule is most often got wrong.

use crate::board::{Board, Direction, Size, lines};

/// A name, and a line read from the wall that it moves toward.
pub const EDGE_LINES: [(&str, [u64; 4]); 13] = [
    ("pair", [2, 2, 0, 0]),
    ("pair_across_a_gap", [2, 0, 2, 0]),
    ("pair_at_the_far_end", [0, 0, 2, 2]),
    ("three_equal", [2, 2, 2, 0]),
    ("four_equal", [2, 2, 2, 2]),
    ("merged_tile_meets_the_next", [2, 2, 4, 0]),
    ("merged_tile_meets_the_previous", [4, 2, 2, 0]),
    ("two_pairs", [4, 4, 8, 8]),
    ("tile_between_equals", [2, 4, 2, 0]),
    ("gaps_without_a_merge", [0, 2, 0, 4]),
    ("full_and_stuck", [2, 4, 8, 16]),
    ("empty", [0, 0, 0, 0]),
    ("beyond_four_bits", [32768, 32768, 0, 0]),
];

/// Tiles that lie at the far end of every line at once. They show a slide that stops short of the
/// wall, and a line that is left out.
const IN_EVERY_LINE: [(&str, &[u64]); 3] = [
    ("one_tile_in_every_line", &[2]),
    ("two_tiles_in_every_line", &[4, 2]),
    ("a_merge_in_every_line", &[2, 2, 4]),
];

/// Each edge case in each direction, on a board of this size.
pub fn boards(size @ (rows, cols): Size) -> Vec<(&'static str, Board, Direction)> {
    let mut boards = Vec::new();
    for (name, line) in EDGE_LINES {
        boards
            .extend(Direction::ALL.map(|way| (name, lines::lay(size, way, [(0, &line[..])]), way)));
    }
    for (name, tiles) in IN_EVERY_LINE {
        boards.extend(Direction::ALL.map(|way| {
            let (count, length) = way.lines(rows, cols);
            let line = [&vec![0; length.saturating_sub(tiles.len())], tiles].concat();
            (name, lines::lay(size, way, (0..count).map(|index| (index, &line[..]))), way)
        }));
    }
    boards
}
