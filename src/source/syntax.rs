//! Parses the languages that tree-sitter has a grammar for here.

use std::ops::ControlFlow;

use tree_sitter::{ParseOptions, ParseState, Parser, Point, Tree};

use super::dialect::Dialect;

pub use tree_sitter::Node;

/// The parser reports every hundred operations. A long solution takes a few hundred reports.
const MOST_REPORTS: usize = 20_000;

pub struct Syntax<'a> {
    pub text: &'a str,
    tree: Tree,
}

impl<'a> Syntax<'a> {
    /// The tree, with error nodes where the text is no such language. There is none for a dialect
    /// without a grammar, or for a text that would take long.
    pub fn parse(text: &'a str, dialect: Dialect) -> Option<Self> {
        let grammar = match dialect {
            Dialect::C => tree_sitter_c::LANGUAGE,
            Dialect::Cpp => tree_sitter_cpp::LANGUAGE,
            Dialect::Java => tree_sitter_java::LANGUAGE,
            Dialect::JavaScript => tree_sitter_javascript::LANGUAGE,
            Dialect::Python => tree_sitter_python::LANGUAGE,
            Dialect::Rust => tree_sitter_rust::LANGUAGE,
            Dialect::Tsx => tree_sitter_typescript::LANGUAGE_TSX,
            Dialect::TypeScript => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
            Dialect::Plain | Dialect::Go | Dialect::Kotlin => return None,
        };
        let mut parser = Parser::new();
        parser.set_language(&grammar.into()).ok()?;
        let mut reports = 0..MOST_REPORTS;
        let mut go_on = |_: &ParseState| match reports.next() {
            Some(_) => ControlFlow::Continue(()),
            None => ControlFlow::Break(()),
        };
        let mut read = |from: usize, _: Point| text.as_bytes().get(from..).unwrap_or_default();
        let options = ParseOptions::new().progress_callback(&mut go_on);
        Some(Self { text, tree: parser.parse_with_options(&mut read, None, Some(options))? })
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    /// In Python, what sets another statement beside this one: a new line as far in, or else a semicolon.
    pub fn separator(&self, statement: Node) -> String {
        let before = self.text.get(..statement.start_byte()).unwrap_or_default();
        let indent = before.rsplit('\n').next().unwrap_or_default();
        if indent.trim().is_empty() { format!("\n{indent}") } else { "; ".to_owned() }
    }

    pub fn text_of(&self, node: Node) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// The text of a node's child in the role `field`, or nothing.
    pub fn field(&self, node: Node, field: &str) -> &'a str {
        node.child_by_field_name(field).map_or("", |child| self.text_of(child))
    }

    /// Whether a declaration has this keyword among its modifiers.
    pub fn has_modifier(&self, declaration: Node, keyword: &str) -> bool {
        let mut modifiers = children(declaration).into_iter().filter(|child| {
            ["modifiers", "storage_class_specifier", "type_qualifier"].contains(&child.kind())
        });
        modifiers.any(|words| self.text_of(words).split_whitespace().any(|word| word == keyword))
    }
}

/// The children that are neither punctuation nor comments.
pub fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

/// The children in the role `field`.
pub fn fields<'tree>(node: Node<'tree>, field: &str) -> Vec<Node<'tree>> {
    node.children_by_field_name(field, &mut node.walk()).collect()
}

/// The node and all below it in the order of the text, without what lies in a node that `is_leaf`.
pub fn descendants<'tree>(
    node: Node<'tree>,
    is_leaf: impl Fn(Node) -> bool,
) -> impl Iterator<Item = Node<'tree>> {
    let mut waiting = vec![node];
    std::iter::from_fn(move || {
        let node = waiting.pop()?;
        if !is_leaf(node) {
            let first = waiting.len();
            waiting.extend(node.named_children(&mut node.walk()));
            waiting[first..].reverse();
        }
        Some(node)
    })
}

/// The nodes around this one, the innermost first. No real source nests deeper than is given.
pub fn ancestors(node: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(node.parent(), Node::parent).take(64)
}
