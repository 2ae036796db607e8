//! Writes statements in, and takes them out, in the indentation and the manner of their file.

use super::{Proposer, replacing};
use crate::source::grammar::{holders, is, is_loop, operator};
use crate::source::statements::{is_bare_body, is_declaration, neighbours};
use crate::source::syntax::Node;
use crate::source::{Dialect, Edit, NodeEdit};
use crate::text::regex;

/// Where a statement can be put.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Gap<'tree> {
    Before(Node<'tree>),
    After(Node<'tree>),
}

impl<'tree> Gap<'tree> {
    pub fn neighbour(self) -> Node<'tree> {
        let (Self::Before(node) | Self::After(node)) = self;
        node
    }

    pub fn offset(self) -> usize {
        match self {
            Self::Before(node) => node.start_byte(),
            Self::After(node) => node.end_byte(),
        }
    }
}

impl<'a> Proposer<'a, '_> {
    pub(super) fn indent(&self, node: Node) -> &'a str {
        let before = self.grammar.before(node);
        &before[..before.len() - before.trim_start().len()]
    }

    pub(super) fn begins_its_line(&self, node: Node) -> bool {
        self.grammar.before(node).trim().is_empty()
    }

    /// Its text, as it would stand with no indent.
    pub(super) fn lifted(&self, node: Node) -> String {
        self.text(node).replace(&format!("\n{}", self.indent(node)), "\n")
    }

    /// A simple statement, with what ends one here.
    pub(super) fn ended(&self, code: &str) -> String {
        let has_semicolons = self.grammar.is_typed()
            || !self.is_python() && self.grammar.syntax.text.contains(";\n");
        format!("{code}{}", if has_semicolons { ";" } else { "" })
    }

    /// There is no way to put several lines into a line of Python.
    pub(super) fn inserting(&self, gap: Gap, code: &str) -> Option<NodeEdit> {
        let node = Some(gap.neighbour()).filter(|it| !it.has_error())?;
        let mut around = holders(node);
        let jumps = regex!(r"\b(break|continue)\b").is_match(code)
            && !regex!(r"\b(for|while|loop|switch)\b").is_match(code);
        if jumps
            && !around.any(|it| {
                is_loop(it) || it.kind().starts_with("switch") && !code.contains("continue")
            })
        {
            return None;
        }
        let (own, is_alone) = (self.text(node), self.begins_its_line(node));
        let line = format!("\n{}", self.indent(node));
        let code = code.replace('\n', &line);
        let between = match () {
            _ if is_alone => &*line,
            _ if self.is_python() && code.contains([':', '\n']) => return None,
            _ if self.is_python() || !own.ends_with([';', '}']) => "; ",
            _ => " ",
        };
        if is(node, "pass_statement") {
            return Some(replacing(node, code));
        } else if is_bare_body(node) {
            let [first, second] =
                if gap == Gap::Before(node) { [&*code, own] } else { [own, &*code] };
            return Some(self.in_braces(node, &format!("{first}{between}{second}")));
        }
        let text =
            if gap == Gap::Before(node) { code + between } else { between.to_owned() + &code };
        // What stands beside a declaration can as well stand beside its other neighbour.
        let edit = Edit::insert(gap.offset(), text);
        let next = node
            .next_named_sibling()
            .filter(|it| neighbours(node).contains(it) && !is_declaration(*it));
        match next.filter(|_| is_declaration(node) && gap == Gap::After(node) && is_alone) {
            Some(next) => self.inserting(Gap::Before(next), edit.text.trim_start()),
            None => Some(NodeEdit { node: node.byte_range(), edit }),
        }
    }

    /// The braces open on the line of the loop or the branch, and close under its start.
    fn in_braces(&self, body: Node, code: &str) -> NodeEdit {
        let outer = body.parent().map_or("", |it| self.indent(it));
        replacing(
            body,
            match self.begins_its_line(body) {
                true => format!("{{\n{}{code}\n{outer}}}", self.indent(body)),
                false => format!("{{ {code} }}"),
            },
        )
    }

    /// A body that has no braces goes only with its head.
    pub(super) fn removing(&self, statement: Node) -> Option<NodeEdit> {
        let filler = if self.is_python() && neighbours(statement).len() == 1 { "pass" } else { "" };
        let shares_a_line =
            self.is_python() && statement.next_sibling().is_some_and(|it| it.kind() == ";");
        (!is_bare_body(statement) && !shares_a_line).then(|| replacing(statement, filler))
    }

    /// An `if` with no `else`, around code that has no indent.
    pub(super) fn guarded(&self, condition: &str, code: &str) -> String {
        let step = if self.grammar.syntax.text.contains("\n\t") { "\t" } else { "    " };
        let body = format!("\n{step}{}", code.replace('\n', &format!("\n{step}")));
        match self.grammar.dialect {
            Dialect::Python => format!("if {condition}:{body}"),
            Dialect::Rust => format!("if {condition} {{{body}\n}}"),
            _ => format!("if ({condition}) {{{body}\n}}"),
        }
    }

    /// The words for true and false.
    pub(super) fn truth(&self, is_true: bool) -> &'static str {
        let words = match self.grammar.dialect {
            Dialect::Python => ["False", "True"],
            Dialect::C => ["0", "1"],
            _ => ["false", "true"],
        };
        words[usize::from(is_true)]
    }

    /// `x++`, or what a language has in its place.
    pub(super) fn stepping(&self, name: &str, sign: char) -> String {
        match self.grammar.dialect {
            Dialect::Python | Dialect::Rust => format!("{name} {sign}= 1"),
            _ => format!("{name}{sign}{sign}"),
        }
    }

    /// Its text, in brackets unless it binds as tightly as a name.
    pub(super) fn tight(&self, node: Node) -> String {
        let is_loose =
            operator(node).is_some() || node.kind().contains("conditional") || is_loop(node);
        if is_loose || node.kind() == "comparison_operator" {
            format!("({})", self.text(node))
        } else {
            self.text(node).to_owned()
        }
    }
}
