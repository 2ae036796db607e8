//! Another type, size or first value, and what a function fails to return.

use itertools::Itertools;

use super::EditKind::{Constant, Declaration, DeepCopy, Jump};
use super::layout::Gap;
use super::variables::{Holds, SourceVariable, is_bound_here};
use super::{Proposer, replacing};
use crate::problem::MAX_N;
use crate::source::grammar::{deed, function_around, is, is_function, plays};
use crate::source::statements::{is_list, is_statement, statements_in};
use crate::source::syntax::{Node, ancestors, children, descendants};
use crate::source::{Dialect, Edit, NodeEdit, words};
use crate::text::regex;

impl<'tree> Proposer<'_, 'tree> {
    pub(super) fn change_declaration(&mut self, node: Node<'tree>) {
        let text = self.text(node);
        match node.kind() {
            _ if is_function(node) => {
                self.change_return(node);
                self.make_local(node);
            }
            "preproc_arg" if let Ok(number) = text.trim().parse::<i64>() => {
                for other in [number + 1, number - 1, 5, MAX_N as i64 + 1] {
                    self.swap(node, (Constant, 1.6), text.replace(text.trim(), &other.to_string()));
                }
            }
            _ if plays(node, "type")
                && regex!(r"^(char|short|byte|[iu](8|16))(\[\])*$").is_match(text) =>
            {
                let wide = if self.grammar.dialect == Dialect::Rust { "i32" } else { "int" };
                self.swap(node, (Declaration, 2.0), regex!(r"^\w+").replace(text, wide));
            }
            "reference_declarator" => self.rewrite(
                node,
                (Declaration, 2.0),
                "by value",
                text.trim_start_matches('&').trim_start(),
            ),
            "delete_expression" => self.delete_arrays(node),
            "global_statement" => self.set_globals(node),
            "array_declarator" if !node.parent().is_some_and(|it| is(it, "array_declarator")) => {
                self.enlarge(node);
            }
            "identifier" if is_bound_here(self.grammar, node) => self.change_binding(node),
            _ => (),
        }
    }

    /// A global of Python that is read before any function has set it.
    fn set_globals(&mut self, statement: Node<'tree>) {
        let top = statements_in(ancestors(statement).last().unwrap_or(statement));
        let first = top.iter().copied().find(|&it| is_statement(it));
        for name in children(statement) {
            let text = self.text(name);
            let is_set = top.iter().any(|&it| {
                self.grammar.syntax.field(deed(it), "left").split(',').any(|it| it.trim() == text)
            });
            if let Some(edit) = first
                .filter(|_| !is_set)
                .and_then(|it| self.inserting(Gap::Before(it), &format!("{text} = 0")))
            {
                let is_read =
                    |it: &Node| self.text(*it) == text && it.start_byte() > statement.end_byte();
                let read = self.nodes.iter().copied().find(is_read).unwrap_or(name);
                self.offer(read, (Declaration, 1.2), "set at the top", vec![edit]);
            }
        }
    }

    /// Who has left the brackets out of one `delete` has left them out of all.
    fn delete_arrays(&mut self, node: Node<'tree>) {
        let bare = self.nodes.iter().filter_map(|&it| {
            let freed = regex!(r"^delete\s+(\w.*)").captures(self.text(it))?;
            is(it, "delete_expression").then(|| replacing(it, format!("delete[] {}", &freed[1])))
        });
        let edits = bare.collect_vec();
        if edits.first().is_some_and(|it| it.node == node.byte_range()) {
            self.offer(node, (Declaration, 1.2), "as arrays", edits);
        }
    }

    /// An array that is one short of the moves, or too small for the largest board in each of its sizes.
    fn enlarge(&mut self, array: Node<'tree>) {
        let sizes = descendants(array, |_| false).filter(|&it| plays(it, "size"));
        let sizes = sizes.filter_map(|it| Some((it, self.grammar.number(it)?))).collect_vec();
        let is_a_table = array
            .next_named_sibling()
            .is_some_and(|it| it.named_child_count() > 1 && plays(it, "value"));
        for &(size, short) in sizes.iter().filter(|it| (2..7).contains(&it.1) && !is_a_table) {
            let edit = replacing(size, (short + 1).to_string());
            self.offer(array, (Declaration, 1.2), "lengthened", vec![edit]);
        }
        let small = sizes.iter().filter(|it| (7..=MAX_N as i64).contains(&it.1));
        let edits = small.map(|it| replacing(it.0, (MAX_N + 2).to_string())).collect_vec();
        if !edits.is_empty() {
            self.offer(array, (Declaration, 2.0), "enlarged", edits);
        }
    }

    fn change_binding(&mut self, name: Node<'tree>) {
        let (text, Some(parent)) = (self.text(name), name.parent()) else { return };
        let Some(function) = function_around(name) else { return };
        if is(parent, "declaration") {
            self.rewrite(name, (Declaration, 2.0), "set to 0", format!("{text} = 0"));
        } else if is(parent, "parameter_declaration") && self.grammar.dialect == Dialect::Cpp {
            let is_copied =
                self.variables.named(text, name.end_byte()).is_some_and(|it| it.kind != "int");
            if is_copied {
                self.rewrite(name, (Declaration, 2.0), "by reference", format!("&{text}"));
            }
        } else if self.is_python() && is(parent, "assignment augmented_assignment") {
            let is_first = self
                .variables
                .named(text, name.end_byte())
                .is_some_and(|it| it.at == name.start_byte());
            let hides = self
                .variables
                .named(text, function.start_byte().saturating_sub(1))
                .is_some_and(|it| !it.counts_rounds);
            let first = function
                .child_by_field_name("body")
                .and_then(|it| statements_in(it).first().copied());
            let global = first
                .filter(|_| is_first && hides)
                .and_then(|it| self.inserting(Gap::Before(it), &format!("global {text}")));
            if let Some(NodeEdit { edit, .. }) = global {
                self.offer(
                    name,
                    (Declaration, 1.5),
                    "global",
                    vec![NodeEdit { node: function.byte_range(), edit }],
                );
            }
        }
    }

    /// A recursion needs a backup of its own in each call.
    fn make_local(&mut self, function: Node<'tree>) -> Option<()> {
        let (body, name) =
            (function.child_by_field_name("body")?, self.grammar.function_name(function)?);
        let is_recursive = words(self.text(body)).any(|it| it == name);
        let is_a_backup = |it: &&SourceVariable| {
            it.rank > 1 && it.scope.start < function.start_byte() && is_recursive
        };
        let backups = self.variables.at(body.start_byte()).filter(is_a_backup);
        let declared = backups.filter_map(|it| Some((it.name, self.declaration_of(it)?)));
        for (name, code) in declared.collect_vec() {
            let Some(save) = descendants(body, |_| false).find(|&it| self.text(it) == name) else {
                continue;
            };
            let first = ancestors(save).find(|it| it.parent() == Some(body))?;
            let edit = self.inserting(Gap::Before(first), &code)?.edit;
            self.offer(
                save,
                (DeepCopy, 1.4),
                code,
                vec![NodeEdit { node: body.byte_range(), edit }],
            );
        }
        Some(())
    }

    /// There is none in a script.
    fn declaration_of(
        &self,
        SourceVariable { name, kind, at, .. }: &SourceVariable,
    ) -> Option<String> {
        let source = self.grammar.is_typed().then_some(self.grammar.syntax.text)?;
        let sizes = &regex!(r"^\w+((?:\[[^\]]*\])*)").captures(&source[*at..])?[1];
        let mut arrays = regex!(r"\b(\w+)\s*=\s*(new [^;]+);").captures_iter(source);
        let value = arrays.find(|it| it[1] == **name).map(|it| format!(" = {}", &it[2]));
        Some(format!("{kind} {name}{sizes}{};", value.unwrap_or_default()))
    }

    /// A function that may come to its end with no value.
    fn change_return(&mut self, function: Node<'tree>) {
        let Some(body) = function.child_by_field_name("body").filter(|&it| is_list(it)) else {
            return;
        };
        let Some(&last) = statements_in(body).last().filter(|it| !is(**it, "return_statement"))
        else {
            return;
        };
        let name = self.grammar.function_name(function).unwrap_or_default();
        let gives_values = descendants(body, is_function)
            .any(|it| is(it, "return_statement") && it.named_child_count() > 0);
        let is_used = |call: &Node| {
            self.grammar.syntax.field(*call, "function").rsplit('.').next() == Some(name)
                && !call.parent().is_some_and(|it| is(it, "expression_statement"))
        };
        let is_used = self.nodes.iter().any(is_used);
        let kind = function
            .child_by_field_name("type")
            .filter(|&it| self.text(it) != "void" && name != "main");
        let is_c = self.grammar.dialect.is_c_or_cpp();
        if let Some(kind) = kind.filter(|_| is_c && !gives_values && !is_used) {
            let edit = Edit::replace(kind.byte_range(), "void");
            self.offer(
                kind,
                (Declaration, 0.2),
                "void",
                vec![NodeEdit { node: function.byte_range(), edit }],
            );
        }
        if !(is_c && kind.is_some() || !self.grammar.is_typed() && is_used) {
            return;
        }
        let own = self.variables.at(last.end_byte().min(body.end_byte() - 1));
        let own = own
            .filter(|it| it.scope.start <= body.start_byte() && it.holds != Holds::Index)
            .map(|it| it.name);
        let constants = if is_c { ["0", "1"] } else { [self.truth(false), self.truth(true)] };
        for (nth, value) in own.take(4).chain(constants).collect_vec().into_iter().enumerate() {
            let edit = self.inserting(Gap::After(last), &self.ended(&format!("return {value}")));
            // What the compiler makes of a function that lacks its `return` shows in no copy.
            let edit = edit
                .map(|it| if is_c { NodeEdit { node: function.byte_range(), ..it } } else { it });
            let oddness = if gives_values { 1.4 } else { 0.8 } + 0.2 * nth as f64;
            edit.into_iter().for_each(|it| {
                self.offer(last, (Jump, oddness), format!("return {nth}"), vec![it]);
            });
        }
    }
}
