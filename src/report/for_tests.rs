//! A report as plain English, for the output of a Rust test.

use std::fmt::Display;

use super::words::{Describe, coverage, diagnosis, engines};
use super::{panels, rust_test};
use crate::board::draw::Columns;
use crate::protocol::{Reply, Turn};
use crate::text::Locale::En;
use crate::text::{Text, counted, escape, list};
use crate::verify::judged::Counterexample;
use crate::verify::{Body, Diagnosis, RunError, Verification};

/// What a pass says that it has checked.
pub fn claims(verification: &Verification) -> Vec<Text> {
    verification.engine_coverage().map(coverage::of_engine).unwrap_or_default()
}

pub fn pass(verification: &Verification) -> String {
    indented(format!("passed {}", counted(verification.cases_run, "case")), &claims(verification))
}

pub fn failure(verification: &Verification) -> String {
    let (verdict, cases) = (verification.verdict.describe().en, verification.cases_run);
    let mut parts = vec![match verification.fails_in_all() {
        true => format!("{verdict} over {cases} cases"),
        false => format!("{verdict} on case {cases}"),
    }];
    let mut test = None;
    match &verification.body {
        Body::Judged { counterexample: Some(found), .. } => {
            parts.extend([found.trial.case.input(), answers(found)]);
            parts.extend(explanation(
                verification.run_error(),
                diagnosis::section(&Diagnosis::merged(&found.faults)),
            ));
        }
        Body::Engine { coverage, defects } => {
            let new_tiles = coverage.as_ref().and_then(|met| met.new_tiles.as_ref());
            for (nth, defect) in defects.iter().enumerate() {
                let panels = match &defect.example {
                    Some(found) => panels::of_counterexample(found, En),
                    None => new_tiles.map(|it| panels::of_new_tiles(it, En)).unwrap_or_default(),
                };
                let heading = engines::heading(defect, nth, defects.len()).en;
                parts.push(format!("{heading}:\n{}", Columns::PLAIN.side_by_side(&panels)));
                let error = defect.example.as_ref().and_then(|found| found.got.as_ref().err());
                parts.extend(explanation(error, diagnosis::of_engine(&defect.diagnosis)));
            }
            if let Some(met) = coverage.as_ref().filter(|_| verification.run_error().is_none()) {
                parts.push(indented("In all:".into(), &coverage::of_engine(met)));
            }
            test = verification.wrong_turn().and_then(rust_test::of);
        }
        _ => (),
    }
    if let Some(test) = test {
        parts.extend(["A test to paste, where `engine` is your closure:".to_owned(), test]);
    }
    list(parts.iter().map(|part| part.trim_end()), "\n\n")
}

fn explanation(error: Option<&RunError>, section: Option<(Text, Vec<Text>)>) -> Vec<String> {
    let said = error.map(|error| list(error.message.lines().map(escape), "\n"));
    let causes = section.map(|(heading, paragraphs)| indented(heading.en + ":", &paragraphs));
    said.into_iter().chain(causes).collect()
}

pub fn unchecked(reason: impl Display) -> String {
    format!("nothing was checked: {reason}")
}

/// One entry of an edge-case table. `got` is `None` where the engine panicked.
pub fn edge_case(name: &str, turn: &Turn, got: Option<&Reply>) -> String {
    let Turn { before: board, expected, .. } = turn;
    let panel =
        |title, reply: &Reply| panels::reply(&Text::verbatim(title), reply, board.cols(), En);
    let (expected, got) = match got {
        Some(got) => {
            let title = if got.agrees_with(expected) { "got" } else { "got (WRONG)" };
            (panel("expected", &expected.limited_to(got)), panel(title, got))
        }
        None => (panel("expected", expected), vec!["PANICKED".to_owned()]),
    };
    let before = panels::before(board, turn.direction, En);
    format!("# {name}\n{}\n", Columns::PLAIN.side_by_side(&[before, expected, got]))
}

fn answers(found: &Counterexample) -> String {
    let answers = found.runs().map(|run| match run.error {
        Some(_) => "a panic".to_owned(),
        None => run.output.to_string(),
    });
    let moves = found.winning.iter().flat_map(|play| &play.best.moves);
    let (tile, moves) = (found.trial.tile, list(moves, " "));
    format!("expected {tile} by [{moves}], got {}", list(answers, ", then "))
}

fn indented(heading: String, lines: &[Text]) -> String {
    lines.iter().fold(heading, |text, line| text + "\n  " + &line.en)
}
