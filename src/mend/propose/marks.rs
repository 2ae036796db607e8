//! A move must remember which tiles have merged.

use itertools::Itertools;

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
        // It is the `else` that merges where the test is whether two cells differ.
        let is_plain =
            branch.child_by_field_name("alternative").is_none_or(|it| bodies(it).len() <= 1);
        let branches = bodies(branch).into_iter().take(if is_plain { 2 } else { 1 }).enumerate();
        let (is_else, doubling) = branches
            .filter_map(|(nth, body)| {
                Some((nth == 1, statements_in(body).into_iter().find(doubles)?))
            })
            .next()?;
        let cell = deed(doubling).child_by_field_name("left").filter(|&it| is_subscript(it))?;
        let row = children(cell).into_iter().next().filter(|&it| is_subscript(it));
        let indices =
            row.into_iter().chain([cell]).filter_map(|it| self.place_of(it)).collect_vec();

        // They begin anew outside the loops over what is indexed: a whole board, or one line of it.
        let loops = ancestors(branch)
            .take_while(|&it| !is_function(it))
            .filter(|&it| is_loop(it) && it.kind().contains("for"));
        let sweep = loops.filter(|&it| !is_bare_body(it)).take(indices.len()).last()?;
        let name = ["merged", "has_merged"]
            .into_iter()
            .find(|&name| !words(self.grammar.syntax.text).any(|it| it == name))?;
        let [made, marked, unmarked, marking] = self.marks(name, &indices)?;
        let [and, or] = if self.is_python() { ["and", "or"] } else { ["&&", "||"] };
        let guarded = match () {
            _ if is_else => format!("{} {or} {marked}", self.text(test)),
            _ if has_operator(test, "|| or") => format!("{} {and} {unmarked}", self.tight(test)),
            _ => format!("{} {and} {unmarked}", self.text(test)),
        };
        // The marks must be in scope where they are used, so the edit is of the list that they stand in.
        let made = NodeEdit {
            node: sweep.parent()?.byte_range(),
            ..self.inserting(Gap::Before(sweep), &self.ended(&made))?
        };
        let made =
            if self.is_python() { NodeEdit { node: sweep.byte_range(), ..made } } else { made };
        let edits = vec![
            made,
            replacing(test, guarded),
            self.inserting(Gap::After(doubling), &self.ended(&marking))?,
        ];
        self.offer(branch, (Marks, 2.4), "marked", edits);
        Some(())
    }

    /// The last of a list that grows is told by the list's length.
    fn place_of(&self, subscript: Node) -> Option<String> {
        let (list, index) =
            (self.text(*children(subscript).first()?), self.text(index_of(subscript)?));
        Some(if index == "-1" { format!("len({list})") } else { index.to_owned() })
    }

    /// The code that makes the marks, tests that a cell has one, tests that it has none, and sets it.
    fn marks(&self, name: &str, indices: &[String]) -> Option<[String; 4]> {
        let (rank, side) = (indices.len(), MAX_N + 2);
        let sizes = format!("[{side}]").repeat(rank);
        let made = match self.grammar.dialect {
            Dialect::Python => {
                let key = if rank == 1 {
                    indices[0].clone()
                } else {
                    format!("({})", indices.join(", "))
                };
                return Some([
                    format!("{name} = set()"),
                    format!("{key} in {name}"),
                    format!("{key} not in {name}"),
                    format!("{name}.add({key})"),
                ]);
            }
            Dialect::Rust => return None,
            Dialect::C | Dialect::Cpp => format!("int {name}{sizes} = {{0}}"),
            Dialect::Java => format!("boolean{} {name} = new boolean{sizes}", "[]".repeat(rank)),
            _ if rank == 1 => format!("const {name} = []"),
            _ => format!("const {name} = Array.from({{ length: {side} }}, () => [])"),
        };
        let mark = format!("{name}[{}]", indices.join("]["));
        Some([made, mark.clone(), format!("!{mark}"), format!("{mark} = {}", self.truth(true))])
    }
}
