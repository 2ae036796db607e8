//! Changes to a text.

use std::ops::Range;

/// What is to stand in place of a range of bytes.
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }
}

/// Edits at one place keep their order. One that begins inside an earlier one is left out.
pub fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| edit.range.start);
    let (mut new, mut done) = (String::new(), 0);
    for edit in edits {
        if let Some(kept) = text.get(done..edit.range.start) {
            new.extend([kept, &edit.text]);
            done = edit.range.end;
        }
    }
    new + &text[done..]
}
