//! Drawings for a person to judge, with `cargo insta review`.

use oracle2048::differential::Differential;
use oracle2048::internals::board::lines;
use oracle2048::internals::cases::EDGE_LINES;
use oracle2048::{Direction, EngineCheck};

use crate::engines::bitboard_engine;
use crate::snapshot::snapshot;

/// One test for each edge case, so that one run shows every difference.
macro_rules! edge_cases {
    ($($name:ident),*) => {
        $(#[test] fn $name() { edge_case(stringify!($name)) })*

        #[test]
        fn every_edge_case_has_a_snapshot() {
            assert_eq!(EDGE_LINES.map(|(name, _)| name), [$(stringify!($name)),*]);
        }
    };
}

edge_cases!(
    pair,
    pair_across_a_gap,
    pair_at_the_far_end,
    three_equal,
    four_equal,
    merged_tile_meets_the_next,
    merged_tile_meets_the_previous,
    two_pairs,
    tile_between_equals,
    gaps_without_a_merge,
    full_and_stuck,
    empty,
    beyond_four_bits
);

fn edge_case(name: &str) {
    let (_, line) = EDGE_LINES.iter().find(|(known, _)| *known == name).unwrap();
    let drawings =
        Direction::ALL.map(|way| Differential::built_in().table(&lines::alone(line, way), way));
    snapshot(&format!("merge_{name}"), &drawings.join("\n"));
}

#[test]
fn a_users_edge_case_table_marks_what_is_wrong() {
    let check = EngineCheck::new().max_tile(32768);
    let right = check.edge_case_table(bitboard_engine).unwrap();
    assert_eq!((right.matches("# ").count(), right.matches("WRONG").count()), (64, 0));

    let narrow = EngineCheck::new().edge_case_table(bitboard_engine).unwrap();
    assert_eq!(narrow.matches("WRONG").count(), 4);
    snapshot(
        "edge_case_table_end",
        narrow.split_inclusive("\n\n").filter(|it| it.contains("WRONG")).last().unwrap().trim_end(),
    );
}
