//! Makes edits to a text, and says how the result differs, for a reader and for `patch`.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use similar::udiff::UnifiedHunkHeader;
use similar::{DiffOp, DiffTag, TextDiff};

use crate::source::{Edit, SourceFile, Variation, edited, encoding};
use crate::text::regex;

/// The lines that a patch has on either side of a change.
const CONTEXT: usize = 3;

/// A file of the user's, and its text as it would be.
#[derive(Clone, Debug)]
pub struct Revision {
    pub file: Arc<SourceFile>,
    pub text: String,
}

/// Lines that give way to others. They are counted from 0.
#[derive(Clone, Debug)]
pub struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// What stands at a line, and what is to stand in its place. It stands there only once.
#[derive(Debug, PartialEq, Eq)]
pub struct Replacement {
    pub line: usize,
    pub from: String,
    pub to: String,
}

/// The text with a variation's edits. A statement that goes takes its line along, and one that comes
/// leaves the comment of the line before it where that was.
pub fn applied(Variation { file, edits }: &Variation) -> String {
    let text = &file.text;
    let tidied = |Edit { range, text: new }: &Edit| {
        let before = text[..range.start].rsplit('\n').next().unwrap_or_default();
        let after = text[range.end..].split_inclusive('\n').next().unwrap_or_default();
        let ends_its_line = regex!(r"^\s*((//|#).*\s*)?$").is_match(after);
        match new.as_str() {
            "" if before.trim().is_empty() && ends_its_line => {
                Edit::replace(range.start - before.len()..range.end + after.len(), "")
            }
            _ if range.is_empty() && new.starts_with('\n') && ends_its_line => {
                Edit::insert(range.end + after.trim_end_matches('\n').len(), new)
            }
            _ if new.starts_with("{\n")
                && before.trim().is_empty()
                && !text[..range.start].trim_end().ends_with(['{', '}', ';'])
                && !text[range.start..].starts_with('{') =>
            {
                opened_in_place(text, range, new)
            }
            _ => Edit::replace(range.clone(), new),
        }
    };
    let mut edits = edits.iter().map(|it| tidied(&it.edit)).collect_vec();
    // What is to follow a line that has gone follows the line before it.
    let gone =
        edits.iter().filter(|it| it.text.is_empty()).map(|it| it.range.clone()).collect_vec();
    for edit in edits.iter_mut().filter(|it| it.range.is_empty()) {
        let line = gone.iter().find(|it| it.start < edit.range.start && edit.range.start < it.end);
        edit.range = line.map_or(edit.range.clone(), |it| {
            it.start.saturating_sub(1)..it.start.saturating_sub(1)
        });
    }
    edited(text, edits)
}

/// `block` is to stand in place of a body that has begun its line. It opens as the file's other blocks
/// do, unless a comment is in the way.
fn opened_in_place(text: &str, body: &Range<usize>, block: &str) -> Edit {
    let head = text[..body.start].trim_end();
    let is_commented =
        regex!(r"//|/\*|\*/|^\s*#").is_match(head.rsplit('\n').next().unwrap_or_default());
    if !is_commented && !regex!(r"\n\s*\{\n").is_match(text) {
        return Edit::replace(head.len()..body.end, format!(" {block}"));
    }
    let start = text[..body.start].trim_end_matches([' ', '\t']).len();
    let indent = block.rsplit('\n').next().unwrap_or_default().trim_end_matches('}');
    Edit::replace(start..body.end, format!("{indent}{block}"))
}

impl Revision {
    pub fn lines(&self) -> [Vec<&str>; 2] {
        [&self.file.text, &self.text].map(|it| it.split_inclusive('\n').collect())
    }

    pub fn hunks(&self) -> Vec<Hunk> {
        let diff = TextDiff::from_lines(&self.file.text, &self.text);
        let changes =
            diff.ops().iter().map(DiffOp::as_tag_tuple).filter(|it| it.0 != DiffTag::Equal);
        changes.map(|(_, old, new)| Hunk { old, new }).collect()
    }

    /// The line of the file that a line of the text is, or that it has been added at.
    pub fn original_line(&self, line: usize) -> usize {
        let last = self.hunks().into_iter().rfind(|it| it.new.start < line);
        last.map_or(line, |it| it.old.end + line.saturating_sub(it.new.end)).max(1)
    }

    /// The text without some of the hunks of an earlier revision, if those still stand as they were.
    pub fn undoing(&self, earlier: &Self, is_undone: impl Fn(&Hunk) -> bool) -> Option<String> {
        let ([old, mut new], [_, then], own) = (self.lines(), earlier.lines(), self.hunks());
        for hunk in earlier.hunks().into_iter().rev().filter(is_undone) {
            let same = own
                .iter()
                .find(|it| it.old == hunk.old && new[it.new.clone()] == then[hunk.new.clone()])?;
            new.splice(same.new.clone(), old[hunk.old].iter().copied());
        }
        Some(new.concat())
    }

    pub fn replacements(&self) -> Vec<Replacement> {
        let [old, new] = &self.lines();
        let of_hunk = |Hunk { old: gone, new: come }| {
            if gone.len() == come.len() {
                return gone
                    .zip(come)
                    .map(|(at, other)| within_a_line(at + 1, old[at], new[other]))
                    .collect();
            }
            // What is only added needs a line to hold on to.
            let (before, after) = match (gone.is_empty(), gone.start) {
                (false, _) => (0, 0),
                (true, 0) => (0, 1),
                (true, _) => (1, 0),
            };
            let [from, to] = [(old, &gone), (new, &come)].map(|(lines, it)| {
                lines[it.start - before..(it.end + after).min(lines.len())].concat()
            });
            let indent = from
                .chars()
                .zip(to.chars())
                .take_while(|it| it.0 == it.1 && [' ', '\t'].contains(&it.0))
                .count();
            let [from, to] = [from, to].map(|it| it[indent..].trim_end_matches('\n').to_owned());
            vec![Replacement { line: gone.start - before + 1, from, to }]
        };
        self.hunks().into_iter().flat_map(of_hunk).collect()
    }

    /// A unified diff of the file as it was saved, with its own ends of lines. Lines that are not UTF-8
    /// there cannot be quoted, so the context stops short of them.
    pub fn patch(&self, name: &str) -> String {
        let (old, [_, new]) = (saved_lines(&self.file), self.lines());
        let diff = TextDiff::from_lines(&self.file.text, &self.text);
        let is_sound = |context: &usize| {
            let kept = diff
                .grouped_ops(*context)
                .into_iter()
                .flatten()
                .filter(|it| it.tag() == DiffTag::Equal);
            kept.flat_map(|it| it.old_range()).all(|at| !old[at].is_recoded)
        };
        let tab = if name.contains(' ') { "\t" } else { "" };
        let mut lines = vec![format!("--- a/{name}{tab}\n+++ b/{name}{tab}\n")];
        for group in diff.grouped_ops((0..=CONTEXT).rev().find(is_sound).unwrap_or(0)) {
            lines.push(format!("{}\n", UnifiedHunkHeader::new(&group)));
            for (tag, gone, come) in group.iter().map(DiffOp::as_tag_tuple) {
                if tag == DiffTag::Equal {
                    lines.extend(old[gone].iter().map(|it| format!(" {}", it.text)));
                    continue;
                }
                // A new line ends as the last one up to there that has an end.
                let model = old[..gone.end.max(1)].iter().rfind(|it| it.text.ends_with('\n'));
                let ending = model.map_or("\n", |it| ending(it.text.as_bytes()));
                let has_mark = gone.contains(&0) && old[0].text.starts_with('\u{feff}');
                lines.extend(old[gone].iter().map(|it| format!("-{}", it.text)));
                lines.extend(come.map(|at| {
                    let mark = if at == 0 && has_mark { "\u{feff}" } else { "" };
                    format!("+{mark}{}", new[at].replace('\n', ending))
                }));
            }
        }
        let ended = |line: String| {
            if line.ends_with('\n') { line } else { line + "\n\\ No newline at end of file\n" }
        };
        lines.into_iter().map(ended).collect()
    }
}

/// A line of a file as it was saved, or as it would be in UTF-8.
struct SavedLine {
    text: String,
    is_recoded: bool,
}

fn saved_lines(SourceFile { text, bytes, .. }: &SourceFile) -> Vec<SavedLine> {
    let (lines, saved) = (text.split_inclusive('\n'), bytes.split_inclusive(|&it| it == b'\n'));
    if bytes.contains(&0) || lines.clone().count() != saved.clone().count() {
        let ending = if bytes.contains(&b'\r') { "\r\n" } else { "\n" };
        return lines
            .map(|it| SavedLine { text: it.replace('\n', ending), is_recoded: false })
            .collect();
    }
    let is_utf8 = encoding::is_utf8(bytes);
    let of_line = |(line, saved): (&str, &[u8])| match str::from_utf8(saved) {
        Ok(text) if is_utf8 || text.is_ascii() => {
            SavedLine { text: text.to_owned(), is_recoded: false }
        }
        _ => SavedLine { text: line.replace('\n', ending(saved)), is_recoded: true },
    };
    lines.zip(saved).map(of_line).collect()
}

fn ending(line: &[u8]) -> &'static str {
    if line.ends_with(b"\r\n") { "\r\n" } else { "\n" }
}

/// The words that differ, with as many around them as it takes to tell where they stand.
fn within_a_line(line: usize, old: &str, new: &str) -> Replacement {
    let [old_words, new_words] = [old, new].map(|it| it.trim_end().split(' ').collect_vec());
    let shortest = old_words.len().min(new_words.len());
    let alike =
        |a: &mut dyn Iterator<Item = (&&str, &&str)>| a.take_while(|it| it.0 == it.1).count();
    let before = alike(&mut old_words.iter().zip(&new_words));
    let after =
        alike(&mut old_words.iter().rev().zip(new_words.iter().rev())).min(shortest - before);
    let widened = |by: usize| {
        let (before, after) = (before.saturating_sub(by), after.saturating_sub(by));
        [&old_words, &new_words].map(|it| it[before..it.len() - after].join(" "))
    };
    let is_telling = |[from, to]: &[String; 2]| {
        [from, to].iter().all(|it| it.contains(char::is_alphabetic))
            && old.matches(from.as_str()).count() == 1
    };
    let [from, to] =
        (0..old_words.len()).map(widened).find(is_telling).unwrap_or_else(|| widened(usize::MAX));
    let indent = from
        .chars()
        .zip(to.chars())
        .take_while(|it| it.0 == it.1 && [' ', '\t'].contains(&it.0))
        .count();
    Replacement { line, from: from[indent..].to_owned(), to: to[indent..].to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn revision(saved: &[u8], from: &str, to: &str) -> Revision {
        let file = SourceFile::new("a.py", saved);
        Revision { text: file.text.replace(from, to), file }
    }

    #[test]
    fn a_replacement_is_as_short_as_stands_only_once_in_its_line() {
        let of = |line: &str, from, to| {
            let Replacement { from, to, .. } =
                revision(line.as_bytes(), from, to).replacements().remove(0);
            format!("{from} | {to}")
        };
        assert_eq!(of("  rest = tiles[1:] # on\n", "[1:]", "[2:]"), "tiles[1:] | tiles[2:]");
        assert_eq!(of("if a < n and b < n:\n", "b < n", "b <= n"), "b < n: | b <= n:");
        assert_eq!(of("x = i + i\n", "+ i", "+ j"), "+ i | + j");
        assert_eq!(of("\ta\n\tb\n", "a\n", "a\n\tc\n"), "a | a\n\tc");
    }

    #[test]
    fn a_patch_has_the_files_own_ends_of_lines() {
        let patch = revision(b"a\r\nb\r\nc", "b", "x\ny").patch("a.py");
        let hunk = "@@ -1,3 +1,4 @@\n a\r\n-b\r\n+x\r\n+y\r\n c\n\\ No newline at end of file\n";
        assert_eq!(patch, format!("--- a/a.py\n+++ b/a.py\n{hunk}"));
    }

    #[test]
    fn a_patch_quotes_no_line_that_is_not_utf8() {
        let patch = revision(b"# \xb0\xa1\na\nb\nc\nd\n", "b", "x").patch("a.py");
        assert!(patch.ends_with("@@ -2,3 +2,3 @@\n a\n-b\n+x\n c\n"), "{patch}");
    }

    #[test]
    fn a_changed_line_that_is_not_utf8_keeps_its_end() {
        let patch = revision(b"a\r\nb # \xb0\xa1\r\nc\r\n", "b", "x\ny").patch("a.py");
        assert!(patch.ends_with(" a\r\n-b # 가\r\n+x\r\n+y # 가\r\n c\r\n"), "{patch}");
    }

    #[test]
    fn a_line_of_the_edited_text_is_found_in_the_file() {
        let revision = revision(b"a\nb\nc\nd\n", "a\nb\nc\n", "a\nnew\nb\n");
        assert_eq!([1, 2, 3, 4].map(|it| revision.original_line(it)), [1, 1, 2, 4]);
    }
}
