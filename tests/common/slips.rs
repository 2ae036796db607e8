//! The slips of `tests/fixtures/slips.tsv`, and how well a finding points at a line.
//!
//! They were drawn at random, up to 26 for each program, from all that change one operator, bound
//! or constant, or drop one statement. Every one that makes its program fail was kept.

use serde_json::Value;

/// The flags with which a slip is verified.
pub const FLAGS: [&str; 4] = ["--cases", "40", "--no-sanitize", "--no-mend"];

/// How a finding quotes a line, the best way first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Quoted {
    First,
    Among,
    /// It quotes one within two of it.
    Near,
    Missed,
}

impl Quoted {
    pub fn by(finding: &Value, line: usize) -> Self {
        let lines = finding["lines"].as_array().into_iter().flatten();
        let distances: Vec<u64> =
            lines.map(|it| it.as_u64().unwrap().abs_diff(line as u64)).collect();
        match distances.iter().min() {
            Some(0) if distances[0] == 0 => Self::First,
            Some(0) => Self::Among,
            Some(1..=2) => Self::Near,
            _ => Self::Missed,
        }
    }
}

pub struct Slip {
    /// The program's file name, and its text with the slip.
    pub name: &'static str,
    pub source: String,
    pub line: usize,
    /// The first finding does at least this well. Where that is left to chance, as by the place
    /// at which the stack of C runs out, it is `Missed`.
    pub quoted: Quoted,
}

pub fn corpus() -> impl Iterator<Item = Slip> {
    include_str!("../fixtures/slips.tsv").lines().skip(1).map(|row| {
        let [path, line, right, slip, quoted] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}");
        };
        let text = std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR")));
        let mut lines: Vec<String> = text.unwrap().lines().map(String::from).collect();
        let line: usize = line.parse().unwrap();
        assert!(lines[line - 1].contains(right), "the program has changed: {row}");
        lines[line - 1] = lines[line - 1].replacen(right, slip, 1);
        let name = path.rsplit('/').next().unwrap();
        Slip { name, source: lines.join("\n"), line, quoted: quoted.parse().unwrap() }
    })
}
