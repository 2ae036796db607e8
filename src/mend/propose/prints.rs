//! What was printed for debugging, and has been left in.

use itertools::Itertools;

use super::EditKind::Silence;
use super::{Proposer, replacing};
use crate::source::grammar::{deed, is_call, is_function};
use crate::source::statements::{bodies, is_statement, neighbours, statements_in};
use crate::source::syntax::{Node, ancestors};
use crate::text::regex;

impl<'tree> Proposer<'_, 'tree> {
    /// For each statement that may print the answer, all the others are dropped.
    pub(super) fn drop_prints(&mut self) {
        let is_in_a_printer = |it: Node| {
            ancestors(it)
                .any(|it| self.only_prints(it, 0) && self.grammar.function_name(it) != Some("main"))
        };
        let printers = self
            .nodes
            .iter()
            .copied()
            .filter(|&it| is_statement(it) && self.only_prints(it, 0) && !is_in_a_printer(it))
            .collect_vec();
        for (nth, &kept) in printers.iter().rev().enumerate().take(4) {
            let others = printers.iter().copied().filter(|&it| it != kept).collect_vec();
            let empties_its_list = |it: Node| {
                neighbours(it)[0] == it && neighbours(it).iter().all(|it| others.contains(it))
            };
            let removing = |&it: &Node| {
                if self.is_python() && empties_its_list(it) {
                    Some(replacing(it, "pass"))
                } else {
                    self.removing(it)
                }
            };
            if let Some((edits, &first)) =
                others.iter().map(removing).collect::<Option<Vec<_>>>().zip(others.first())
            {
                self.offer(
                    first,
                    (Silence, 4.0 + 0.1 * nth as f64),
                    format!("all prints but {nth}"),
                    edits,
                );
            }
        }
    }

    /// Whether a statement or a function does nothing else. `depth` counts the calls that were followed.
    fn only_prints(&self, node: Node, depth: usize) -> bool {
        let inner = if is_function(node) {
            Vec::from_iter(node.child_by_field_name("body"))
        } else {
            bodies(node)
        };
        let inner = inner.into_iter().flat_map(statements_in).collect_vec();
        if !inner.is_empty() && (is_function(node) || is_statement(node)) {
            return inner.iter().all(|&it| self.only_prints(it, depth));
        }
        let prints = regex!(
            r"^((std::)?cout\b|(System\.out\.|pprint\.)?p?print\w*!?\s*\(|puts\s*\(|console\.log)"
        );
        let called =
            self.text(node).split('(').next().filter(|_| is_call(deed(node)) && depth == 0);
        let callee = || {
            self.nodes
                .iter()
                .find(|&&it| called.is_some() && self.grammar.function_name(it) == called)
        };
        is_statement(node)
            && (prints.is_match(self.text(node))
                || callee().is_some_and(|&it| self.only_prints(it, 1)))
    }
}
