//! A copy of a board that shares nothing with it.

use super::EditKind::DeepCopy;
use super::Proposer;
use super::variables::Holds;
use crate::source::Dialect;
use crate::source::grammar::{has_operator, is, plays};
use crate::source::syntax::Node;
use crate::text::regex;

impl<'tree> Proposer<'_, 'tree> {
    pub(super) fn copy_deeply(&mut self, node: Node<'tree>) {
        let Some(parent) = node.parent() else { return };
        let is_kept = plays(node, "right") && has_operator(parent, "=")
            || plays(node, "value") && is(parent, "variable_declarator");
        let is_passed = is(parent, "argument_list arguments return_statement tuple list array")
            && !parent.prev_sibling().is_some_and(|it| {
                regex!(r"(?i)copy|^(len|max|print|range|map|zip|list)$").is_match(self.text(it))
            });
        if !is_kept && !is_passed {
            return;
        }
        self.part_rows(node);
        let shallow = regex!(
            r"^(?:([\w.]+(?:\[\w+\])?)(?:\[:\]|\.copy\(\)|\.clone\(\)|\.slice\(0?\))?|(?:list|(?:copy\.)?copy|Array\.from)\(([\w.]+)\)|\[\.\.\.([\w.]+)\]|Arrays\.copyOf\((\w+),.*)$"
        );
        let Some(found) = shallow.captures(self.text(node)) else { return };
        let Some(original) = found.iter().skip(1).flatten().next().map(|it| it.as_str()) else {
            return;
        };
        let (name, is_a_row) =
            original.split_once('[').map_or((original, false), |it| (it.0, true));
        let Some(list) =
            self.variables.named(name, node.start_byte()).filter(|it| it.holds == Holds::List)
        else {
            return;
        };
        // One that is only ever given one index may still hold rows.
        let is_shallow = self.text(node) != original && !self.grammar.is_typed();
        let is_flat = is_a_row || list.rank == 1 && !is_shallow;
        let copy = match (self.grammar.dialect, is_flat) {
            (Dialect::C | Dialect::Cpp | Dialect::Rust, _) => return,
            (Dialect::Python, true) => format!("{original}[:]"),
            (Dialect::Python, false) => format!("[row[:] for row in {original}]"),
            (Dialect::Java, true) => format!("{original}.clone()"),
            (Dialect::Java, false) => {
                let cell = list.kind.trim_end_matches(['[', ']', ' ']);
                format!(
                    "java.util.Arrays.stream({original}).map({cell}[]::clone).toArray({cell}[][]::new)"
                )
            }
            (_, true) => format!("[...{original}]"),
            (_, false) => format!("{original}.map((row) => [...row])"),
        };
        let oddness = if self.text(node) != original {
            1.0
        } else if is_kept {
            1.6
        } else {
            2.0
        };
        self.rewrite(node, (DeepCopy, oddness), "copied", copy);
    }

    /// A board whose rows are all one list.
    fn part_rows(&mut self, node: Node<'tree>) {
        let text = self.text(node);
        let parted = if let Some(it) =
            regex!(r"^\[(\[.*\]\s*\*\s*.+?|\[\])\]\s*\*\s*(.+)$").captures(text)
        {
            format!("[{} for _ in range({})]", &it[1], &it[2])
        } else if let Some(it) =
            regex!(r"^(?:new )?Array\(([^()]+)\)\.fill\(((?:new )?Array\(.*|\[.*)\)$")
                .captures(text)
        {
            format!("Array.from({{ length: {} }}, () => {})", &it[1], &it[2])
        } else {
            return;
        };
        self.rewrite(node, (DeepCopy, 0.5), "parted", parted);
    }
}
