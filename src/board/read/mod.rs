//! Reads a board as people have it: the judge's format, bare rows, `2 2 / 4 0`, CSV or nested
//! brackets, under a title or in a line of code.

mod error;
mod first_line;
mod list;
mod rows;
mod tokens;

use std::str::FromStr;

use super::{Board, BoardError, MAX_SIDE, add_cell};
use error::Location;
use rows::Row;

pub use error::{ParseError, Reason};
pub use list::{Posted, read_list};

/// Reads rows split by line breaks, `/`, `;` or brackets, and cells split by spaces or commas.
///
/// A lone number on the first line is the judge's N when more rows follow. A first line of words
/// is a title, unless it holds tiles. `.` and `_` are empty cells.
impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (title, tokens) = tokens::split(text)?;
        let rows = rows::split(&tokens)?;
        match rows.as_slice() {
            [] => Err(Location(1, 1).error(Reason::Empty)),
            [first, rest @ ..]
                if first.cells.len() == 1 && !first.bracketed && !rest.is_empty() =>
            {
                square(first.cells[0], rest)
            }
            [first, ..] => {
                let cols = first.cells.len();
                title.map_or(Ok(()), |title| title.rule_out_cells(cols))?;
                rows::rule_out_second_board(&rows)?;
                rectangle(&rows, cols, |found| Reason::UnlikeFirstRow { cols, found })
            }
        }
    }
}

/// The judge's format: `side`, then that many rows of that many cells.
fn square((side, location): (u64, Location), rows: &[Row]) -> Result<Board, ParseError> {
    if !(1..=MAX_SIDE as u64).contains(&side) {
        return Err(location.error(Reason::NOutOfRange(side)));
    }
    let side = side as usize;
    if let Some(extra) = rows.get(side) {
        return Err(extra.start().error(Reason::ExtraRow { n: side }));
    }
    let board = rectangle(rows, side, |found| Reason::UnlikeN { n: side, found })?;
    if rows.len() < side {
        return Err(location.error(Reason::TooFewRows { n: side, found: rows.len() }));
    }
    Ok(board)
}

fn rectangle(
    rows: &[Row],
    cols: usize,
    wrong_length: impl Fn(usize) -> Reason,
) -> Result<Board, ParseError> {
    let (mut cells, mut total) = (Vec::new(), 0);
    for (index, row) in rows.iter().enumerate() {
        if index == MAX_SIDE {
            return Err(row.start().error(BoardError::Size));
        }
        if let Some((_, location)) = row.cells.get(MAX_SIDE) {
            return Err(location.error(BoardError::Size));
        }
        for &(cell, location) in &row.cells {
            total = add_cell(total, cell).map_err(|error| location.error(error))?;
            cells.push(cell);
        }
        let found = row.cells.len();
        if found != cols {
            let (_, location) = row.cells[cols.min(found - 1)];
            return Err(location.error(wrong_length(found)));
        }
    }
    Ok(Board::unchecked(cols, cells))
}
