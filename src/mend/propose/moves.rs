//! A statement that is dropped, guarded, or moved across the edge of a loop or a branch.

use itertools::Itertools;

use super::EditKind::{Condition, Jump, Move, Removal, Silence};
use super::layout::Gap;
use super::variables::Holds;
use super::{Proposer, replacing};
use crate::source::NodeEdit;
use crate::source::grammar::{JUMPS, deed, holders, is, is_call, is_function, is_loop, only_shows};
use crate::source::statements::{
    bodies, is_bare_body, is_declaration, neighbours, owner, statements_in,
};
use crate::source::syntax::{Node, descendants};

/// A longer statement is no small edit to move or to drop.
const LONGEST: usize = 320;

/// A statement is moved into so many nested bodies at most.
const DEEPEST: usize = 3;

/// Whether a statement ends the run of its list.
pub fn leaves(statement: Node) -> bool {
    is(deed(statement), JUMPS) || deed(statement).kind().starts_with("return")
}

/// The end of a body, or the place before the jump that it ends with.
pub fn end_of(body: Node) -> Option<Gap> {
    statements_in(body).last().map(|&it| if leaves(it) { Gap::Before(it) } else { Gap::After(it) })
}

impl<'tree> Proposer<'_, 'tree> {
    pub(super) fn move_statement(&mut self, statement: Node<'tree>) {
        if self.text(statement).split_whitespace().map(str::len).sum::<usize>() > LONGEST {
            return;
        }
        if self.globals.iter().any(|it| statement.byte_range().contains(&it.start_byte())) {
            return;
        }
        self.change_return_to_jump(statement);
        self.guard(statement);
        let Some(removal) = self.removing(statement).filter(|_| self.grammar.may_skip(statement))
        else {
            return;
        };
        let size = 0.15 * self.text(statement).matches('\n').count() as f64;
        if !is_declaration(statement) && !self.is_only_binding(statement) {
            let sort = if only_shows(self.grammar, statement) {
                (Silence, 3.5)
            } else {
                (Removal, 2.0 + size)
            };
            self.offer(statement, sort, "dropped", vec![removal.clone()]);
        }
        let code = self.lifted(statement);
        for (oddness, deed, gap) in self.other_places(statement) {
            let is_fit = self.is_in_scope_at(statement, gap) && !self.redeclares(&code, gap);
            let Some(insertion) = self.inserting(gap, &code).filter(|_| is_fit) else { continue };
            // A declaration takes its scope along, so the two edits cannot be switched on apart.
            let node = match is_declaration(statement) {
                true => {
                    insertion.node.start.min(removal.node.start)
                        ..insertion.node.end.max(removal.node.end)
                }
                false => removal.node.clone(),
            };
            self.offer(
                statement,
                (Move, oddness + size),
                deed,
                vec![NodeEdit { node, ..removal.clone() }, insertion],
            );
        }
    }

    /// In Python, a variable that is set nowhere else would not be there.
    fn is_only_binding(&self, statement: Node) -> bool {
        let name = self.grammar.syntax.field(deed(statement), "left");
        let is_bound_later = || {
            self.nodes.iter().any(|&it| {
                it != deed(statement)
                    && is(it, "assignment")
                    && self.grammar.syntax.field(it, "left") == name
            })
        };
        self.is_python()
            && self.variables.named(name, statement.end_byte() - 1).is_some()
            && is(deed(statement), "assignment")
            && !is_bound_later()
    }

    fn is_in_scope_at(&self, statement: Node, gap: Gap) -> bool {
        let (range, target) = (statement.byte_range(), gap.neighbour().start_byte());
        let names = descendants(statement, |_| false).filter(|&it| is(it, "identifier"));
        let mut used = names.filter_map(|it| self.variables.named(self.text(it), it.end_byte()));
        used.all(|it| {
            range.contains(&it.at)
                || it.scope.contains(&target) && (it.at < gap.offset() || !self.grammar.is_typed())
        })
    }

    /// Each with the oddness of the move, and its name.
    fn other_places(&self, statement: Node<'tree>) -> Vec<(f64, String, Gap<'tree>)> {
        let list = neighbours(statement);
        let nth = list.iter().position(|&it| it == statement).unwrap_or(0);
        let (earlier, later) = (&list[..nth], &list[nth + 1..]);
        let mut places = Vec::new();
        let outer = std::iter::successors(owner(statement), |&it| owner(it)).take(2);
        for (level, outer) in outer.enumerate().filter(|_| list.len() > 1) {
            let oddness =
                |is_at_the_edge: bool| if is_at_the_edge { 1.8 } else { 2.8 } + 0.8 * level as f64;
            places.push((
                oddness(earlier.is_empty()),
                format!("before {level}"),
                Gap::Before(outer),
            ));
            places.push((
                oddness(later.iter().all(|&it| leaves(it))),
                format!("after {level}"),
                Gap::After(outer),
            ));
        }
        let next_loop = later.iter().take(4).find(|&&it| !bodies(it).is_empty());
        let firsts = std::iter::successors(next_loop.copied(), |&it| {
            statements_in(*bodies(it).first()?).into_iter().find(|&it| !bodies(it).is_empty())
        });
        for (level, inner) in firsts.take(DEEPEST - 1).enumerate() {
            let first = bodies(inner).first().and_then(|&it| statements_in(it).first().copied());
            places.extend(first.map(|it| {
                (1.9 + 0.5 * level as f64, format!("into the next {level}"), Gap::Before(it))
            }));
        }
        let lasts = std::iter::successors(earlier.last().copied(), |&it| {
            statements_in(*bodies(it).last()?).pop()
        });
        for (level, inner) in lasts.take(DEEPEST).enumerate().filter(|_| !is_declaration(statement))
        {
            for (nth, gap) in bodies(inner).into_iter().filter_map(end_of).enumerate() {
                places.push((
                    1.9 + 0.4 * level as f64,
                    format!("into the last {level} {nth}"),
                    gap,
                ));
            }
        }
        if !leaves(statement) && !is_declaration(statement) {
            let ahead = later.iter().take_while(|&&it| !leaves(it) && !is_function(it)).take(3);
            places.extend(
                ahead
                    .enumerate()
                    .map(|(by, &it)| (2.2 + 0.4 * by as f64, format!("down {by}"), Gap::After(it))),
            );
            let behind = earlier
                .iter()
                .rev()
                .take_while(|&&it| !is_function(it) && !is(it, "global_statement"))
                .enumerate()
                .skip(1)
                .take(3);
            places.extend(
                behind
                    .map(|(by, &it)| (2.2 + 0.4 * by as f64, format!("up {by}"), Gap::Before(it))),
            );
        }
        places
    }

    /// A `return` in a loop, where only that round was to end.
    fn change_return_to_jump(&mut self, statement: Node<'tree>) {
        let is_looped = holders(statement).any(is_loop);
        if is_looped
            && deed(statement).kind().starts_with("return")
            && self.grammar.may_skip(statement)
        {
            for jump in ["continue", "break"] {
                self.swap(statement, (Jump, 1.6), self.ended(jump));
            }
        }
    }

    /// A call that is to be made only after a move.
    fn guard(&mut self, statement: Node<'tree>) {
        if is_declaration(statement)
            || leaves(statement)
            || is_bare_body(statement)
            || !self.begins_its_line(statement)
        {
            return;
        }
        let flags = self
            .variables
            .at(statement.start_byte())
            .filter(|it| it.holds == Holds::Flag && is_call(deed(statement)));
        let guards = flags.take(2).map(|it| it.name.to_owned()).collect_vec();
        for (nth, guard) in guards.iter().enumerate() {
            let code = self
                .guarded(guard, &self.lifted(statement))
                .replace('\n', &format!("\n{}", self.indent(statement)));
            self.offer(
                statement,
                (Condition, 3.0),
                format!("guarded {nth}"),
                vec![replacing(statement, code)],
            );
        }
    }
}
