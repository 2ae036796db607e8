//! The copy of a source that is built, and what was learnt in making it.

use std::ops::Range;

use crate::report::{BuildError, Warning};

#[derive(Debug, Default)]
pub struct Source {
    /// The copy, and its file name.
    pub text: String,
    pub name: String,
    /// The class that has `main`, in Java.
    pub main: String,
    /// Further flags for the compiler or the interpreter.
    pub flags: Vec<&'static str>,
    /// In C, what is read before the text.
    pub preamble: String,
    /// The name and the text of each file that must lie beside it.
    pub companions: &'static [(&'static str, &'static str)],
    pub files: Files,
    pub warnings: Vec<Warning>,
    /// Why there is no program in it, where the compiler would not say.
    pub error: Option<BuildError>,
}

/// The files that a source names.
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// Names relative to the working directory, none of which leaves the scratch folder.
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    /// The paths that could not be supplied, and that one of those names stands in for.
    pub replaced: Vec<String>,
    /// Whether it has no words by which to read standard input.
    pub ignores_stdin: bool,
}

impl Files {
    pub fn absolute_paths(&self) -> Vec<Warning> {
        self.replaced.iter().cloned().map(Warning::AbsolutePath).collect()
    }
}

/// The text with each span replaced. A span that begins inside an earlier one is left out.
pub fn edited(text: &str, mut edits: Vec<(Range<usize>, impl AsRef<str>)>) -> String {
    edits.sort_by_key(|(span, _)| span.start);
    let (mut new, mut done) = (String::new(), 0);
    for (span, replacement) in edits {
        if let Some(kept) = text.get(done..span.start) {
            new.extend([kept, replacement.as_ref()]);
            done = span.end;
        }
    }
    new + &text[done..]
}
