//! Code is often written once for each direction, and then a fault is too.

use itertools::Itertools;

use super::Draft;
use super::EditKind::{DeepCopy, Move, Removal, Silence};
use crate::source::grammar::{Grammar, deed, holders, is, is_loop, is_subscript, plays};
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
        let names = counters(grammar, same_node[0].node);
        let runs_back = ancestors(same_node[0].node)
            .find(|&it| is_a_for(it))
            .is_some_and(|it| counts_down(grammar, it));
        for draft in same_node {
            let deed = regex!(r"\w+").replace_all(&draft.deed, |it: &regex_lite::Captures| {
                names
                    .iter()
                    .position(|name| *name == &it[0])
                    .map_or(it[0].to_owned(), |nth| format!("#{nth}"))
            });
            let turned = deed.chars().map(|it| match it {
                '+' if runs_back => '-',
                '-' if runs_back => '+',
                _ => it,
            });
            // Clones may do the very same, or the same with their counters swapped and mirrored.
            for deed in [draft.deed.clone(), format!("as turned: {}", String::from_iter(turned))] {
                alike.entry((draft.kind, deed, setting.clone())).or_default().push(draft);
            }
        }
    }
    let are_apart = |group: &Vec<&Draft>| {
        let edits = group.iter().flat_map(|it| &it.edits).map(|it| &it.edit).collect_vec();
        // What is taken from one list several times over would leave nothing there.
        let is_taken = [Removal, Move, Silence].contains(&group[0].kind);
        group.iter().map(|it| if is_taken { it.node.parent() } else { Some(it.node) }).all_unique()
            && !(group[0].kind != DeepCopy
                && group
                    .iter()
                    .tuple_combinations()
                    .any(|(a, b)| set_two_variables(grammar, [a.node, b.node])))
            && edits.iter().tuple_combinations().all(|(a, b)| !a.overlaps(b))
    };
    alike
        .into_values()
        .filter(|it| (2..=MOST_CLONES).contains(&it.len()) && are_apart(it))
        .collect()
}

/// Assignments that stand together look alike, but are no clones unless they are to one variable.
fn set_two_variables(grammar: Grammar, nodes: [Node; 2]) -> bool {
    let [a, b] = nodes.map(|node| {
        let statement = [node].into_iter().chain(ancestors(node)).find(|&it| is_statement(it))?;
        let set =
            deed(statement).child_by_field_name("left").filter(|it| it.kind() == "identifier")?;
        Some((statement.parent(), grammar.text(set)))
    });
    a.zip(b).is_some_and(|(a, b)| a.0 == b.0 && a.1 != b.1)
}

fn is_a_for(node: Node) -> bool {
    is_loop(node) && node.kind().contains("for")
}

fn head<'a>(grammar: Grammar<'a>, of_loop: Node) -> &'a str {
    grammar.text(of_loop).lines().next().unwrap_or_default()
}

fn counts_down(grammar: Grammar, of_loop: Node) -> bool {
    regex!(r"--|-=|-1\s*\)|revers|\.rev\(|::-1").is_match(head(grammar, of_loop))
}

/// What the loops around a node count with, the innermost first.
fn counters<'a>(grammar: Grammar<'a>, node: Node) -> Vec<&'a str> {
    let counter =
        |it| Some(regex!(r"(\w+)\s*(=|in\b|of\b|:)").captures(head(grammar, it))?.get(1)?.as_str());
    ancestors(node).filter(|&it| is_a_for(it)).filter_map(counter).collect()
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
    let mut around = [node].into_iter().chain(holders(node)).peekable();
    let mut parts = Vec::new();
    while let Some(part) = around.next_if(|&it| !is_statement(it) && !is(it, BRANCHES)) {
        // A row's index in one direction is a column's in another.
        parts.extend((!is_in_a_cell(part)).then(|| role(part)));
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

fn is_in_a_cell(node: Node) -> bool {
    ancestors(node).take(2).any(is_subscript)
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
