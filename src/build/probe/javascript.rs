//! Probes for JavaScript.

use super::hooks::{Definition, Hooks, InScope};
use crate::build::adapt::Adapted;
use crate::source::syntax::{Node, Syntax, children, descendants};
use crate::source::{Edit, SiteId};
use crate::text::list;

const RUNTIME: [(&str, &str); 1] =
    [("oracle2048_probe.cjs", include_str!("runtime/oracle2048_probe.cjs"))];

const FUNCTIONS: [&str; 4] =
    ["function_declaration", "function_expression", "arrow_function", "method_definition"];

pub struct JavaScript<'a>(pub &'a Syntax<'a>);

impl JavaScript<'_> {
    /// The variables that a parameter list or a pattern binds.
    fn bound(&self, pattern: Node, prefix: &str) -> Vec<InScope> {
        let is_default = |node: Node| node.prev_sibling().is_some_and(|token| token.kind() == "=");
        let names = descendants(pattern, is_default).filter(|&node| {
            ["identifier", "shorthand_property_identifier_pattern"].contains(&node.kind())
                && !is_default(node)
        });
        names.map(|name| variable(prefix, self.0.text_of(name))).collect()
    }
}

fn variable(prefix: &str, name: &str) -> InScope {
    InScope { name: name.to_owned(), code: format!("\"{prefix}{name}\":()=>{name}") }
}

impl Hooks for JavaScript<'_> {
    const BLOCKS: &'static [&'static str] =
        &["program", "statement_block", "switch_case", "switch_default"];

    fn definition<'tree>(&self, node: Node<'tree>, outer: &[InScope]) -> Option<Definition<'tree>> {
        let body = node.child_by_field_name("body").filter(|_| FUNCTIONS.contains(&node.kind()))?;
        let holder = node.parent().filter(|parent| parent.kind() == "variable_declarator");
        let name = self.0.field(holder.unwrap_or(node), "name");
        // A callback that is one expression is part of its statement.
        if name.is_empty() && body.kind() != "statement_block" {
            return None;
        }
        let mut scope = outer.to_vec();
        scope.extend((node.kind() == "method_definition").then(|| variable("", "this")));
        for field in ["parameters", "parameter"] {
            scope.extend(
                node.child_by_field_name(field).iter().flat_map(|&all| self.bound(all, "")),
            );
        }
        Some(Definition { name: name.to_owned(), body, scope })
    }

    /// A function may use a variable that is declared below it, so each counts in all its block.
    fn declared_within(&self, node: Node) -> Vec<InScope> {
        if node.kind() == "for_in_statement" {
            return node
                .child_by_field_name("left")
                .map_or(Vec::new(), |left| self.bound(left, ""));
        }
        let prefix = if node.kind() == "program" { "." } else { "" };
        let declarations = children(node)
            .into_iter()
            .filter(|part| ["lexical_declaration", "variable_declaration"].contains(&part.kind()));
        let patterns =
            declarations.flat_map(children).filter_map(|each| each.child_by_field_name("name"));
        patterns.flat_map(|pattern| self.bound(pattern, prefix)).collect()
    }

    fn probe(&self, site: SiteId, scope: &[InScope]) -> String {
        let variables = list(scope.iter().map(|variable| &variable.code), ",");
        format!(";if(oracle2048.at({site}))oracle2048.show({{{variables}}});")
    }

    fn give_up(&self, _: Node, site: SiteId) -> Option<String> {
        Some(format!("if(oracle2048.givesUp({site}))return 0;"))
    }

    /// A directive such as "use strict" counts only where it comes first.
    fn before(&self, statement: Node, probe: String, edits: &mut Vec<Edit>) {
        if statement.named_child(0).is_none_or(|first| first.kind() != "string") {
            edits.push(Edit::insert(statement.start_byte(), probe));
        }
    }

    fn open_function(&self, _: Node, body: Node, probe: String, edits: &mut Vec<Edit>) {
        edits.push(match body.kind() {
            "statement_block" => {
                Edit::insert(body.start_byte() + 1, format!("oracle2048.depth++;try{{{probe}"))
            }
            _ => {
                Edit::insert(body.start_byte(), format!("{{oracle2048.depth++;try{{{probe}return("))
            }
        });
    }

    fn close_function(&self, body: Node, edits: &mut Vec<Edit>) {
        edits.push(match body.kind() {
            "statement_block" => Edit::insert(body.end_byte() - 1, "}finally{oracle2048.depth--}"),
            _ => Edit::insert(body.end_byte(), ")}finally{oracle2048.depth--}}"),
        });
    }

    fn link(&self, source: &mut Adapted) {
        source.companions = &RUNTIME;
        source.flags.extend(["--require", "./oracle2048_probe.cjs"]);
    }
}
