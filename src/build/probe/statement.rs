//! What a statement is, as far as the languages agree. Their grammars use nearly the same names.

use crate::source::SiteKind;
use crate::source::syntax::{Node, Syntax, children, descendants};

const LOOPS: [&str; 9] = [
    "for_expression",
    "while_expression",
    "loop_expression",
    "for_statement",
    "for_in_statement",
    "for_range_loop",
    "enhanced_for_statement",
    "while_statement",
    "do_statement",
];
/// The first three have bodies.
const BRANCHES: [&str; 7] = [
    "if_statement",
    "if_expression",
    "elif_clause",
    "switch_statement",
    "switch_expression",
    "match_statement",
    "match_expression",
];
const JUMPS: [&str; 5] = [
    "break_statement",
    "continue_statement",
    "goto_statement",
    "break_expression",
    "continue_expression",
];
const PRINTERS: [&str; 8] =
    ["print", "printf", "println", "cout", "puts", "console", "write", "writeln"];

pub fn kind(statement: Node, mentions: &[String]) -> SiteKind {
    // In Rust, each of these is an expression.
    let inner = statement.named_child(0).filter(|_| statement.kind() == "expression_statement");
    match inner.unwrap_or(statement).kind() {
        kind if LOOPS.contains(&kind) => SiteKind::Loop,
        kind if BRANCHES.contains(&kind) => SiteKind::Branch,
        kind if JUMPS.contains(&kind) => SiteKind::Jump,
        "return_statement" | "return_expression" => SiteKind::Return,
        _ if mentions.iter().any(|name| PRINTERS.contains(&&**name)) => SiteKind::Output,
        _ => SiteKind::Plain,
    }
}

pub fn is_loop(node: Node) -> bool {
    LOOPS.contains(&node.kind())
}

/// The children of a loop or a branch that it runs or does not run.
pub fn bodies(node: Node) -> Vec<Node> {
    match node.kind() {
        "else_clause" => children(node),
        kind if LOOPS.contains(&kind) || BRANCHES[..3].contains(&kind) => {
            let parts = ["body", "consequence", "alternative"].into_iter();
            let parts = parts.filter_map(|field| node.child_by_field_name(field));
            parts.filter(|part| !part.kind().ends_with("_clause")).collect()
        }
        _ => Vec::new(),
    }
}

/// The names in a statement, without those in its bodies.
pub fn mentions(syntax: &Syntax, statement: Node, blocks: &[&str]) -> Vec<String> {
    let bodies = bodies(statement);
    let is_apart = |node: Node| {
        node != statement
            && (bodies.iter().any(|body| body.id() == node.id())
                || blocks.contains(&node.kind())
                || ["else_clause", "elif_clause"].contains(&node.kind()))
    };
    let names = descendants(statement, is_apart).filter(|node| {
        ["identifier", "field_identifier", "property_identifier"].contains(&node.kind())
    });
    names.map(|name| syntax.text_of(name).to_owned()).collect()
}

/// The variable or field that a statement gives a value. An element does not count.
pub fn assigned(syntax: &Syntax, statement: Node) -> Option<String> {
    let target = children(statement).into_iter().find_map(|part| match part.kind() {
        "init_declarator" => part.child_by_field_name("declarator"),
        "variable_declarator" => {
            part.child_by_field_name("value").and(part.child_by_field_name("name"))
        }
        kind if kind.contains("assignment") => part.child_by_field_name("left"),
        _ => None,
    });
    let target = target.or(statement
        .child_by_field_name("pattern")
        .filter(|_| statement.kind() == "let_declaration"))?;
    let name = syntax.text_of(target).rsplit(['.', '>', '*']).next()?;
    (!name.contains('[')).then(|| name.trim().to_owned())
}
