//! Reads a list of boards as people post them: each with its N or without, among remarks and answers.

use super::error::{Location, ParseError, Reason};
use super::first_line::has_row;
use super::tokens::{self, is_cell, number, words};
use crate::board::Board;

/// What stands before a right answer, and how a word before a wrong one begins, in lower case.
const ANSWER: [&str; 9] =
    ["답", "출력", "결과", "ans", "output", "expected", "correct", "->", "=>"];
const NO_ANSWER: [&str; 8] = ["오답", "틀", "내", "제", "wrong", "incorrect", "my", "got"];

pub struct Posted {
    pub board: Board,
    /// The line on which it begins.
    pub line: usize,
    /// The answer that is given for it, and that one's line.
    pub answer: Option<(u64, usize)>,
}

type ListLine<'a> = (usize, &'a str);

/// # Errors
/// With the first board that cannot be read, or if there is none.
pub fn read_list(text: &str) -> Result<Vec<Posted>, ParseError> {
    let all: Vec<ListLine> = tokens::lines(text).collect();
    let lines: Vec<ListLine> =
        all.iter().copied().filter(|(_, line)| tokens::has_content(line)).collect();
    if let Ok(board) = text.parse() {
        return Ok(vec![Posted { board, line: lines[0].0, answer: None }]);
    }
    let (mut list, mut rest) = (Vec::<Posted>::new(), &lines[..]);
    // What the last remark says of a number that follows it.
    let mut is_answer_due = false;
    while let Some(&(line, text)) = rest.first() {
        let (taken, later) = rest.split_at(board_length(rest).max(1));
        if board_length(rest) > 0 {
            let end = taken[taken.len() - 1].0;
            list.push(Posted { board: parse(&all[line - 1..end])?, line, answer: None });
            is_answer_due = true;
        } else {
            let given;
            (given, is_answer_due) = answer(text, is_answer_due);
            if let Some(last) = list.last_mut() {
                last.answer = last.answer.or(given.map(|given| (given, line)));
            }
        }
        rest = later;
    }
    if list.is_empty() {
        return Err(text.parse::<Board>().err().unwrap_or(Location(1, 1).error(Reason::Empty)));
    }
    Ok(list)
}

/// The lines of the board that begins here, or 0.
fn board_length(lines: &[ListLine]) -> usize {
    let is_row = |&&(_, line): &&ListLine| {
        has_row(line) || words(line).count() > 1 && words(line).all(|it| number(it).is_some())
    };
    let (first, rest) = (lines[0].1, &lines[1..]);
    let rows = rest.iter().take_while(is_row);
    match size(first) {
        Some(1)
            if rest.first().and_then(|(_, line)| sole_number(line)).is_some()
                && !rest.get(1).is_some_and(|it| is_row(&it)) =>
        {
            2
        }
        Some(n) if rows.clone().count() > 0 => {
            // Rows beyond N are its own, and an error, unless a blank line sets them apart.
            let is_own =
                |&(nth, pair): &(usize, &[ListLine])| nth < n || pair[1].0 == pair[0].0 + 1;
            1 + lines.windows(2).take(rows.count()).enumerate().take_while(is_own).count()
        }
        _ if !is_row(&&lines[0]) => 0,
        _ if first.contains('/') || first.parse::<Board>().is_ok_and(|board| board.rows() > 1) => 1,
        _ => {
            1 + lines
                .windows(2)
                .take(rows.count())
                .take_while(|pair| pair[1].0 == pair[0].0 + 1)
                .count()
        }
    }
}

/// The number that is all of a line.
fn sole_number(line: &str) -> Option<u64> {
    let mut words = words(line);
    words.next().filter(|_| words.next().is_none()).and_then(number)
}

fn size(line: &str) -> Option<usize> {
    sole_number(line).and_then(|n| n.try_into().ok())
}

fn parse(lines: &[ListLine]) -> Result<Board, ParseError> {
    let text: Vec<&str> = lines.iter().map(|&(_, line)| line).collect();
    let moved = |error: ParseError| ParseError { line: error.line + lines[0].0 - 1, ..error };
    text.join("\n").parse().map_err(moved)
}

/// The answer that a remark gives, and whether a lone number after it would be one.
fn answer(remark: &str, is_due: bool) -> (Option<u64>, bool) {
    if let Some(number) = sole_number(remark) {
        return (Some(number).filter(|_| is_due), false);
    }
    let remark = remark.to_lowercase();
    let clauses = remark.split([',', '/', '(']);
    let is_of_answer = |clause: &&str| {
        ANSWER.iter().any(|it| clause.contains(it))
            && !words(clause).any(|word| NO_ANSWER.iter().any(|it| word.starts_with(it)))
    };
    let Some(clause) = clauses.into_iter().find(is_of_answer) else { return (None, false) };
    // In `Sample output 2`, the number only counts the samples.
    let is_heading = !clause.contains([':', '=', '>', '：'])
        && (clause.contains("예제") || clause.contains("sample") || clause.contains("example"));
    let value = clause.rsplit([':', '=', '>', '：']).next().unwrap_or(clause);
    let numbers = value.split(|c: char| !c.is_ascii_digit()).filter(|word| is_cell(word));
    let given = numbers.filter_map(number).next().filter(|_| !is_heading);
    (given, given.is_none())
}
