//! Tells code from comments and string literals, well enough to look for names in it.

use std::ops::Range;

use super::dialect::Dialect;
use crate::program::regex::regex;

/// The comments and the literals, with their quotes.
fn spans(text: &str, dialect: Dialect) -> Vec<Range<usize>> {
    const LONG: &str = r#""""(?s:.*?)""""#;
    const DOUBLE: &str = r#""(?:[^"\\\n]|\\.)*""#;
    const SINGLE: &str = r"'(?:[^'\\\n]|\\.)*'";
    // Elsewhere a lone quote may be a lifetime or a digit separator.
    const CHARACTER: &str = r"'(?:[^'\\\n]|\\\w+|\\.)'";
    const SLASHES: &str = r"//.*|/\*(?s:.*?)(?:\*/|\z)";
    let spans = match dialect {
        Dialect::Python => regex!(["#.*", LONG, "'''(?s:.*?)'''", DOUBLE, SINGLE].join("|")),
        Dialect::JavaScript | Dialect::Go => regex!([SLASHES, "`[^`]*`", DOUBLE, SINGLE].join("|")),
        _ => regex!([SLASHES, LONG, DOUBLE, CHARACTER].join("|")),
    };
    spans.find_iter(text).map(|found| found.range()).collect()
}

/// The text with a space for each byte of a comment, or of the inside of a literal. An offset in
/// the one is the same place in the other.
pub fn code(text: &str, dialect: Dialect) -> String {
    let mut code = text.to_owned();
    for span in spans(text, dialect) {
        let blank = inside(text, &span).unwrap_or(span);
        code.replace_range(blank.clone(), &" ".repeat(blank.len()));
    }
    code
}

/// The insides of the string literals.
pub fn literals(text: &str, dialect: Dialect) -> impl Iterator<Item = Range<usize>> {
    spans(text, dialect).into_iter().filter_map(|span| inside(text, &span))
}

fn inside(text: &str, span: &Range<usize>) -> Option<Range<usize>> {
    text[span.clone()].starts_with(['"', '\'', '`']).then(|| span.start + 1..span.end - 1)
}
