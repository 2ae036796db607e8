//! Edits that are made one after another, each to the text that the last has left.

use std::sync::Arc;

use itertools::Itertools;

use super::Mend;
use super::patch::{Revision, applied};
use super::propose::{EditKind, Proposal};
use crate::source::{SourceFile, Span};

#[derive(Clone, Default)]
pub struct Chain {
    /// One for each of the user's files that is edited. The last edit is in the last.
    revisions: Vec<Revision>,
    links: Vec<ChainLink>,
}

#[derive(Clone)]
struct ChainLink {
    /// In the user's own text.
    places: Vec<Span>,
    only_silences: bool,
    /// Its file, as it stood after this edit.
    left: Revision,
}

impl Chain {
    pub fn and(&self, Proposal { variation, places, kind, .. }: &Proposal) -> Self {
        let (same, mut revisions): (Vec<_>, Vec<_>) =
            self.revisions.iter().cloned().partition(|it| it.file.path == variation.file.path);
        let left = Revision {
            file: Arc::clone(same.first().map_or(&variation.file, |it| &it.file)),
            text: applied(variation),
        };
        revisions.push(left.clone());
        let places = places.iter().map(|it| self.in_the_original(&it.span)).collect();
        let link = ChainLink { places, only_silences: *kind == EditKind::Silence, left };
        Self { revisions, links: [&self.links[..], &[link]].concat() }
    }

    pub fn revisions(&self) -> &[Revision] {
        &self.revisions
    }

    /// How many of its edits are of the logic.
    pub fn faults(&self) -> usize {
        self.links.iter().filter(|it| !it.only_silences).count()
    }

    pub fn last_file(&self) -> Arc<SourceFile> {
        let Revision { file, text } = self.revisions.last().expect("an edit has been made");
        SourceFile::new(&file.path, text.as_str())
    }

    /// Where a place of the edited text lies in the user's.
    pub fn in_the_original(&self, span: &Span) -> Span {
        let revision = self.revisions.iter().find(|it| it.file.path == span.file.path);
        revision.map_or(span.clone(), |it| {
            it.file.line(it.original_line(span.line)).narrowed_to(span.text())
        })
    }

    /// There is none unless a later edit of the same file has left the lines of the first alone.
    pub fn without_its_first(&self) -> Option<Self> {
        let nth =
            self.links.iter().position(|it| !it.only_silences).filter(|_| self.faults() > 1)?;
        let ([whole], first) = (&self.revisions[..], &self.links[nth].left) else { return None };
        let earlier =
            self.links[..nth].iter().flat_map(|it| it.left.hunks()).map(|it| it.old).collect_vec();
        let text = whole.undoing(first, |it| !earlier.contains(&it.old))?;
        let links = [&self.links[..nth], &self.links[nth + 1..]].concat();
        Some(Self { revisions: vec![Revision { text, ..whole.clone() }], links })
    }

    pub fn into_mend(self, cases: usize) -> Mend {
        let links = self.links.into_iter().sorted_by_key(|it| it.only_silences);
        Mend { revisions: self.revisions, places: links.map(|it| it.places).collect(), cases }
    }
}
