//! Another variable or function, and two of them the other way round.

use itertools::Itertools;

use super::EditKind::{Constant, Name};
use super::tokens::is_changed;
use super::variables::{Holds, SourceVariable, depth, is_bound_here};
use super::{Proposer, replacing};
use crate::source::grammar::{
    function_around, has_operator, index_of, is, is_call, is_condition, is_function, is_loop,
    is_subscript, plays,
};
use crate::source::names::siblings;
use crate::source::syntax::{Node, ancestors, children};
use crate::source::words;
use crate::text::regex;

/// Only so many other variables are tried for one, the nearest first.
const MOST_NAMES: usize = 7;

impl<'tree> Proposer<'_, 'tree> {
    pub(super) fn change_variable(&mut self, node: Node<'tree>) {
        let (at, indices) = (node.start_byte(), depth(node));
        let is_set = is_bound_here(self.grammar, node);
        let Some(own) = self.variables.meant(self.text(node), at).filter(|it| it.at != at) else {
            return;
        };
        // A state or a message belongs in no other variable.
        let value = node
            .parent()
            .filter(|_| is_changed(node))
            .and_then(|it| it.child_by_field_name("right"));
        if value.is_some_and(|it| regex!(r#"^["'`]|\.[A-Z_]{3,}$"#).is_match(self.text(it))) {
            return;
        }
        let oddness = |other: &SourceVariable| match (own.holds, other.holds) {
            _ if other.name == own.name || is_set && !self.may_set(other, node) => None,
            _ if other.name == "_" => None,
            _ if is_changed(node)
                && other.name.len() > 1
                && other.name == other.name.to_uppercase() =>
            {
                None
            }
            (Holds::List, Holds::List) if own.marks != other.marks => None,
            (Holds::List, Holds::List) if indices > 0 => (other.rank == own.rank
                || other.rank == 0 && !self.grammar.is_typed())
            .then_some(1.6_f64),
            _ if own.kind != other.kind
                && ![own.kind, other.kind].iter().any(|it| ["", "auto", "var"].contains(it)) =>
            {
                None
            }
            (own, other) if own == other => Some(1.6),
            (Holds::Index | Holds::Other, Holds::Index | Holds::Other) => Some(2.9),
            (Holds::List | Holds::Other, Holds::List | Holds::Other)
                if !self.grammar.is_typed() =>
            {
                Some(2.9)
            }
            _ => None,
        };
        let others = self.variables.at(at).filter_map(|it| Some((oddness(it)?, it.name)));
        let around = ancestors(node).filter(|&it| is_loop(it)).take(2).last();
        let nearby = words(around.map_or("", |it| self.text(it))).collect_vec();
        let others = others.sorted_by_cached_key(|it| !nearby.contains(&it.1));
        let others = others.sorted_by(|a, b| a.0.total_cmp(&b.0)).take(MOST_NAMES).collect_vec();
        let is_a_side = own.name.eq_ignore_ascii_case("n") && !self.grammar.heads_a_loop(node);
        let may_be_a_depth = is_a_side
            && node.parent().is_some_and(|it| {
                let has_a_number =
                    children(it).into_iter().any(|it| self.grammar.number(it).is_some());
                has_operator(it, "== === >= >") && !has_a_number || it.kind().contains("argument")
            });
        // To test or to set another list or value mostly just switches that off, and may spoil the other
        // where nobody looks. It is plainer and safer to drop it.
        let is_acted_on = is_changed(node) || ancestors(node).take(3).any(is_condition);
        let disables = own.holds != Holds::Index && indices == 0 && is_acted_on;
        for (nth, (oddness, name)) in others.into_iter().enumerate() {
            self.swap(
                node,
                (Name, oddness + 0.12 * nth as f64 + if disables { 1.0 } else { 0.0 }),
                name,
            );
        }
        if may_be_a_depth {
            self.swap(node, (Constant, 2.0), "5");
        }
    }

    /// In Python, to set a variable of another scope would make a new one.
    pub(super) fn may_set(&self, variable: &SourceVariable, at: Node) -> bool {
        let Some(function) = function_around(at).filter(|_| self.is_python()) else { return true };
        let mut globals =
            self.text(function).lines().filter(|it| regex!(r"^\s*(global|nonlocal) ").is_match(it));
        variable.scope == function.byte_range()
            || variable.name.contains('.')
            || globals.any(|it| words(it).contains(&variable.name))
    }

    /// Another direction, axis or extreme in a name or a key, or another function with as many parameters.
    pub(super) fn change_function(&mut self, node: Node<'tree>) {
        let (text, source) = (self.text(node), self.grammar.syntax.text);
        let is_declared = plays(node, "declarator")
            || plays(node, "name") && node.parent().is_some_and(is_function);
        if !node.kind().ends_with("identifier") || is_declared || is_bound_here(self.grammar, node)
        {
            return;
        }
        for other in siblings(text) {
            let is_known = ["min", "max"].contains(&text) || words(source).contains(&&*other);
            if is_known && !self.variables.is_out_of_scope(&other, node.start_byte()) {
                self.swap(node, (Name, 1.3), other);
            }
        }
        let arity = |function: &Node| {
            let heading = self.text(*function).split_once(')').map_or("", |it| it.0);
            (heading.matches(',').count(), heading.ends_with('('))
        };
        let is_called = node
            .next_sibling()
            .or(node.parent().and_then(|it| it.next_sibling()))
            .is_some_and(|it| it.kind().starts_with("argument"));
        let functions = self
            .nodes
            .iter()
            .filter(|_| is_called)
            .filter_map(|it| Some((self.grammar.function_name(*it)?, arity(it))))
            .collect_vec();
        if let Some(own) = functions.iter().find(|it| it.0 == text) {
            let caller = function_around(node).and_then(|it| self.grammar.function_name(it));
            for (other, _) in functions
                .iter()
                .filter(|it| it.1 == own.1 && Some(it.0) != caller && it.0 != "main")
                .take(MOST_NAMES)
            {
                self.swap(node, (Name, 2.7), *other);
            }
        }
    }

    /// Rows for columns, and the two arguments of a call the other way round.
    pub(super) fn transpose(&mut self, node: Node<'tree>) {
        let pair = match children(node)[..] {
            [row, _] if is_subscript(node) && is_subscript(row) => {
                index_of(row).zip(index_of(node))
            }
            [first, second]
                if node.kind().starts_with("argument")
                    && node.parent().is_some_and(is_call)
                    && !is(second, "keyword_argument dictionary_splat") =>
            {
                Some((first, second))
            }
            _ => None,
        };
        if let Some((first, second)) =
            pair.filter(|&(first, second)| self.text(first) != self.text(second))
        {
            let edits =
                vec![replacing(first, self.text(second)), replacing(second, self.text(first))];
            self.offer(node, (Name, 1.7), "the other way round", edits);
        }
    }
}
