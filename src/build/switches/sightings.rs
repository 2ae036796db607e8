//! The variables that a switch can log. It names only those that it reads itself, so that no
//! compiler finds one unset, moved or out of scope.

use itertools::Itertools;

use crate::source::grammar::{
    self, Grammar, has_operator, is, is_field, is_subscript, only_shows, plays,
};
use crate::source::names::names_a_score;
use crate::source::syntax::{Node, ancestors, descendants};
use crate::source::{Dialect, words};

const MOST_VARIABLES: usize = 6;

pub struct ShownVariable {
    pub name: String,
    /// How many indices the switch gives it, and the field that it then takes: C knows no more of it.
    pub rank: usize,
    pub field: String,
}

pub fn of(grammar: Grammar, switch: Node) -> Vec<ShownVariable> {
    if only_shows(grammar, switch) {
        return Vec::new();
    }
    let is_apart = |it: Node| {
        grammar::is_function(it)
            || grammar::is_block(it)
            || grammar.is_opaque(it)
            || it.kind().starts_with("jsx")
    };
    let parts = descendants(switch, is_apart).collect_vec();
    let clauses = parts.iter().filter(|it| it.kind() == "for_in_clause");
    let bound = clauses.flat_map(|&it| words(grammar.syntax.field(it, "left"))).collect_vec();
    let roots = parts.iter().copied().filter(|&it| {
        is(it, "identifier this self") && is_read(it) && !bound.contains(&grammar.text(it))
    });
    let sightings = roots.filter_map(|root| sighting(grammar, root));
    sightings.unique_by(|it| it.name.clone()).take(MOST_VARIABLES).collect()
}

fn is_read(name: Node) -> bool {
    let is_set =
        |it: Node| it.parent().is_some_and(|it| has_operator(it, "=")) && plays(it, "left");
    let is_set = is_set(name)
        || name.parent().is_some_and(|it| {
            it.kind().contains("pattern") || is(it, "tuple_expression") && is_set(it)
        });
    let is_in_a_path = name.parent().is_some_and(|it| {
        is(it, "scoped_identifier qualified_identifier method_reference template_function")
    });
    !is_set
        && !is_in_a_path
        && !["function", "name", "field", "attribute", "label"]
            .into_iter()
            .any(|it| plays(name, it))
}

/// The parent, if it is of this sort and the node is what it begins with.
fn based_on(node: Node, is_of_the_sort: fn(Node) -> bool) -> Option<Node> {
    node.parent().filter(|&it| {
        is_of_the_sort(it) && it.named_child(0) == Some(node) && !plays(it, "function")
    })
}

fn sighting(grammar: Grammar, root: Node) -> Option<ShownVariable> {
    let is_own = matches!(grammar.text(root), "this" | "self");
    let fields = std::iter::successors(Some(root), |&it| based_on(it, is_field)).collect_vec();
    // A field of anything else may be behind a test for null.
    let whole = fields.last().copied().filter(|&it| based_on(it, is_subscript).is_some());
    let variable = whole.or(fields.get(usize::from(is_own)).copied())?;
    let subscripts =
        std::iter::successors(based_on(variable, is_subscript), |&it| based_on(it, is_subscript))
            .collect_vec();
    let field = subscripts.last().and_then(|&cell| {
        Some(&grammar.text(based_on(cell, is_field)?)[cell.byte_range().len()..])
    });

    let name = grammar.text(variable);
    let is_constant = name.starts_with(char::is_uppercase)
        && (subscripts.is_empty() || grammar.dialect == Dialect::Rust);
    let is_variable = !grammar.is_typed()
        || is_own
        || !subscripts.is_empty()
        || names_a_score(name)
        || is_local(grammar, root);
    let is_set =
        variable.parent().is_some_and(|it| has_operator(it, "=")) && plays(variable, "left");
    (is_variable
        && !is_constant
        && !is_set
        && !name.contains(char::is_whitespace)
        && !matches!(name, "this" | "self"))
    .then(|| ShownVariable {
        name: name.to_owned(),
        rank: subscripts.len(),
        field: field.unwrap_or_default().split_whitespace().collect(),
    })
}

/// Whether the function around declares it.
fn is_local(grammar: Grammar, name: Node) -> bool {
    let declares = |it: Node| {
        let is_bound = plays(it, "declarator")
            || plays(it, "pattern")
            || plays(it, "name")
                && !it.parent().is_some_and(|it| grammar::is_call(it) || grammar::is_function(it));
        let is_in_a_pattern = it.parent().is_some_and(|it| {
            it.kind().ends_with("_pattern") || it.kind() == "reference_declarator"
        });
        it.kind() == "identifier"
            && grammar.text(it) == grammar.text(name)
            && (is_bound || is_in_a_pattern)
    };
    let function = ancestors(name).filter(|&it| grammar::is_function(it)).last();
    function.is_some_and(|it| descendants(it, |_| false).any(declares))
}
