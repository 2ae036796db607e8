//! Splits a board's text into numbers and punctuation, each with its place.

use super::error::{Location, ParseError, Reason};
use crate::board::BoardError;
use crate::text::excerpt;

/// Several times what the largest board needs in the wordiest form. It bounds the reader's memory.
const MAX_TOKENS: usize = 50_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token {
    Number(u64),
    Comma,
    Semicolon,
    Slash,
    Open,
    Close,
    LineEnd,
}

type Tokens = Vec<(Token, Location)>;

/// A first line that is not part of the board.
pub(super) struct Title<'a>(usize, &'a str);

impl Title<'_> {
    /// Fails if this is a row of `cols` cells but for its first, as `x 2 2` is. It takes three cells
    /// to tell that from a title such as `Case 2`.
    pub fn rule_out_row(&self, cols: usize) -> Result<(), ParseError> {
        let location = Location(self.0, 1);
        let words = || self.1.split(|c| !is_word(c)).filter(|word| !word.is_empty());
        let is_row = cols > 2
            && words().count() == cols
            && words().skip(1).all(|word| value(word, location).is_ok());
        words().next().filter(|_| is_row).map_or(Ok(()), |first| value(first, location).map(drop))
    }
}

/// The title, and the tokens of everything below it. Blank lines and Markdown's fences leave none.
pub(super) fn split(text: &str) -> Result<(Option<Title<'_>>, Tokens), ParseError> {
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split(is_line_break));
    let has_content = |line: &str| !line.chars().all(is_blank) && !line.starts_with("```");
    let mut lines = (1..).zip(lines).filter(|(_, line)| has_content(line)).peekable();
    let title = lines.next_if(|(_, line)| is_title(line)).map(|(number, line)| Title(number, line));

    let mut tokens = Vec::new();
    for (number, line) in lines {
        let mut chars = (1..).zip(line.chars()).peekable();
        while let Some((column, c)) = chars.next() {
            let location = Location(number, column);
            if tokens.len() >= MAX_TOKENS {
                return Err(location.error(BoardError::Size));
            }
            if let Some(token) = punctuation(c) {
                tokens.push((token, location));
            } else if !is_blank(c) {
                let rest = std::iter::from_fn(|| chars.next_if(|&(_, c)| is_word(c)));
                let word: String = [c].into_iter().chain(rest.map(|(_, c)| c).take(64)).collect();
                tokens.push((Token::Number(value(&word, location)?), location));
            }
        }
        tokens.push((Token::LineEnd, Location(number, 1)));
    }
    Ok((title, tokens))
}

/// A whole number. NumPy and spreadsheets may write it as `2.` or `2.0`.
fn value(word: &str, location: Location) -> Result<u64, ParseError> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let is_whole = !whole.is_empty()
        && whole.bytes().all(|digit| digit.is_ascii_digit())
        && fraction.bytes().all(|digit| digit == b'0');
    if !is_whole || word.len() > 64 {
        return Err(location.error(Reason::NotANumber(excerpt(word, 20))));
    }
    whole.parse().map_err(|_| location.error(BoardError::Total))
}

fn is_title(line: &str) -> bool {
    let leads_number = |c| is_blank(c) || matches!(c, '-' | '+' | '.' | ',' | ';' | '/');
    let first = line.chars().find(|&c| !leads_number(c));
    !first.is_some_and(|c| c.is_numeric() || punctuation(c).is_some())
}

fn punctuation(c: char) -> Option<Token> {
    match c {
        ',' => Some(Token::Comma),
        ';' => Some(Token::Semicolon),
        '/' => Some(Token::Slash),
        '[' | '(' | '{' => Some(Token::Open),
        ']' | ')' | '}' => Some(Token::Close),
        _ => None,
    }
}

fn is_line_break(c: char) -> bool {
    matches!(c, '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Spaces of any width, none included, and the quotes that CSV puts around cells.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '"')
}

fn is_word(c: char) -> bool {
    !is_blank(c) && punctuation(c).is_none()
}
