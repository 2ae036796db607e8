//! The reader's language, and the width that text must fit.

use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

use crate::board::draw::{Columns, Panel};
use crate::text::{Locale, Text, list};

#[derive(Clone, Copy)]
pub struct Screen {
    pub locale: Locale,
    pub width: usize,
}

impl Screen {
    /// A paragraph as lines that fit: the first after `lead`, the rest indented as far.
    pub fn wrap(self, lead: &str, text: &Text) -> String {
        let indent = " ".repeat(display_width(lead));
        let options = Options::new(self.width.min(100))
            .initial_indent(lead)
            .subsequent_indent(&indent)
            .word_splitter(WordSplitter::NoHyphenation);
        textwrap::fill(text.get(self.locale), options) + "\n"
    }

    /// The panels side by side, all as wide as the widest, in as many rows as it takes to fit.
    pub fn in_rows(self, panels: &[Panel]) -> String {
        const GAP: &str = "  ";
        let widest = panels.iter().flatten().map(|line| display_width(line)).max().unwrap_or(0);
        let columns = Columns { gap: GAP, least_width: widest, measure: display_width };
        let in_a_row = (self.width + GAP.len()) / (widest + GAP.len());
        list(panels.chunks(in_a_row.max(1)).map(|row| columns.side_by_side(row)), "\n")
    }
}
