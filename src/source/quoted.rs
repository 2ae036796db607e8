//! Tells code from comments and string literals: by the parser, or for a language that has none
//! here, by patterns that do well enough to look for names in it.

use std::ops::Range;

use super::dialect::Dialect;
use super::syntax::{Node, Syntax, ancestors, children, descendants};
use crate::text::regex;

const COMMENTS: [&str; 3] = ["comment", "line_comment", "block_comment"];
const STRINGS: [&str; 7] = [
    "string",
    "string_literal",
    "raw_string_literal",
    "template_string",
    "char_literal",
    "character_literal",
    "regex",
];

/// Only so many literals are looked at in their place, each of which takes a walk from the root.
const MOST_PLACED: usize = 2000;

#[derive(Default)]
pub struct Quoted {
    comments: Vec<Range<usize>>,
    pub literals: Vec<Literal>,
}

#[derive(Default)]
pub struct Literal {
    /// Without the quotes.
    pub inside: Range<usize>,
    /// Whether a backslash in it is only that.
    pub is_raw: bool,
    /// Whether it is added to the end of something.
    pub is_suffix: bool,
    /// What takes it as a first argument, then what takes that result, and so on.
    pub calls: Vec<String>,
}

impl Quoted {
    pub fn find(text: &str, dialect: Dialect) -> Self {
        Syntax::parse(text, dialect)
            .map_or_else(|| by_patterns(text, dialect), |syntax| by_parser(&syntax, dialect))
    }

    /// The text with a space for each byte of a comment.
    pub fn without_comments(&self, text: &str) -> String {
        blanked(text, &self.comments)
    }

    /// The text with a space for each byte of a comment, or of the inside of a literal. An offset
    /// in the one is the same place in the other.
    pub fn blank(&self, text: &str) -> String {
        blanked(text, self.literals.iter().map(|literal| &literal.inside).chain(&self.comments))
    }
}

fn blanked<'a>(text: &str, spans: impl IntoIterator<Item = &'a Range<usize>>) -> String {
    let mut code = text.to_owned();
    for span in spans {
        code.replace_range(span.clone(), &" ".repeat(span.len()));
    }
    code
}

fn by_parser(syntax: &Syntax, dialect: Dialect) -> Quoted {
    let mut quoted = Quoted::default();
    for node in descendants(syntax.root(), |node| STRINGS.contains(&node.kind())) {
        let (text, start) = (syntax.text_of(node), node.start_byte());
        if COMMENTS.contains(&node.kind()) {
            quoted.comments.push(start..start + text.len());
        } else if node.kind() == "preproc_arg" {
            // The parser leaves the body of a macro as it is.
            let Quoted { comments, literals } = by_patterns(text, dialect);
            let moved = |span: Range<usize>| start + span.start..start + span.end;
            quoted.comments.extend(comments.into_iter().map(moved));
            let moved = |each: Literal| Literal { inside: moved(each.inside.clone()), ..each };
            quoted.literals.extend(literals.into_iter().map(moved));
        } else if STRINGS.contains(&node.kind())
            && let Some(parts) = regex!(r#"(?s)\A(\w*)["'`/](.*)["'`/]\w*\z"#).captures(text)
            && let Some(inside) = parts.get(2)
        {
            // C++ puts parentheses inside the quotes of a raw string.
            let is_wrapped = node.kind() == "raw_string_literal"
                && inside.as_str().starts_with('(')
                && inside.as_str().ends_with(')');
            let inside = start + inside.start() + usize::from(is_wrapped)
                ..start + inside.end() - usize::from(is_wrapped);
            let literal =
                Literal { inside, is_raw: parts[1].contains(['r', 'R']), ..<_>::default() };
            let is_placed = quoted.literals.len() < MOST_PLACED;
            quoted.literals.push(if is_placed { placed(syntax, node, literal) } else { literal });
        }
    }
    quoted
}

/// The literal with what its place in the tree says of it.
fn placed(syntax: &Syntax, node: Node, mut literal: Literal) -> Literal {
    let operator = node.prev_sibling().map_or("", |token| token.kind());
    literal.is_suffix = operator == "+";
    literal.calls.extend((operator == "<<").then(|| operator.to_owned()));
    let (mut argument, mut outer) = (node, ancestors(node));
    while let (Some(list), Some(call)) = (outer.next(), outer.next()) {
        // In `fopen_s(&file, name, mode)`, the name is as good as first.
        let first = children(list).into_iter().find(|each| each.kind() != "pointer_expression");
        if !["argument_list", "arguments"].contains(&list.kind()) || first != Some(argument) {
            break;
        }
        // In `ifstream in(name)`, what is called is the type.
        let callee = match call.parent().filter(|_| call.kind() == "init_declarator") {
            Some(declaration) => syntax.field(declaration, "type"),
            None => syntax.text.get(call.start_byte()..list.start_byte()).unwrap_or_default(),
        };
        literal.calls.push(callee.trim().to_owned());
        argument = call;
    }
    literal
}

fn by_patterns(text: &str, dialect: Dialect) -> Quoted {
    const LONG: &str = r#""""(?s:.*?)""""#;
    const DOUBLE: &str = r#""(?:[^"\\\n]|\\.)*""#;
    // A lone quote may be a lifetime or a digit separator.
    const CHARACTER: &str = r"'(?:[^'\\\n]|\\\w+|\\.)'";
    const SLASHES: &str = r"//.*|/\*(?s:.*?)(?:\*/|\z)";
    let spans = match dialect {
        Dialect::Go => regex!([SLASHES, "`[^`]*`", DOUBLE, CHARACTER].join("|")),
        _ => regex!([SLASHES, LONG, DOUBLE, CHARACTER].join("|")),
    };
    let mut quoted = Quoted::default();
    for span in spans.find_iter(text).map(|found| found.range()) {
        if text[span.clone()].starts_with('/') {
            quoted.comments.push(span);
            continue;
        }
        let before = &text[text.floor_char_boundary(span.start.saturating_sub(60))..span.start];
        let calls = regex!(r"([\w.:!]+\s*\(\s*)+r?$").find(before).map_or("", |all| all.as_str());
        quoted.literals.push(Literal {
            inside: span.start + 1..span.end - 1,
            is_raw: before.ends_with('r'),
            is_suffix: before.trim_end().ends_with('+'),
            calls: calls.rsplit('(').skip(1).map(|name| name.trim().to_owned()).collect(),
        });
    }
    quoted
}
