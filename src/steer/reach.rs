//! The statements of the move and the search that have not run, and the constants that guard them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::asides::{is_a_printout, is_an_aside, is_idle};
use super::constants::{self, GuardConstant};
use crate::build::Origin;
use crate::source::grammar::{Grammar, function_around, holders};
use crate::source::statements::is_statement;
use crate::source::syntax::{Node, Syntax};
use crate::source::{Dialect, Outline, SourceFile, Span, line_at, page};

/// What has not run of one file.
#[derive(Clone, Debug)]
pub struct UnreachedLines {
    pub file: Arc<SourceFile>,
    pub lines: Vec<usize>,
}

/// A statement that has not run.
#[derive(Clone, Debug)]
pub struct CoverageGap {
    pub statement: Range<usize>,
    /// The numbers in the tests that lead to it.
    pub constants: Vec<GuardConstant>,
    /// Such a one is aimed at, but not listed.
    is_a_printout: bool,
}

pub struct FileReach {
    pub file: Arc<SourceFile>,
    /// In the order of the file.
    pub gaps: Vec<CoverageGap>,
}

/// Says of a statement that has not run whether it is of any concern.
pub type Concern<'a> = &'a dyn Fn(Grammar, Node) -> bool;

impl FileReach {
    /// There is none if its copy has not run at all.
    pub fn of_a_solution(origin: &Origin, outline: &Outline, has_run: &[bool]) -> Option<Self> {
        let sites = outline.ids().filter(|&site| outline.is_statement(site));
        let probes = sites.map(|site| (outline.span(site), has_run[site])).collect_vec();
        has_run
            .contains(&true)
            .then(|| Self::of(&origin.file, origin.language.dialect, &probes, &|_, _| true))
    }

    /// `probes` are places in the file, and whether each was passed. Functions that never ran are left out.
    pub fn of(
        file: &Arc<SourceFile>,
        dialect: Dialect,
        probes: &[(&Span, bool)],
        concern: Concern,
    ) -> Self {
        let (code, dialect) = page::code_of(&file.text, dialect);
        let Some(syntax) = &Syntax::parse(&code, dialect) else {
            return Self { file: Arc::clone(file), gaps: Vec::new() };
        };
        let (grammar, mut statements, mut entered) =
            (Grammar { syntax, dialect }, BTreeMap::new(), Vec::new());
        for &(span, has_run) in probes {
            let Some(statement) = statement_at(syntax, span.range.start) else { continue };
            statements
                .entry((statement.start_byte(), statement.id()))
                .or_insert((statement, false))
                .1 |= has_run;
            entered.extend(has_run.then(|| function_around(statement)));
        }
        let run = statements.values().filter(|it| it.1).map(|it| it.0.start_byte()).collect_vec();
        let is_a_gap = |&statement: &Node| {
            entered.contains(&function_around(statement))
                && !is_idle(grammar, statement)
                && !is_an_aside(grammar, statement, &run)
                && concern(grammar, statement)
        };
        let gap = |statement: Node| CoverageGap {
            statement: statement.byte_range(),
            constants: constants::around(grammar, statement),
            is_a_printout: is_a_printout(grammar, statement),
        };
        let unreached = statements.into_values().filter(|it| !it.1).map(|it| it.0);
        Self { file: Arc::clone(file), gaps: unreached.filter(is_a_gap).map(gap).collect() }
    }

    /// The constants of each gap that has some.
    pub fn tests(&self) -> impl Iterator<Item = &[GuardConstant]> {
        self.gaps.iter().map(|it| &*it.constants).filter(|it| !it.is_empty())
    }

    pub fn lines(&self) -> Option<UnreachedLines> {
        let listed = self.gaps.iter().filter(|it| !it.is_a_printout);
        let lines =
            listed.map(|it| line_at(&self.file.text, it.statement.start)).dedup().collect_vec();
        (!lines.is_empty()).then(|| UnreachedLines { file: Arc::clone(&self.file), lines })
    }
}

fn statement_at<'tree>(syntax: &'tree Syntax, offset: usize) -> Option<Node<'tree>> {
    let innermost = syntax.root().descendant_for_byte_range(offset, offset + 1)?;
    let mut around = [innermost].into_iter().chain(holders(innermost));
    around.find(|&it| is_statement(it)).filter(|it| !it.has_error())
}
