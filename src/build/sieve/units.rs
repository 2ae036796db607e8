//! The parts of a source that can be written several times over, with a test that picks one.

use crate::source::grammar::{Grammar, WRAPPERS, is, is_condition, is_function, plays, wrapped};
use crate::source::statements::{is_declaration, is_list, is_statement};
use crate::source::syntax::{Node, ancestors, descendants};
use crate::source::{Dialect, NodeEdit};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Statement,
    Condition,
    Value,
}

/// The smallest such part that holds an edit. There is none for what a compiler must know, such as a
/// type, a macro or the size of an array.
pub fn around<'tree>(
    grammar: Grammar,
    root: Node<'tree>,
    edit: &NodeEdit,
) -> Option<(Node<'tree>, Form)> {
    let innermost = root.descendant_for_byte_range(edit.node.start, edit.node.end)?;
    let path: Vec<Node> = [innermost].into_iter().chain(ancestors(innermost)).collect();
    let outside_constants =
        path.iter().rposition(|&it| is_constant(grammar, it)).map_or(0, |it| it + 1);
    // A statement may be all of its expression, and what is put beside it is no expression.
    let is_beside =
        edit.edit.range.is_empty() || edit.edit.text.is_empty() && edit.edit.range == edit.node;
    let units = path[outside_constants..].iter().filter_map(|&it| Some((it, form(grammar, it)?)));
    units.into_iter().find(|&(_, form)| form == Form::Statement || !is_beside)
}

pub fn is_constant(grammar: Grammar, node: Node) -> bool {
    let is_fixed_field = is(node, "field_declaration")
        && (grammar.dialect != Dialect::Java
            || grammar.syntax.has_modifier(node, "final") && !grammar.text(node).contains('['));
    let is_a_global_of_c =
        grammar.dialect == Dialect::C && is_declaration(node) && !ancestors(node).any(is_function);
    grammar.is_opaque(node) || is_fixed_field || is_a_global_of_c
}

fn form(grammar: Grammar, node: Node) -> Option<Form> {
    // The parser takes a macro that heads a loop for a call that lacks its semicolon.
    let parent = node.parent().filter(|_| is_list(node) || !node.has_error())?;
    let is_python = grammar.dialect == Dialect::Python;
    let is_block = is_list(node)
        && is(node, "block statement_block compound_statement")
        && !is(parent, "switch_statement");
    if is_block || is_statement(node) && !is_declaration(node) {
        return (!is_python || has_its_own_lines(grammar, node)).then_some(Form::Statement);
    }
    // Java and Rust reason about `while (true)` too.
    let is_reasoned_about = || is(node, "true boolean_literal") || grammar.binds(node);
    if is_condition(wrapped(node))
        && !is(node, WRAPPERS)
        && !is_statement(node)
        && !is(node, "empty_statement expression_statement")
    {
        return (!is_reasoned_about()).then_some(Form::Condition);
    }
    let is_given = plays(node, "value")
        && is(parent, "variable_declarator init_declarator let_declaration")
        || is(parent, "initializer_list array_initializer")
        || is_python && plays(node, "right") && is(parent, "for_statement");
    let is_unfit = is(
        node,
        "initializer_list array_initializer argument_list initializer_pair char_literal character_literal expression_list",
    ) || is_function(node)
        || grammar.dialect == Dialect::Rust && grammar.text(node).contains(['&', '|']);
    (is_given && !is_unfit).then_some(Form::Value)
}

/// Python takes no `if` in mid-line, and no `global` after a use.
fn has_its_own_lines(grammar: Grammar, node: Node) -> bool {
    grammar.before(node).trim().is_empty()
        && node.next_sibling().is_none_or(|it| it.kind() != ";")
        && !descendants(node, is_function).any(|it| is(it, "global_statement nonlocal_statement"))
}
