//! A source file, and places in it.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::{Action, SourceError};
use crate::text::decode;

/// The most bytes in a source, or in a file of boards.
pub const FILE_BYTES: usize = 1 << 20;

/// A file as it was read for the verdict, whatever has been saved since.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct SourceFile {
    /// As the user named it.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// Decoded, and with `\n` at the end of every line.
    pub text: String,
}

/// A stretch of one line of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub file: Arc<SourceFile>,
    /// Counted from 1.
    pub line: usize,
    /// In the file's text.
    pub range: Range<usize>,
}

impl SourceFile {
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Arc<Self> {
        let bytes = bytes.into();
        Arc::new(Self { path: path.into(), text: decode(&bytes), bytes })
    }

    pub fn read(path: &Path) -> Result<Arc<Self>, SourceError> {
        let bytes = File::open(path).and_then(|file| read_up_to(FILE_BYTES, file));
        match bytes.map_err(Action::Read.on(path)).map_err(SourceError::Unreadable)? {
            bytes if bytes.len() > FILE_BYTES => Err(SourceError::TooLarge(path.to_owned())),
            bytes => Ok(Self::new(path, bytes)),
        }
    }

    /// The code on a line, without the space around it.
    pub fn line(self: &Arc<Self>, line: usize) -> Span {
        let before = self.text.split_inclusive('\n').take(line.saturating_sub(1));
        let start: usize = before.map(str::len).sum();
        let whole = self.text[start..].lines().next().unwrap_or_default();
        let start = start + whole.len() - whole.trim_start().len();
        Span { file: Arc::clone(self), line, range: start..start + whole.trim().len() }
    }

    /// A range of its text, as far as the first line goes.
    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        let first = self.text[range.clone()].lines().next().unwrap_or_default().trim_end();
        let (file, line) = (Arc::clone(self), line_at(&self.text, range.start));
        Span { file, line, range: range.start..range.start + first.len() }
    }
}

impl Span {
    pub fn text(&self) -> &str {
        &self.file.text[self.range.clone()]
    }

    /// The part that reads `code`. Where a macro or a repair has changed that, or it stands there
    /// twice, it is the whole.
    pub fn narrowed_to(self, code: &str) -> Self {
        let [(offset, _)] = Vec::from_iter(self.text().match_indices(code))[..] else {
            return self;
        };
        let start = self.range.start + offset;
        Self { range: start..start + code.len(), ..self }
    }

    /// How many lines lie between the two, if they are in one file.
    pub fn distance(&self, other: &Self) -> Option<usize> {
        (self.file.path == other.file.path).then(|| self.line.abs_diff(other.line))
    }
}

/// The bytes, and one more if there are more than the limit.
pub fn read_up_to(limit: usize, reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// The line on which a part of a text begins.
pub fn line_at(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}

/// The names and numbers in a text.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_is_a_statement_where_that_is_plain_and_else_its_line() {
        let file =
            SourceFile::new("a.c", b"// \xb0\xa1\r\n\tif (a) b = 1; \r\nb = 1; b = 1;".as_slice());
        let span = |line, code| file.line(line).narrowed_to(code).text().to_owned();
        assert_eq!(span(2, "b = 1;"), "b = 1;");
        assert_eq!(span(2, "b = ONE;"), "if (a) b = 1;");
        assert_eq!(span(3, "b = 1;"), "b = 1; b = 1;");
        assert_eq!(span(9, "b"), "");
    }
}
