//! The screen of a console game.

use std::num::NonZeroU16;

use crate::text::regex;

pub const ROWS: NonZeroU16 = NonZeroU16::new(60).unwrap();
pub const COLUMNS: NonZeroU16 = NonZeroU16::new(160).unwrap();

pub struct Emulator {
    parser: vt100::Parser,
    /// Whether the game has ever sent the cursor back. If not, what it prints replaces the rest.
    draws_in_place: bool,
    lines: Vec<String>,
}

impl Default for Emulator {
    fn default() -> Self {
        let parser = vt100::Parser::new(ROWS, COLUMNS, 0);
        Self { parser, draws_in_place: false, lines: Vec::new() }
    }
}

impl Emulator {
    /// The lines of the screen once this has been printed, as far as the last that holds anything.
    pub fn show(&mut self, printed: &str) -> Vec<String> {
        if !printed.is_empty() {
            self.draws_in_place =
                self.draws_in_place || regex!(r"\x1b(\[[\d;]*[HfAFdu]|[8Mc])").is_match(printed);
            if !self.draws_in_place {
                self.parser.process(b"\x1b[2J\x1b[H");
            }
            self.parser.process(printed.as_bytes());
            self.lines = self.parser.screen().contents().lines().map(String::from).collect();
        }
        self.lines.clone()
    }
}
