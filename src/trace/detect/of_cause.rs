//! The line of a cause that lies in one constant or one type, where no run has shown it.

use std::sync::Arc;

use itertools::Itertools;

use crate::faults::{Detail, FaultKind};
use crate::source::grammar::{COMPARISONS, Grammar, has_operator, is, is_subscript, plays};
use crate::source::syntax::{Node, Syntax, ancestors, descendants};
use crate::source::{Dialect, SourceFile};
use crate::text::regex;
use crate::trace::{Finding, Role, Seen, rank};
use crate::verify::Cause;

/// There is none for any other cause, or if the source has nothing that fits it.
pub fn find(file: &Arc<SourceFile>, dialect: Dialect, cause: &Cause) -> Option<Finding> {
    let syntax = &Syntax::parse(&file.text, dialect)?;
    let grammar = Grammar { syntax, dialect };
    let nodes = descendants(syntax.root(), |_| false);
    let number = |it: Node| grammar.number(it).or(grammar.text(it).split_whitespace().next()?.parse().ok().filter(|_| is(it, "preproc_arg")));
    let is_a_size = |it: Node| plays(it, "size") || ancestors(it).take(2).any(|it| is_subscript(it) || is(it, "dimensions_expr"));
    let made = match (cause.kind, &cause.detail) {
        (FaultKind::TenMoves, _) => Some(10),
        (FaultKind::FiveMoves, _) => Some(5),
        (FaultKind::TooFewMoves | FaultKind::TooManyMoves, Some(Detail::MoveCount { made, .. })) if *made > 1 => Some(*made as i64),
        _ => None,
    };
    let fitting = match (cause.kind, made) {
        (_, Some(made)) => {
            // A loop over the directions counts to 4 too.
            let counts_rounds = |it: Node| grammar.heads_a_loop(it) && !grammar.text(it.parent().unwrap_or(it)).starts_with("repeat");
            let is_compared = |it: Node| it.parent().is_some_and(|it| has_operator(it, COMPARISONS));
            let near = nodes.filter_map(|it| Some((it, (number(it)? - made).abs()))).filter(|it| it.1 <= 1 && !is_a_size(it.0));
            near.sorted_by_key(|&(it, off)| (counts_rounds(it), off, !is_compared(it))).map(|it| it.0).collect_vec()
        }
        (FaultKind::NarrowInteger, _) => {
            nodes.filter(|&it| plays(it, "type") && regex!(r"\b(char|short|byte|[iu]8|[iu]16)\b").is_match(grammar.text(it))).collect()
        }
        _ => Vec::new(),
    };
    let spans = fitting.into_iter().map(|it| file.span(it.byte_range()));
    Some(Finding::new(Seen::OfCause, rank::in_order(spans, Role::Involved))).filter(|it| !it.suspects.is_empty())
}
