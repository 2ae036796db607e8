//! Which nodes become switches.

use super::SwitchKind;
use crate::source::Dialect;
use crate::source::grammar::{
    CONNECTIVES, Grammar, JUMPS, LAMBDAS, WRAPPERS, deed, function_around, has_operator, is,
    is_assignment, is_block, is_call, is_condition, is_field, is_function, is_logical, is_loop,
    is_subscript, operator, plays, wrapped,
};
use crate::source::syntax::{Node, ancestors, descendants};
use crate::text::regex;

impl Grammar<'_> {
    pub fn switch_kind(self, node: Node) -> Option<SwitchKind> {
        let is_sound =
            |it: Node| !it.has_error() && it.prev_sibling().is_none_or(|it| !it.is_error());
        let kind = match () {
            _ if self.is_test(node) => SwitchKind::Test,
            _ if self.is_statement(node) => SwitchKind::Statement,
            _ if self.is_value(node) => SwitchKind::Value,
            _ => return None,
        };
        let runs = !self.is_typed() || ancestors(node).any(is_function);
        (runs && is_sound(node)).then_some(kind)
    }

    /// A condition, or a comparison that is no part of another test.
    fn is_test(self, node: Node) -> bool {
        let whole = wrapped(node);
        // In Rust, `!` turns the bits of a number too.
        let may_be_a_number = self.dialect == Dialect::Rust && has_operator(node, "!");
        let stands_alone = is_logical(node)
            && !may_be_a_number
            && !whole
                .parent()
                .is_some_and(|it| has_operator(it, CONNECTIVES) || has_operator(it, "! not"));
        if is(node, WRAPPERS) || !is_condition(whole) && !stands_alone && !self.is_an_answer(node) {
            return false;
        }
        // Java and Rust reason about `while (true)` too.
        let is_constant = is(node, "true false boolean_literal number_literal empty_statement");
        let is_in_a_chain = whole.parent().is_some_and(|it| it.kind() == "let_chain");
        let is_reasoned_about = self.is_typed() && self.binds(node);
        !(is_constant || is_in_a_chain || is_reasoned_about)
    }

    /// What a function returns that is named as a question is, where no type says more.
    fn is_an_answer(self, node: Node) -> bool {
        let is_returned = !self.is_typed()
            && is_call(node)
            && node.parent().is_some_and(|it| it.kind() == "return_statement");
        let function = || function_around(node).and_then(|it| self.function_name(it));
        is_returned
            && function().is_some_and(|it| regex!(r"^_*(can|is|has|are)[A-Z_]").is_match(it))
    }

    fn is_statement(self, node: Node) -> bool {
        let is_one = is(
            node,
            "expression_statement return_statement delete_statement break_statement continue_statement",
        );
        let deed = deed(node);
        let does_something = is_assignment(deed)
            || is_call(deed)
                && !regex!(r"^(super|this)\s*\(|\bexit\s*\(").is_match(self.text(deed))
            || is(deed, JUMPS)
            || is(
                deed,
                "update_expression return_statement return_expression delete_statement await_expression",
            )
            || !self.is_typed()
                && is(deed, "ternary_expression binary_expression sequence_expression");
        let is_in_a_head = node.parent().is_some_and(|it| {
            is_loop(it) && !plays(node, "body") || is(it, "switch_rule init_statement")
        });
        is_one && does_something && !is_in_a_head
    }

    fn is_value(self, node: Node) -> bool {
        let Some(parent) = node.parent() else { return false };
        let is_given = match parent.kind() {
            "variable_declarator"
            | "init_declarator"
            | "let_declaration"
            | "match_arm"
            | "for_expression" => plays(node, "value"),
            "for_statement" | "for_in_statement" | "for_in_clause" => plays(node, "right"),
            "assignment_expression" => plays(node, "right") && parent.parent().is_some_and(is_loop),
            "block" => self.dialect == Dialect::Rust && node.kind().ends_with("_expression"),
            _ => is(parent, LAMBDAS) && plays(node, "body") && !self.is_typed(),
        };
        // What no switch around it can change, because that cannot be written again.
        let is_sum = |it: Node| {
            is(it, "range_expression parenthesized_expression")
                || has_operator(it, "+ - * / % <<") && it.named_child_count() == 2
        };
        let mut around = ancestors(node).take_while(|&it| !is_block(it));
        let is_loose = is_sum(node)
            && !is_sum(parent)
            && !is(node, WRAPPERS)
            && !self.text(node).contains('"')
            && !around.any(|it| self.is_flat(it) && self.switch_kind(it).is_some());
        // In Rust, a temporary in one arm of an `if` would end with that arm, and no two closures are alike.
        let is_borrowed = |it: Node| {
            is_call(it)
                && it.parent().is_some_and(|it| {
                    is_field(it) || is_subscript(it) || is(it, "reference_expression")
                })
        };
        let is_unfit = is(node, "initializer_list array_initializer argument_list")
            || self.is_typed() && descendants(node, |_| false).any(is_function)
            || self.dialect == Dialect::Rust && descendants(node, |_| false).any(is_borrowed);
        (is_given || is_loose) && !is_unfit && self.is_flat(node)
    }

    /// The parts of a switch, without those of the switches in it.
    pub fn own_parts(self, switch: Node) -> Vec<Node> {
        let is_apart = |it: Node| {
            it != switch
                && (self.is_opaque(it) && it.kind() != "string"
                    || is_block(it)
                    || self.switch_kind(it).is_some())
        };
        descendants(switch, |it| is_apart(it) || it.kind() == "string")
            .filter(|&it| !is_apart(it))
            .collect()
    }

    pub fn only_carries(self, node: Node) -> bool {
        let computes = |it: Node| {
            operator(it).is_some_and(|it| it.kind() != "=")
                || is(it, JUMPS)
                || is_call(it)
                    && !regex!(r"(?i)copy|clone|slice|revers|transpos|list\(")
                        .is_match(self.text(it))
                || is(it, "true false boolean_literal")
                || self.number(it).is_some() && !it.parent().is_some_and(is_subscript)
        };
        !self.own_parts(node).into_iter().any(computes)
    }
}
