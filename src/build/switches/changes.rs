//! The small changes that a switch offers: those that would undo a slip, and that keep its types.

use itertools::Itertools;

use super::{ChangeSort, SwitchKind};
use crate::source::grammar::{
    self, COMPARISONS, Grammar, deed, has_operator, index_of, is, is_subscript, only_shows,
    operator, plays,
};
use crate::source::names::{names_a_score, siblings};
use crate::source::syntax::{Node, ancestors, children, descendants};
use crate::source::{Dialect, Edit, words};
use crate::text::regex;

/// Java takes no method beyond a certain size.
const MOST_CHANGES: usize = 48;
const LONGEST_SWITCH: usize = 400;

/// Each operator, those that may be meant in its place, and more where its operands are numbers.
const OPERATORS: [(&str, &str, &str); 27] = [
    ("<", "<= >", ""),
    ("<=", "< >=", "=="),
    (">", ">= <", ""),
    (">=", "> <=", "=="),
    ("==", "!=", ">= <="),
    ("!=", "==", ""),
    ("===", "!==", ">= <="),
    ("!==", "===", ""),
    ("&&", "||", ""),
    ("||", "&&", ""),
    ("and", "or", ""),
    ("or", "and", ""),
    ("+", "", "- *"),
    ("-", "", "+"),
    ("*", "", "+"),
    ("<<", "", ">>"),
    (">>", "", "<<"),
    ("++", "--", ""),
    ("--", "++", ""),
    ("+=", "", "-= = *="),
    ("-=", "", "+="),
    ("*=", "", "+= ="),
    ("|=", "=", ""),
    ("&=", "|=", ""),
    ("/", "", "*"),
    ("//", "", "%"),
    ("%", "", "/"),
];

pub struct Rewrite {
    pub edit: Edit,
    pub sort: ChangeSort,
}

struct Rewriter<'a, 'tree> {
    grammar: Grammar<'a>,
    switch: Node<'tree>,
    /// The variables that are indices here, or that the loops around count with.
    indices: Vec<&'a str>,
    all: Vec<Rewrite>,
}

impl Rewrite {
    /// The switch with this change, on one line.
    pub fn applied(&self, grammar: Grammar, switch: Node) -> String {
        let (mut text, range) = (code(grammar, switch), &self.edit.range);
        let start = switch.start_byte();
        text.replace_range(range.start - start..range.end - start, &self.edit.text);
        regex!(r"\\?\n\s*").replace_all(&text, " ").into_owned()
    }
}

/// Its text with a space for each byte of a comment, so that it can be put on one line.
fn code(grammar: Grammar, node: Node) -> String {
    let (mut text, start) = (grammar.text(node).to_owned(), node.start_byte());
    for comment in descendants(node, |_| false).filter(|it| it.is_extra()) {
        let range = comment.start_byte() - start..comment.end_byte() - start;
        text.replace_range(range.clone(), &" ".repeat(range.len()));
    }
    text
}

pub fn of(grammar: Grammar, switch: Node, kind: SwitchKind) -> Vec<Rewrite> {
    let parts = grammar.own_parts(switch);
    let mut rewriter =
        Rewriter { grammar, switch, indices: indices(grammar, switch, &parts), all: Vec::new() };
    if kind == SwitchKind::Statement && grammar.may_skip(switch) {
        rewriter.replace(switch, "", ChangeSort::Skip);
    }
    let is_shown = kind != SwitchKind::Test && only_shows(grammar, switch);
    if grammar.is_flat(switch) && switch.byte_range().len() <= LONGEST_SWITCH && !is_shown {
        parts.into_iter().for_each(|part| rewriter.change(part));
        if kind == SwitchKind::Statement {
            rewriter.change_flow();
        }
    }
    let all = rewriter.all.into_iter().sorted_by_key(|it| it.sort);
    all.unique_by(|it| it.applied(grammar, switch)).take(MOST_CHANGES).collect()
}

/// Whether it says which cell is meant: in brackets, or as one of two or three arguments of a getter.
fn is_index(grammar: Grammar, node: Node) -> bool {
    let Some(parent) = node.parent() else { return false };
    let is_in_a_pair = parent.kind() == "subscript" && parent.named_child(0) != Some(node);
    let is_an_argument = plays(parent, "arguments")
        && regex!(r"^\(\s*(([a-z]|row|col)\b[-+ \w]*(, ?|\))){2}").is_match(grammar.text(parent))
        && children(parent)[..2].contains(&node);
    is_in_a_pair
        || is_an_argument
        || ancestors(node).take(2).any(|it| is_subscript(it) && index_of(it) == Some(node))
}

/// A compiler takes a long name in brackets for a key as readily as for a number.
fn indices<'a>(grammar: Grammar<'a>, switch: Node, parts: &[Node]) -> Vec<&'a str> {
    let is_counter = |it: &Node| {
        it.kind() == "identifier"
            && (is_index(grammar, *it)
                || it.parent().is_some_and(|it| has_operator(it, "+ -") && is_index(grammar, it)))
    };
    let own = parts.iter().copied().filter(is_counter).map(|it| grammar.text(it));
    let loops = ancestors(switch).filter(|&it| grammar::is_loop(it));
    let loops = loops.filter(|it| {
        it.child_by_field_name("body")
            .is_some_and(|body| body.byte_range().contains(&switch.start_byte()))
    });
    let counted = loops.filter_map(|it| {
        let name = regex!(r"^for\s*\(?\s*(?:\w+\s+)?(\w+)\s*(=|in\b)")
            .captures(grammar.text(it))?
            .get(1)?
            .as_str();
        descendants(it, |_| false)
            .any(|part| is_counter(&part) && grammar.text(part) == name)
            .then_some(name)
    });
    let is_number = |name: &&str| !regex!(r"(?i)key|name|dir|str").is_match(name);
    let function = grammar::function_around(switch);
    let heading = function.and_then(|it| grammar.text(it).split_once(')')).map_or("", |it| it.0);
    let heading = &heading[heading.find('(').unwrap_or(heading.len())..];
    let parameters = match grammar.is_typed() {
        true => regex!(r"\b(?:int|size_t) (\w+)|(\w+): usize"),
        false => regex!(r"[(,]\s*([a-z]|row|col|index)\b"),
    };
    let given =
        parameters.captures_iter(heading).filter_map(|it| Some(it.get(1).or(it.get(2))?.as_str()));
    own.chain(counted).chain(given).filter(is_number).unique().collect()
}

impl Rewriter<'_, '_> {
    fn replace(&mut self, node: Node, text: impl Into<String>, sort: ChangeSort) {
        self.all.push(Rewrite { edit: Edit::replace(node.byte_range(), text), sort });
    }

    fn change(&mut self, part: Node) {
        let text = &*code(self.grammar, part);
        if let Some(number) = self.grammar.number(part) {
            return self.change_number(part, number);
        }
        match text {
            "true" => self.replace(part, "false", ChangeSort::Token),
            "false" => self.replace(part, "true", ChangeSort::Token),
            "True" => self.replace(part, "False", ChangeSort::Token),
            "False" => self.replace(part, "True", ChangeSort::Token),
            _ if part.kind().ends_with("identifier") || is(part, "string string_literal") => {
                self.change_name(part);
            }
            _ => self.change_operator(part),
        }
        self.copy_deeply(part);
        self.reverse_loop(part);
        if self.is_bound(part) {
            let sort =
                if is_index(self.grammar, part) { ChangeSort::Index } else { ChangeSort::Shape };
            ["+", "-"]
                .into_iter()
                .for_each(|sign| self.replace(part, format!("({text} {sign} 1)"), sort));
        }
        if plays(part, "right")
            && part.parent().is_some_and(|it| has_operator(it, "+=") && self.has_numbers(it))
        {
            let halving = if self.grammar.dialect == Dialect::Python { "//" } else { "/" };
            ["*", halving]
                .into_iter()
                .for_each(|by| self.replace(part, format!("({text}) {by} 2"), ChangeSort::Shape));
        }
    }

    fn change_number(&mut self, part: Node, number: i64) {
        let others = match number {
            ..0 => vec![number + 1, number - 1, -number],
            0 if self.grammar.dialect == Dialect::Rust => vec![1],
            4 => vec![5, 3, 2],
            2 => vec![3, 1, 4],
            0..=17 => vec![number + 1, number - 1],
            _ if number.count_ones() == 1 => vec![number * 2, number / 2],
            _ if (2040..2056).contains(&number) => vec![2048],
            _ => Vec::new(),
        };
        for other in others {
            self.replace(
                part,
                if other < 0 { format!("({other})") } else { other.to_string() },
                ChangeSort::Token,
            );
        }
    }

    fn change_name(&mut self, part: Node) {
        let (grammar, text) = (self.grammar, self.grammar.text(part));
        // No keyword of a call may be given twice.
        if grammar.dialect == Dialect::Python && plays(part, "name") {
            return;
        }
        if part.kind() == "identifier"
            && self.indices.contains(&text)
            && !plays(part, "field")
            && !plays(part, "left") | ancestors(part).any(is_subscript)
        {
            for other in self.indices.clone().into_iter().filter(|&it| it != text) {
                self.replace(part, other, ChangeSort::Index);
            }
        }
        // A local variable of the other name may be out of scope, or of another type.
        let is_named_far = grammar::is_call(part.parent().unwrap_or(part))
            && part.next_named_sibling().is_some()
            || part.parent().is_some_and(|it| plays(it, "function"))
                && part.next_named_sibling().is_none()
            || text.starts_with(|it: char| it.is_uppercase() || it == '"');
        if grammar.is_typed() && !is_named_far {
            return;
        }
        for other in siblings(text) {
            // C knows only what stands above.
            let end = if grammar.dialect.is_c_or_cpp() {
                part.start_byte()
            } else {
                grammar.syntax.text.len()
            };
            let is_known =
                words(&other).all(|word| words(&grammar.syntax.text[..end]).contains(&word));
            if is_known {
                self.replace(part, other, ChangeSort::Token);
            }
        }
    }

    fn change_operator(&mut self, part: Node) {
        let grammar = self.grammar;
        let Some(sign) = operator(part) else { return self.drop_reversal(part) };
        // The parser takes `(a) + b` for a cast.
        if part.parent().is_some_and(|it| it.kind() == "cast_expression") {
            return;
        }
        let operands = children(part);
        if let [operand] = operands[..]
            && !is(sign, "++ --")
        {
            let other = match sign.kind() {
                "!" | "not" | "-" => code(grammar, operand),
                "+" => format!("(-{})", code(grammar, operand)),
                _ => return,
            };
            return self.replace(part, other, ChangeSort::Token);
        }
        let has_numbers = self.has_numbers(part);
        // A class may have the one operator and not the other.
        if grammar.dialect == Dialect::Cpp && is(sign, "== !=") && !has_numbers {
            return self.replace(part, format!("!({})", code(grammar, part)), ChangeSort::Token);
        }
        if let Some((_, always, of_numbers)) = OPERATORS.iter().find(|it| it.0 == sign.kind()) {
            let others = always.split(' ').chain(of_numbers.split(' ').filter(|_| has_numbers));
            // Pointers and iterators can be added to, and not multiplied.
            let is_fit = |it: &&str| {
                !it.is_empty()
                    && (!it.starts_with('*')
                        || grammar.dialect != Dialect::Cpp && grammar.dialect != Dialect::C
                        || operands.iter().any(|&it| is_subscript(it)))
            };
            others.filter(is_fit).for_each(|other| self.replace(sign, other, ChangeSort::Token));
        }
        if is(sign, grammar::CONNECTIVES) {
            operands
                .iter()
                .for_each(|&it| self.replace(part, code(grammar, it), ChangeSort::Shape));
        } else if sign.kind() == "=" {
            let target = grammar.syntax.field(part, "left");
            let is_flag = regex!(r"(?i)^[\w.]*(moved|changed)$").is_match(target)
                || !grammar.is_typed()
                    && regex!(r"(?i)^[\w.]*(move|change|success|flag|merged)\w*$").is_match(target);
            let is_chained = [part.parent(), operands.last().copied()]
                .into_iter()
                .any(|it| it.is_some_and(|it| has_operator(it, "=")));
            let is_set = grammar.may_skip(self.switch)
                && !is_chained
                && !(grammar.is_typed() && grammar.syntax.field(part, "right").contains('"'));
            let may_be_a_merge =
                !grammar.is_typed() && operands.first().is_some_and(|&it| is_subscript(it));
            if is_set && (names_a_score(target) || is_flag || may_be_a_merge) {
                self.replace(
                    sign,
                    if is_flag && !names_a_score(target) { "|=" } else { "+=" },
                    ChangeSort::Token,
                );
            }
        }
    }

    /// Only where types are not checked, since a reversed range is of another type.
    fn drop_reversal(&mut self, part: Node) {
        let reversal =
            regex!(r"(?s)^(?:(.+)(?:\.reverse\(\)|\.toReversed\(\)|\[::-1\])|reversed\((.+)\))$");
        let is_fit = !self.grammar.is_typed() && (grammar::is_call(part) || is_subscript(part));
        let text = code(self.grammar, part);
        let found = reversal.captures(&text).filter(|_| is_fit);
        if let Some(kept) = found.and_then(|it| it.get(1).or(it.get(2))) {
            self.replace(part, kept.as_str(), ChangeSort::Shape);
        }
    }

    /// A board that is kept for later may be no more than another name for the one that changes.
    fn copy_deeply(&mut self, part: Node) {
        let (grammar, text) = (self.grammar, self.grammar.text(part));
        let is_kept = plays(part, "value") && part == self.switch
            || plays(part, "right") && part.parent().is_some_and(|it| has_operator(it, "="));
        let is_shallow = regex!(
            r"(?i)^(\[\.\.\.|list\()?[\w.]*(board|grid|mat|field|state|cells|tiles|row|arr)[\w.]*(\(\))?(\[\w+\]|\[:\]|[\])])?$"
        );
        let copier = match grammar.dialect {
            Dialect::C | Dialect::Cpp | Dialect::Rust => return,
            Dialect::Java => "oracle2048.Switches",
            _ => "o2048",
        };
        if is_kept && is_shallow.is_match(text) {
            self.replace(part, format!("{copier}.copy({text})"), ChangeSort::Shape);
        }
    }

    fn reverse_loop(&mut self, part: Node) {
        let is_gone_through = part == self.switch
            && plays(part, "right")
            && part.parent().is_some_and(|it| is(it, "for_statement for_in_clause"));
        if is_gone_through {
            self.replace(
                part,
                format!("[*({})][::-1]", code(self.grammar, part)),
                ChangeSort::Shape,
            );
        }
    }

    /// A `break` for a `continue`, and one that is missing at the end of a branch.
    fn change_flow(&mut self) {
        let (switch, text) = (self.switch, &*code(self.grammar, self.switch));
        let around = grammar::holders(switch);
        let is_in_a_loop = around
            .filter(|&it| plays(it, "body"))
            .filter_map(|it| it.parent())
            .find(|&it| grammar::is_loop(it) || it.kind().starts_with("switch"))
            .is_some_and(grammar::is_loop);
        let mut owners = ancestors(switch).filter(|&it| !grammar::is_block(it));
        let ends_a_branch = switch.next_named_sibling().is_none_or(|it| it.is_extra())
            && owners
                .next()
                .is_some_and(|it| is(it, "if_statement if_expression elif_clause else_clause"));
        if !is_in_a_loop || !ends_a_branch || deed(switch).kind().starts_with("return") {
            return;
        }
        match text.trim_end_matches(';') {
            "break" => self.replace(switch, text.replace("break", "continue"), ChangeSort::Token),
            "continue" => {
                self.replace(switch, text.replace("continue", "break"), ChangeSort::Token);
            }
            _ if text.starts_with("break") || text.starts_with("continue") => (),
            bare => self.replace(switch, format!("{bare}; break;"), ChangeSort::Shape),
        }
    }

    /// Whether it is a number that may be off by one, and has no constant of its own to change.
    fn is_bound(&self, part: Node) -> bool {
        let (grammar, Some(parent)) = (self.grammar, part.parent()) else { return false };
        let is_in_range = parent.kind() == "range_expression"
            || parent.parent().is_some_and(|call| {
                grammar.syntax.field(call, "function") == "range" && plays(parent, "arguments")
            });
        let is_limit = has_operator(parent, "< <= > >=") && part.next_named_sibling().is_none();
        let is_start = part == self.switch
            && (plays(part, "value") || plays(part, "right"))
            && grammar.heads_a_loop(part)
            && ancestors(part).take(3).any(|it| it.kind() == "for_statement")
            && grammar.dialect != Dialect::Python
            && !regex!(r"begin|iter|->").is_match(grammar.text(part));
        let is_counter = is_index(self.grammar, part)
            && (self.indices.contains(&grammar.text(part))
                || has_operator(part, "+ -") && !grammar.text(part).contains(['"', '\'']));
        let has_constant = children(part).into_iter().any(|it| grammar.number(it).is_some());
        (is_in_range || is_limit && grammar.heads_a_loop(part) || is_start || is_counter)
            && !has_constant
            && part.kind() != "list_splat"
    }

    /// Whether the operands of an expression are surely numbers, or need not be.
    fn has_numbers(&self, expression: Node) -> bool {
        let grammar = self.grammar;
        let is_number = |it: Node| {
            grammar.number(it).is_some()
                || names_a_score(grammar.text(it))
                || self.indices.contains(&grammar.text(it))
        };
        let operands = children(expression);
        let is_sum_of_cells =
            !has_operator(expression, COMPARISONS) && operands.iter().all(|&it| is_subscript(it));
        let whole = ancestors(expression)
            .take_while(|&it| has_operator(it, "+"))
            .last()
            .unwrap_or(expression);
        let has_text = regex!(r#"["'`]|begin\(|end\("#).is_match(grammar.text(whole));
        // Only text is added to and not taken from, and only pointers are taken from and not added.
        let is_arithmetic = has_operator(expression, "- * -=") && !grammar.dialect.is_c_or_cpp()
            || has_operator(expression, "+")
                && regex!(r"(?i)row|col|val|num").is_match(grammar.text(expression));
        !has_text
            && (!grammar.is_typed()
                || is_index(grammar, expression)
                || is_arithmetic
                || is_sum_of_cells
                || operands.into_iter().any(is_number))
    }
}
