//! Lays a report out: headings, paragraphs, and other programs' words made safe.

use std::path::Path;

use anstyle::Style;
use textwrap::core::display_width;

use super::screen::Screen;
use crate::source::Span;
use crate::text::{Text, escape_path, excerpt};

const BOLD: Style = Style::new().bold();

/// The most lines that are quoted, and the most characters of each.
const QUOTED_LINES: usize = 8;
const QUOTED_WIDTH: usize = 150;

pub struct Page {
    pub screen: Screen,
    text: String,
}

impl Page {
    pub fn new(screen: Screen, headline: String) -> Self {
        Self { screen, text: headline + "\n" }
    }

    /// One that goes on from another.
    pub fn sequel(screen: Screen) -> Self {
        Self { screen, text: String::new() }
    }

    /// Text that is laid out already, and that holds nothing of a candidate's.
    pub fn block(&mut self, text: &str) {
        self.text += text;
    }

    pub fn heading(&mut self, heading: &Text) {
        self.text += &format!("\n{BOLD}{}:{BOLD:#}\n", self.screen.wrap("", heading).trim_end());
    }

    /// A paragraph of its own that opens with a sentence in bold.
    pub fn lead(&mut self, opening: &Text, rest: &Text) {
        let Text { en, ko } = opening;
        let bold = Text { en: format!("{BOLD}{en}{BOLD:#}"), ko: format!("{BOLD}{ko}{BOLD:#}") };
        self.text += "\n";
        self.paragraph(&bold.join(" ", rest));
    }

    /// As `block`, but set in.
    pub fn indented(&mut self, text: &str) {
        self.text += &textwrap::indent(text, "  ");
    }

    /// The lines of the user's source that these lie in, escaped, and cut to fit.
    pub fn source<'a>(&mut self, spans: impl Iterator<Item = &'a Span> + Clone) {
        let digits = spans.clone().map(|span| span.line.to_string().len()).max().unwrap_or(0);
        let room = self.screen.width.saturating_sub(digits + 6).clamp(20, QUOTED_WIDTH);
        for Span { file, line, .. } in spans {
            let code = excerpt(&file.line(*line).text().replace('\t', " "), room);
            self.text += &format!("  {line:>digits$} | {code}\n");
        }
    }

    /// The same for one line, after its file.
    pub fn place(&mut self, path: &Path, code: &Span) {
        let place = format!("{}:{}", escape_path(path), code.line);
        let room =
            self.screen.width.saturating_sub(display_width(&place) + 5).clamp(30, QUOTED_WIDTH);
        self.text += &format!("  {place}  {}\n", excerpt(&code.text().replace('\t', " "), room));
    }

    /// Words that stay on one line, however long.
    pub fn line(&mut self, text: &Text) {
        self.text += &format!("{}\n", text.get(self.screen.locale));
    }

    pub fn paragraph(&mut self, text: &Text) {
        self.text += &self.screen.wrap("", text);
    }

    pub fn items(&mut self, items: impl IntoIterator<Item = Text>) {
        self.text.extend(items.into_iter().map(|item| self.screen.wrap("- ", &item)));
    }

    /// A command is never wrapped, so that it can be pasted.
    pub fn command(&mut self, label: &Text, command: &str) {
        self.text += &format!("\n{BOLD}{}{BOLD:#} {command}\n", label.get(self.screen.locale));
    }

    /// What a program said, escaped. Of many lines, the first and the last few are shown.
    pub fn quote(&mut self, message: &str) {
        let mut lines: Vec<&str> = message.trim_end().lines().collect();
        if lines.len() > QUOTED_LINES {
            lines.splice(QUOTED_LINES / 2..=lines.len() - QUOTED_LINES / 2, ["…"]);
        }
        for line in lines {
            self.text += &format!("  | {}\n", excerpt(&line.replace('\t', "    "), QUOTED_WIDTH));
        }
    }

    pub fn finish(self) -> String {
        self.text
    }
}
