//! Opens a script's closures to the driver: each scope that outlives its call hands over an `eval`.

use itertools::Itertools;

use crate::source::Edit;
use crate::source::syntax::{Node, Syntax, ancestors, children, descendants};
use crate::text::regex;

const FUNCTIONS: [&str; 5] = [
    "function_declaration",
    "function_expression",
    "arrow_function",
    "method_definition",
    "class_declaration",
];

/// `name` is the script's, as a place.
pub fn edits(syntax: &Syntax, name: &str) -> Vec<Edit> {
    let root = syntax.root();
    let mut edits = Vec::from_iter(probe(root, name, declared(syntax, root)));
    for function in descendants(root, |_| false).filter(|it| FUNCTIONS[..4].contains(&it.kind())) {
        let Some(body) =
            function.child_by_field_name("body").filter(|it| it.kind() == "statement_block")
        else {
            continue;
        };
        let class =
            ancestors(function).nth(1).filter(|_| syntax.field(function, "name") == "constructor");
        let own = syntax.field(class.unwrap_or(function), "name");
        let is_closure = descendants(body, |_| false).any(|it| may_outlive(syntax, it));
        let mut variables = if is_closure { declared(syntax, body) } else { Vec::new() };
        if class.is_some()
            || own.starts_with(char::is_uppercase) && syntax.text_of(body).contains("this.")
        {
            variables.push("this".into());
        }
        let members =
            class.and_then(|it| it.child_by_field_name("body")).map(children).unwrap_or_default();
        let private = members
            .into_iter()
            .map(|it| syntax.field(it, "property"))
            .filter(|it| it.starts_with('#'));
        variables.extend(private.map(|field| format!("this.{field}")));
        let line = function.start_position().row + 1;
        edits.extend(probe(
            body,
            &if own.is_empty() { format!("{name}:{line}") } else { format!("{own}()") },
            variables,
        ));
    }
    edits
}

/// Whether it is a function, and is not just handed to a method of an array.
fn may_outlive(syntax: &Syntax, node: Node) -> bool {
    let callee = ancestors(node).nth(1).map_or("", |call| syntax.field(call, "function"));
    let is_at_once = regex!(r"\.(map|flatMap|filter|forEach|some|every|find\w*|reduce|sort|from)$");
    FUNCTIONS.contains(&node.kind()) && !is_at_once.is_match(callee)
}

/// It goes after `"use strict"`, which must stay first.
fn probe(block: Node, name: &str, variables: Vec<String>) -> Option<Edit> {
    let is_directive = |it: &Node| {
        it.kind() == "hash_bang_line"
            || it.kind() == "expression_statement"
                && it.named_child(0).is_some_and(|it| it.kind() == "string")
    };
    let first = children(block)
        .into_iter()
        .find(|it| !is_directive(it))
        .filter(|_| !variables.is_empty())?;
    Some(Edit::insert(
        first.start_byte(),
        format!(";__oracle2048.scope?.({name:?}, {variables:?}, (code) => eval(code));"),
    ))
}

/// The names that a block itself declares.
pub fn declared(syntax: &Syntax, block: Node) -> Vec<String> {
    let statements =
        children(block).into_iter().map(|it| it.child_by_field_name("declaration").unwrap_or(it));
    statements.flat_map(|it| names_in(syntax, it)).unique().collect()
}

pub fn names_in(syntax: &Syntax, declaration: Node) -> Vec<String> {
    let named = match declaration.kind() {
        "lexical_declaration" | "variable_declaration" => children(declaration),
        kind if kind.ends_with("_declaration") => vec![declaration],
        _ => Vec::new(),
    };
    let patterns = named.into_iter().filter_map(|it| it.child_by_field_name("name"));
    let names = patterns.flat_map(|it| descendants(it, |_| false));
    let names = names
        .filter(|it| ["identifier", "shorthand_property_identifier_pattern"].contains(&it.kind()));
    names.map(|it| syntax.text_of(it).to_owned()).collect()
}
