//! The statements of the move and the search that have not run, and the constants that guard them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::constants::{self, GuardConstant, guards};
use crate::build::Origin;
use crate::source::grammar::{Grammar, deed, function_around, holders, is, is_call, only_shows};
use crate::source::statements::{bodies, is_statement, neighbours, statements_in};
use crate::source::syntax::{Node, Syntax, descendants};
use crate::source::{Dialect, Outline, SourceFile, Span, line_at, page, words};
use crate::text::regex;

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
    /// One that prints is aimed at, since that may be an answer, but is not listed.
    only_prints: bool,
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
        let is_a_gap = |&statement: &Node| {
            entered.contains(&function_around(statement))
                && !is_idle(grammar, statement)
                && !is_an_aside(grammar, statement)
                && concern(grammar, statement)
        };
        let gap = |statement: Node| CoverageGap {
            statement: statement.byte_range(),
            constants: constants::around(grammar, statement),
            only_prints: only_prints(grammar, statement, 2),
        };
        let unreached = statements.into_values().filter(|it| !it.1).map(|it| it.0);
        Self { file: Arc::clone(file), gaps: unreached.filter(is_a_gap).map(gap).collect() }
    }

    /// The constants of each gap that has some.
    pub fn tests(&self) -> impl Iterator<Item = &[GuardConstant]> {
        self.gaps.iter().map(|it| &*it.constants).filter(|it| !it.is_empty())
    }

    pub fn lines(&self) -> Option<UnreachedLines> {
        let listed = self.gaps.iter().filter(|it| !it.only_prints);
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

/// Whether it does nothing, or is there only because the language wants it.
fn is_idle(grammar: Grammar, statement: Node) -> bool {
    let leaves = |it: Node| {
        regex!(r"^(return|continue|break|throw|([\w.:]*\b)?exit\s*\()").is_match(grammar.text(it))
    };
    let others = neighbours(statement);
    let is_alone_in_a_case = others.len() == 1 && grammar.text(statement).starts_with("break") && {
        statement
            .parent()
            .is_some_and(|it| it.kind().contains("case") || it.kind().contains("switch"))
    };
    is(statement, "pass_statement")
        || is_alone_in_a_case
        || others.into_iter().take_while(|&it| it != statement).any(leaves)
}

/// Whether it is there for debugging, or for an input that is broken.
fn is_an_aside(grammar: Grammar, statement: Node) -> bool {
    let aside = regex!(
        r"(?i)debug|verbose|scanf|getchar|fgets|\bcin\b|\beof\b|stdin|hasMore|hasNext|\bread(_?line)?\s*\(|__name__|require\.main|platform|getProperty"
    );
    let mut around = holders(statement);
    let reader = function_around(statement).and_then(|it| grammar.function_name(it));
    around.any(|it| is(it, "catch_clause except_clause") || it.kind().starts_with("preproc"))
        || guards(statement).into_iter().any(|it| aside.is_match(grammar.text(it)))
        || reader.is_some_and(|it| {
            regex!(r"(?i)^_*(read|scan|next_?(int|long|token|line)|get_?(int|char)|input)")
                .is_match(it)
        })
        || regex!(r"^(throw|raise|assert|unreachable!|panic!|freopen)")
            .is_match(grammar.text(statement))
}

/// It looks into the functions that it calls, so many calls deep.
fn only_prints(grammar: Grammar, statement: Node, depth: usize) -> bool {
    let all_print =
        |body, depth| statements_in(body).into_iter().all(|it| only_prints(grammar, it, depth));
    let callee = || {
        let name = words(grammar.text(statement))
            .next()
            .filter(|_| is_call(deed(statement)) && depth > 0)?;
        let mut nodes = descendants(grammar.syntax.root(), |_| false);
        nodes.find(|&it| grammar.function_name(it) == Some(name))?.child_by_field_name("body")
    };
    let own = bodies(statement);
    only_shows(grammar, statement)
        || regex!(r"^(puts|putchar|e?print(ln)?!|[\w.]*\bwrite\s*\()")
            .is_match(grammar.text(statement))
        || !own.is_empty() && own.into_iter().all(|it| all_print(it, depth))
        || callee().is_some_and(|body| all_print(body, depth - 1))
}
