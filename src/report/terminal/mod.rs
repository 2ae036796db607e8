//! A report for a terminal: a page, or one line among many.

mod engine;
mod findings;
mod mending;
mod missteps;
mod page;
mod screen;
mod solution;
mod tiles;

use std::path::Path;

use anstyle::{AnsiColor, Style};

use super::remarks::{Notice, Remarks};
use super::words::{self, Describe, Identify, binding, diagnosis, judged, steering, verdicts};
use crate::board::{Board, Direction};
use crate::mend::Revision;
use crate::pipeline::{Report, Sanitized};
use crate::search::Best;
use crate::text::{Text, counted, escape, escape_path, list, text};
use crate::trace::Seen;
use crate::verify::{Body, Verdict, Verification};
use findings::Drawing;
use page::Page;

pub use screen::Screen;

const SCREEN_LINES: usize = 24;

/// Of a larger board, only so many rows and columns are drawn.
const DRAWN_SIDE: usize = 5;

/// The whole report. `command` is the command line that gives it again.
pub fn page(report: &Report, remarks: &Remarks, screen: Screen, command: &str) -> String {
    let page = |drawing| {
        let mut page = lay_out(report, remarks, screen, drawing);
        if ![Verdict::Passed, Verdict::CompileError].contains(&report.verification.verdict) {
            page.command(&text!("Again:", "다시 실행:"), command);
        }
        page.finish()
    };
    let drawn = page(Drawing::Square);
    if drawn.lines().count() <= SCREEN_LINES { drawn } else { page(Drawing::OnOneLine) }
}

/// The report of a verification that has not come to its end.
pub fn unfinished(report: &Report, screen: Screen) -> String {
    lay_out(report, &Remarks::default(), screen, Drawing::Square).finish()
}

/// What follows the page once the search for an edit is over.
pub fn sequel(report: &Report, screen: Screen) -> String {
    let mut page = Page::sequel(screen);
    report.mending.iter().for_each(|it| mending::all(&mut page, it, folder_of(report)));
    page.finish()
}

/// An edit whose whole run has not come to its end.
pub fn unproved(revisions: &[Revision], screen: Screen) -> String {
    if revisions.is_empty() {
        return String::new();
    }
    let mut page = Page::sequel(screen);
    page.heading(&words::mending::unproved());
    mending::diff(&mut page, revisions, Some(Path::new("")));
    page.finish()
}

/// That of an engine's files.
fn folder_of(report: &Report) -> Option<&Path> {
    report
        .trace
        .as_ref()
        .filter(|_| !report.verification.defects().is_empty())
        .map(|it| &*it.folder)
}

fn lay_out(report: &Report, remarks: &Remarks, screen: Screen, drawing: Drawing) -> Page {
    let (verification, mut page) =
        (&report.verification, Page::new(screen, headline(report, screen)));
    let verdict = verification.verdict;
    if let Some(bound) = &report.binding {
        page.line(&binding::bound(bound));
        binding::caveats(bound).iter().for_each(|caveat| page.paragraph(caveat));
        binding::unplayed(bound).iter().for_each(|why| page.line(why));
    }
    // An engine's findings stand with its defects.
    let of_a_solution = report.trace.as_ref().filter(|_| verification.defects().is_empty());
    if let Some(trace) = of_a_solution {
        findings::all(&mut page, trace, drawing);
    }
    if verdict == Verdict::ExtraOutput && verification.run_error().is_none() {
        page.paragraph(&judged::only_noise());
    }
    match &verification.body {
        // What it makes of an input that it was not written for is of no interest.
        _ if report.diagnosis().other_problem().is_some() => (),
        Body::Unbuilt(error) => page.quote(error.message().get(screen.locale)),
        Body::Unstarted(error) => {
            page.paragraph(&verdicts::does_not_start().join(": ", &error.kind.describe()));
            page.quote(&error.message);
        }
        Body::Judged { coverage, counterexample } => {
            coverage.iter().for_each(|met| page.items(judged::coverage(met, report.limits)));
            page.items(report.steered.iter().map(|it| steering::unreached(it, false)));
            if let Some(found) = counterexample {
                let first = report.findings().first().map(|finding| &finding.seen);
                solution::counterexample(&mut page, found, first, drawing);
            }
        }
        Body::Engine { .. } => engine::all(&mut page, report),
    }
    if let Some(bound) = report.binding.as_ref().filter(|it| !it.differences.is_empty()) {
        page.heading(&text!("Its own rules, which are no faults", "이 게임만의 규칙(오류 아님)"));
        page.items(bound.differences.iter().map(Describe::describe));
    }
    match &report.sanitized {
        Some(caught @ Sanitized::Caught { .. }) => page.paragraph(&caught.describe()),
        Some(checked) if verdict == Verdict::Passed => page.items([checked.describe()]),
        _ => (),
    }
    report.unlike.iter().for_each(|unlike| page.paragraph(&unlike.describe()));
    if let Some(note) = of_a_solution.and_then(|trace| words::findings::note(trace, verdict)) {
        page.paragraph(&note);
    }
    for path in remarks.saved.iter().map(|path| escape_path(path)) {
        page.paragraph(&text!("Saved as {path}", "{path}에 저장했습니다"));
    }
    for notice in remarks.notices.iter().filter(|it| matches!(it, Notice::NotReplayable(..))) {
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
    page
}

/// The headings and paragraphs of what is known of the cause. An engine's stand with its defects.
fn causes(report: &Report) -> Vec<(Text, Vec<Text>)> {
    // Beside a finding, it is no news that no known fault fits.
    let (verification, merged) = (&report.verification, report.diagnosis());
    let is_news = report.findings().is_empty() || !merged.causes.is_empty();
    let is_one_move = verification.counterexample().is_some_and(|found| found.winning.is_none());
    if is_one_move && !merged.is_of_the_input() {
        return diagnosis::of_one_move(&report.faults);
    }
    Vec::from_iter(
        diagnosis::section(&merged).filter(|_| is_news && verification.defects().is_empty()),
    )
}

/// The headline, with the ids of the findings, the causes and the warnings.
pub fn line(report: &Report, screen: Screen) -> String {
    let [label, line] =
        [text!("warning", "경고"), text!("line", "줄")].map(|it| it.get(screen.locale).to_owned());
    let diagnosis = report.diagnosis();
    let causes = diagnosis.causes.iter().map(|cause| cause.kind.id().to_owned());
    let warnings = report.warnings.iter().map(|warning| format!("{label}: {}", warning.id()));
    let findings = report.findings().iter().map(|finding| match finding.suspects.first() {
        Some(first) if matches!(finding.seen, Seen::Misstep(_)) => {
            format!("{} ({}:{})", finding.id(), escape_path(&first.span.file.path), first.span.line)
        }
        Some(first) => format!("{} ({line} {})", finding.id(), first.span.line),
        None => finding.id().to_owned(),
    });
    let flag = diagnosis.other_problem().map(|name| format!("--problem {name}"));
    let unreached =
        report.binding.iter().filter(|_| report.verification.verdict == Verdict::Passed);
    let unreached = unreached
        .map(|it| list(it.unreached.iter().map(Identify::id), ", "))
        .filter(|it| !it.is_empty());
    let unreached = unreached.map(|ids| {
        text!("not reached: {ids}", "확인하지 못한 것: {ids}").get(screen.locale).to_owned()
    });
    let ids =
        list(flag.into_iter().chain(findings).chain(causes).chain(warnings).chain(unreached), ", ");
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
    let Report {
        verification: verification @ Verification { verdict, cases_run, .. },
        candidate,
        ..
    } = report;
    let is_of_a_log = verification.engine_coverage().is_some_and(|met| met.is_recorded);
    let is_of_all =
        verification.fails_in_all() || [Verdict::Passed, Verdict::ExtraOutput].contains(verdict);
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
        _ if is_of_a_log => text!(" (line {cases_run})", " ({cases_run}행)"),
        _ => text!(" (case {cases_run})", " ({cases_run}번째 케이스)"),
    };
    let (style, verdict) = (Style::new().bold().fg_color(Some(colour.into())), verdict.describe());
    let (verdict, extent) = (verdict.get(screen.locale), extent.get(screen.locale));
    format!("{style}{mark} {verdict}{style:#}  {}{extent}", escape(candidate))
}
