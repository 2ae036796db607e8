//! The numbers in the tests that lead to a statement, and what each seems to be held against.

use itertools::Itertools;

use crate::source::grammar::{
    COMPARISONS, Grammar, deed, has_operator, holders, index_of, is, is_subscript, plays,
};
use crate::source::statements::neighbours;
use crate::source::syntax::{Node, ancestors, children, descendants};
use crate::text::regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GuardConstant {
    pub value: u64,
    /// Whether the test is for just this value, and not for less or more.
    pub is_exact: bool,
    pub measure: Option<Measure>,
}

/// It is told by the words on the other side of the comparison, so it is only a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    Index,
    Total,
    Largest,
    Side,
    Count,
    Cell,
}

/// The tests and labels around a statement, the innermost first, and that of an `if` just before it.
pub fn guards(statement: Node) -> Vec<Node> {
    let before = neighbours(statement).into_iter().take_while(|&it| it != statement).last();
    let before = before.map(deed).filter(|&it| is(it, "if_statement if_expression"));
    let around = holders(statement);
    let guards = before.into_iter().chain(around).flat_map(|holder| {
        let is_a_case = is(holder, "case_statement switch_case");
        children(holder).into_iter().filter(move |&it| {
            plays(it, "condition")
                || is(it, "switch_label case_pattern match_pattern")
                || is_a_case && plays(it, "value")
        })
    });
    guards.collect()
}

pub fn around(grammar: Grammar, statement: Node) -> Vec<GuardConstant> {
    let nodes = guards(statement).into_iter().flat_map(|it| descendants(it, |_| false));
    nodes.filter_map(|it| constant(grammar, it)).unique().collect()
}

fn constant(grammar: Grammar, node: Node) -> Option<GuardConstant> {
    let value =
        grammar.number(node).and_then(|it| it.try_into().ok()).or_else(|| named(grammar, node))?;
    let comparison = ancestors(node).take(4).find(|&it| has_operator(it, COMPARISONS));
    let holds = |it: &Node| it.byte_range().contains(&node.start_byte());
    let other = comparison.and_then(|it| children(it).into_iter().find(|it| !holds(it)));
    let is_an_index =
        ancestors(node).take(2).any(|it| is_subscript(it) && index_of(it) == Some(node));
    Some(GuardConstant {
        value,
        is_exact: comparison.is_none_or(|it| has_operator(it, "== === != !==")),
        measure: if is_an_index {
            Some(Measure::Index)
        } else {
            other.and_then(|it| measure(grammar.text(it)))
        },
    })
}

/// The value of a name that the file sets once, to a number. A counter begins with 0 or 1.
fn named(grammar: Grammar, node: Node) -> Option<u64> {
    let name = Some(grammar.text(node)).filter(|_| is(node, "identifier"))?;
    let definitions = regex!(r"(?:#\s*define\s+(\w+)\s+|\b(\w+)\s*(?::\s*\w+\s*)?=\s*)\(?(\w+)");
    let definitions = definitions.captures_iter(grammar.syntax.text);
    let own =
        definitions.filter(|it| it.get(1).or(it.get(2)).is_some_and(|it| it.as_str() == name));
    own.exactly_one().ok()?[3].parse().ok().filter(|&it| it > 1)
}

fn measure(code: &str) -> Option<Measure> {
    let words = [
        (regex!(r"(?i)sum|total"), Measure::Total),
        (regex!(r"(?i)max|best|large|top|ans|res"), Measure::Largest),
        (regex!(r"(?i)^n$|len|size"), Measure::Side),
        (regex!(r"(?i)count|cnt|tiles|blocks"), Measure::Count),
        (regex!(r"(?i)\]|tile|val|cell|num"), Measure::Cell),
    ];
    words.into_iter().find(|it| it.0.is_match(code)).map(|it| it.1)
}
