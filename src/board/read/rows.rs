//! Groups a board's tokens into rows.

use super::tokens::Token;
use super::{ParseError, Place};

/// One or more numbers, each with its place.
#[derive(Default)]
pub(super) struct Row {
    pub cells: Vec<(u64, Place)>,
    pub bracketed: bool,
}

impl Row {
    pub fn start(&self) -> Place {
        self.cells[0].1
    }
}

pub(super) fn split(tokens: &[(Token, Place)]) -> Result<Vec<Row>, ParseError> {
    let semicolon_ends_row = has_other_cell_separator(tokens);
    let (mut rows, mut row) = (Vec::new(), Row::default());
    let mut open_brackets = Vec::new();
    let mut separators = 0;
    for &(token, place) in tokens {
        let ends_row = match token {
            Token::Number(value) => {
                if separators > 1 && !row.cells.is_empty() {
                    return Err(place.error("a cell is missing before this one: write 0 for it"));
                }
                separators = 0;
                row.cells.push((value, place));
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
                open_brackets.push(place);
                true
            }
            Token::Close => {
                open_brackets.pop().ok_or_else(|| place.error("this bracket was never opened"))?;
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
        Some(place) => Err(place.error("this bracket is never closed")),
        None => Ok(rows),
    }
}

/// Semicolons split the rows of `2 2; 4 0`, but the cells of `2;2`, where nothing else does.
fn has_other_cell_separator(tokens: &[(Token, Place)]) -> bool {
    let stretches = tokens.split(|(token, _)| !matches!(token, Token::Number(_) | Token::Comma));
    stretches
        .into_iter()
        .any(|run| run.iter().filter(|(token, _)| *token != Token::Comma).count() > 1)
}
