//! The statements of a source, and the lists in which they stand.

use super::grammar::{holders, is, is_loop, plays};
use super::syntax::{Node, children};

/// What holds a list of statements.
const LISTS: &str = "block statement_block compound_statement module program constructor_body \
    case_statement switch_case switch_default switch_block_statement_group";

const DECLARATIONS: &str = "declaration local_variable_declaration lexical_declaration variable_declaration let_declaration";

pub const BRANCHES: &str = "if_statement if_expression elif_clause";

/// The statements in a list, without its labels; a body that has no braces is a list of one.
pub fn statements_in(body: Node) -> Vec<Node> {
    if !is_list(body) {
        return vec![body];
    }
    let is_label = |it: &Node| plays(*it, "value") || is(*it, "switch_label label");
    children(body).into_iter().filter(|it| !is_label(it)).collect()
}

pub fn is_list(node: Node) -> bool {
    is(node, LISTS)
}

pub fn is_declaration(node: Node) -> bool {
    is(node, DECLARATIONS)
}

/// Whether it is run in its turn, as a definition, an import or a docstring is not.
pub fn is_statement(node: Node) -> bool {
    let is_run = node.kind().ends_with("_statement")
        && !is(
            node,
            "import_statement import_from_statement future_import_statement export_statement",
        )
        && !is(node, "global_statement nonlocal_statement labeled_statement empty_statement");
    let is_tail = is(node, "if_expression for_expression while_expression loop_expression");
    let is_a_remark =
        is(node, "expression_statement") && node.named_child(0).is_some_and(|it| is(it, "string"));
    (is_run || is_tail || is_declaration(node))
        && !is_a_remark
        && !is_list(node)
        && (node.parent().is_some_and(is_list) || is_bare_body(node))
}

/// Whether it is all that a loop or a branch holds, with no braces around it.
pub fn is_bare_body(node: Node) -> bool {
    let Some(parent) = node.parent().filter(|_| !is_list(node)) else { return false };
    let is_otherwise =
        plays(node, "alternative") && is(parent, BRANCHES) || is(parent, "else_clause");
    is_loop(parent) && plays(node, "body")
        || is(parent, BRANCHES) && plays(node, "consequence")
        || is_otherwise && !is(node, BRANCHES) && !is(node, "else_clause")
}

/// The statements that a statement stands among.
pub fn neighbours(statement: Node) -> Vec<Node> {
    statements_in(statement.parent().filter(|&it| is_list(it)).unwrap_or(statement))
}

/// The loop or the `if`, with all its branches, that a statement lies right in.
pub fn owner(statement: Node) -> Option<Node> {
    let around = holders(statement);
    around.into_iter().find(|&it| is_statement(it))
}

/// The bodies of a loop, or of each branch of an `if`, in their order.
pub fn bodies(statement: Node) -> Vec<Node> {
    let is_link = |it: Node| {
        is(it, BRANCHES)
            || is(it, "else_clause")
            || is_loop(it) && statement.kind() == "expression_statement"
    };
    let is_body = |it: Node| {
        is_bare_body(it)
            || is_list(it)
                && (is_loop(statement) || is(statement, BRANCHES) || is(statement, "else_clause"))
    };
    let of_part = |it| match () {
        _ if is_body(it) => vec![it],
        _ if is_link(it) => bodies(it),
        _ => Vec::new(),
    };
    children(statement).into_iter().flat_map(of_part).collect()
}
