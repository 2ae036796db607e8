//! Groups a board's tokens into rows.

use super::error::{Location, ParseError, Reason};
use super::tokens::Token;

/// One or more numbers, each with its place.
#[derive(Default)]
pub(super) struct Row {
    pub cells: Vec<(u64, Location)>,
    pub bracketed: bool,
    /// The outermost bracket around it, unless that is the row's own.
    within: Option<Location>,
    /// Whether a slash follows it.
    is_slashed: bool,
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
                row.within = open_brackets.first().copied().filter(|_| open_brackets.len() > 1);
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
            row.is_slashed = token == Token::Slash;
            rows.push(std::mem::take(&mut row));
        }
    }
    match open_brackets.pop() {
        Some(location) => Err(location.error(Reason::NeverClosed)),
        None => Ok(rows),
    }
}

/// Fails where the rows are set apart as two boards: by brackets, as lines of `2 2 / 4 0`, or by
/// a blank line where other rows have none between them.
pub(super) fn rule_out_second_board(rows: &[Row]) -> Result<(), ParseError> {
    let lines_between = |pair: &[Row]| pair[1].start().0 - pair[0].start().0;
    let is_spaced = rows.windows(2).all(|pair| lines_between(pair) > 1);
    let has_lines_of_rows =
        rows.windows(2).any(|pair| pair[0].is_slashed && lines_between(pair) == 0);
    let parts = |pair: &&[Row]| match (pair[0].within, pair[1].within) {
        (Some(one), Some(other)) => one != other,
        _ if pair[0].is_slashed => false,
        _ => lines_between(pair) > usize::from(!has_lines_of_rows) && !is_spaced,
    };
    rows.windows(2)
        .find(parts)
        .map_or(Ok(()), |pair| Err(pair[1].start().error(Reason::SecondBoard)))
}

/// Semicolons split the rows of `2 2; 4 0`, but the cells of `2;2`, where nothing else does.
fn has_other_cell_separator(tokens: &[(Token, Location)]) -> bool {
    let stretches = tokens.split(|(token, _)| !matches!(token, Token::Number(_) | Token::Comma));
    stretches
        .into_iter()
        .any(|run| run.iter().filter(|(token, _)| *token != Token::Comma).count() > 1)
}
