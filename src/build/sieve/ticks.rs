//! Calls that count the steps of a copy, so that an edit which runs away can be stopped.

use crate::source::grammar::{Grammar, is, is_function, is_loop};
use crate::source::statements::{is_list, statements_in};
use crate::source::syntax::{Node, descendants};
use crate::source::{Dialect, Edit};

/// A call as each function begins, and each round of a loop. `tick` writes the nth of them.
pub fn everywhere(grammar: Grammar, tick: impl Fn(usize) -> String) -> Vec<Edit> {
    let of_node = |nth: usize, node: Node| {
        let (body, tick) = (node.child_by_field_name("body")?, tick(nth));
        let first = *statements_in(body).first()?;
        let before = grammar.before(first);
        Some(match grammar.dialect {
            Dialect::Python if is(node, "lambda") => return None,
            Dialect::Python if before.trim().is_empty() => {
                Edit::insert(first.start_byte() - before.len(), format!("{before}{tick}\n"))
            }
            Dialect::Python => Edit::insert(first.start_byte(), format!("{tick}; ")),
            _ if is(body, "constructor_body") || grammar.text(first).starts_with("super") => {
                return None;
            }
            _ if is_list(body) => Edit::insert(body.start_byte() + 1, format!("{tick};")),
            // It must stand inside the loop, and outside anything that is put around the body.
            _ if is_loop(node) && grammar.dialect != Dialect::Java => {
                Edit::insert(body.start_byte(), format!(" if ({tick}, 0) {{}} else "))
            }
            _ => return None,
        })
    };
    let nodes = descendants(grammar.syntax.root(), |it| grammar.is_opaque(it));
    let mut ticks = Vec::new();
    for node in nodes.filter(|&it| (is_function(it) || is_loop(it)) && !grammar.is_opaque(it)) {
        ticks.extend(of_node(ticks.len(), node));
    }
    ticks
}
