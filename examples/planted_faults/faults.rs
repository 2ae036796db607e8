//! The faults, each as edits of one file.

pub struct Fault {
    pub name: &'static str,
    /// Its path from `src/`.
    pub file: &'static str,
    /// Text that stands in the file just once, and what takes its place.
    pub edits: &'static [(&'static str, &'static str)],
}

/// Three faults in each implementation: `4 2 2` gives 8, `2 2 4` gives 8, and one merge a line.
pub const IN_MOVES: [Fault; 9] = [
    Fault {
        name: "rotate-422",
        file: "implementations/rotate.rs",
        edits: &[(
            "*score += slid[cursor];",
            "*score += slid[cursor];
            if cursor > 0 && slid[cursor - 1] == slid[cursor] {
                slid[cursor - 1] += std::mem::take(&mut slid[cursor]);
                continue;
            }",
        )],
    },
    Fault {
        name: "rotate-224",
        file: "implementations/rotate.rs",
        edits: &[("merging again.\n            cursor += 1;", "merging again.")],
    },
    Fault {
        name: "rotate-one-merge",
        file: "implementations/rotate.rs",
        edits: &[
            ("let mut cursor = 0;", "let (mut cursor, before) = (0, *score);"),
            ("slid[cursor] == tile {", "slid[cursor] == tile && *score == before {"),
        ],
    },
    Fault {
        name: "walker-422",
        file: "implementations/walker.rs",
        edits: &[(
            "block = 0;",
            "block = 0;
            if index - outward != wall && cells[(index - 2 * outward) as usize] == tile * 2 {
                index -= outward;
                cells[index as usize] = 0;
                cells[(index - outward) as usize] = tile * 4;
            }",
        )],
    },
    Fault {
        name: "walker-224",
        file: "implementations/walker.rs",
        edits: &[("block = 0;", "block = tile * 2;")],
    },
    Fault {
        name: "walker-one-merge",
        file: "implementations/walker.rs",
        edits: &[
            ("for step in 0..length {", "let before = score; for step in 0..length {"),
            ("if tile == block {", "if tile == block && score == before {"),
        ],
    },
    Fault {
        name: "iterator-422",
        file: "implementations/iterator.rs",
        edits: &[(
            ITERATOR_GROUPS,
            "let groups = || {
                let pairs = tiles.chunk_by(PartialEq::eq).flat_map(|run| run.chunks(2));
                pairs.fold(Vec::<Cells>::new(), |mut groups, pair| {
                    let joins = |last: &mut Cells| pair.len() == 2 && *last == [2 * pair[0]];
                    let joined = groups.pop_if(joins).unwrap_or_default();
                    groups.push([&joined[..], pair].concat());
                    groups
                }).into_iter()
            };",
        )],
    },
    Fault {
        name: "iterator-224",
        file: "implementations/iterator.rs",
        edits: &[(
            ITERATOR_GROUPS,
            "let groups = || {
                tiles.iter().fold(Vec::<Cells>::new(), |mut groups, &tile| {
                    let joins = |last: &mut Cells| last.iter().sum::<u64>() == tile;
                    let joined = groups.pop_if(joins).unwrap_or_default();
                    groups.push([joined, vec![tile]].concat());
                    groups
                }).into_iter()
            };",
        )],
    },
    Fault {
        name: "iterator-one-merge",
        file: "implementations/iterator.rs",
        edits: &[(
            ITERATOR_GROUPS,
            "let pair = tiles.windows(2).position(|pair| pair[0] == pair[1]);
            let (head, rest) = tiles.split_at(pair.map_or(0, |at| at + 2));
            let groups = || head.chunk_by(PartialEq::eq).chain(rest.chunks(1));",
        )],
    },
];

const ITERATOR_GROUPS: &str =
    "let groups = || tiles.chunk_by(PartialEq::eq).flat_map(|run| run.chunks(2));";

/// One fault in each part of the solver that a search of up to 7 moves never reaches.
pub const IN_THE_SOLVER: [Fault; 3] = [
    // The quick guess is taken for the answer.
    Fault {
        name: "solver-guess",
        file: "search/fast/mod.rs",
        edits: &[(
            "let largest = self.beat(board, moves,",
            "let largest = self.beat(board, if moves >= GUESSED_MOVES { 0 } else { moves },",
        )],
    },
    // The table knows a large board by its width alone.
    Fault {
        name: "solver-table",
        file: "search/fast/grid.rs",
        edits: &[(
            "key.push(self.width as u8);",
            "if self.cells() > 144 { key.clear(); } key.push(self.width as u8);",
        )],
    },
    // Only the first thread's result counts.
    Fault { name: "solver-threads", file: "search/fast/mod.rs", edits: &[(".max()?", ".next()?")] },
];
