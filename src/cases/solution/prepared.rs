//! Reads the files in `reference/cases/`.

use crate::board::Board;

/// The boards in one of the prepared files, which hold a board on each line after a `|`.
pub fn boards(file: &'static str) -> impl Iterator<Item = (&'static str, Board)> {
    let lines =
        file.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once('|'));
    lines.map(|(note, board)| {
        (note.trim(), board.parse().expect("a test parses every prepared board"))
    })
}
