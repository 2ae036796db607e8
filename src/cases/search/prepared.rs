//! Reads the files in `reference/cases/`.

use crate::board::{Board, Symmetry};

/// The boards in one of the prepared files, which hold a board on each line after a `|`.
pub fn boards(file: &'static str) -> impl Iterator<Item = (&'static str, Board)> {
    let lines =
        file.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once('|'));
    lines.map(|(note, board)| {
        (note.trim(), board.parse().expect("a test parses every prepared board"))
    })
}

/// The boards chosen to catch the most faults soonest.
pub fn opening(moves: usize) -> Vec<Board> {
    let file = match moves {
        ..=7 => include_str!("../../../reference/cases/five-moves.txt"),
        _ => include_str!("../../../reference/cases/ten-moves.txt"),
    };
    boards(file).map(|(_, board)| board).collect()
}

/// Boards on which the winning path passes up merges, each in its four turns.
pub fn crowded(moves: usize) -> Vec<Board> {
    let file = match moves {
        5 => include_str!("../../../reference/cases/crowded-five.txt"),
        10 => include_str!("../../../reference/cases/crowded-ten.txt"),
        _ => "",
    };
    boards(file).flat_map(|(_, board)| turned(board)).collect()
}

/// Boards on which each line that wins has a move that looks poor in some way, each in some of its turns.
pub fn forced(moves: usize) -> impl Iterator<Item = Board> {
    let file =
        if moves == 10 { include_str!("../../../reference/cases/forced-ten.txt") } else { "" };
    boards(file)
        .flat_map(|(note, board)| turned(board).take(if note.starts_with('1') { 1 } else { 4 }))
}

pub fn turned(board: Board) -> impl Iterator<Item = Board> {
    Symmetry::turns().map(move |turn| turn.board(&board))
}
