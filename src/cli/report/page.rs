//! Lays a report out: headings, paragraphs, and other programs' words made safe.

use anstyle::Style;

use crate::cli::console::Console;
use crate::text::{Text, excerpt};

const BOLD: Style = Style::new().bold();

/// The most lines that are quoted, and the most characters of each.
const QUOTED_LINES: usize = 8;
const QUOTED_WIDTH: usize = 150;

pub struct Page<'a> {
    pub console: &'a Console,
    text: String,
}

impl<'a> Page<'a> {
    pub fn new(console: &'a Console, headline: String) -> Self {
        Self { console, text: headline + "\n" }
    }

    /// Text that is laid out already, and that holds nothing of a candidate's.
    pub fn block(&mut self, text: &str) {
        self.text += text;
    }

    pub fn heading(&mut self, heading: &Text) {
        self.text += &format!("\n{BOLD}{}:{BOLD:#}\n", self.console.wrap("", heading).trim_end());
    }

    pub fn paragraph(&mut self, text: &Text) {
        self.text += &self.console.wrap("", text);
    }

    pub fn item(&mut self, text: &Text) {
        self.text += &self.console.wrap("- ", text);
    }

    /// A command is never wrapped, so that it can be pasted.
    pub fn command(&mut self, label: &Text, command: &str) {
        self.text += &format!("\n{BOLD}{}{BOLD:#} {command}\n", self.console.say(label));
    }

    /// A program's words, escaped. Of many lines, the first and the last few are shown.
    pub fn quote(&mut self, words: &str) {
        let mut lines: Vec<&str> = words.trim_end().lines().collect();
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
