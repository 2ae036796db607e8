//! A report for a terminal: a page, or one line among many.

mod engine;
mod findings;
mod one_move;
mod page;
mod screen;
mod solution;
mod tiles;

use anstyle::{AnsiColor, Style};

pub use screen::Screen;

use super::model::{Body, Notice, Report, Sanitized};
use super::words::{self, Describe, Identify, coverage, diagnosis, verdicts};
use crate::board::{Board, Direction};
use crate::search::Best;
use crate::text::{Text, counted, escape, escape_path, list, text};
use crate::verify::Verdict;
use findings::Drawing;
use page::Page;

const SCREEN_LINES: usize = 24;

/// Of a larger board, only so many rows and columns are drawn.
const DRAWN_SIDE: usize = 5;

/// The whole report. `command` is the command line that gives it again.
pub fn page(report: &Report, screen: Screen, command: &str) -> String {
    let drawn = lay_out(report, screen, Some(command), Drawing::Square);
    if drawn.lines().count() <= SCREEN_LINES {
        drawn
    } else {
        lay_out(report, screen, Some(command), Drawing::OnOneLine)
    }
}

/// The report of a verification that has not come to its end.
pub fn unfinished(report: &Report, screen: Screen) -> String {
    lay_out(report, screen, None, Drawing::Square)
}

fn lay_out(report: &Report, screen: Screen, command: Option<&str>, drawing: Drawing) -> String {
    let mut page = Page::new(screen, headline(report, screen));
    if let Some(trace) = &report.trace {
        findings::all(&mut page, trace, &report.source, drawing);
    }
    if report.verdict == Verdict::ExtraOutput && report.run_error().is_none() {
        page.paragraph(&solution::only_noise());
    }
    match &report.body {
        // What it makes of an input that it was not written for is of no interest.
        _ if report.diagnosis.other_problem().is_some() => (),
        Body::Unbuilt(error) => page.quote(error.message().get(screen.locale)),
        Body::Unstarted(error) => {
            page.paragraph(&verdicts::does_not_start().join(": ", &error.kind.describe()));
            page.quote(&error.message);
        }
        Body::Solution { coverage, counterexample } => {
            if let Some(checked) = coverage {
                page.items(coverage::of_solution(checked, report.limits));
            }
            if let Some(found) = counterexample {
                solution::counterexample(&mut page, found, report);
            }
        }
        Body::OneMove { coverage, counterexample } => {
            if let Some(checked) = coverage {
                page.items(coverage::of_one_move(checked, report.limits));
            }
            if let Some(found) = counterexample {
                one_move::counterexample(&mut page, found, report, drawing);
            }
        }
        Body::Engine { coverage, defects } => {
            engine::all(&mut page, report, coverage.as_ref(), defects);
        }
    }
    match &report.sanitized {
        Some(caught @ Sanitized::Caught { .. }) => page.paragraph(&caught.describe()),
        Some(checked) if report.verdict == Verdict::Passed => page.items([checked.describe()]),
        _ => (),
    }
    report.unlike.iter().for_each(|unlike| page.paragraph(&unlike.describe()));
    if let Some(note) =
        report.trace.as_ref().and_then(|trace| words::findings::note(trace, report.verdict))
    {
        page.paragraph(&note);
    }
    for path in report.saved.iter().map(|path| escape_path(path)) {
        page.paragraph(&text!("Saved as {path}", "{path}에 저장했습니다"));
    }
    for notice in report.notices.iter().filter(|it| matches!(it, Notice::NotReplayable(..))) {
        page.paragraph(&notice.describe());
    }
    for (heading, paragraphs) in causes(report) {
        page.heading(&heading);
        page.items(paragraphs);
    }
    if !report.warnings.is_empty() {
        page.heading(&text!("Before you submit", "제출하기 전에"));
        page.items(report.warnings.iter().map(Describe::describe));
    }
    if let Some(command) = command
        && ![Verdict::Passed, Verdict::CompileError].contains(&report.verdict)
    {
        page.command(&text!("Again:", "다시 실행:"), command);
    }
    page.finish()
}

/// The headings and paragraphs of what is known of the cause. An engine's stand with its defects.
fn causes(report: &Report) -> Vec<(Text, Vec<Text>)> {
    // Beside a finding, it is no news that no known fault fits.
    let is_news = report.findings().is_empty() || !report.diagnosis.causes.is_empty();
    match report.move_counterexample() {
        Some(found) if !report.diagnosis.is_of_the_input() => diagnosis::of_one_move(&found.faults),
        _ if is_news && report.defects().is_empty() => {
            Vec::from_iter(diagnosis::section(&report.diagnosis))
        }
        _ => Vec::new(),
    }
}

/// The headline, with the ids of the findings, the causes and the warnings.
pub fn line(report: &Report, screen: Screen) -> String {
    let [label, line] =
        [text!("warning", "경고"), text!("line", "줄")].map(|it| it.get(screen.locale).to_owned());
    let causes = report.diagnosis.causes.iter().map(|cause| cause.kind.id().to_owned());
    let warnings = report.warnings.iter().map(|warning| format!("{label}: {}", warning.id()));
    let findings = report.findings().iter().map(|finding| match finding.lines.first() {
        Some(first) => format!("{} ({line} {})", finding.id(), first.number),
        None => finding.id().to_owned(),
    });
    let flag = report.diagnosis.other_problem().map(|name| format!("--problem {name}"));
    let ids = list(flag.into_iter().chain(findings).chain(causes).chain(warnings), ", ");
    format!("{}{}{ids}\n", headline(report, screen), if ids.is_empty() { "" } else { ": " })
}

/// The best tile over a drawing of its moves. `replay` has the board before each, and the last.
pub fn winning_moves(best: &Best, replay: &[Board], screen: Screen) -> String {
    format!("{}\n\n{}", best.tile, tiles::sequence(screen, replay, &best.moves, usize::MAX))
}

/// A drawing of one move. `boards` has the one before it, and the one after.
pub fn one_move(boards: &[Board; 2], direction: Direction, screen: Screen) -> String {
    tiles::sequence(screen, boards, &[direction], usize::MAX)
}

fn headline(report: &Report, screen: Screen) -> String {
    let Report { verdict, cases_run, candidate, .. } = report;
    let is_of_all =
        report.fails_in_all() || [Verdict::Passed, Verdict::ExtraOutput].contains(verdict);
    let (mark, colour) = match verdict {
        Verdict::Passed => ('✓', AnsiColor::Green),
        _ => ('✗', AnsiColor::Red),
    };
    let extent = match cases_run {
        0 => Text::default(),
        _ if is_of_all => Text {
            en: format!(" ({})", counted(*cases_run, "case")),
            ko: format!(" (케이스 {cases_run}개)"),
        },
        _ if report.is_of_a_log => text!(" (line {cases_run})", " ({cases_run}행)"),
        _ => text!(" (case {cases_run})", " ({cases_run}번째 케이스)"),
    };
    let (style, verdict) = (Style::new().bold().fg_color(Some(colour.into())), verdict.describe());
    let (verdict, extent) = (verdict.get(screen.locale), extent.get(screen.locale));
    format!("{style}{mark} {verdict}{style:#}  {}{extent}", escape(candidate))
}
