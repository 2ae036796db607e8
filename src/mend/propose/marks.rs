//! A move that slides in place must remember which tiles have merged.

use super::EditKind::Marks;
use super::layout::Gap;
use super::{Proposer, replacing};
use crate::problem::MAX_N;
use crate::source::grammar::{
    WRAPPERS, deed, has_operator, index_of, is, is_function, is_loop, is_subscript,
};
use crate::source::statements::{BRANCHES, bodies, is_bare_body, statements_in};
use crate::source::syntax::{Node, ancestors, children};
use crate::source::{Dialect, NodeEdit, words};
use crate::text::regex;

impl<'tree> Proposer<'_, 'tree> {
    /// Where a branch doubles a cell that equals another: marks, a test of them, and their setting.
    pub(super) fn mark_merges(&mut self, branch: Node<'tree>) -> Option<()> {
        let test = branch
            .child_by_field_name("condition")
            .filter(|&it| is(branch, BRANCHES) && self.grammar.compares_cells(it))?;
        let test = if is(test, WRAPPERS) { *children(test).last()? } else { test };
        let doubles = |it: &Node| {
            regex!(r"\*=? *2\b|\b2 *\*|<<=? *1|\] *\+= *\w+\[").is_match(self.text(*it))
                && bodies(*it).is_empty()
        };
        let doubling = statements_in(*bodies(branch).first()?).into_iter().find(doubles)?;
        let cell = deed(doubling).child_by_field_name("left").filter(|&it| is_subscript(it))?;
        let (row, col) = (
            self.text(index_of(children(cell).into_iter().next().filter(|&it| is_subscript(it))?)?),
            self.text(index_of(cell)?),
        );

        // They hold for one line of the board, so they begin anew in the outer of the two loops over it.
        let loops = ancestors(branch)
            .take_while(|&it| !is_function(it))
            .filter(|&it| is_loop(it) && it.kind().contains("for"));
        let sweep = loops.filter(|&it| !is_bare_body(it)).take(2).last()?;
        let name = ["merged", "has_merged"]
            .into_iter()
            .find(|&name| !words(self.grammar.syntax.text).any(|it| it == name))?;
        let side = MAX_N + 2;
        let [made, unmarked, marking] = match self.grammar.dialect {
            Dialect::Python => [
                format!("{name} = set()"),
                format!("and ({row}, {col}) not in {name}"),
                format!("{name}.add(({row}, {col}))"),
            ],
            Dialect::Rust => return None,
            dialect => {
                let made = match dialect {
                    Dialect::C | Dialect::Cpp => format!("int {name}[{side}][{side}] = {{0}}"),
                    Dialect::Java => format!("boolean[][] {name} = new boolean[{side}][{side}]"),
                    _ => format!("const {name} = Array.from({{ length: {side} }}, () => [])"),
                };
                [
                    made,
                    format!("&& !{name}[{row}][{col}]"),
                    format!("{name}[{row}][{col}] = {}", self.truth(true)),
                ]
            }
        };
        let own =
            if has_operator(test, "|| or") { self.tight(test) } else { self.text(test).to_owned() };
        // The marks must be in scope where they are used, so the edit is of the list that they stand in.
        let made = NodeEdit {
            node: sweep.parent()?.byte_range(),
            ..self.inserting(Gap::Before(sweep), &self.ended(&made))?
        };
        let made =
            if self.is_python() { NodeEdit { node: sweep.byte_range(), ..made } } else { made };
        let edits = vec![
            made,
            replacing(test, format!("{own} {unmarked}")),
            self.inserting(Gap::After(doubling), &self.ended(&marking))?,
        ];
        self.offer(branch, (Marks, 2.4), "marked", edits);
        Some(())
    }
}
