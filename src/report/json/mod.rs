//! The JSON of every command: each struct here is an object, field for field. Fields may be
//! added, but none is ever renamed or removed.

mod engines;

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;
use serde::Serialize;

use super::remarks::Remarks;
use super::words::{Describe, Identify, findings, judged, verdicts};
use crate::board::{Direction, Outcome};
use crate::differential::Sweep;
use crate::mend::{Mend, Replacement, Revision};
use crate::pipeline::Report;
use crate::problem::Move;
use crate::protocol::Reply;
use crate::search::Best;
use crate::steer::UnreachedLines;
use crate::text::{Locale, Text, escape};
use crate::trace::{Finding, FindingBoards, Grid};
use crate::verify::engine::WrongTurn;
use crate::verify::judged::{Counterexample, JudgedCoverage, Slowness, WinningPlay};
use crate::verify::{Body, Verdict};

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
    findings: Vec<FindingJson>,
    trace: Option<TraceJson>,
    /// Why its boards were not followed, though that was tried.
    unfollowed: Option<NoteJson>,
    mend: Option<MendJson>,
    unreached: Option<Vec<UnreachedJson>>,
    #[serde(flatten)]
    engine: Option<engines::EngineJson>,
}

#[derive(Serialize)]
struct UnreachedJson {
    file: String,
    lines: Vec<usize>,
}

#[derive(Serialize)]
struct MendJson {
    edits: Vec<EditJson>,
    patch: String,
    cases: usize,
}

#[derive(Serialize)]
struct EditJson {
    file: String,
    line: usize,
    from: String,
    to: String,
}

#[derive(Serialize)]
struct FindingJson {
    id: Name,
    /// There is none where no line is known.
    file: Option<String>,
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

pub fn report(report: &Report, remarks: &Remarks, locale: Locale) -> String {
    let (verification, diagnosis, trace) =
        (&report.verification, report.diagnosis(), &report.trace);
    let found = verification.counterexample();
    let usage = match &verification.body {
        Body::Judged { coverage: Some(JudgedCoverage { slowest, peak_memory, .. }), .. } => {
            Some(UsageJson { slowest_ms: slowest.0.as_millis(), peak_memory_kb: peak_memory >> 10 })
        }
        _ => None,
    };
    let warnings = [notes(&report.warnings, locale), notes(&remarks.notices, locale)];
    line(&ReportJson {
        candidate: &report.candidate,
        verdict: verification.verdict.id(),
        cases_run: verification.cases_run,
        seed: report.seed,
        counterexample: found.map(of_solution).or(verification.wrong_turn().map(of_engine)),
        causes: notes(&diagnosis.causes, locale),
        warnings: warnings.into_iter().flatten().collect(),
        evidence: diagnosis.evidence.map(|it| EvidenceJson { boards: it.boards, wrong: it.wrong }),
        observations: notes(&diagnosis.observations, locale),
        detail: detail(report, locale),
        usage,
        slow: found.and_then(|found| found.slowness).map(|it| slow(it, locale)),
        sanitized: notes(&report.sanitized, locale).pop(),
        findings: report.findings().iter().flat_map(|each| finding(each, locale)).collect(),
        trace: trace.as_ref().and_then(|trace| trace.moves).map(|moves| TraceJson { moves }),
        unfollowed: unfollowed(report, locale),
        mend: report
            .mending
            .as_ref()
            .and_then(|it| it.mend.as_ref())
            .map(|it| mend(it, found.is_some())),
        unreached: report.steered.as_ref().map(|it| it.unreached.iter().map(unreached).collect()),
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

fn notes<'a, N: Identify + 'a>(
    notes: impl IntoIterator<Item = &'a N>,
    locale: Locale,
) -> Vec<NoteJson> {
    let json =
        |note: &N| NoteJson { id: note.id(), message: note.describe().get(locale).to_owned() };
    notes.into_iter().map(json).collect()
}

/// One for each file that its lines are in.
fn finding(finding: &Finding, locale: Locale) -> Vec<FindingJson> {
    let FindingBoards { direction, before, expected, got } = finding.seen.boards();
    let in_file = |file: Option<&Path>| {
        let suspects = finding.shown().iter().filter(|it| Some(&*it.span.file.path) == file);
        let own = Finding { suspects: suspects.cloned().collect(), seen: finding.seen.clone() };
        FindingJson {
            id: finding.id(),
            file: file.map(with_slashes),
            lines: own.suspects.iter().map(|suspect| suspect.span.line).collect(),
            message: own.describe().get(locale).to_owned(),
            direction: direction.map(Direction::name),
            before: before.map(Grid::to_rows),
            expected: expected.map(Grid::to_rows),
            got: got.map(Grid::to_rows),
        }
    };
    let files = finding.shown().iter().map(|it| Some(&*it.span.file.path)).unique();
    files.pad_using(1, |_| None).map(in_file).collect()
}

fn unreached(UnreachedLines { file, lines }: &UnreachedLines) -> UnreachedJson {
    UnreachedJson { file: with_slashes(&file.path), lines: lines.clone() }
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// A patch applies from a project's folder, or from that of a file which `stands_alone`.
fn mend(Mend { revisions, cases, .. }: &Mend, stands_alone: bool) -> MendJson {
    let edits =
        revisions.iter().flat_map(|revision| {
            let file = with_slashes(&revision.file.path);
            revision.replacements().into_iter().map(move |Replacement { line, from, to }| {
                EditJson { file: file.clone(), line, from, to }
            })
        });
    let patch = |revision: &Revision| {
        let path = &revision.file.path;
        let is_outside = stands_alone || path.is_absolute();
        revision
            .patch(&with_slashes(path.file_name().filter(|_| is_outside).map_or(path, Path::new)))
    };
    MendJson { edits: edits.collect(), patch: revisions.iter().map(patch).collect(), cases: *cases }
}

fn unfollowed(Report { trace, verification, .. }: &Report, locale: Locale) -> Option<NoteJson> {
    let trace = trace.as_ref()?;
    let reason = trace.unfollowed.as_ref().or(trace.unexplained.first().map(|it| &it.1))?;
    let words = if verification.defects().is_empty() {
        reason.describe()
    } else {
        findings::no_line(reason)
    };
    Some(NoteJson { id: reason.id(), message: words.get(locale).to_owned() })
}

/// How a build or a run ended, and what it said.
fn detail(report: &Report, locale: Locale) -> Option<String> {
    let said = |words: &str| Text::verbatim(words.trim_end());
    let account = match (&report.verification.body, report.verification.run_error()) {
        (Body::Unbuilt(error), _) => error.message(),
        (Body::Unstarted(error), _) => {
            let ending = verdicts::does_not_start().join(": ", &error.kind.describe());
            ending.join("\n", &said(&error.message))
        }
        (_, Some(error)) => error.kind.describe().join("\n", &said(&error.message)),
        (_, None) => said(&report.verification.counterexample()?.trial.run.complaint),
    };
    let unlike = report.unlike.as_ref().map(Describe::describe).unwrap_or_default();
    Some(account.join("\n", &unlike).get(locale).to_owned()).filter(|detail| !detail.is_empty())
}

fn slow(slowness: Slowness, locale: Locale) -> SlowJson {
    let (cases_passed, largest_n_passed) = slowness.passed.unzip();
    let message = judged::slowness(slowness).get(locale).to_owned();
    SlowJson { n: slowness.side, cases_passed, largest_n_passed, message }
}

fn of_solution(Counterexample { trial, winning, .. }: &Counterexample) -> CounterexampleJson {
    let output = trial.run.output.to_string();
    if let Some(WinningPlay { best, .. }) = winning {
        let (board, moves) = (trial.board().to_rows(), names(&best.moves));
        return CounterexampleJson::Solution { board, expected: best.tile, got: output, moves };
    }
    let Move { board, direction } = &trial.case.asked()[trial.focus()];
    CounterexampleJson::OneMove {
        board: board.to_rows(),
        direction: direction.name(),
        expected: trial.due[trial.focus()].to_rows(),
        got: trial.got().map(|cells| cells.chunks(board.cols()).map(<[_]>::to_vec).collect()),
        input: trial.case.input(),
        output,
    }
}

fn of_engine(found: &WrongTurn) -> CounterexampleJson {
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
