//! Groups a board's tokens into rows.

use super::error::{Location, ParseError, Reason};
use super::tokens::Token;

/// One or more numbers, each with its place.
#[derive(Default)]
pub(super) struct Row {
    pub cells: Vec<(u64, Location)>,
    pub bracketed: bool,
}

impl Row {
    pub fn start(&self) -> Location {
        self.cells[0].1
    }
}

pub(super) fn split(tokens: &[(Token, Location)]) -> Result<Vec<Row>, ParseError> {
    let semicolon_ends_row = has_other_cell_separator(tokens);
    let (mut rows, mut row) = (Vec::new(), Row::default());
    let mut open_brackets = Vec::new();
    let mut separators = 0;
    for &(token, location) in tokens {
        let ends_row = match token {
            Token::Number(value) => {
                if separators > 1 && !row.cells.is_empty() {
                    return Err(location.error(Reason::MissingCell));
                }
                separators = 0;
                row.cells.push((value, location));
                row.bracketed = !open_brackets.is_empty();
                false
            }
            Token::Semicolon if semicolon_ends_row => true,
            Token::Comma | Token::Semicolon => {
                separators += 1;
                false
            }
            Token::Slash => true,
            Token::Open => {
                open_brackets.push(location);
                true
            }
            Token::Close => {
                open_brackets.pop().ok_or_else(|| location.error(Reason::NeverOpened))?;
                true
            }
            // A row with brackets of its own may be wrapped, as in indented JSON.
            Token::LineEnd => open_brackets.len() < 2,
        };
        if ends_row && !row.cells.is_empty() {
            rows.push(std::mem::take(&mut row));
        }
    }
    match open_brackets.pop() {
        Some(location) => Err(location.error(Reason::NeverClosed)),
        None => Ok(rows),
    }
}

/// Semicolons split the rows of `2 2; 4 0`, but the cells of `2;2`, where nothing else does.
fn has_other_cell_separator(tokens: &[(Token, Location)]) -> bool {
    let stretches = tokens.split(|(token, _)| !matches!(token, Token::Number(_) | Token::Comma));
    stretches
        .into_iter()
        .any(|run| run.iter().filter(|(token, _)| *token != Token::Comma).count() > 1)
}
