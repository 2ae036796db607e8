//! Tells what the first line is: a row, a title, or a row after a label or some code.

use super::error::{Location, ParseError, Reason};
use super::tokens::{is_blank, is_cell, punctuation, words};
use crate::text::excerpt;

pub(super) enum FirstLine {
    Title,
    /// The board begins at this byte.
    Board(usize),
}

pub(super) fn classify(line: &str) -> FirstLine {
    let leads_number = |c| is_blank(c) || matches!(c, '-' | '+' | '.' | ',' | ';' | '/');
    let first = line.chars().find(|&c| !leads_number(c));
    let names_a_move = line.contains(['←', '→', '↑', '↓']) && line.contains(char::is_alphabetic);
    let is_row = first.is_some_and(|c| c.is_numeric() || punctuation(c).is_some())
        || words(line).next().is_some_and(is_cell);
    if is_row && !names_a_move {
        return FirstLine::Board(0);
    }
    // What follows `input:`, `int a[2][2] =` or nothing at all may be the board. The last label
    // is tried first, since a type may stand between two.
    let labels = line.match_indices([':', '=', '：']).map(|(at, mark)| at + mark.len());
    let starts: Vec<usize> = [0].into_iter().chain(labels.take(8)).collect();
    let begins_board = |&at: &usize| {
        let (label, rest) = line.split_at(at);
        let is_labelled = at > 0 && (is_numbers(rest) || rest.chars().all(is_blank));
        !has_row(&without_sizes(label)) && (is_labelled || opens_a_board(rest))
    };
    starts.into_iter().rfind(begins_board).map_or(FirstLine::Title, FirstLine::Board)
}

/// A label in which the sizes of `a[2][2]` or `[[u32; 2]; 2]` no longer look like cells.
fn without_sizes(label: &str) -> String {
    label.replace("][", "x").replace("];", "x")
}

/// Whether it is several numbers and nothing else, with a cell among them.
fn is_numbers(text: &str) -> bool {
    words(text).count() > 1 && words(text).all(is_number) && words(text).any(is_cell)
}

fn is_number(word: &str) -> bool {
    is_cell(word) || word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether two cells stand side by side.
pub(super) fn has_row(text: &str) -> bool {
    let cells: Vec<bool> = words(text).map(is_cell).collect();
    cells.windows(2).any(|pair| pair == [true, true])
}

/// Whether it has brackets that are left open, that nest, or that hold a row. Those of `Board (1)`
/// do none of that.
fn opens_a_board(text: &str) -> bool {
    let Some(first) = text.find(['[', '(', '{']) else { return false };
    let (mut depth, mut deepest) = (0isize, 0);
    for c in text.chars() {
        depth += isize::from("[({".contains(c)) - isize::from("])}".contains(c));
        deepest = deepest.max(depth);
    }
    depth > 0 || deepest > 1 || has_row(&text[first..])
}

/// A first line that is not part of the board, and its number.
pub(super) struct Title<'a>(pub usize, pub &'a str);

impl Title<'_> {
    /// Fails if the rows of `cols` cells below are not the whole of one board.
    pub fn rule_out_cells(&self, cols: usize) -> Result<(), ParseError> {
        let Self(number, line) = *self;
        let headings = line.trim().split("  ").filter(|it| !it.trim().is_empty()).count();
        if headings > 1 && cols > headings && cols.is_multiple_of(headings) {
            return Err(Location(number, 1).error(Reason::SideBySide));
        }
        // A row such as `x 2`, unlike `Case 2`, has no word that could be a title.
        let is_blot = |word: &str| {
            word.chars().filter(|c| c.is_alphabetic()).count() <= usize::from(word.is_ascii())
                || ["nan", "none", "null", "nil"].contains(&&*word.to_lowercase())
        };
        let is_spoilt_row =
            words(line).count() == cols && words(line).any(is_cell) && words(line).all(is_blot);
        let is_row_but_for_one =
            cols > 2 && words(line).count() == cols && words(line).skip(1).all(is_number);
        let odd = words(line).find(|word| !is_cell(word));
        match odd.filter(|_| has_row(line) || is_spoilt_row || is_row_but_for_one) {
            Some(word) => {
                let column = line.split(word).next().map_or(0, |before| before.chars().count()) + 1;
                Err(Location(number, column).error(Reason::NotANumber(excerpt(word, 20))))
            }
            None => Ok(()),
        }
    }
}
