//! A condition that is dropped, negated, or joined with one nearby.

use itertools::Itertools;

use super::EditKind::{Bound, Condition};
use super::clones::skeleton;
use super::variables::{Holds, is_name};
use super::{Proposer, replacing};
use crate::source::grammar::{
    CONNECTIVES, MATCHINGS, WRAPPERS, function_around, has_operator, index_of, is, is_condition,
    is_subscript, operator, plays, wrapped,
};
use crate::source::statements::{
    BRANCHES, bodies, is_bare_body, is_declaration, is_list, statements_in,
};
use crate::source::syntax::{Node, ancestors, children, descendants};
use crate::source::{Dialect, Edit, NodeEdit, words};

/// So many of the tests around a condition are tried with it.
const MOST_NEARBY: usize = 4;

const OPPOSITES: [[&str; 2]; 4] = [["==", "!="], ["===", "!=="], ["<", ">="], [">", "<="]];

impl<'a, 'tree> Proposer<'a, 'tree> {
    pub(super) fn change_condition(&mut self, node: Node<'tree>) {
        if has_operator(node, CONNECTIVES) {
            for (nth, kept) in children(node).into_iter().enumerate() {
                self.rewrite(node, (Condition, 1.6), format!("only part {nth}"), self.text(kept));
            }
            self.test_the_bound_first(node);
        }
        if is(node, BRANCHES) {
            self.change_branch(node);
        }
        let is_a_part = wrapped(node).parent().is_some_and(|it| has_operator(it, CONNECTIVES));
        let is_whole = is_condition(wrapped(node));
        let is_constant =
            is(node, "true false boolean_literal integer number_literal empty_statement");
        if is(node, WRAPPERS) || is(node, MATCHINGS) || is_constant || !is_whole && !is_a_part {
            return;
        }
        if operator(node).is_none() {
            self.rewrite(node, (Condition, 1.4), "negated", self.negated(node));
        }
        let only_counts = wrapped(node).parent().is_some_and(|it| is(it, "for_statement"));
        if is_whole && !only_counts {
            self.join(node);
        }
    }

    /// A cell is read before the test that keeps its index on the board.
    fn test_the_bound_first(&mut self, both: Node<'tree>) -> Option<()> {
        let [first, last] = children(both)[..] else { return None };
        let (read, bound) = (self.text(first), self.text(last));
        let indices =
            descendants(first, |_| false).filter(|&it| is_subscript(it)).filter_map(index_of);
        let mut names = indices.flat_map(|it| words(self.text(it)));
        if !bound.contains('[') && names.any(|name| words(bound).contains(&name)) {
            let swapped = format!("{bound} {} {read}", operator(both)?.kind());
            self.rewrite(both, (Bound, 0.6), "the bound first", swapped);
        }
        Some(())
    }

    pub(super) fn negated(&self, test: Node) -> String {
        let (text, sign) = (self.text(test), operator(test));
        let opposite = |sign: Node| {
            OPPOSITES
                .iter()
                .find_map(|it| Some(it[1 - it.iter().position(|&it| it == sign.kind())?]))
        };
        match sign {
            Some(sign) if is(sign, "! not") => self.text(children(test)[0]).to_owned(),
            Some(sign) if let Some(other) = opposite(sign) => {
                let at = sign.start_byte() - test.start_byte();
                format!("{}{other}{}", &text[..at], &text[at + sign.kind().len()..])
            }
            _ => self.not(&self.tight(test)),
        }
    }

    pub(super) fn not(&self, code: &str) -> String {
        format!("{}{code}", if self.is_python() { "not " } else { "!" })
    }

    fn join(&mut self, condition: Node<'tree>) {
        let [and, or] = if self.is_python() { ["and", "or"] } else { ["&&", "||"] };
        let own = self.text(condition);
        let tight =
            if has_operator(condition, "|| or") { self.tight(condition) } else { own.to_owned() };
        for (nth, (oddness, test)) in self.guards_for(condition).into_iter().enumerate() {
            // A bound must be tested before the cell that it guards.
            let is_a_bound = !test.contains('[') && own.contains('[') && test.contains(['<', '>']);
            let text = if is_a_bound {
                format!("{test} {and} {tight}")
            } else {
                format!("{tight} {and} {test}")
            };
            self.rewrite(condition, (Condition, oddness), format!("and guard {nth}"), text);
        }
        for other in self.tests_near(condition) {
            let (shape, text) = (skeleton(self.text(other)), self.text(other));
            for (deed, joined) in [
                ("and", format!("{tight} {and} {text}")),
                ("and not", format!("{tight} {and} {}", self.negated(other))),
                ("or", format!("{own} {or} {text}")),
            ] {
                self.rewrite(condition, (Condition, 3.0), format!("{deed} {shape}"), joined);
            }
        }
    }

    /// What is often forgotten of the cells in some code: that they hold a tile, that this has not
    /// merged yet, and that they lie on the board.
    pub(super) fn guards_for(&self, code: Node) -> Vec<(f64, String)> {
        let (at, cells) = (code.start_byte(), self.cells_in(code));
        let is_js = !self.grammar.is_typed() && !self.is_python();
        let unequal = if is_js { "!==" } else { "!=" };
        let mut guards = cells.iter().map(|it| (2.2, format!("{it} {unequal} 0"))).collect_vec();
        for marks in self.variables.at(at).filter(|it| it.marks).take(3) {
            if marks.holds == Holds::Flag {
                guards.extend([(2.5, self.not(marks.name)), (2.7, marks.name.to_owned())]);
            }
            let places = cells.iter().filter_map(|it| Some(&it[it.find('[')?..]));
            let places =
                places.filter(|it| marks.rank > 0 && it.matches('[').count() == marks.rank);
            guards.extend(places.map(|it| (2.2, self.not(&format!("{}{it}", marks.name)))));
        }
        let names = descendants(code, |_| false)
            .filter(|&it| is_name(self.grammar, it))
            .map(|it| self.text(it));
        let size = self
            .variables
            .at(at)
            .find(|it| it.holds == Holds::Index && it.name.eq_ignore_ascii_case("n"));
        for variable in names.unique().filter_map(|it| self.variables.named(it, at)) {
            let name = variable.name;
            if variable.holds == Holds::Other {
                guards.push((2.6, format!("{name} {unequal} 0")));
            } else if variable.holds == Holds::Index
                && !variable.counts_rounds
                && size.is_none_or(|it| it.name != name)
            {
                guards.extend([(2.8, format!("{name} >= 0")), (2.8, format!("{name} > 0"))]);
                guards.extend(size.map(|it| (2.8, format!("{name} < {}", it.name))));
            }
        }
        guards
    }

    /// The cells that some code names, as it names them.
    pub(super) fn cells_in(&self, code: Node) -> Vec<&'a str> {
        let cells = descendants(code, is_subscript).filter(|&it| is_subscript(it));
        let is_a_mark = |cell: &str| {
            self.variables
                .named(cell.split('[').next().unwrap_or(cell), code.start_byte())
                .is_some_and(|it| it.marks)
        };
        cells
            .map(|it| self.text(it))
            .filter(|it| {
                !it.contains(':') && !it.contains("++") && !it.contains("--") && !is_a_mark(it)
            })
            .unique()
            .collect()
    }

    /// The plain tests of the same function that could stand in its place, the nearest first.
    fn tests_near(&self, condition: Node) -> Vec<Node<'tree>> {
        let is_a_test = |it: Node| {
            let whole = wrapped(it);
            let is_tested = is_condition(whole)
                && !whole.parent().is_some_and(|it| is(it, "for_statement"))
                || whole.parent().is_some_and(|it| has_operator(it, CONNECTIVES));
            is_tested
                && !is(it, WRAPPERS)
                && !has_operator(it, CONNECTIVES)
                && !is(it, MATCHINGS)
                && it.named_child_count() > 0
        };
        let function = function_around(condition);
        let tests = self
            .nodes
            .iter()
            .copied()
            .filter(|&it| is_a_test(it) && function_around(it) == function);
        let fit = tests.filter(|&it| {
            !self.text(condition).contains(self.text(it))
                && self.is_in_scope(self.text(it), condition)
        });
        let nearest = fit.sorted_by_key(|it| it.start_byte().abs_diff(condition.start_byte()));
        nearest.unique_by(|&it| self.text(it)).take(MOST_NEARBY).collect()
    }

    /// Whether every variable in some code can be named at a node.
    pub(super) fn is_in_scope(&self, code: &str, at: Node) -> bool {
        !words(code).any(|it| self.variables.is_out_of_scope(it, at.start_byte()))
    }

    fn change_branch(&mut self, branch: Node<'tree>) {
        let start = branch.start_byte();
        let keyword = |own: &str, other: &str| {
            vec![NodeEdit {
                node: branch.byte_range(),
                edit: Edit::replace(start..start + own.len(), other),
            }]
        };
        let has_no_other = branch.child_by_field_name("alternative").is_none();
        let is_first = branch.kind() != "elif_clause"
            && !plays(branch, "alternative")
            && !branch.parent().is_some_and(|it| is(it, "else_clause"));
        if has_no_other && is_first {
            self.offer(branch, (Condition, 2.2), "while", keyword("if", "while"));
            self.unguard(branch);
        }
        let last = branch.prev_named_sibling().filter(|it| is(*it, "if_statement") && is_first);
        if let Some(last) = last.filter(|&it| {
            bodies(it).len() == descendants(it, is_list).filter(|&it| is(it, BRANCHES)).count()
        }) {
            // The edit joins two statements, so it is of the list that holds them.
            let node = last.start_byte()..branch.end_byte();
            let edit = Edit::replace(
                start..start + "if".len(),
                if self.is_python() { "elif" } else { "else if" },
            );
            self.offer(branch, (Condition, 1.6), "else if", vec![NodeEdit { node, edit }]);
        }
        if branch.kind() == "elif_clause" {
            self.offer(branch, (Condition, 1.8), "no else", keyword("elif", "if"));
        } else if !is_first && self.grammar.dialect != Dialect::Rust {
            let Some(head) = ancestors(branch).find(|&it| is(it, BRANCHES)) else { return };
            let Some(word) = self.grammar.syntax.text[..start].rfind("else") else { return };
            let edit = Edit::replace(word..start, "");
            self.offer(
                branch,
                (Condition, 1.8),
                "no else",
                vec![NodeEdit { node: head.byte_range(), edit }],
            );
        }
    }

    /// What an `if` holds is run in any case. What it declares keeps its block, lest two names clash.
    fn unguard(&mut self, branch: Node<'tree>) {
        let held = bodies(branch).into_iter().flat_map(statements_in).collect_vec();
        let (Some(first), Some(last)) = (held.first(), held.last()) else { return };
        if is_bare_body(branch) && held.len() > 1 {
            return;
        }
        let code = match first.parent() {
            Some(block) if !self.is_python() && held.iter().any(|&it| is_declaration(it)) => {
                self.text(block).to_owned()
            }
            _ => self.grammar.syntax.text[first.start_byte()..last.end_byte()].replace(
                &format!("\n{}", self.indent(*first)),
                &format!("\n{}", self.indent(branch)),
            ),
        };
        self.offer(branch, (Condition, 2.2), "in any case", vec![replacing(branch, code)]);
    }
}
