//! The variables of a source: where each can be named, and what it seems to hold.

use std::ops::Range;

use itertools::Itertools;

use crate::source::Dialect;
use crate::source::grammar::{
    Grammar, has_operator, is, is_assignment, is_call, is_field, is_function, is_loop,
    is_subscript, plays,
};
use crate::source::statements::is_list;
use crate::source::syntax::{Node, ancestors, children, descendants};
use crate::text::regex;

const DECLARATORS: &str = "init_declarator array_declarator pointer_declarator reference_declarator \
    parenthesized_declarator mut_pattern tuple_pattern pattern_list array_pattern structured_binding_declarator";
const PARAMETERS: &str =
    "parameters formal_parameters lambda_parameters closure_parameters inferred_parameters";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// It says which cell is meant, or how many there are.
    Index,
    Flag,
    /// Something of which cells are taken.
    List,
    Other,
}

#[derive(Debug)]
pub struct SourceVariable<'a> {
    /// A field of `self` or `this` has that before its name.
    pub name: &'a str,
    pub scope: Range<usize>,
    /// Where it is declared, or first set.
    pub at: usize,
    /// Whether it can be named above that too, as a field or the global of a script can.
    is_hoisted: bool,
    /// As it is written, where a compiler checks it.
    pub kind: &'a str,
    pub holds: Holds,
    /// The most indices that it is given.
    pub rank: usize,
    /// What it is first set to.
    pub start: &'a str,
    /// Whether the head of a loop sets it.
    pub counts_rounds: bool,
    /// Whether it, or a cell of it, is set to true somewhere.
    pub marks: bool,
}

pub struct Variables<'a>(Vec<SourceVariable<'a>>);

/// Whether it names a variable, or a field of the object that the code belongs to.
pub fn is_name(grammar: Grammar, node: Node) -> bool {
    let is_own_field =
        is_field(node) && regex!(r"^(self|this)(\.|->)\w+$").is_match(grammar.text(node));
    let is_a_label =
        ["field", "attribute", "function", "key", "macro"].iter().any(|it| plays(node, it))
            || plays(node, "name")
                && node
                    .parent()
                    .is_some_and(|it| is_call(it) || is_function(it) || is(it, "keyword_argument"));
    (node.kind() == "identifier" || is_own_field) && !is_a_label
}

/// How many indices follow a name.
pub fn depth(name: Node) -> usize {
    ancestors(name)
        .take_while(|&it| is_subscript(it) && it.start_byte() == name.start_byte())
        .count()
}

/// Whether a name stands where it is declared or, in Python, set.
pub fn is_bound_here(grammar: Grammar, name: Node) -> bool {
    let whole = ancestors(name)
        .take_while(|&it| is(it, DECLARATORS) && !has_in(it, name, "value size"))
        .last()
        .unwrap_or(name);
    let Some(parent) = whole.parent() else { return false };
    let is_set = is_assignment(parent) && (grammar.dialect == Dialect::Python || is_field(name));
    is(parent, PARAMETERS)
        || plays(whole, "declarator") && !is(parent, "function_declarator function_definition")
        || plays(whole, "pattern")
        || plays(whole, "name")
            && is(
                parent,
                "variable_declarator formal_parameter enhanced_for_statement default_parameter const_item static_item preproc_def",
            )
        || is(parent, "typed_parameter") && !plays(whole, "type")
        || plays(whole, "left") && (is_set || is_loop(parent) || is(parent, "for_in_clause"))
}

fn has_in(parent: Node, inner: Node, fields: &str) -> bool {
    let mut parts = fields.split(' ').filter_map(|it| parent.child_by_field_name(it));
    parts.any(|it| it.byte_range().contains(&inner.start_byte()))
}

/// The block, the loop or the function in which a name that is bound here can be used.
fn scope_of(grammar: Grammar, name: Node) -> Range<usize> {
    let is_global = |function: Node| {
        let declares = |it: Node| {
            is(it, "global_statement nonlocal_statement")
                && children(it).iter().any(|&it| grammar.text(it) == grammar.text(name))
        };
        descendants(function, |_| false).any(declares)
    };
    let is_scope = |it: Node| match grammar.dialect {
        _ if is_field(name) => false,
        Dialect::Python => {
            is_function(it) && !is_global(it)
                || it.kind().ends_with("comprehension")
                || is(it, "generator_expression")
        }
        _ => {
            is_function(it)
                || is_loop(it)
                || is_list(it) && !is(it, "program")
                || is(it, "class_body field_declaration_list")
        }
    };
    ancestors(name).find(|&it| is_scope(it)).unwrap_or(grammar.syntax.root()).byte_range()
}

impl<'a> Variables<'a> {
    pub fn of(grammar: Grammar<'a>) -> Self {
        let names = descendants(grammar.syntax.root(), |_| false)
            .filter(|&it| is_name(grammar, it))
            .collect_vec();
        let uses = names.iter().copied().into_group_map_by(|&it| grammar.text(it));
        let bound =
            names.iter().filter(|&&it| is_bound_here(grammar, it) && grammar.text(it) != "self");
        let scoped = bound
            .map(|&it| (it, scope_of(grammar, it)))
            .unique_by(|(it, scope)| (grammar.text(*it), scope.clone()));
        let variable = |(name, scope): (Node, Range<usize>)| {
            let uses = uses[grammar.text(name)]
                .iter()
                .copied()
                .filter(|it| scope.contains(&it.start_byte()));
            SourceVariable::new(grammar, name, scope.clone(), &uses.collect_vec())
        };
        Self(scoped.map(variable).collect())
    }

    /// Those that can be named at an offset, the last to be declared first. An inner one hides an outer.
    pub fn at(&self, offset: usize) -> impl Iterator<Item = &SourceVariable<'a>> {
        let visible = self
            .0
            .iter()
            .filter(move |it| it.scope.contains(&offset) && (it.at < offset || it.is_hoisted));
        visible
            .sorted_by_key(|it| (it.scope.len(), std::cmp::Reverse(it.at)))
            .unique_by(|it| it.name)
    }

    pub fn named(&self, name: &str, offset: usize) -> Option<&SourceVariable<'a>> {
        self.at(offset).find(|it| it.name == name)
    }

    /// The same, or else the nearest of that name, which may have been meant to be another.
    pub fn meant(&self, name: &str, offset: usize) -> Option<&SourceVariable<'a>> {
        let alike = self.0.iter().filter(|it| it.name == name);
        self.named(name, offset).or(alike.min_by_key(|it| it.at.abs_diff(offset)))
    }

    /// Whether a name is that of a variable, but of none that can be named here.
    pub fn is_out_of_scope(&self, name: &str, offset: usize) -> bool {
        self.0.iter().any(|it| it.name == name) && self.named(name, offset).is_none()
    }
}

impl<'a> SourceVariable<'a> {
    fn new(grammar: Grammar<'a>, name: Node, scope: Range<usize>, uses: &[Node]) -> Self {
        let near = || ancestors(name).take(4).take_while(|&it| !is_list(it) && !is_function(it));
        let field = |fields: &[&str]| {
            near().find_map(|it| fields.iter().find_map(|field| it.child_by_field_name(field)))
        };
        let counts_rounds = near()
            .take(3)
            .any(|it| is_loop(it) && !has_in(it, name, "body") || is(it, "for_in_clause"));
        let start = field(&["value", "right"]).map_or("", |it| grammar.text(it));
        let kind =
            field(&["type"]).filter(|_| grammar.is_typed()).map_or("", |it| grammar.text(it));
        let is_sliced = |it: Node| it.parent().is_some_and(|it| grammar.text(it).ends_with("[:]"));
        let rank =
            uses.iter().filter(|&&it| !is_sliced(it)).map(|&it| depth(it)).max().unwrap_or(0);
        let is_set_true = |it: &Node| {
            let cell = ancestors(*it).take(depth(*it)).last().unwrap_or(*it);
            let value = cell
                .parent()
                .filter(|&it| has_operator(it, "="))
                .map_or("", |it| grammar.syntax.field(it, "right"));
            value.eq_ignore_ascii_case("true")
                || value == "1"
                    && regex!(r"(?i)vis|ch[ec]*k|merge|flag|used|mov|comb")
                        .is_match(grammar.text(name))
        };
        let marks = uses.iter().any(is_set_true)
            || regex!(r"(?i)^(true|false)$").is_match(start)
            || kind.starts_with("bool");
        let is_an_index = |it: &Node| {
            let within = ancestors(*it).take_while(|&it| !is_list(it) && !is_call(it));
            within.take(3).any(|around| {
                is_subscript(around) && around.start_byte() != it.start_byte() && depth(*it) == 0
            })
        };
        let is_a_list = rank > 0
            || regex!(r"^(\[|new |(copy\.)?(deep)?copy\(|list\(|deque\(|Array|vec!)")
                .is_match(start)
            || kind.contains(['[', '<'])
            || near().take(1).any(|it| is(it, "array_declarator pointer_declarator"))
            || regex!(r"(?i)board|grid|arr|graph|matrix|map").is_match(grammar.text(name))
                && !counts_rounds
                && !grammar.is_typed();
        let is_local = ancestors(name).any(|it| is_function(it) && it.start_byte() <= scope.start);
        let is_in_a_class = ancestors(name).any(|it| is(it, "field_declaration_list"));
        let is_hoisted =
            !is_local && !counts_rounds && (!grammar.dialect.is_c_or_cpp() || is_in_a_class);
        let holds = match () {
            _ if is_a_list => Holds::List,
            _ if marks => Holds::Flag,
            _ if counts_rounds
                || uses.iter().any(is_an_index)
                || regex!(r"(?i)^(n|size|len)$").is_match(grammar.text(name)) =>
            {
                Holds::Index
            }
            _ => Holds::Other,
        };
        Self {
            name: grammar.text(name),
            scope,
            at: name.start_byte(),
            is_hoisted,
            kind,
            holds,
            rank,
            start,
            counts_rounds,
            marks,
        }
    }
}
