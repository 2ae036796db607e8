//! What follows a report: the edit that mends it as a small diff, or the lines that edits point at.

use std::path::Path;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use super::page::Page;
use crate::mend::{Hunk, Mending, Revision};
use crate::report::words::mending;
use crate::source::Span;
use crate::text::{escape_path, excerpt};

const GONE: Style = AnsiColor::Red.on_default();
const NEW: Style = AnsiColor::Green.on_default();

/// No more of a line is shown.
const LONGEST_LINE: usize = 200;

/// `folder` is where the files of a game are named from. A solution's one file needs no name.
pub fn all(page: &mut Page, Mending { tried, mend, leads }: &Mending, folder: Option<&Path>) {
    if let Some(mend) = mend {
        page.heading(&mending::heading());
        diff(page, &mend.revisions, folder);
        return page.paragraph(&mending::passed(mend.cases));
    }
    if *tried == 0 {
        return;
    }
    page.block("\n");
    page.paragraph(&mending::none(*tried));
    if !leads.is_empty() {
        page.paragraph(&mending::leads());
    }
    match folder {
        Some(folder) => leads.iter().for_each(|Span { file, line, .. }| {
            page.place(&folder.join(&file.path), &file.line(*line));
        }),
        None => page.source(leads.iter()),
    }
}

/// A line that is only added stands under the one before it, so that its place and its indent show.
pub fn diff(page: &mut Page, revisions: &[Revision], folder: Option<&Path>) {
    for revision in revisions {
        let ([old, new], hunks) = (revision.lines(), revision.hunks());
        let mut rows: Vec<(Option<usize>, char, &str)> = Vec::new();
        for Hunk { old: gone, new: come } in hunks.iter().cloned() {
            let before = gone.start.checked_sub(1).filter(|_| gone.is_empty());
            rows.extend(before.map(|at| (Some(at + 1), ' ', old[at])));
            rows.extend(gone.map(|at| (Some(at + 1), '-', old[at])));
            rows.extend(come.map(|at| (None, '+', new[at])));
        }
        let codes = rows.iter().map(|it| it.2.trim_end().replace('\t', "    ")).collect_vec();
        let indent = codes
            .iter()
            .filter(|it| !it.is_empty())
            .map(|it| it.len() - it.trim_start_matches(' ').len())
            .min()
            .unwrap_or(0);
        let numbers = rows.iter().filter_map(|it| it.0);
        if let Some((folder, line)) = folder.zip(numbers.clone().next()) {
            page.block(&format!(
                " --> {}:{line}\n",
                escape_path(&folder.join(&revision.file.path))
            ));
        }
        let digits = numbers.max().unwrap_or(0).to_string().len();
        for ((line, sign, _), code) in rows.iter().zip(&codes) {
            let line = line.map_or(String::new(), |it| it.to_string());
            let code = excerpt(code.get(indent..).unwrap_or_default(), LONGEST_LINE);
            let style = [('-', GONE), ('+', NEW)]
                .into_iter()
                .find(|it| it.0 == *sign)
                .map_or(Style::new(), |it| it.1);
            page.block(&format!("  {line:>digits$} {style}{sign} {code}{style:#}\n"));
        }
    }
}
