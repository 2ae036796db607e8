//! Boards as plain text for people: aligned grids, set side by side.

use std::fmt::Display;

use super::{Board, Outcome};
use crate::text::list;

/// The rows, with single spaces between the cells and a newline after each row.
pub fn bare(board: &Board) -> String {
    board.cells().chunks(board.cols()).map(|row| list(row, " ") + "\n").collect()
}

/// A title over right-aligned columns, with a dot for an empty cell.
pub fn panel<T: Display>(title: &str, cols: usize, cells: &[T]) -> Vec<String> {
    let dotted = |cell: String| if cell == "0" { ".".to_owned() } else { cell };
    let cells: Vec<String> = cells.iter().map(T::to_string).map(dotted).collect();
    let width = cells.iter().map(String::len).max().unwrap_or(0);
    let row = |row: &[String]| list(row.iter().map(|cell| format!("{cell:>width$}")), " ");
    std::iter::once(title.to_owned()).chain(cells.chunks(cols).map(row)).collect()
}

/// A panel of the board after a move, over its score and whether it moved.
pub fn outcome_panel(title: &str, outcome: &Outcome) -> Vec<String> {
    let mut lines = panel(title, outcome.board.cols(), outcome.board.cells());
    lines.push(format!("score {}", outcome.score));
    lines.push(if outcome.moved { "moved" } else { "not moved" }.to_owned());
    lines
}

/// The panels in a row. Columns are at least 12 wide, so that a changed cell seldom moves its
/// neighbours in a diff.
pub fn side_by_side(panels: &[Vec<String>]) -> String {
    let width = |panel: &[String]| panel.iter().map(|line| line.chars().count()).fold(12, Ord::max);
    let line = |at: usize| {
        let padded = panels
            .iter()
            .map(|panel| format!("{:1$}", panel.get(at).map_or("", String::as_str), width(panel)));
        list(padded, "   ").trim_end().to_owned() + "\n"
    };
    (0..panels.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}
