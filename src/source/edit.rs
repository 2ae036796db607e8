//! Changes to a text.

use std::ops::Range;
use std::sync::Arc;

use super::file::SourceFile;

/// What is to stand in place of a range of bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

/// An edit, and the node of the syntax that it changes or stands beside.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NodeEdit {
    pub node: Range<usize>,
    pub edit: Edit,
}

/// Edits to one file that are made together.
#[derive(Clone, Debug)]
pub struct Variation {
    pub file: Arc<SourceFile>,
    pub edits: Vec<NodeEdit>,
}

impl Edit {
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    /// Whether the two change the same bytes, or one stands inside what the other replaces.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.range.start < other.range.end && other.range.start < self.range.end
    }
}

/// Insertions at one place keep their order, and come before a replacement there. An edit that begins
/// inside an earlier one is left out.
pub fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| (edit.range.start, !edit.range.is_empty()));
    let (mut new, mut done) = (String::new(), 0);
    for edit in edits {
        if let Some(kept) = text.get(done..edit.range.start) {
            new.extend([kept, &edit.text]);
            done = edit.range.end;
        }
    }
    new + &text[done..]
}
