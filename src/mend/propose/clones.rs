//! Code is often written once for each direction, and then a fault is too.

use itertools::Itertools;

use super::Draft;
use crate::source::grammar::{Grammar, is, is_function, is_loop, plays};
use crate::source::statements::{BRANCHES, bodies, is_statement};
use crate::source::syntax::{Node, ancestors};
use crate::text::regex;

/// What it adds to an edit's oddness that it is made in several places.
pub const ODDNESS: f64 = 0.2;

const MOST_CLONES: usize = 8;

/// Each set of drafts that do one thing in like places.
pub fn groups<'a, 'tree>(
    grammar: Grammar,
    drafts: &'a [Draft<'tree>],
) -> Vec<Vec<&'a Draft<'tree>>> {
    let mut alike = indexmap::IndexMap::<_, Vec<&Draft>>::new();
    for same_node in drafts.chunk_by(|a, b| a.node == b.node) {
        let setting = setting(grammar, same_node[0].node);
        for draft in same_node {
            alike.entry((draft.kind, &draft.deed, setting.clone())).or_default().push(draft);
        }
    }
    let are_apart = |group: &Vec<&Draft>| {
        let edits = group.iter().flat_map(|it| &it.edits).map(|it| &it.edit).collect_vec();
        group.iter().map(|it| it.node).all_unique()
            && edits.iter().tuple_combinations().all(|(a, b)| !a.overlaps(b))
    };
    alike
        .into_values()
        .filter(|it| (2..=MOST_CLONES).contains(&it.len()) && are_apart(it))
        .collect()
}

/// Code without all that may differ from one direction to another.
pub fn skeleton(code: &str) -> String {
    let code = regex!(r"\[(?:[^\[\]]|\[[^\[\]]*\])*\]").replace_all(code, "[]");
    let code = regex!(r"[A-Za-z_]\w*(\s*[-+]\s*\d+\b)?|-?\d+").replace_all(&code, "_");
    let code = regex!(r"[<>]=?").replace_all(&code, "<");
    code.replace('-', "+").split_whitespace().collect()
}

/// The shape of the statement that a node lies in, and of the loops and branches around that. What
/// chooses the direction lies outside the two loops over a board.
fn setting(grammar: Grammar, node: Node) -> String {
    let mut around =
        [node].into_iter().chain(ancestors(node)).take_while(|&it| !is_function(it)).peekable();
    let mut parts = Vec::new();
    while let Some(part) = around.next_if(|&it| !is_statement(it) && !is(it, BRANCHES)) {
        parts.push(role(part));
    }
    let Some(statement) = around.peek().copied() else { return parts.join(" ") };
    parts.push(match bodies(statement).first() {
        Some(_) if is_loop(statement) => statement.kind().to_owned(),
        Some(body) => skeleton(&grammar.syntax.text[statement.start_byte()..body.start_byte()]),
        None => skeleton(grammar.text(statement)),
    });
    let around = around.collect_vec();
    let last = around.iter().positions(|&it| is_loop(it)).take(2).last().unwrap_or(0);
    parts.extend(around[..last].iter().map(|&it| role(it)));
    parts.join(" ")
}

/// Its role in its parent, as far as clones share it.
fn role(node: Node) -> String {
    let fields = [
        "left",
        "right",
        "condition",
        "consequence",
        "alternative",
        "initializer",
        "update",
        "value",
    ];
    fields.into_iter().find(|it| plays(node, it)).unwrap_or_default().to_owned()
}
