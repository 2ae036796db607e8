//! The JSON of every command: each struct here is an object, field for field. Fields may be
//! added, but none is ever renamed or removed.

mod engines;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use super::model::{Body, Report};
use super::words::{Describe, Identify, verdicts};
use crate::board::{Direction, Outcome};
use crate::differential::Sweep;
use crate::problem::Move;
use crate::protocol::Reply;
use crate::search::Best;
use crate::text::{Locale, Text, escape};
use crate::trace::{Finding, FindingBoards, Grid};
use crate::verify::{Verdict, engine, one_move, solution};

type Rows<T> = Vec<Vec<T>>;
type Name = &'static str;

/// `verify` and `verify-engine`.
#[derive(Serialize)]
struct ReportJson<'a> {
    candidate: &'a str,
    verdict: Name,
    cases_run: usize,
    seed: u64,
    counterexample: Option<CounterexampleJson>,
    causes: Vec<NoteJson>,
    warnings: Vec<NoteJson>,
    evidence: Option<EvidenceJson>,
    observations: Vec<NoteJson>,
    detail: Option<String>,
    usage: Option<UsageJson>,
    slow: Option<SlowJson>,
    sanitized: Option<NoteJson>,
    #[serde(flatten)]
    followed: FollowedJson,
    #[serde(flatten)]
    engine: Option<engines::EngineJson>,
}

/// An engine has none of these.
#[derive(Serialize)]
struct FollowedJson {
    findings: Vec<FindingJson>,
    trace: Option<TraceJson>,
    /// Why its boards were not followed, though that was tried.
    unfollowed: Option<NoteJson>,
}

#[derive(Serialize)]
struct FindingJson {
    id: Name,
    lines: Vec<usize>,
    message: String,
    direction: Option<Name>,
    before: Option<Rows<i64>>,
    expected: Option<Rows<i64>>,
    got: Option<Rows<i64>>,
}

#[derive(Serialize)]
struct TraceJson {
    moves: usize,
}

#[derive(Serialize)]
#[serde(untagged)]
enum CounterexampleJson {
    Solution {
        board: Rows<u64>,
        expected: u64,
        got: String,
        moves: Vec<Name>,
    },
    OneMove {
        board: Rows<u64>,
        direction: Name,
        expected: Rows<u64>,
        got: Option<Rows<i64>>,
        input: String,
        output: String,
    },
    Engine {
        board: Rows<u64>,
        direction: Option<Name>,
        expected: ReplyJson,
        got: Option<ReplyJson>,
        requests: Vec<String>,
    },
}

#[derive(Serialize)]
struct NoteJson {
    id: Name,
    message: String,
}

#[derive(Serialize)]
struct EvidenceJson {
    boards: usize,
    wrong: usize,
}

#[derive(Serialize)]
struct UsageJson {
    slowest_ms: u128,
    peak_memory_kb: u64,
}

#[derive(Serialize)]
struct SlowJson {
    n: usize,
    cases_passed: Option<usize>,
    largest_n_passed: Option<usize>,
    message: String,
}

/// `slide`, and an engine's reply. What is not reported is left out.
#[derive(Serialize)]
struct ReplyJson {
    board: Rows<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moved: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    legal: Option<Vec<Name>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    over: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    won: Option<bool>,
}

/// `solve`.
#[derive(Serialize)]
struct BestJson {
    answer: u64,
    moves: Vec<Name>,
}

/// `cross-check`.
#[derive(Serialize)]
struct CrossCheckJson {
    verdict: Name,
    seed: u64,
    covered: BTreeMap<Name, usize>,
}

pub fn report(report: &Report, locale: Locale) -> String {
    let (counterexample, usage) = match &report.body {
        Body::Unbuilt(_) | Body::Unstarted(_) => (None, None),
        Body::Solution { coverage, counterexample } => {
            let used = coverage.as_ref().map(|it| usage(it.slowest.0, it.peak_memory));
            (counterexample.as_deref().map(of_solution), used)
        }
        Body::OneMove { coverage, counterexample } => {
            let used = coverage.as_ref().map(|it| usage(it.slowest, it.peak_memory));
            (counterexample.as_deref().map(|found| of_one_move(&found.trial)), used)
        }
        Body::Engine { .. } => (report.engine_counterexample().map(of_engine), None),
    };
    let mut warnings = notes(&report.warnings, locale);
    warnings.extend(notes(&report.notices, locale));
    let evidence = report.diagnosis.evidence;
    line(&ReportJson {
        candidate: &report.candidate,
        verdict: report.verdict.id(),
        cases_run: report.cases_run,
        seed: report.seed,
        counterexample,
        causes: notes(&report.diagnosis.causes, locale),
        warnings,
        evidence: evidence.map(|each| EvidenceJson { boards: each.boards, wrong: each.wrong }),
        observations: notes(&report.diagnosis.observations, locale),
        detail: detail(report, locale),
        usage,
        slow: slow(report, locale),
        sanitized: notes(report.sanitized.as_slice(), locale).pop(),
        followed: followed(report, locale),
        engine: engines::of(report, locale),
    })
}

pub fn outcome(outcome: Outcome) -> String {
    let cols = outcome.board.cols();
    line(&reply(&outcome.into(), cols))
}

pub fn best(best: &Best) -> String {
    line(&BestJson { answer: best.tile, moves: names(&best.moves) })
}

pub fn cross_check(sweeps: &[Sweep], seed: u64) -> String {
    let covered = sweeps.iter().map(|sweep| (sweep.id(), sweep.count())).collect();
    line(&CrossCheckJson { verdict: Verdict::Passed.id(), seed, covered })
}

/// One line. What JSON allows as it is, but a terminal might obey, is escaped too.
fn line(value: &impl Serialize) -> String {
    let safe = |c: char| match escape(c.encode_utf8(&mut [0; 4])) {
        same if same.starts_with(c) => same,
        _ => format!("\\u{:04x}", u32::from(c)),
    };
    let json = serde_json::to_string(value).expect("every key is text");
    json.chars().map(safe).collect::<String>() + "\n"
}

fn notes(notes: &[impl Identify], locale: Locale) -> Vec<NoteJson> {
    let messages = notes.iter().map(|note| (note.id(), note.describe().get(locale).to_owned()));
    messages.map(|(id, message)| NoteJson { id, message }).collect()
}

fn followed(report: &Report, locale: Locale) -> FollowedJson {
    let trace = report.trace.as_ref();
    FollowedJson {
        findings: report.findings().iter().map(|each| finding(each, locale)).collect(),
        trace: trace.and_then(|trace| trace.moves).map(|moves| TraceJson { moves }),
        unfollowed: notes(trace.map_or(&[][..], |trace| trace.gap.as_slice()), locale).pop(),
    }
}

fn finding(finding: &Finding, locale: Locale) -> FindingJson {
    let FindingBoards { direction, before, expected, got } = finding.seen.boards();
    FindingJson {
        id: finding.id(),
        lines: finding.lines.iter().map(|line| line.number).collect(),
        message: finding.describe().get(locale).to_owned(),
        direction: direction.map(Direction::name),
        before: before.map(Grid::to_rows),
        expected: expected.map(Grid::to_rows),
        got: got.map(Grid::to_rows),
    }
}

/// How a build or a run ended, and what it said.
fn detail(report: &Report, locale: Locale) -> Option<String> {
    let said = |words: &str| Text::verbatim(words.trim_end());
    let account = match (&report.body, report.run_error()) {
        (Body::Unbuilt(error), _) => error.message(),
        (Body::Unstarted(error), _) => {
            let ending = verdicts::does_not_start().join(": ", &error.kind.describe());
            ending.join("\n", &said(&error.message))
        }
        (_, Some(error)) => error.kind.describe().join("\n", &said(&error.message)),
        (Body::OneMove { counterexample, .. }, None) => {
            said(&counterexample.as_ref()?.trial.run.complaint)
        }
        (_, None) => said(&report.solution_counterexample()?.run.complaint),
    };
    let unlike = report.unlike.as_ref().map(Describe::describe).unwrap_or_default();
    Some(account.join("\n", &unlike).get(locale).to_owned()).filter(|detail| !detail.is_empty())
}

fn slow(report: &Report, locale: Locale) -> Option<SlowJson> {
    let slowness = report.solution_counterexample()?.slowness?;
    let (cases_passed, largest_n_passed) = slowness.passed.unzip();
    let message = verdicts::slowness(slowness, report.could_use_pypy).get(locale).to_owned();
    Some(SlowJson { n: slowness.side, cases_passed, largest_n_passed, message })
}

fn usage(slowest: Duration, peak_memory: u64) -> UsageJson {
    UsageJson { slowest_ms: slowest.as_millis(), peak_memory_kb: peak_memory >> 10 }
}

fn of_solution(found: &solution::Counterexample) -> CounterexampleJson {
    CounterexampleJson::Solution {
        board: found.board.to_rows(),
        expected: found.best.tile,
        got: found.run.output.to_string(),
        moves: names(&found.best.moves),
    }
}

fn of_one_move(trial: &one_move::Trial) -> CounterexampleJson {
    let Move { board, direction } = &trial.moves[trial.focus()];
    CounterexampleJson::OneMove {
        board: board.to_rows(),
        direction: direction.name(),
        expected: trial.due[trial.focus()].to_rows(),
        got: trial.got().as_ref().map(Grid::to_rows),
        input: trial.input(),
        output: trial.run.output.to_string(),
    }
}

fn of_engine(found: &engine::WrongTurn) -> CounterexampleJson {
    let (before, requests) = (&found.turn.before, found.requests());
    CounterexampleJson::Engine {
        board: before.to_rows(),
        direction: found.turn.direction.map(Direction::name),
        expected: reply(&found.expected(), before.cols()),
        got: found.got.as_ref().ok().map(|got| reply(got, before.cols())),
        requests: requests.lines().map(str::to_owned).collect(),
    }
}

fn reply(reply: &Reply, cols: usize) -> ReplyJson {
    ReplyJson {
        board: reply.cells.chunks(cols).map(<[_]>::to_vec).collect(),
        score: reply.score,
        moved: reply.moved,
        legal: reply.get_legal().map(names),
        over: reply.over,
        won: reply.won,
    }
}

fn names(moves: &[Direction]) -> Vec<Name> {
    moves.iter().map(|direction| direction.name()).collect()
}
