//! Another operator, constant or bound.

use itertools::Itertools;

use super::EditKind::{Bound, Constant, Jump, Max, Name, Operator};
use super::Proposer;
use super::variables::{Holds, depth, is_bound_here, is_name};
use crate::problem::MAX_N;
use crate::source::Dialect;
use crate::source::grammar::{
    COMPARISONS, has_operator, is, is_assignment, is_call, is_loop, is_subscript, operator, plays,
};
use crate::source::syntax::{Node, ancestors, children};
use crate::text::regex;

/// Each operator, those that are often meant in its place, and those that seldom are.
const OPERATORS: [(&str, &str, &str); 27] = [
    ("<", "<= >", ">= !="),
    ("<=", "< >=", "== >"),
    (">", ">= <", "<= != =="),
    (">=", "> <=", "== <"),
    ("==", "!=", ">= <= > <"),
    ("!=", "==", "> <"),
    ("===", "!==", ">= <="),
    ("!==", "===", "> <"),
    ("&&", "||", ""),
    ("||", "&&", ""),
    ("and", "or", ""),
    ("or", "and", ""),
    ("is", "==", ""),
    ("+", "-", "*"),
    ("-", "+", ""),
    ("*", "", "+ /"),
    ("/", "", "* %"),
    ("//", "", "% *"),
    ("%", "", "/ //"),
    ("<<", ">>", ""),
    (">>", "<<", ""),
    ("++", "--", ""),
    ("--", "++", ""),
    ("+=", "-=", "= *="),
    ("-=", "+=", ""),
    ("*=", "", "+= ="),
    ("=", "", "+= |="),
];

/// Whether it is what an assignment or a step sets.
pub(super) fn is_changed(node: Node) -> bool {
    node.parent()
        .is_some_and(|it| is_assignment(it) && plays(node, "left") || is(it, "update_expression"))
}

impl<'tree> Proposer<'_, 'tree> {
    pub(super) fn change_token(&mut self, node: Node<'tree>) {
        match self.text(node) {
            _ if let Some(number) = self.grammar.number(node) => self.change_number(node, number),
            "true" | "false" | "True" | "False"
                if node.named_child_count() == 0 && !self.grammar.heads_a_loop(node) =>
            {
                self.swap(
                    node,
                    (Constant, 1.3),
                    self.truth(self.text(node).starts_with(['f', 'F'])),
                );
            }
            _ if is_name(self.grammar, node) => self.change_variable(node),
            _ if is(
                node,
                "break_statement continue_statement break_expression continue_expression",
            ) =>
            {
                self.change_jump(node);
            }
            _ => self.change_operator(node),
        }
        self.change_function(node);
        self.shift_by_one(node);
        self.start_at_the_far_end(node);
        self.transpose(node);
        self.keep_the_larger(node);
        self.clear_after_a_merge(node);
        self.scan_every_row(node);
        self.scan_every_depth(node);
    }

    fn change_number(&mut self, node: Node<'tree>, number: i64) {
        // A small array is only ever enlarged, which is an edit of its declaration.
        if plays(node, "size") && number <= MAX_N as i64 {
            return;
        }
        let is_negated =
            node.parent().is_some_and(|it| has_operator(it, "-") && it.named_child_count() == 1);
        let (node, number) =
            if is_negated { (node.parent().unwrap_or(node), -number) } else { (node, number) };
        let often = match number {
            9..=11 => vec![number - 1, number + 1, number - 5],
            -2..=32 => vec![number - 1, number + 1],
            2040..2056 => vec![2048, number * 2, number / 2],
            _ if number.count_ones() == 1 => vec![number * 2, number / 2],
            _ => Vec::new(),
        };
        let seldom = match number {
            -1 | 1 => vec![-number],
            2 | 3 => vec![4, 0, 5],
            4..=6 => vec![number + 5, number - 2, 2],
            7..=20 => vec![5, 20],
            _ => vec![0],
        };
        for (others, oddness) in [(often, 1.2), (seldom, 2.2)] {
            for other in others {
                let is_an_operand = node.parent().is_some_and(|it| has_operator(it, "+ - * /"))
                    && plays(node, "right");
                // To add 0 or to multiply by 1 is to leave the operand out, which is offered as that.
                let is_idle = is_an_operand && other <= 0;
                // A doubling that is made a trebling may pass, but only by accident.
                let trebles = is_an_operand
                    && (number, other) == (2, 3)
                    && self.grammar.before(node).trim_end().ends_with('*');
                if !is_idle && !trebles {
                    self.rewrite(
                        node,
                        (Constant, oddness + if other < 0 && number >= 0 { 0.4 } else { 0.0 }),
                        format!("{} to {}", number.abs(), other.abs()),
                        other.to_string(),
                    );
                }
            }
        }
        let sizes = self.variables.at(node.start_byte()).filter(|it| it.holds == Holds::Index);
        let is_an_index =
            node.parent().is_some_and(|it| is_subscript(it) || is(it, "subscript_argument_list"));
        let is_a_limit = self.grammar.heads_a_loop(node);
        for name in sizes
            .filter(|it| if is_an_index { true } else { is_a_limit && !it.counts_rounds })
            .map(|it| it.name)
            .take(3)
            .collect_vec()
        {
            self.swap(node, (Name, 2.6), name);
            self.swap(node, (Name, 2.8), format!("{name} - 1"));
        }
    }

    /// An index begins at 0, as in the direction that it was copied from, and then counts down.
    fn start_at_the_far_end(&mut self, zero: Node<'tree>) -> Option<()> {
        let is_given = plays(zero, "value") || zero.parent().is_some_and(is_assignment);
        let name =
            self.text(zero.prev_named_sibling().filter(|_| is_given && self.text(zero) == "0")?);
        self.variables
            .named(name, zero.end_byte())
            .filter(|it| it.holds == Holds::Index && !it.counts_rounds)?;
        let side = self
            .variables
            .at(zero.start_byte())
            .find(|it| regex!("(?i)^(n|size)$").is_match(it.name))?
            .name;
        self.swap(zero, (Bound, 1.7), format!("{side} - 1"));
        Some(())
    }

    fn change_operator(&mut self, node: Node<'tree>) {
        let Some(sign) = operator(node) else { return };
        let operands = children(node);
        if let [operand] = operands[..]
            && is(sign, "! not -")
        {
            if self.grammar.number(operand).is_none() {
                self.rewrite(node, (Operator, 1.5), "without its sign", self.text(operand));
            }
            return;
        }
        if let [stepped] = operands[..]
            && is(sign, "++ --")
            && node.parent().is_some_and(|it| !is(it, "expression_statement for_statement"))
        {
            let (name, step) = (self.text(stepped), sign.kind());
            let is_first = sign.start_byte() == node.start_byte();
            let other = if is_first { format!("{name}{step}") } else { format!("{step}{name}") };
            let deed = if is_first { "stepped last" } else { "stepped first" };
            self.rewrite(node, (Operator, 1.1), deed, other);
        }
        let is_tested =
            ancestors(node).take(2).any(|it| plays(it, "condition")) || plays(node, "condition");
        let is_a_statement = node.parent().is_some_and(|it| is(it, "expression_statement"));
        let is_boxed =
            |it: &Node| regex!(r"\.(get|peek|poll|pop|remove)\w*\(.*\)$").is_match(self.text(*it));
        match sign.kind() {
            "==" | "!="
                if self.grammar.dialect == Dialect::Java && operands.iter().all(is_boxed) =>
            {
                let equals =
                    format!("{}.equals({})", self.text(operands[0]), self.text(operands[1]));
                self.rewrite(
                    node,
                    (Operator, 0.8),
                    "equals",
                    if is(sign, "==") { equals } else { self.not(&equals) },
                );
            }
            "=" if is_tested => self.swap(sign, (Operator, 0.5), "=="),
            "==" | "===" if is_a_statement => self.swap(sign, (Operator, 0.3), "="),
            // To add to a variable that is being set for the first time is no fix.
            "=" if operands.first().is_some_and(|&it| self.is_first_set(it)) => return,
            "=" if operands.first().is_some_and(|it| it.kind().contains("pattern")) => return,
            "=" if regex!(r#"\bnew\b|["']|copy"#).is_match(self.text(node)) => return,
            _ => (),
        }
        if let Some((_, often, seldom)) = OPERATORS.iter().find(|it| it.0 == sign.kind()) {
            for (others, oddness) in [(often, 1.0), (seldom, 2.3)] {
                let is_of_a_flag = regex!(r"(?i)^[\w.]*(mov|chang|flag|success|merged)\w*\s*=")
                    .is_match(self.text(node));
                for (nth, other) in
                    others.split_whitespace().filter(|&it| it != "|=" || is_of_a_flag).enumerate()
                {
                    let family = sign.kind().replace(['<', '>'], "<").replace('-', "+");
                    self.rewrite(
                        sign,
                        (Operator, oddness + 0.2 * nth as f64),
                        format!("{family} {oddness} {nth}"),
                        other,
                    );
                }
            }
        }
        if let [kept, dropped] = operands[..]
            && is(sign, "+ - * / //")
        {
            let oddness = if self.text(dropped) == "1" { 1.2 } else { 2.2 };
            self.rewrite(node, (Bound, oddness), "without its right operand", self.text(kept));
            if is(sign, "+ *") {
                self.rewrite(node, (Bound, 2.6), "without its left operand", self.text(dropped));
            }
        }
    }

    fn is_first_set(&self, name: Node) -> bool {
        self.variables
            .named(self.text(name), name.end_byte())
            .is_some_and(|it| it.at == name.start_byte())
    }

    fn change_jump(&mut self, node: Node<'tree>) {
        let text = self.text(node);
        let [own, other] =
            if text.starts_with("break") { ["break", "continue"] } else { ["continue", "break"] };
        if ancestors(node).any(is_loop) {
            self.swap(node, (Jump, 1.4), text.replacen(own, other, 1));
        }
    }

    /// An index, a limit or a start that has no constant of its own to change.
    fn shift_by_one(&mut self, node: Node<'tree>) {
        let Some(parent) = node.parent() else { return };
        let holds = self.variables.named(self.text(node), node.start_byte()).map(|it| it.holds);
        let is_a_length = regex!(r"^len\(\S+\)$|\.(length|size\(\)|len\(\))$")
            .is_match(self.text(node))
            && operator(node).is_none();
        let is_a_sum =
            has_operator(node, "+ -") && children(node).iter().all(|&it| is_name(self.grammar, it));
        let is_used =
            is_name(self.grammar, node) && !is_bound_here(self.grammar, node) && depth(node) == 0;
        let is_a_number = self
            .variables
            .named(self.text(node), node.start_byte())
            .is_some_and(|it| ["", "int", "usize", "i32"].contains(&it.kind));
        let has_a_constant = has_operator(parent, "+ -");
        let oddness = match holds {
            _ if is_changed(node) || has_a_constant => return,
            _ if is_a_length || is_a_sum => 1.7,
            _ if has_operator(parent, COMPARISONS) && plays(node, "left") => return,
            Some(Holds::Index) if is_used => 1.9,
            Some(Holds::Other)
                if is_used && is_a_number && parent.kind().starts_with("argument") =>
            {
                2.1
            }
            _ => return,
        };
        let is_a_factor = has_operator(parent, "* / // % << >>");
        for sign in ['+', '-'] {
            let sum = format!("{} {sign} 1", self.text(node));
            self.rewrite(
                node,
                (Bound, oddness),
                format!("{} {sign} 1", self.text(node)),
                if is_a_factor { format!("({sum})") } else { sum },
            );
        }
    }

    /// In Python, the largest of some rows is the one that begins with the largest tile.
    fn scan_every_row(&mut self, node: Node<'tree>) {
        if let Some(rows) = regex!(r"^max\(([\w.]+)\)$")
            .captures(self.text(node))
            .filter(|_| self.is_python() && is_call(node))
            && node
                .parent()
                .and_then(|it| it.prev_sibling())
                .is_some_and(|it| self.text(it) == "max")
        {
            self.rewrite(node, (Max, 0.6), "of every row", format!("map(max, {})", &rows[1]));
        }
    }

    /// In Python, the best of the last depth is printed, where that of any depth counts.
    fn scan_every_depth(&mut self, node: Node<'tree>) {
        if let Some(bests) = regex!(r"^print\((\w+)\[-?\d+\]\)$").captures(self.text(node))
            && is_call(node)
        {
            self.rewrite(node, (Max, 1.2), "of every depth", format!("print(max({}))", &bests[1]));
        }
    }

    /// A variable that holds the last tile must not hold one that has merged.
    fn clear_after_a_merge(&mut self, node: Node<'tree>) {
        if let [target, value] = children(node)[..]
            && has_operator(node, "=")
            && is_name(self.grammar, target)
            && regex!(r"\* *2$|^2 *\*|<< *1$|\]$").is_match(self.text(value))
            && ancestors(node)
                .filter_map(|it| it.child_by_field_name("condition"))
                .take(1)
                .any(|it| self.grammar.compares_cells(it))
        {
            self.rewrite(value, (Constant, 1.3), "cleared", "0");
        }
    }

    /// An answer that is overwritten.
    fn keep_the_larger(&mut self, node: Node<'tree>) {
        let [target, .., value] = children(node)[..] else { return };
        let holds = self.variables.named(self.text(target), target.start_byte()).map(|it| it.holds);
        if !has_operator(node, "=") || holds != Some(Holds::Other) || self.is_first_set(target) {
            return;
        }
        let (kept, new) = (self.text(target), self.text(value));
        let larger = match self.grammar.dialect {
            _ if self.grammar.number(value).is_some() => return,
            Dialect::Cpp if self.grammar.syntax.text.contains("max(") => {
                format!("max({kept}, {new})")
            }
            Dialect::C | Dialect::Cpp => format!("{kept} > {new} ? {kept} : {new}"),
            Dialect::Python
                if let Some(rest) = new
                    .strip_prefix("max(")
                    .filter(|it| it.contains(", ") && !it.contains('(')) =>
            {
                format!("max({kept}, {rest}")
            }
            Dialect::Python => format!("max({kept}, {new})"),
            Dialect::Rust => format!("{kept}.max({new})"),
            _ => format!("Math.max({kept}, {new})"),
        };
        self.rewrite(value, (Max, 1.4), "the larger", larger);
    }
}
