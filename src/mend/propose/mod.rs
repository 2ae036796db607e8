//! Lists the small edits that real fixes are made of, as their author would write them.
//!
//! Each has an *oddness*, from about 1 for a slip of the finger to 5 for code out of the blue. Nothing
//! here runs a program, and an edit need not compile.

mod clones;
mod conditions;
mod copies;
mod declarations;
mod layout;
mod loops;
mod marks;
mod missing;
mod moves;
mod names;
mod prints;
mod tokens;
mod variables;

use std::sync::Arc;

use itertools::Itertools;

use crate::source::grammar::{Grammar, function_around, is};
use crate::source::statements::{is_bare_body, is_list, is_statement};
use crate::source::syntax::{Node, Syntax, descendants};
use crate::source::{Dialect, Edit, NodeEdit, SourceFile, Span, Variation, page, words};
use variables::Variables;

/// A longer file is a library.
const LONGEST_SOURCE: usize = 100_000;

/// What holds no code that an edit could mend.
const INERT: &str = "import_statement import_from_statement import_declaration package_declaration \
    preproc_include use_declaration annotation decorator attribute_item type_annotation type_arguments \
    template_argument_list string string_literal template_string jsx_element switch_label ERROR";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EditKind {
    Operator,
    Constant,
    /// One more, or one less.
    Bound,
    /// Another variable or function.
    Name,
    Condition,
    /// A loop goes the other way.
    Reversal,
    Removal,
    /// Statements that print are dropped.
    Silence,
    /// A statement stands elsewhere.
    Move,
    Insertion,
    /// A `break`, a `continue` or a `return` is added or changed.
    Jump,
    /// An assignment keeps the larger value.
    Max,
    /// Tiles that have merged are remembered.
    Marks,
    DeepCopy,
    Declaration,
}

#[derive(Clone, Debug)]
pub struct Proposal {
    pub variation: Variation,
    pub kind: EditKind,
    pub oddness: f64,
    /// Where the fault lies if this mends it: one place, or one in each clone.
    pub places: Vec<EditPlace>,
    /// In how many places it could be made alike.
    pub clones: usize,
    /// Whether the report has as good as asked for it, which is for [`Clues`](super::Clues) to say.
    pub is_due: bool,
}

#[derive(Clone, Debug)]
pub struct EditPlace {
    pub span: Span,
    /// The bytes of the function around it, or of the file.
    pub function: std::ops::Range<usize>,
}

/// A proposal for one place.
struct Draft<'tree> {
    node: Node<'tree>,
    kind: EditKind,
    oddness: f64,
    /// What is done, in words that are the same in each clone of a direction.
    deed: String,
    edits: Vec<NodeEdit>,
}

struct Proposer<'a, 'tree> {
    grammar: Grammar<'a>,
    /// The nodes that can bear on a result, in the order of the text.
    nodes: Vec<Node<'tree>>,
    variables: Variables<'a>,
    globals: Vec<Node<'tree>>,
    drafts: Vec<Draft<'tree>>,
}

/// In the order of the text. `is_wanted` says of a range of bytes whether edits there are worth listing.
pub fn all(
    file: &Arc<SourceFile>,
    dialect: Dialect,
    is_wanted: &dyn Fn(std::ops::Range<usize>) -> bool,
) -> Vec<Proposal> {
    let (code, dialect) = page::code_of(&file.text, dialect);
    let Some(syntax) = &Syntax::parse(&code, dialect).filter(|_| code.len() <= LONGEST_SOURCE)
    else {
        return Vec::new();
    };
    let grammar = Grammar { syntax, dialect };
    let is_left_out = |it: Node| is(it, INERT) || it.is_extra() || !is_wanted(it.byte_range());
    let nodes =
        descendants(syntax.root(), is_left_out).filter(|&it| !is_left_out(it)).collect_vec();
    let variables = Variables::of(grammar);
    let globals =
        nodes.iter().copied().filter(|&it| is(it, "global_statement nonlocal_statement")).collect();
    let mut proposer = Proposer { grammar, nodes, variables, globals, drafts: Vec::new() };
    for node in proposer.nodes.clone() {
        proposer.visit(node);
    }
    proposer.drop_prints();

    let place = |&Draft { node, ref edits, .. }: &Draft| {
        let is_after = edits.iter().all(|it| it.edit.range.start == node.end_byte());
        let span = if is_after {
            file.line(node.end_position().row + 1)
        } else {
            file.span(node.byte_range())
        };
        EditPlace { span, function: function_around(node).unwrap_or(syntax.root()).byte_range() }
    };
    let (drafts, groups) = (&proposer.drafts, clones::groups(grammar, &proposer.drafts));
    let sizes = groups
        .iter()
        .flat_map(|group| group.iter().map(|it| (&it.edits, group.len())))
        .into_grouping_map()
        .max();
    let proposal = |drafts: Vec<&Draft>| Proposal {
        variation: Variation {
            file: Arc::clone(file),
            edits: drafts.iter().flat_map(|it| it.edits.clone()).collect(),
        },
        kind: drafts[0].kind,
        oddness: drafts[0].oddness + if drafts.len() > 1 { clones::ODDNESS } else { 0.0 },
        places: drafts.iter().map(|it| place(it)).collect(),
        clones: sizes.get(&drafts[0].edits).copied().unwrap_or(1),
        is_due: false,
    };
    let groups = drafts.iter().map(|it| vec![it]).chain(groups.iter().cloned());
    let plainest_first = groups.map(proposal).sorted_by(|a, b| a.oddness.total_cmp(&b.oddness));
    plainest_first
        .unique_by(|it| it.variation.edits.iter().map(|it| it.edit.clone()).collect_vec())
        .collect()
}

fn replacing(node: Node, text: impl Into<String>) -> NodeEdit {
    NodeEdit { node: node.byte_range(), edit: Edit::replace(node.byte_range(), text) }
}

impl<'a, 'tree> Proposer<'a, 'tree> {
    fn visit(&mut self, node: Node<'tree>) {
        self.change_token(node);
        self.change_condition(node);
        self.mark_merges(node);
        self.copy_deeply(node);
        self.change_declaration(node);
        self.change_loop(node);
        if is_statement(node) && !node.has_error() {
            self.move_statement(node);
        }
        if is_list(node) || is_bare_body(node) {
            self.add_statements(node);
        }
    }

    fn text(&self, node: Node) -> &'a str {
        self.grammar.text(node)
    }

    fn is_python(&self) -> bool {
        self.grammar.dialect == Dialect::Python
    }

    fn offer(
        &mut self,
        node: Node<'tree>,
        (kind, oddness): (EditKind, f64),
        deed: impl Into<String>,
        edits: Vec<NodeEdit>,
    ) {
        // Python takes no name above the `global` that declares it.
        let is_too_early = |NodeEdit { edit, .. }: &NodeEdit| {
            let mut later = self.globals.iter().filter(|it| edit.range.start < it.start_byte());
            let declares = |global: Node| {
                words(self.text(global)).any(|name| words(&edit.text).any(|it| it == name))
            };
            later.any(|&it| {
                function_around(it).is_some_and(|it| it.start_byte() < edit.range.start)
                    && declares(it)
            })
        };
        if edits.iter().any(is_too_early) && kind != EditKind::Declaration {
            return;
        }
        self.drafts.push(Draft { node, kind, oddness, deed: deed.into(), edits });
    }

    /// Offers other text for a node, which is the same text in each clone.
    fn swap(&mut self, node: Node<'tree>, sort: (EditKind, f64), text: impl Into<String>) {
        let text = text.into();
        self.rewrite(node, sort, format!("{} to {text}", self.text(node)), text);
    }

    fn rewrite(
        &mut self,
        node: Node<'tree>,
        sort: (EditKind, f64),
        deed: impl Into<String>,
        text: impl Into<String>,
    ) {
        let text = text.into();
        if text != self.text(node) {
            self.offer(node, sort, deed, vec![replacing(node, text)]);
        }
    }
}

#[cfg(test)]
mod tests;
