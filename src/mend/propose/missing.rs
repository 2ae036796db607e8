//! A statement that is missing: a jump, a reset, a step, or one that a sibling direction has.

use itertools::Itertools;

use super::EditKind::{self, Insertion, Jump};
use super::Proposer;
use super::clones::skeleton;
use super::layout::Gap;
use super::moves::{end_of, leaves};
use super::variables::{Holds, SourceVariable};
use crate::source::grammar::{
    deed, function_around, holders, is, is_assignment, is_call, is_function, is_loop, is_subscript,
    only_shows,
};
use crate::source::names::names_a_score;
use crate::source::statements::{
    bodies, is_declaration, is_list, is_statement, owner, statements_in,
};
use crate::source::syntax::{Node, ancestors, descendants};
use crate::source::{Dialect, Edit, edited, words};
use crate::text::regex;

/// So many statements of a function are tried again in each of its other places.
const MOST_REPEATED: usize = 5;

/// No longer statement is copied.
const LONGEST: usize = 200;

/// A list of statements that one may be added to.
struct StatementList<'tree> {
    node: Node<'tree>,
    statements: Vec<Node<'tree>>,
    start: Gap<'tree>,
    end: Gap<'tree>,
}

impl<'tree> Proposer<'_, 'tree> {
    pub(super) fn add_statements(&mut self, node: Node<'tree>) {
        let statements =
            statements_in(node).into_iter().filter(|&it| is_statement(it)).collect_vec();
        let (Some(&first), Some(end)) = (statements.first(), end_of(node)) else { return };
        let body = &StatementList { node, statements, start: Gap::Before(first), end };
        self.add_jumps(body);
        self.pass_over_gaps(body);
        self.add_for_cells(body);
        self.add_for_variables(body);
        self.add_from_siblings(body);
        self.repeat(body);
    }

    fn add(
        &mut self,
        body: &StatementList<'tree>,
        gap: Gap<'tree>,
        sort: (EditKind, f64),
        deed: &str,
        code: &str,
    ) {
        let bare = |code: &str| code.trim_end_matches(';').split_whitespace().collect::<String>();
        let is_there = bare(self.text(gap.neighbour())) == bare(code) || self.redeclares(code, gap);
        let Some(edit) = self.inserting(gap, code).filter(|_| !is_there) else { return };
        let is_among = body.statements.iter().any(|&it| bare(self.text(it)) == bare(code));
        let side = if matches!(gap, Gap::Before(_)) { "before" } else { "after" };
        let sort = (sort.0, sort.1 + if is_among { 0.6 } else { 0.0 });
        self.offer(gap.neighbour(), sort, format!("{deed} {side}"), vec![edit]);
    }

    fn add_jumps(&mut self, body: &StatementList<'tree>) {
        let Gap::After(last) = body.end else { return };
        let around = holders(last).collect_vec();
        let is_a_case = around
            .iter()
            .take(2)
            .any(|it| it.kind().contains("case") || is(*it, "switch_block_statement_group"));
        let is_a_branch = owner(last).is_some_and(|it| !is_loop(deed(it)));
        let is_looped = around.iter().any(|&it| is_loop(it));
        let gives_nothing = function_around(last).is_some_and(|it| {
            !self.grammar.is_typed()
                || self.grammar.syntax.field(it, "type") == "void"
                || is(it, "function_item") && it.child_by_field_name("return_type").is_none()
        });
        for (jump, oddness, is_fit) in [
            ("break", 0.8, is_a_case && !self.is_python()),
            ("break", 1.8, is_looped && is_a_branch),
            ("break", 3.0, is_looped),
            ("continue", 2.2, is_looped && is_a_branch),
            ("return", if is_looped { 3.0 } else { 1.8 }, is_a_branch && gives_nothing),
        ] {
            if is_fit {
                self.add(body, body.end, (Jump, oddness), jump, &self.ended(jump));
            }
        }
        // A search for a pair must stop at the first tile that is none.
        let is_open =
            is(deed(last), "if_statement if_expression") && !self.lifted(last).contains("else");
        if is_looped && is_open && self.begins_its_line(last) {
            for (nth, cell) in self
                .cells_in(deed(last).child_by_field_name("condition").unwrap_or(last))
                .into_iter()
                .enumerate()
            {
                let code = self.guarded(&format!("{cell} != 0"), &self.ended("break"));
                self.add(body, body.end, (Jump, 2.8), &format!("stop at {nth}"), &code);
            }
        }
    }

    /// A loop that takes an empty cell for a tile.
    fn pass_over_gaps(&mut self, body: &StatementList<'tree>) {
        let first = body.start.neighbour();
        let is_innermost =
            !body.statements.iter().any(|&it| is(deed(it), "for_statement for_expression"));
        if !owner(first).is_some_and(|it| is_loop(deed(it)))
            || !is_innermost
            || !self.begins_its_line(first)
        {
            return;
        }
        let item = owner(first)
            .map(|it| self.grammar.syntax.field(it, "left"))
            .filter(|it| !it.is_empty() && !self.text(body.node).contains(&format!("[{it}]")));
        let cells = item
            .into_iter()
            .chain(self.cells_in(body.node))
            .filter(|it| self.is_in_scope(it, first));
        for (nth, cell) in cells.take(2).collect_vec().into_iter().enumerate() {
            let code = self.guarded(&format!("{cell} == 0"), &self.ended("continue"));
            self.add(body, body.start, (Jump, 2.3), &format!("pass over {nth}"), &code);
        }
    }

    /// The simple statements of a body, and the test that leads into it.
    fn own_code(&self, body: &StatementList<'tree>) -> Vec<Node<'tree>> {
        let tests = ancestors(body.node)
            .take(4)
            .take_while(|&it| !is_function(it) && !is_loop(it) || is(it, "while_statement"));
        let tests = tests.filter_map(|it| it.child_by_field_name("condition")).take(2);
        body.statements.iter().copied().filter(|&it| bodies(it).is_empty()).chain(tests).collect()
    }

    /// A tile that has moved must leave its cell, and one that has merged must double.
    fn add_for_cells(&mut self, body: &StatementList<'tree>) {
        let cells = self
            .own_code(body)
            .into_iter()
            .flat_map(|it| self.cells_in(it))
            .unique()
            .take(4)
            .collect_vec();
        let at = body.start.offset();
        let marks = self
            .variables
            .at(at)
            .filter(|it| it.marks && it.rank > 0)
            .map(|it| (it.name, it.rank))
            .collect_vec();
        let scores = self
            .variables
            .at(at)
            .filter(|it| names_a_score(it.name) && self.may_set(it, body.node))
            .map(|it| it.name)
            .take(2)
            .collect_vec();
        for (nth, cell) in cells.iter().enumerate() {
            let mut add = |gap, oddness, deed: &str, code: String| {
                self.add(
                    body,
                    gap,
                    (Insertion, oddness),
                    &format!("{deed} {nth}"),
                    &self.ended(&code),
                );
            };
            add(body.end, 2.2, "cleared", format!("{cell} = 0"));
            for &statement in body
                .statements
                .iter()
                .filter(|it| it.byte_range().len() < LONGEST && Gap::After(**it) != body.end)
                .take(3)
            {
                add(Gap::After(statement), 2.6, "cleared", format!("{cell} = 0"));
            }
            add(body.start, 2.8, "doubled", format!("{cell} *= 2"));
            for (other, source) in cells.iter().enumerate().filter(|it| it.0 != nth).take(2) {
                add(body.start, 3.0, &format!("set from {other}"), format!("{cell} = {source}"));
            }
            for score in &scores {
                add(body.end, 2.8, &format!("{score} gains"), format!("{score} += {cell}"));
            }
            let place = &cell[cell.find('[').unwrap_or(0)..];
            for (name, _) in marks.iter().filter(|it| it.1 == place.matches('[').count()) {
                self.add(
                    body,
                    body.end,
                    (Insertion, 2.3),
                    &format!("{name} marks {nth}"),
                    &self.ended(&format!("{name}{place} = {}", self.truth(true))),
                );
            }
        }
    }

    /// A cursor that must step on, a flag that must be set, and a variable that must begin anew.
    fn add_for_variables(&mut self, body: &StatementList<'tree>) {
        let at = body.statements[body.statements.len() - 1].start_byte();
        let around = holders(body.start.neighbour());
        let region = around
            .filter(|&it| is_loop(it))
            .take(2)
            .last()
            .or(function_around(body.node))
            .unwrap_or(body.node);
        let is_in_play = |it: &&SourceVariable| {
            let is_named =
                words(self.text(region)).contains(&it.name.rsplit('.').next().unwrap_or(it.name));
            (is_named || it.holds == Holds::Flag)
                && !it.counts_rounds
                && self.may_set(it, body.node)
                && !regex!(r"^[A-Z_]+$|^n$").is_match(it.name)
        };
        let mut additions = Vec::new();
        for SourceVariable { name, holds, start, at: declared, .. } in
            self.variables.at(at).filter(is_in_play).take(6)
        {
            let is_plain = !start.is_empty()
                && start.len() < 60
                && !start.starts_with('{')
                && !regex!(r"(?i)input|read|next|scan|random").is_match(start);
            let is_outer = *declared < body.node.start_byte();
            let mut add = |oddness, deed: &str, code: String| {
                additions.push((body.end, oddness, format!("{name} {deed}"), code.clone()));
                additions.extend(
                    is_outer.then(|| (body.start, oddness + 0.1, format!("{name} {deed}"), code)),
                );
            };
            if is_plain && is_outer && self.is_in_scope(start, body.start.neighbour()) {
                add(2.2, "again", format!("{name} = {start}"));
            }
            match holds {
                Holds::Flag => [true, false].into_iter().for_each(|it| {
                    add(2.2, self.truth(it), format!("{name} = {}", self.truth(it)));
                }),
                Holds::Index => {
                    let onward = if start.contains(['-', 'n', 'N']) && *start != "-1" {
                        ['-', '+']
                    } else {
                        ['+', '-']
                    };
                    add(2.1, "steps on", self.stepping(name, onward[0]));
                    add(2.4, "steps back", self.stepping(name, onward[1]));
                }
                Holds::Other => add(2.5, "0", format!("{name} = 0")),
                Holds::List => (),
            }
        }
        for (gap, oddness, deed, code) in additions {
            self.add(body, gap, (Insertion, oddness), &deed, &self.ended(&code));
        }
    }

    /// What a like body has, and this one lacks.
    fn add_from_siblings(&mut self, body: &StatementList<'tree>) {
        let shape = |it: Node| skeleton(self.text(it).lines().next().unwrap_or_default());
        let own = body.statements.iter().map(|&it| shape(it)).collect_vec();
        let mut additions = Vec::new();
        for &other in self
            .nodes
            .iter()
            .filter(|&&it| is_list(it) && it != body.node && it.named_child_count() > own.len())
        {
            let theirs = statements_in(other);
            let shapes = theirs.iter().map(|&it| shape(it)).collect_vec();
            let is_extra = |nth: &usize| {
                shapes.len() == own.len() + 1
                    && shapes[..*nth] == own[..*nth]
                    && shapes[nth + 1..] == own[*nth..]
            };
            for nth in (0..shapes.len())
                .filter(is_extra)
                .filter(|&it| theirs[it].byte_range().len() < LONGEST)
            {
                let gap =
                    nth.checked_sub(1).map_or(body.start, |it| Gap::After(body.statements[it]));
                let models = theirs
                    .iter()
                    .enumerate()
                    .filter(|it| it.0 != nth)
                    .map(|it| *it.1)
                    .chain(other.prev_named_sibling());
                let pairs = models
                    .zip(body.statements.iter().copied().chain(body.node.prev_named_sibling()))
                    .collect_vec();
                let (code, adapted) = (self.lifted(theirs[nth]), self.adapted(theirs[nth], &pairs));
                let mirrored =
                    regex!(r"\+\+|--|[-+]=").replace_all(&adapted, |it: &regex_lite::Captures| {
                        if it[0].contains('+') {
                            it[0].replace('+', "-")
                        } else {
                            it[0].replace('-', "+")
                        }
                    });
                additions.extend([
                    (gap, 1.5, adapted.clone()),
                    (gap, 1.6, mirrored.into_owned()),
                    (gap, 1.7, code),
                ]);
            }
        }
        for (gap, oddness, code) in
            additions.into_iter().unique_by(|it| (it.0, it.2.clone())).take(12)
        {
            if self.is_in_scope(&code, gap.neighbour())
                && self.binds_nothing_new(&code, gap.neighbour())
            {
                self.add(body, gap, (Insertion, oddness), &code, &code);
            }
        }
    }

    /// A statement, with each cell and name as the second of each pair has it in the first one's place.
    fn adapted(&self, statement: Node, pairs: &[(Node, Node)]) -> String {
        let parts = |code| {
            descendants(code, is_subscript)
                .filter(|&it| is_subscript(it) || is(it, "identifier"))
                .map(|it| self.text(it))
                .collect_vec()
        };
        let alike = pairs
            .iter()
            .map(|&(model, own)| (parts(model), parts(own)))
            .filter(|it| it.0.len() == it.1.len());
        let renamed = alike.flat_map(|(model, own)| model.into_iter().zip(own)).collect_vec();
        let start = statement.start_byte();
        let edits = descendants(statement, is_subscript).filter_map(|part| {
            let (_, own) = renamed.iter().find(|it| it.0 == self.text(part))?;
            Some(Edit::replace(part.start_byte() - start..part.end_byte() - start, *own))
        });
        edited(self.text(statement), edits.collect())
            .replace(&format!("\n{}", self.indent(statement)), "\n")
    }

    /// Java lets no local variable hide another.
    pub(super) fn redeclares(&self, code: &str, gap: Gap) -> bool {
        let mut declared = regex!(r"\bfor\s*\(\s*int\s+(\w+)").captures_iter(code);
        let is_local = |name: &str| {
            self.variables
                .named(name, gap.neighbour().start_byte())
                .is_some_and(|it| it.counts_rounds)
        };
        self.grammar.dialect == Dialect::Java && declared.any(|it| is_local(&it[1]))
    }

    /// In Python, a statement that sets a variable must stay in a function that may.
    fn binds_nothing_new(&self, code: &str, at: Node) -> bool {
        let targets =
            regex!(r"(?m)^\s*(?:for )?([\w, ]+?)\s*(?:[-+*]?=[^=]| in )").captures_iter(code);
        let mut names = targets.filter_map(|it| it.get(1)).flat_map(|it| words(it.as_str()));
        names.all(|name| {
            self.variables.named(name, at.start_byte()).is_none_or(|it| self.may_set(it, at))
        })
    }

    /// A board that must be put back, or looked at, in one more place.
    fn repeat(&mut self, body: &StatementList<'tree>) {
        let function = function_around(body.node);
        let is_a_chore = |it: Node| {
            let calls = descendants(it, is_function).any(is_call)
                || is_loop(it) && self.text(it).matches('=').count() < 6;
            let sets_a_whole = is_assignment(deed(it))
                && !self.grammar.syntax.field(deed(it), "left").contains('[');
            is_statement(it)
                && (is_call(deed(it)) || calls && (sets_a_whole || is_loop(it)))
                && !is_declaration(it)
                && !leaves(it)
                && !only_shows(self.grammar, it)
                && it.byte_range().len() < LONGEST
                && !regex!(r"(?i)input|read|scan|cin\b").is_match(self.text(it))
        };
        let at = body.start.neighbour();
        let chores = self.nodes.iter().copied().filter(|&it| {
            is_a_chore(it) && !it.byte_range().contains(&at.start_byte())
                || it == at && is_a_chore(it)
        });
        let is_near = |it: Node| {
            function_around(it) == function
                || is_call(deed(it)) && self.text(it).trim_end_matches(';').ends_with("()")
        };
        let chores = chores
            .filter(|&it| is_near(it) && self.is_in_scope(self.text(it), body.end.neighbour()));
        let nearest = chores.sorted_by_key(|it| {
            (function_around(*it) != function, it.start_byte().abs_diff(at.start_byte()))
        });
        let codes = nearest.map(|it| self.lifted(it)).unique().take(MOST_REPEATED).collect_vec();
        let is_called = |it: &&Node| descendants(**it, is_list).any(is_call) && !leaves(**it);
        let between = body.statements.iter().filter(is_called).map(|&it| Gap::After(it));
        // What moves tiles makes no calls, and wants none.
        let makes_calls = descendants(body.node, |_| false).any(is_call);
        for gap in [body.start, body.end]
            .into_iter()
            .chain(between)
            .unique()
            .filter(|_| makes_calls)
            .take(6)
        {
            for (nth, code) in codes.iter().enumerate() {
                self.add(body, gap, (Insertion, 2.9 + 0.15 * nth as f64), code, code);
            }
        }
    }
}
