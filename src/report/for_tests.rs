//! A report as plain English, for the output of a Rust test.

use std::fmt::Display;

use super::model::{Body, Report};
use super::words::{Describe, coverage, diagnosis};
use super::{panels, rust_test};
use crate::board::draw::Columns;
use crate::board::{Board, Direction};
use crate::problem;
use crate::protocol::Reply;
use crate::text::Locale::En;
use crate::text::{Text, escape, list};
use crate::verify::solution;

/// What a pass says that it has checked.
pub fn claims(report: &Report) -> Vec<Text> {
    match &report.body {
        Body::Engine { coverage: Some(checked), .. } => coverage::of_engine(checked),
        _ => Vec::new(),
    }
}

pub fn pass(report: &Report) -> String {
    indented(format!("passed {} cases", report.cases_run), &claims(report))
}

pub fn failure(report: &Report) -> String {
    let mut parts = vec![format!("{} on case {}", report.verdict.describe().en, report.cases_run)];
    let mut test = None;
    match &report.body {
        Body::Solution { counterexample: Some(found), .. } => {
            parts.extend([problem::input(&found.board), answers(found)]);
        }
        Body::Engine { counterexample: Some(found), .. } => {
            parts.push(Columns::PLAIN.side_by_side(&panels::of_counterexample(found, En)));
            test = Some(rust_test::of(found));
        }
        _ => (),
    }
    parts.extend(report.run_error().map(|error| list(error.message.lines().map(escape), "\n")));
    if let Some((heading, paragraphs)) = diagnosis::section(&report.diagnosis) {
        parts.push(indented(heading.en + ":", &paragraphs));
    }
    if let Some(test) = test {
        parts.extend(["A test to paste, where `engine` is your closure:".to_owned(), test]);
    }
    list(parts.iter().map(|part| part.trim_end()), "\n\n")
}

pub fn unchecked(reason: impl Display) -> String {
    format!("nothing was checked: {reason}")
}

/// One entry of an edge-case table. `got` is `None` where the engine panicked.
pub fn edge_case(
    name: &str,
    board: &Board,
    direction: Direction,
    expected: &Reply,
    got: Option<&Reply>,
) -> String {
    let panel =
        |title, reply: &Reply| panels::reply(&Text::verbatim(title), reply, board.cols(), En);
    let (expected, got) = match got {
        Some(got) => {
            let title = if got.agrees_with(expected) { "got" } else { "got (WRONG)" };
            (panel("expected", &expected.limited_to(got)), panel(title, got))
        }
        None => (panel("expected", expected), vec!["PANICKED".to_owned()]),
    };
    let before = panels::before(board, Some(direction), En);
    format!("# {name}\n{}\n", Columns::PLAIN.side_by_side(&[before, expected, got]))
}

fn answers(found: &solution::Counterexample) -> String {
    let answers = found.runs().map(|run| match run.error {
        Some(_) => "a panic".to_owned(),
        None => run.output.to_string(),
    });
    let (tile, moves) = (found.best.tile, list(&found.best.moves, " "));
    format!("expected {tile} by [{moves}], got {}", list(answers, ", then "))
}

fn indented(heading: String, lines: &[Text]) -> String {
    lines.iter().fold(heading, |text, line| text + "\n  " + &line.en)
}
