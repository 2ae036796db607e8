//! The lines on which the merge rule is most often got wrong.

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
