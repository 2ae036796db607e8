//! The shape of a source, in terms that every language has.

use std::ops::Range;

use super::file::Span;
use crate::text::regex;

/// An index into [`Outline::sites`].
pub type SiteId = usize;

/// The places at which a copy of a source can log.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// In the order of the source.
    pub sites: Vec<Site>,
    /// Their names.
    pub functions: Vec<String>,
}

/// The moment before a statement, or the start or the end of a block.
#[derive(Clone, Debug)]
pub struct Site {
    /// The statement, as far as its first line goes.
    pub span: Span,
    pub kind: SiteKind,
    /// An index into [`Outline::functions`], or `None` at the top of a script.
    pub function: Option<usize>,
    /// The loop or the branch whose body it lies in.
    pub parent: Option<SiteId>,
    /// The variable or field that the statement sets as a whole.
    pub assigns: Option<String>,
    /// The names in the statement, without those in its body.
    pub mentions: Vec<String>,
    /// Whether it declares a variable whose value the language leaves undefined.
    pub leaves_unset: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiteKind {
    /// The start of a function.
    Entry,
    /// The end of a function, or of one round of a loop.
    End,
    Loop,
    Branch,
    Return,
    /// `break`, `continue` or `goto`.
    Jump,
    /// A statement that prints.
    Output,
    Plain,
}

impl Outline {
    pub fn ids(&self) -> Range<SiteId> {
        0..self.sites.len()
    }

    pub fn span(&self, site: SiteId) -> &Span {
        &self.sites[site].span
    }

    /// The site that each round of a loop begins with.
    pub fn start_of_round(&self, of_loop: SiteId) -> SiteId {
        of_loop + 1
    }

    /// The loops and branches around a site, the innermost first.
    pub fn around(&self, site: SiteId) -> impl Iterator<Item = SiteId> {
        std::iter::successors(self.sites[site].parent, |&site| self.sites[site].parent)
    }

    pub fn lies_in(&self, site: SiteId, around: SiteId) -> bool {
        self.around(site).any(|each| each == around)
    }

    pub fn loops_around(&self, site: SiteId) -> impl Iterator<Item = SiteId> {
        self.around(site).filter(|&site| self.kind(site) == SiteKind::Loop)
    }

    /// A statement, and then the loops around it.
    pub fn with_loops(&self, site: SiteId) -> impl Iterator<Item = SiteId> {
        [site].into_iter().chain(self.loops_around(site))
    }

    pub fn kind(&self, site: SiteId) -> SiteKind {
        self.sites[site].kind
    }

    /// Whether the site stands for code that the user wrote, and not for the edge of a block.
    pub fn is_statement(&self, site: SiteId) -> bool {
        !matches!(self.kind(site), SiteKind::Entry | SiteKind::End)
    }

    pub fn function_name(&self, site: SiteId) -> Option<&str> {
        Some(&self.functions[self.sites[site].function?])
    }

    /// Whether the site lies in a function that calls itself, directly or through another.
    pub fn is_recursive(&self, site: SiteId) -> bool {
        let function = self.sites[site].function;
        let calls = |from: Option<usize>| {
            let own = self.ids().filter(move |&it| self.sites[it].function == from);
            own.filter(|&it| self.is_statement(it)).flat_map(|it| self.called(it))
        };
        calls(function).any(|callee| {
            Some(callee) == function || calls(Some(callee)).any(|next| Some(next) == function)
        })
    }

    pub fn takes_from_a_queue(&self, site: SiteId) -> bool {
        let takes = regex!(r"^(pop|poll|front|shift$)");
        self.sites[site].mentions.iter().any(|it| takes.is_match(it))
    }

    /// The functions that the statement at `site` names.
    fn called(&self, site: SiteId) -> impl Iterator<Item = usize> {
        let names = &self.sites[site].mentions;
        (0..self.functions.len()).filter(|&nth| names.contains(&self.functions[nth]))
    }

    /// The sites of the functions that the statement at `site` calls.
    pub fn callees(&self, site: SiteId) -> impl Iterator<Item = SiteId> {
        let called: Vec<_> = self.called(site).map(Some).collect();
        self.ids().filter(move |&other| called.contains(&self.sites[other].function))
    }
}
