//! Makes a copy of an engine's sources in which each statement can be changed while it runs.
//!
//! A statement, a test or a value becomes a *switch*: its own code, beside some small changes to it.
//! One build so holds thousands of variants (mutant schemata), and an order picks one for each move.
//! `trace/engine/orders.rs` gives the format of the orders, and of what the copy logs.

mod changes;
mod kinds;
mod overlay;
mod sightings;
pub(super) mod wiring;

pub use overlay::{Overlay, folder};

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::source::grammar::{self, Grammar};
use crate::source::syntax::{Node, Syntax, ancestors, children};
use crate::source::{Dialect, Edit, SourceFile, Span, edited, page};

/// The runtimes have room for so many.
const MOST_SWITCHES: usize = 16_000;

/// A longer file is a library.
const LONGEST_SOURCE: usize = 200_000;

/// The walk is recursive, so it leaves what lies deeper than this.
const DEEPEST: usize = 120;

/// An index into [`Switchboard::switches`].
pub type SwitchId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwitchKind {
    /// It is true or false, and can be made the other.
    Test,
    Statement,
    /// What a variable begins with, or what a loop goes through.
    Value,
}

#[derive(Clone, Debug)]
pub struct Switch {
    /// As far as its first line goes.
    pub span: Span,
    pub kind: SwitchKind,
    /// The name of the function that it lies in, if that has one.
    pub function: String,
    /// Whether it decides how often a loop goes round.
    pub heads_a_loop: bool,
    /// Whether it only hands a value on, with no sum, comparison or constant of its own.
    pub only_carries: bool,
    /// Whether it is a test of two cells against each other.
    pub compares_cells: bool,
    /// The test of the branch that it lies in, and the head of the loop, within its function.
    pub guard: Option<SwitchId>,
    pub in_loop: Option<SwitchId>,
    /// An order counts them from 1.
    pub changes: Vec<SmallChange>,
    /// The variables that it can log, in their order.
    pub variables: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct SmallChange {
    /// What is replaced.
    pub span: Span,
    pub sort: ChangeSort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangeSort {
    /// The statement is not run.
    Skip,
    /// Another operator, constant or direction: a slip of the finger, undone.
    Token,
    /// Code is added, or a part is taken out.
    Shape,
    /// Another index. There are many of these, and most of them crash.
    Index,
}

#[derive(Default)]
pub struct Switchboard {
    pub switches: Vec<Switch>,
}

/// How much a switch holds. The less, the surer it is to compile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Richness {
    /// A test that can be turned, or a statement that can be skipped.
    Plain,
    /// Other operators and constants too.
    Tokens,
    /// All its changes, and its variables.
    Full,
}

/// That of the switch on these lines.
pub type RichnessAt<'a> = &'a dyn Fn(RangeInclusive<usize>) -> Richness;

struct Wirer<'a> {
    grammar: Grammar<'a>,
    file: &'a Arc<SourceFile>,
    richness: RichnessAt<'a>,
    switches: &'a mut Vec<Switch>,
    edits: Vec<Edit>,
}

impl Switch {
    /// Whether it heads a loop, and does not look for a pair there.
    pub fn only_counts(&self) -> bool {
        self.heads_a_loop && !self.compares_cells
    }
}

impl Switchboard {
    /// The text of a source or a page with switches in it. Only in Python do its lines move.
    pub fn wire(
        &mut self,
        file: &Arc<SourceFile>,
        dialect: Dialect,
        richness: RichnessAt,
    ) -> Option<String> {
        let text = Some(&file.text).filter(|it| it.len() <= LONGEST_SOURCE)?;
        let (code, dialect) = page::code_of(text, dialect);
        let syntax = &Syntax::parse(&code, dialect)?;
        let (grammar, switches) = (Grammar { syntax, dialect }, &mut self.switches);
        let edits = Vec::from_iter(wiring::link(grammar));
        let mut wirer = Wirer { grammar, file, richness, switches, edits };
        wirer.visit(syntax.root(), 0);
        Some(edited(text, wirer.edits))
    }
}

impl Wirer<'_> {
    fn visit(&mut self, node: Node, depth: usize) {
        let grammar = self.grammar;
        if depth > DEEPEST || grammar.is_opaque(node) {
            return;
        }
        self.edits.extend(wiring::own_line(grammar, node));
        let kind = grammar.switch_kind(node).filter(|_| self.switches.len() < MOST_SWITCHES);
        let wires = kind.and_then(|kind| self.add(node, kind));
        let (opening, closing) = wires.unzip();
        self.edits.extend(opening.map(|it| Edit::insert(node.start_byte(), it)));
        children(node).into_iter().for_each(|child| self.visit(child, depth + 1));
        self.edits.extend(closing.map(|it| Edit::insert(node.end_byte(), it)));
    }

    /// Gives what goes before and after the node, unless it is a value that nothing can be made of.
    fn add(&mut self, node: Node, kind: SwitchKind) -> Option<(String, String)> {
        let grammar = self.grammar;
        let richness = (self.richness)(node.start_position().row + 1..=node.end_position().row + 1);
        let mut changes = changes::of(grammar, node, kind);
        changes.retain(|it| match richness {
            Richness::Plain => it.sort == ChangeSort::Skip,
            Richness::Tokens => it.sort <= ChangeSort::Token,
            Richness::Full => true,
        });
        if kind == SwitchKind::Value && changes.is_empty() {
            return None;
        }
        let sightings =
            if richness == Richness::Full { sightings::of(grammar, node) } else { Vec::new() };
        let variants: Vec<String> = changes.iter().map(|it| it.applied(grammar, node)).collect();
        let wires =
            wiring::around(grammar, node, (self.switches.len(), kind), &variants, &sightings);

        let change = |it: &changes::Rewrite| SmallChange {
            span: self.file.span(it.edit.range.clone()),
            sort: it.sort,
        };
        let function = ancestors(node).find_map(|it| grammar.function_name(it));
        self.switches.push(Switch {
            span: self.file.span(node.byte_range()),
            kind,
            function: function.unwrap_or_default().to_owned(),
            heads_a_loop: grammar.heads_a_loop(node),
            only_carries: kind != SwitchKind::Test && grammar.only_carries(node),
            compares_cells: kind == SwitchKind::Test && grammar.compares_cells(node),
            guard: self.head_of(node, |it| grammar.chooses(it)),
            in_loop: self.head_of(node, grammar::is_loop),
            changes: changes.iter().map(change).collect(),
            variables: sightings.into_iter().map(|it| it.name).collect(),
        });
        Some(wires)
    }

    /// The last switch in the head of the innermost loop or branch of a sort that a node lies in.
    fn head_of(&self, node: Node, is_of_the_sort: impl Fn(Node) -> bool) -> Option<SwitchId> {
        let mut around = ancestors(node)
            .take_while(|&it| !grammar::is_function(it))
            .filter(|&it| is_of_the_sort(it));
        let head = around.find_map(|it| {
            let body = it.child_by_field_name("body").or(it.child_by_field_name("consequence"))?;
            (body.start_byte() <= node.start_byte()).then(|| it.start_byte()..body.start_byte())
        })?;
        let own = self
            .switches
            .iter()
            .enumerate()
            .rev()
            .take_while(|it| Arc::ptr_eq(&it.1.span.file, self.file));
        own.filter(|it| head.contains(&it.1.span.range.start)).map(|it| it.0).next()
    }
}
