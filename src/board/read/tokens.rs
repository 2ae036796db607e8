//! Splits a board's text into numbers and punctuation, each with its place.

use itertools::Itertools;

use super::error::{Location, ParseError, Reason};
use super::first_line::{self, FirstLine, Title};
use crate::board::BoardError;
use crate::text::excerpt;

/// Several times what the largest board needs in the wordiest form. It bounds the reader's memory.
const MAX_TOKENS: usize = 50_000;

/// A report puts this in place of the space after a wrong cell, so it ends a word.
const WRONG_MARK: char = '!';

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

/// The title, and the tokens of everything below it. Blank lines and Markdown's fences leave none.
pub(super) fn split(text: &str) -> Result<(Option<Title<'_>>, Tokens), ParseError> {
    let (mut title, mut tokens, mut is_first) = (None, Vec::new(), true);
    let mut depth = 0usize;
    for (number, line) in lines(text).filter(|(_, line)| has_content(line)) {
        let start = match std::mem::take(&mut is_first).then(|| first_line::classify(line)) {
            Some(FirstLine::Title) => {
                title = Some(Title(number, line));
                continue;
            }
            Some(FirstLine::Board(start)) => line[..start].chars().count(),
            None => 0,
        };
        let mut chars = (1..).zip(line.chars()).skip(start).peekable();
        while let Some((column, c)) = chars.next() {
            let location = Location(number, column);
            if tokens.len() >= MAX_TOKENS {
                return Err(location.error(BoardError::Size));
            }
            if let Some(token) = punctuation(c) {
                depth = (depth + usize::from(token == Token::Open))
                    .saturating_sub(usize::from(token == Token::Close));
                tokens.push((token, location));
            } else if !is_blank(c) {
                let rest = std::iter::from_fn(|| chars.next_if(|&(_, c)| is_word(c)));
                let letters = [c].into_iter().chain(rest.map(|(_, c)| c).take(64));
                let word: String = letters.take_while_inclusive(|&c| c != WRONG_MARK).collect();
                let next = chars.peek().map(|&(_, c)| c);
                if !is_code(&word, next, depth) {
                    tokens.push((Token::Number(value(&word, location)?), location));
                }
            }
        }
        tokens.push((Token::LineEnd, Location(number, 1)));
    }
    Ok((title, tokens))
}

/// Each line, with its number.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.split('\n').flat_map(|line| line.trim_end_matches('\r').split(is_line_break)))
}

pub(super) fn has_content(line: &str) -> bool {
    !line.chars().all(is_blank) && !line.starts_with("```")
}

/// Whether a word belongs to the code around some cells, as in `np.array([2], dtype=int)`,
/// `new int[][]{…}` or `{"board": […]}`.
fn is_code(word: &str, next: Option<char>, depth: usize) -> bool {
    let is_name = word.starts_with(char::is_alphabetic);
    let is_called = next.and_then(punctuation) == Some(Token::Open);
    is_name && (is_called || word == "new" || word.starts_with("dtype="))
        || depth == 1 && (word == ":" || word == "board")
}

/// A whole number. NumPy and spreadsheets may write it as `2.` or `2.0`, and a drawing has a dot
/// for 0 and a mark on some tiles.
fn value(word: &str, location: Location) -> Result<u64, ParseError> {
    let number = word.strip_suffix(['*', WRONG_MARK]).unwrap_or(word);
    if [".", "_", "·"].contains(&number) {
        return Ok(0);
    }
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let is_whole = !whole.is_empty()
        && whole.bytes().all(|digit| digit.is_ascii_digit())
        && fraction.bytes().all(|digit| digit == b'0');
    if !is_whole || word.len() > 64 {
        return Err(location.error(Reason::NotANumber(excerpt(word, 20))));
    }
    whole.parse().map_err(|_| location.error(BoardError::Total))
}

pub(super) fn number(word: &str) -> Option<u64> {
    value(word, Location(0, 0)).ok()
}

/// Whether a word is a tile or an empty cell.
pub(super) fn is_cell(word: &str) -> bool {
    number(word).is_some_and(|cell| cell == 0 || cell > 1 && cell.is_power_of_two())
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_word(c)).flat_map(|word| word.split_inclusive(WRONG_MARK))
}

pub(super) fn punctuation(c: char) -> Option<Token> {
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
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '"')
}

fn is_word(c: char) -> bool {
    !is_blank(c) && punctuation(c).is_none()
}
