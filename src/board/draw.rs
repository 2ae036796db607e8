//! Boards as plain text for people: aligned grids, set side by side.

use std::fmt::Display;

use super::Board;
use crate::text::list;

/// Lines of text that stand in one column.
pub type Panel = Vec<String>;

/// The rows, with single spaces between the cells and a newline after each row.
pub fn bare(board: &Board) -> String {
    board.cells().chunks(board.cols()).map(|row| list(row, " ") + "\n").collect()
}

/// A title over right-aligned columns, with a dot for an empty cell.
pub fn panel<T: Display>(title: &str, cols: usize, cells: &[T]) -> Panel {
    let dotted = |cell: String| if cell == "0" { ".".to_owned() } else { cell };
    let cells: Vec<String> = cells.iter().map(T::to_string).map(dotted).collect();
    let width = cells.iter().map(String::len).max().unwrap_or(0);
    let row = |row: &[String]| list(row.iter().map(|cell| format!("{cell:>width$}")), " ");
    std::iter::once(title.to_owned()).chain(cells.chunks(cols).map(row)).collect()
}

/// How panels are set side by side.
pub struct Columns {
    pub gap: &'static str,
    pub least_width: usize,
    /// The width of a line on the screen.
    pub measure: fn(&str) -> usize,
}

impl Columns {
    /// For text without colour. Columns are wide, so that a changed cell seldom moves its
    /// neighbours in a diff.
    pub const PLAIN: Self =
        Self { gap: "   ", least_width: 12, measure: |line| line.chars().count() };

    fn width(&self, panel: &Panel) -> usize {
        panel.iter().map(|line| (self.measure)(line)).fold(self.least_width, Ord::max)
    }

    pub fn side_by_side(&self, panels: &[Panel]) -> String {
        let padded = |panel: &Panel, at: usize| {
            let line = panel.get(at).map_or("", String::as_str);
            line.to_owned() + &" ".repeat(self.width(panel) - (self.measure)(line))
        };
        let line = |at| list(panels.iter().map(|panel| padded(panel, at)), self.gap);
        let height = panels.iter().map(Vec::len).max().unwrap_or(0);
        (0..height).map(|at| line(at).trim_end().to_owned() + "\n").collect()
    }
}
