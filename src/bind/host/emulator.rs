//! The screen of a console game.

use std::num::NonZeroU16;

use crate::text::regex;

pub const ROWS: NonZeroU16 = NonZeroU16::new(60).unwrap();
pub const COLUMNS: NonZeroU16 = NonZeroU16::new(160).unwrap();

pub struct Emulator {
    parser: vt100::Parser,
    /// Whether the game has ever sent the cursor back. If not, each page replaces the one before.
    draws_in_place: bool,
    is_page_due: bool,
    lines: Vec<String>,
}

impl Default for Emulator {
    fn default() -> Self {
        let parser = vt100::Parser::new(ROWS, COLUMNS, 0);
        Self { parser, draws_in_place: false, is_page_due: false, lines: Vec::new() }
    }
}

impl Emulator {
    /// What is printed next is the answer to another key.
    pub fn turn_page(&mut self) {
        self.is_page_due = true;
    }

    /// The lines of the screen once this has been printed, as far as the last that holds anything.
    pub fn go_on(&mut self, printed: &str) -> Vec<String> {
        if printed.is_empty() {
            return self.lines.clone();
        }
        let goes_back = || {
            printed.contains('\x1b') && regex!(r"\x1b(\[[\d;]*[HfAFdu]|[8Mc])").is_match(printed)
        };
        self.draws_in_place = self.draws_in_place || goes_back();
        if std::mem::take(&mut self.is_page_due) && !self.draws_in_place {
            self.parser.process(b"\x1b[2J\x1b[H");
        }
        // The lines of a box may be in a code page of DOS.
        self.parser.process(printed.replace(char::REPLACEMENT_CHARACTER, "|").as_bytes());
        let screen = self.parser.screen();
        let used = if self.draws_in_place { ROWS.get() } else { screen.cursor_position().0 + 1 };
        self.lines = screen.rows(0, COLUMNS.get()).take(used.into()).collect();
        self.lines
            .truncate(self.lines.iter().rposition(|it| !it.is_empty()).map_or(0, |last| last + 1));
        self.lines.clone()
    }

    /// What a terminal sends before the letter of an arrow. A program may have chosen either.
    pub fn arrow_prefix(&self) -> &'static str {
        if self.parser.screen().application_cursor() { "\x1bO" } else { "\x1b[" }
    }
}
