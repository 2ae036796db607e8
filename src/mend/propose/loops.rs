//! A loop that goes the other way, only once, or with another counter.

use itertools::Itertools;

use super::EditKind::{Condition, Name, Reversal};
use super::{Proposer, replacing};
use crate::source::grammar::{has_operator, index_of, is, is_call, is_subscript, operator, plays};
use crate::source::syntax::{Node, children, descendants};
use crate::source::{Dialect, Edit, NodeEdit, words};
use crate::text::regex;

const REVERSAL: (super::EditKind, f64) = (Reversal, 1.9);

/// `bound`, with a constant added to any that it ends in.
fn plus(bound: &str, more: i64) -> String {
    let parts = regex!(r"^(?:(.*\S)\s*([-+])\s*|(-)?)(\d+)$").captures(bound);
    let (rest, constant) = parts.map_or((bound, 0), |it| {
        let is_negative = it.get(2).or(it.get(3)).is_some_and(|it| it.as_str() == "-");
        let constant: i64 = it[4].parse().unwrap_or(0);
        (it.get(1).map_or("", |it| it.as_str()), if is_negative { -constant } else { constant })
    });
    match constant.saturating_add(more) {
        sum if rest.is_empty() => sum.to_string(),
        0 => rest.to_owned(),
        sum => format!("{rest} {} {}", if sum < 0 { '-' } else { '+' }, sum.unsigned_abs()),
    }
}

impl<'tree> Proposer<'_, 'tree> {
    pub(super) fn change_loop(&mut self, node: Node<'tree>) {
        let is_gone_through = node.parent().is_some_and(|it| {
            plays(node, "right") && is(it, "for_statement for_in_clause")
                || plays(node, "value") && is(it, "for_expression")
        });
        if is(node, "for_statement for_in_statement for_expression") {
            self.rename_counter(node);
        }
        if is_gone_through {
            self.rewrite(node, REVERSAL, "reversed", self.reversed(node));
        } else if is(node, "for_statement") && !self.is_python() {
            self.count_the_other_way(node);
        } else if is_call(node) || is_subscript(node) {
            self.drop_reversal(node);
        }
        let has_a_jump =
            || descendants(node, |_| false).any(|it| is(it, "break_statement continue_statement"));
        if is(node, "while_statement") && !has_a_jump() {
            let edit = Edit::replace(node.start_byte()..node.start_byte() + "while".len(), "if");
            self.offer(
                node,
                (Condition, 1.8),
                "only once",
                vec![NodeEdit { node: node.byte_range(), edit }],
            );
        }
    }

    /// The head of a loop that was copied from another, and still has that one's counter.
    fn rename_counter(&mut self, node: Node<'tree>) -> Option<()> {
        let mut heads = ["left", "pattern", "initializer", "init"].into_iter();
        let head = heads.find_map(|it| node.child_by_field_name(it))?;
        let counter = descendants(head, |_| false).find(|&it| is(it, "identifier"))?;
        let (own, body) = (self.text(counter), node.child_by_field_name("body")?);
        let is_taken =
            self.variables.named(own, node.start_byte()).is_some_and(|it| it.counts_rounds);
        let is_used = words(self.text(body)).any(|it| it == own);
        let indices =
            descendants(body, |_| false).filter_map(|it| index_of(it).filter(|_| is_subscript(it)));
        let names = indices.filter(|&it| is(it, "identifier")).map(|it| self.text(it)).unique();
        for name in names.filter(|_| is_taken || !is_used).take(3).collect_vec() {
            self.swap(counter, (Name, 1.4), name);
        }
        Some(())
    }

    fn reversed(&self, items: Node) -> String {
        let text = self.text(items);
        if self.grammar.dialect == Dialect::Rust {
            let kept = text
                .strip_suffix(".rev()")
                .map(|it| it.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(it));
            return kept.map_or_else(|| format!("({text}).rev()"), str::to_owned);
        }
        let is_a_range = self.grammar.syntax.field(items, "function") == "range";
        let arguments = items.child_by_field_name("arguments").filter(|_| is_a_range).map(children);
        match Vec::from_iter(arguments.into_iter().flatten().map(|it| self.text(it)))[..] {
            [end] => format!("range({}, -1, -1)", plus(end, -1)),
            [start, end] | [start, end, "1"] => {
                format!("range({}, {}, -1)", plus(end, -1), plus(start, -1))
            }
            [start, "-1", "-1"] => format!("range({})", plus(start, 1)),
            [start, end, "-1"] => format!("range({}, {})", plus(end, 1), plus(start, 1)),
            _ => format!("reversed({text})"),
        }
    }

    fn count_the_other_way(&mut self, node: Node<'tree>) -> Option<()> {
        let part = |names: [&str; 2]| names.iter().find_map(|it| node.child_by_field_name(it));
        let is_a_start = |it: &Node| {
            plays(*it, "value")
                || plays(*it, "right") && it.parent().is_some_and(|it| has_operator(it, "="))
        };
        let start = descendants(part(["initializer", "init"])?, |_| false).find(is_a_start)?;
        let test = descendants(part(["condition"; 2])?, |_| false)
            .find(|&it| has_operator(it, "< <= > >="))?;
        let (sign, limit) = (operator(test)?, test.child_by_field_name("right")?);
        let step = operator(part(["update", "increment"])?).filter(|&it| is(it, "++ -- += -="))?;
        let (first, end) = (self.text(start), self.text(limit));
        let (from, comparison, to, turned) = match sign.kind() {
            "<" => (plus(end, -1), ">=", first.to_owned(), self.text(step).replace('+', "-")),
            "<=" => (end.to_owned(), ">=", first.to_owned(), self.text(step).replace('+', "-")),
            ">" => (plus(end, 1), "<", plus(first, 1), self.text(step).replace('-', "+")),
            _ => (end.to_owned(), "<", plus(first, 1), self.text(step).replace('-', "+")),
        };
        let edits = [(start, from), (sign, comparison.into()), (limit, to), (step, turned)];
        self.offer(
            node,
            REVERSAL,
            "reversed",
            edits.map(|(part, text)| replacing(part, text)).into(),
        );
        Some(())
    }

    fn drop_reversal(&mut self, node: Node<'tree>) {
        let reversal =
            regex!(r"(?s)^(?:(.+)(?:\.reverse\(\)|\.toReversed\(\)|\[::-1\])|reversed\((.+)\))$");
        let is_a_statement = node.parent().is_some_and(|it| is(it, "expression_statement"));
        let found = reversal.captures(self.text(node)).filter(|_| !is_a_statement);
        if let Some(kept) = found.and_then(|it| it.get(1).or(it.get(2))) {
            self.rewrite(node, REVERSAL, "not reversed", kept.as_str());
        }
    }
}
