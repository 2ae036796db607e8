//! Statements that nobody need be told of if they never run.

use itertools::Itertools;

use super::constants::{self, guards};
use crate::source::grammar::{
    Grammar, deed, function_around, holders, is, is_call, only_shows, plays,
};
use crate::source::statements::{bodies, neighbours, statements_in};
use crate::source::syntax::{Node, descendants};
use crate::source::words;
use crate::text::regex;

/// Whether it does nothing, or is there only because the language wants it.
pub fn is_idle(grammar: Grammar, statement: Node) -> bool {
    let leaves = |it: Node| {
        regex!(r"^((return|continue|break|throw)\b|([\w.:]*\b)?exit\s*\()")
            .is_match(grammar.text(it))
    };
    let others = neighbours(statement);
    let is_alone_in_a_case = others.len() == 1 && grammar.text(statement).starts_with("break") && {
        statement
            .parent()
            .is_some_and(|it| it.kind().contains("case") || it.kind().contains("switch"))
    };
    is(statement, "pass_statement")
        || is_alone_in_a_case
        || others.into_iter().take_while(|&it| it != statement).any(leaves)
}

/// Whether it is there for debugging, or for an input that is broken. `run` has the starts of the
/// statements that have run: a branch with one of those, such as the body of `while (cin >> n)`, is neither.
pub fn is_an_aside(grammar: Grammar, statement: Node, run: &[usize]) -> bool {
    let of_input_or_setting = regex!(
        r"(?i)debug|verbose|scanf|getchar|fgets|\bcin\b|\beof\b|stdin|hasMore|hasNext|\bread(_?line)?\s*\(|__name__|require\.main|platform|getProperty"
    );
    let flag = regex!(r"^\(?\s*(0|[Ff]alse|dbg|[A-Z_]{3,})\s*\)?$");
    let is_unvisited = |it: &Node| !run.iter().any(|start| it.byte_range().contains(start));
    let unvisited = holders(statement).take_while(is_unvisited).collect_vec();
    let branch = *unvisited.last().unwrap_or(&statement);
    let fork = branch.parent().unwrap_or(branch);
    let sets_aside = |guard: Node| {
        let test = grammar.text(guard);
        guard.start_byte() >= fork.start_byte()
            && (of_input_or_setting.is_match(test)
                || plays(guard, "condition") && flag.is_match(test))
    };

    unvisited
        .iter()
        .any(|&it| is(it, "catch_clause except_clause") || it.kind().starts_with("preproc"))
        || guards(statement).into_iter().any(sets_aside)
        || function_around(statement).is_some_and(|it| reads_a_number(grammar, it))
        || regex!(r"^(throw|raise|assert\w*|unreachable|panic|freopen)\b")
            .is_match(grammar.text(statement))
}

/// Whether it is a reader of one's own, with branches for a sign or an end of the input, and none for a board.
fn reads_a_number(grammar: Grammar, function: Node) -> bool {
    let reader = regex!(r"(?i)^_*(read|scan|next_?(int|long|token|line)|get_?(int|char)|input)");
    grammar.function_name(function).is_some_and(|it| reader.is_match(it))
        && !grammar.text(function).contains("][")
}

/// Whether it prints something other than an answer, and does nothing else.
pub fn is_a_printout(grammar: Grammar, statement: Node) -> bool {
    only_prints(grammar, statement, 2) && !may_answer(grammar, statement)
}

/// Of a statement that prints: whether that is a bare number, in one special case.
fn may_answer(grammar: Grammar, statement: Node) -> bool {
    let has_words = |it: Node| {
        let bare = regex!(r"%\w+|\\.|\{\w*\}").replace_all(grammar.text(it), "");
        it.kind().contains("string") && bare.contains(char::is_alphabetic)
    };
    only_prints(grammar, statement, 0)
        && constants::around(grammar, statement).iter().any(|it| it.is_exact)
        && !descendants(statement, |_| false).any(has_words)
        && !regex!(r"\b(c|std)?err(or)?\b|eprint").is_match(grammar.text(statement))
}

/// It looks into the functions that it calls, so many calls deep.
fn only_prints(grammar: Grammar, statement: Node, depth: usize) -> bool {
    let all_print =
        |body, depth| statements_in(body).into_iter().all(|it| only_prints(grammar, it, depth));
    let callee = || {
        let name = words(grammar.text(statement))
            .next()
            .filter(|_| is_call(deed(statement)) && depth > 0)?;
        let mut nodes = descendants(grammar.syntax.root(), |_| false);
        nodes.find(|&it| grammar.function_name(it) == Some(name))?.child_by_field_name("body")
    };
    let own = bodies(statement);
    only_shows(grammar, statement)
        || regex!(r"^(puts|putchar|e?print(ln)?!|[\w.]*\bwrite\s*\()")
            .is_match(grammar.text(statement))
        || !own.is_empty() && own.into_iter().all(|it| all_print(it, depth))
        || callee().is_some_and(|body| all_print(body, depth - 1))
}
