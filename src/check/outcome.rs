//! What a check of a closure gives back, and how that prints.

use std::fmt;

use crate::board::{Board, Direction, draw, problem};
use crate::text::{escape, list};
use crate::verify::{Diagnosis, Error, Mishap, engine, solution};

/// A candidate passed. It prints as exactly what was checked.
#[derive(Clone, Debug)]
pub struct Pass {
    cases: usize,
    claims: Vec<String>,
}

/// A candidate failed, or could not be checked.
///
/// It prints as the shrunk counterexample, expected beside got, and the likely cause. `Debug`
/// prints the same, so `unwrap` and `?` show it in a test.
#[derive(Clone)]
pub struct Failure {
    board: Option<Board>,
    direction: Option<Direction>,
    causes: Vec<&'static str>,
    report: String,
}

impl Pass {
    fn of(cases: usize, claims: Vec<String>) -> Result<Self, Failure> {
        if cases == 0 {
            Err(Failure::unchecked("no case was asked for"))
        } else {
            Ok(Self { cases, claims })
        }
    }

    /// The number of cases that were run.
    pub fn cases(&self) -> usize {
        self.cases
    }
}

impl Failure {
    /// The shrunk board, or in a game the board before the failing step. There is none where the
    /// check itself could not run.
    pub fn board(&self) -> Option<&Board> {
        self.board.as_ref()
    }

    /// The move that an engine got wrong.
    pub fn direction(&self) -> Option<Direction> {
        self.direction
    }

    /// The ids of the known faults that predict all that the candidate did, such as `merges-again`.
    pub fn causes(&self) -> &[&'static str] {
        &self.causes
    }

    pub(super) fn unchecked(reason: impl fmt::Display) -> Self {
        let report = format!("nothing was checked: {reason}");
        Self { board: None, direction: None, causes: Vec::new(), report }
    }

    fn new(board: Board, parts: &[String], mishap: Option<&Mishap>, diagnosis: &Diagnosis) -> Self {
        let mishap = mishap.map(|mishap| list(mishap.last_words.lines().map(escape), "\n"));
        let explanation = diagnosis.describe().map(|(heading, paragraphs)| {
            format!("{}:\n  {}", heading.en, list(paragraphs.iter().map(|text| &text.en), "\n  "))
        });
        let parts = parts.iter().chain(&mishap).chain(&explanation);
        Self {
            board: Some(board),
            direction: None,
            causes: diagnosis.causes.iter().map(|cause| cause.id).collect(),
            report: list(parts.map(|part| part.trim_end()), "\n\n"),
        }
    }
}

pub(super) fn of_engine(report: Result<engine::Report, Error>) -> Result<Pass, Failure> {
    let report = report.map_err(Failure::unchecked)?;
    let Some(found) = report.counterexample else {
        let claims = report.claims.into_iter().map(|claim| claim.en).collect();
        return Pass::of(report.cases_run, claims);
    };
    let verdict = report.verdict.names().1.en;
    let parts =
        [format!("{verdict} on case {}", report.cases_run), draw::side_by_side(&found.panels())];
    let board = found.turn.before.clone();
    let mut failure = Failure::new(board, &parts, found.got.as_ref().err(), &report.diagnosis);
    failure.direction = found.turn.direction;
    failure.report +=
        &format!("\n\nA test to paste, where `engine` is your closure:\n\n{}", found.rust_test());
    Err(failure)
}

pub(super) fn of_solution(report: Result<solution::Report, Error>) -> Result<Pass, Failure> {
    let report = report.map_err(Failure::unchecked)?;
    let Some(solution::Counterexample { board, best, run, other_run }) = report.counterexample
    else {
        return Pass::of(report.cases_run, Vec::new());
    };
    let answers = [&run].into_iter().chain(&other_run).map(|run| match run.mishap {
        Some(_) => "a panic",
        None => &run.output,
    });
    let parts = [
        format!("{} on case {}", report.verdict.names().1.en, report.cases_run),
        problem::input(&board),
        format!(
            "expected {} by [{}], got {}",
            best.tile,
            list(&best.moves, " "),
            list(answers, ", then ")
        ),
    ];
    Err(Failure::new(board, &parts, run.mishap.as_ref(), &report.diagnosis))
}

impl fmt::Display for Pass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "passed {} cases", self.cases)?;
        self.claims.iter().try_for_each(|claim| write!(f, "\n  {claim}"))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}\n")
    }
}

impl std::error::Error for Failure {}
