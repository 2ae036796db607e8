//! A verdict as a page for people, as one line among many, or as JSON.

mod engine;
pub mod json;
mod page;
mod solution;
pub mod tiles;

use std::path::PathBuf;

use anstyle::{AnsiColor, Style};

use super::console::Console;
use crate::board::Board;
use crate::program::Limits;
use crate::text::{Note, Text, escape, list, text};
use crate::verify::{self, Diagnosis, Verdict};
use page::Page;

/// All that is known of one candidate.
pub struct Outcome {
    pub name: String,
    pub seed: u64,
    pub finding: Finding,
    pub warnings: Vec<Note>,
}

pub enum Finding {
    /// The compiler's words.
    CompileError(String),
    Solution(Box<Solved>),
    Engine(Box<verify::engine::Report>),
}

/// A solution's report, and what the command line knows besides.
pub struct Solved {
    pub report: verify::solution::Report,
    /// The counterexample before each winning move, and after the last.
    pub boards: Vec<Board>,
    pub saved: Option<PathBuf>,
    pub moves: usize,
    pub limits: Limits,
    /// How many of the 512 classes of move sequences the cases force.
    pub forced: usize,
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        self.summary().0
    }

    /// The verdict, the cases run, and what is known of the cause.
    fn summary(&self) -> (Verdict, usize, Option<&Diagnosis>) {
        match &self.finding {
            Finding::CompileError(_) => (Verdict::CompileError, 0, None),
            Finding::Solution(solved) => {
                (solved.report.verdict, solved.report.cases_run, Some(&solved.report.diagnosis))
            }
            Finding::Engine(report) => (report.verdict, report.cases_run, Some(&report.diagnosis)),
        }
    }

    fn causes(&self) -> &[Note] {
        self.summary().2.map_or(&[], |diagnosis| &diagnosis.causes)
    }

    fn headline(&self, console: &Console) -> String {
        let (verdict, cases, _) = self.summary();
        let (mark, colour) = match verdict {
            Verdict::Passed => ('✓', AnsiColor::Green),
            _ => ('✗', AnsiColor::Red),
        };
        let extent = match verdict {
            Verdict::CompileError => Text::default(),
            Verdict::Passed | Verdict::ExtraOutput => {
                text!(" ({cases} cases)", " (케이스 {cases}개)")
            }
            _ => text!(" (case {cases})", " ({cases}번째 케이스)"),
        };
        let (style, name) = (Style::new().bold().fg_color(Some(colour.into())), escape(&self.name));
        format!(
            "{style}{mark} {}{style:#}  {name}{}",
            console.say(&verdict.names().1),
            console.say(&extent)
        )
    }

    /// The headline, with the ids of the causes and the warnings.
    pub fn line(&self, console: &Console) -> String {
        let warnings = self.warnings.iter().map(|warning| format!("warning: {}", warning.id));
        let ids = list(self.causes().iter().map(|cause| cause.id.to_owned()).chain(warnings), ", ");
        format!("{}{}{ids}\n", self.headline(console), if ids.is_empty() { "" } else { ": " })
    }

    pub fn page(&self, console: &Console) -> String {
        let mut page = Page::new(console, self.headline(console));
        match &self.finding {
            Finding::CompileError(words) => page.quote(words),
            Finding::Solution(solved) => solution::describe(&mut page, solved),
            Finding::Engine(report) => engine::describe(&mut page, report),
        }
        if let Some((heading, paragraphs)) = self.summary().2.and_then(Diagnosis::describe) {
            page.heading(&heading);
            paragraphs.iter().for_each(|paragraph| page.item(paragraph));
        }
        if !self.warnings.is_empty() {
            page.heading(&text!("Before you submit", "제출하기 전에"));
            self.warnings.iter().for_each(|warning| page.item(&warning.message));
        }
        if ![Verdict::Passed, Verdict::CompileError].contains(&self.verdict()) {
            page.command(&text!("Again:", "다시 실행:"), &this_command());
        }
        page.finish()
    }
}

/// The command line that is running, which always gives the same counterexample.
fn this_command() -> String {
    let words = std::env::args_os().skip(1).filter(|word| word != "--watch");
    let quoted = words.map(|word| {
        let word = escape(&word.to_string_lossy());
        shlex::try_quote(&word).map_or(word.clone(), String::from)
    });
    format!("oracle2048 {}", list(quoted, " "))
}
