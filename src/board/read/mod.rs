//! Reads a board as people have it: the judge's format, bare rows, `2 2 / 4 0`, CSV or nested
//! brackets, with or without a title.

mod rows;
mod tokens;

use std::str::FromStr;

use super::{Board, BoardError, MAX_SIDE, add_cell};
use rows::Row;

/// Why some text is not a [`Board`], and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {reason}")]
#[non_exhaustive]
pub struct ParseError {
    /// The line, counted from 1.
    pub line: usize,
    /// The column in characters, counted from 1.
    pub column: usize,
    reason: String,
}

/// A line and a column.
#[derive(Clone, Copy)]
struct Place(usize, usize);

impl Place {
    fn error(self, reason: impl ToString) -> ParseError {
        ParseError { line: self.0, column: self.1, reason: reason.to_string() }
    }
}

/// Reads rows split by line breaks, `/`, `;` or brackets, and cells split by spaces or commas.
///
/// A lone number on the first line is the judge's N when more rows follow. A first line that
/// starts with neither a number nor a bracket is a title.
impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (title, tokens) = tokens::scan(text)?;
        let rows = rows::split(&tokens)?;
        match rows.as_slice() {
            [] => Err(Place(1, 1).error("there is no board: expected rows of numbers")),
            [first, rest @ ..]
                if first.cells.len() == 1 && !first.bracketed && !rest.is_empty() =>
            {
                square(first.cells[0], rest)
            }
            [first, ..] => {
                title.map_or(Ok(()), |title| title.rule_out_row(first.cells.len()))?;
                rectangle(&rows, first.cells.len(), "as in the first row")
            }
        }
    }
}

/// The judge's format: `side`, then that many rows of that many cells.
fn square((side, place): (u64, Place), rows: &[Row]) -> Result<Board, ParseError> {
    if !(1..=MAX_SIDE as u64).contains(&side) {
        return Err(place.error(format!("N is {side}, but {}", BoardError::Size)));
    }
    let side = side as usize;
    if let Some(extra) = rows.get(side) {
        return Err(extra.start().error(format!("N is {side}, but this is row {}", side + 1)));
    }
    let board = rectangle(rows, side, "as N says")?;
    if rows.len() < side {
        return Err(place.error(format!("N is {side}, but the rows end after {}", rows.len())));
    }
    Ok(board)
}

fn rectangle(rows: &[Row], cols: usize, because: &str) -> Result<Board, ParseError> {
    let (mut cells, mut total) = (Vec::new(), 0);
    for (index, row) in rows.iter().enumerate() {
        if index == MAX_SIDE {
            return Err(row.start().error(BoardError::Size));
        }
        if let Some((_, place)) = row.cells.get(MAX_SIDE) {
            return Err(place.error(BoardError::Size));
        }
        for &(cell, place) in &row.cells {
            total = add_cell(total, cell).map_err(|error| place.error(error))?;
            cells.push(cell);
        }
        let found = row.cells.len();
        if found != cols {
            let (_, place) = row.cells[cols.min(found - 1)];
            return Err(place.error(format!("expected {cols} cells, {because}, but found {found}")));
        }
    }
    Ok(Board::unchecked(cols, cells))
}
