//! The line of a named cause, where the source alone says where that must be.

use std::sync::Arc;

use itertools::Itertools;

use crate::faults::{Detail, FaultKind};
use crate::source::grammar::{
    COMPARISONS, Grammar, has_operator, is, is_condition, is_subscript, plays,
};
use crate::source::syntax::{Node, Syntax, ancestors, descendants};
use crate::source::{Dialect, SourceFile, Span};
use crate::text::regex;
use crate::trace::{Finding, Role, Seen, Trace, rank};
use crate::verify::Cause;

/// These lie in the test that lets two tiles merge.
const OF_THE_PAIR: [FaultKind; 5] = [
    FaultKind::MergesAgain,
    FaultKind::MergesBackward,
    FaultKind::SwallowsThirdTile,
    FaultKind::NoMergeAcrossGap,
    FaultKind::StaleMergeMarks,
];

/// Such a test lies no further from a line that was seen to go with the wrong moves. Right beside
/// that, it is read with it.
const NEAR: usize = 10;

/// Gives a cause its line: the first of a finding that has been made, or in a finding of its own.
pub fn place(trace: &mut Trace, file: &Arc<SourceFile>, dialect: Dialect, causes: &[Cause]) {
    let Some(cause) = causes.first() else { return };
    let Some(syntax) = &Syntax::parse(&file.text, dialect) else { return };
    let grammar = Grammar { syntax, dialect };
    match trace.findings.first_mut() {
        None => trace.findings.extend(of_a_constant(file, grammar, cause)),
        Some(first) if matches!(first.seen, Seen::ExtraMove { .. }) => {
            let counted = |cause: &Cause| {
                let made = moves_made(cause)?.to_string();
                let constants = of_a_constant(file, grammar, cause)?.suspects;
                constants.into_iter().take(1).find(|it| it.span.text() == made)
            };
            if let Some(constant) = causes.iter().find_map(counted) {
                first.lead_with(&constant.span, constant.role);
            }
        }
        Some(first)
            if OF_THE_PAIR.contains(&cause.kind) && matches!(first.seen, Seen::WrongMove(_)) =>
        {
            let tests = descendants(syntax.root(), |_| false)
                .filter(|&it| is_condition(it) && grammar.compares_cells(it));
            let spans = tests
                .filter(|&it| grammar.text(it).contains('['))
                .map(|it| file.span(it.byte_range()));
            let distance =
                |it: &Span| first.suspects.first()?.span.distance(it).filter(|&it| it <= NEAR);
            if let Some((_, test)) = spans
                .filter_map(|it| Some((distance(&it)?, it)))
                .min_by_key(|it| it.0)
                .filter(|it| it.0 > 1)
            {
                first.lead_with(&test, Role::Implicated);
            }
        }
        Some(_) => (),
    }
}

/// For a cause that lies in one constant or one type, if the source has any that fits it.
fn of_a_constant(file: &Arc<SourceFile>, grammar: Grammar, cause: &Cause) -> Option<Finding> {
    let nodes = descendants(grammar.syntax.root(), |_| false);
    let number = |it: Node| {
        grammar.number(it).or(grammar
            .text(it)
            .split_whitespace()
            .next()?
            .parse()
            .ok()
            .filter(|_| is(it, "preproc_arg")))
    };
    let is_a_size = |it: Node| {
        plays(it, "size")
            || ancestors(it).take(2).any(|it| is_subscript(it) || is(it, "dimensions_expr"))
    };
    let fitting = match (cause.kind, moves_made(cause)) {
        (_, Some(made)) => {
            let is_compared =
                |it: Node| it.parent().is_some_and(|it| has_operator(it, COMPARISONS));
            let near = nodes
                .filter_map(|it| Some((it, (number(it)? - made).abs())))
                .filter(|it| it.1 <= 1 && !is_a_size(it.0));
            near.sorted_by_key(|&(it, off)| (grammar.counts_rounds(it), off, !is_compared(it)))
                .map(|it| it.0)
                .collect_vec()
        }
        (FaultKind::NarrowInteger, _) => nodes
            .filter(|&it| {
                plays(it, "type")
                    && regex!(r"\b(char|short|byte|[iu]8|[iu]16)\b").is_match(grammar.text(it))
            })
            .collect(),
        _ => Vec::new(),
    };
    let spans = fitting.into_iter().map(|it| file.span(it.byte_range()));
    Some(Finding::new(Seen::OfCause, rank::in_order(spans, Role::Involved)))
        .filter(|it| !it.suspects.is_empty())
}

fn moves_made(cause: &Cause) -> Option<i64> {
    match (cause.kind, &cause.detail) {
        (FaultKind::TenMoves, _) => Some(10),
        (FaultKind::FiveMoves, _) => Some(5),
        (
            FaultKind::TooFewMoves | FaultKind::TooManyMoves,
            Some(Detail::MoveCount { made, .. }),
        ) if *made > 1 => Some(*made as i64),
        _ => None,
    }
}
