//! Probes for Java, which refuses code that it cannot reach or that reads an unset variable.

use super::hooks::{Definition, Hooks, InScope, nothing_of};
use crate::build::adapt::{Adapted, JAVA_CLASSES};
use crate::source::syntax::{Node, Syntax, ancestors, children, descendants, fields};
use crate::source::{Edit, SiteId};
use crate::text::list;

const RUNTIME: [(&str, &str); 1] = [("oracle2048/Probe.java", include_str!("runtime/Probe.java"))];

const DECLARATION: &str = "local_variable_declaration";

pub struct Java<'a>(pub &'a Syntax<'a>);

impl Java<'_> {
    fn variable(&self, declarator: Node) -> Option<InScope> {
        let name =
            Some(self.0.field(declarator, "name")).filter(|name| !["", "_"].contains(name))?;
        Some(InScope { name: name.to_owned(), code: format!("\"{name}\",{name}") })
    }

    /// Whether a variable that is declared without a value can be given `null`.
    fn takes_null(&self, declaration: Node, declarator: Node) -> bool {
        let primitives = ["integral_type", "floating_point_type", "boolean_type"];
        let is_primitive = declarator.child_by_field_name("dimensions").is_none()
            && declaration
                .child_by_field_name("type")
                .is_some_and(|it| primitives.contains(&it.kind()));
        !is_primitive
            && !self.0.has_modifier(declaration, "final")
            && !has_value(declarator)
            && !self.is_captured(declaration, declarator)
    }

    /// Whether a lambda or a local class reads it, which it may only if it is set just once.
    fn is_captured(&self, declaration: Node, declarator: Node) -> bool {
        let captures = |node: Node| ["lambda_expression", "class_body"].contains(&node.kind());
        let later =
            std::iter::successors(declaration.next_named_sibling(), Node::next_named_sibling);
        let captors = later.flat_map(|it| descendants(it, captures)).filter(|&it| captures(it));
        let mut inside = captors.flat_map(|it| descendants(it, |_| false));
        inside.any(|it| self.0.text_of(it) == self.0.field(declarator, "name"))
    }
}

fn has_value(declarator: Node) -> bool {
    declarator.child_by_field_name("value").is_some()
}

impl Hooks for Java<'_> {
    const BLOCKS: &'static [&'static str] =
        &["block", "constructor_body", "switch_block_statement_group"];

    fn definition<'tree>(&self, node: Node<'tree>, _: &[InScope]) -> Option<Definition<'tree>> {
        let is_function = ["method_declaration", "constructor_declaration"].contains(&node.kind());
        let body = node.child_by_field_name("body").filter(|_| is_function)?;
        let shown = |name: &str, code: String| InScope { name: name.to_owned(), code };
        let classes = ancestors(node).filter(|class| JAVA_CLASSES.contains(&class.kind()));
        let mut scope: Vec<InScope> = classes
            .map(|class| self.0.field(class, "name"))
            .map(|class| shown(class, format!("\".\",{class}.class")))
            .collect();
        if !self.0.has_modifier(node, "static") {
            scope.push(shown("this", "\"this\",this".to_owned()));
        }
        let parameters = children(node.child_by_field_name("parameters")?);
        scope.extend(parameters.into_iter().filter_map(|parameter| self.variable(parameter)));
        Some(Definition { name: self.0.field(node, "name").to_owned(), body, scope })
    }

    fn declared(&self, node: Node) -> Vec<InScope> {
        let mut declarators = fields(node, "declarator");
        declarators.retain(|&each| {
            node.kind() == DECLARATION && (has_value(each) || self.takes_null(node, each))
        });
        declarators.into_iter().filter_map(|declarator| self.variable(declarator)).collect()
    }

    fn declared_within(&self, node: Node) -> Vec<InScope> {
        self.variable(node)
            .filter(|_| node.kind() == "enhanced_for_statement")
            .into_iter()
            .collect()
    }

    /// A lambda may not read a variable that changes, and nothing may come before `super()`.
    fn is_opaque(&self, node: Node) -> bool {
        let first =
            node.child_by_field_name("body").and_then(|body| children(body).first().copied());
        node.kind() == "lambda_expression"
            || first.is_some_and(|first| first.kind() == "explicit_constructor_invocation")
    }

    fn probe(&self, site: SiteId, scope: &[InScope]) -> String {
        let variables = list(scope.iter().map(|variable| &variable.code), ",");
        format!(
            "if(oracle2048.Probe.at({site}))oracle2048.Probe.show(new Object[]{{{variables}}});"
        )
    }

    fn give_up(&self, function: Node, site: SiteId) -> Option<String> {
        let result = Some(self.0.field(function, "type")).filter(|it| !it.is_empty())?;
        Some(format!(
            "if(oracle2048.Probe.givesUp({site}))return {};",
            nothing_of(result, self.0.text)?
        ))
    }

    fn before_last(&self, statement: Node, edits: &mut Vec<Edit>) {
        if statement.kind() != DECLARATION {
            edits.push(Edit::insert(statement.start_byte(), "try{"));
        }
    }

    fn after_last(&self, statement: Node, probe: String, edits: &mut Vec<Edit>) {
        let is_tried = statement.kind() != DECLARATION;
        edits.push(Edit::insert(
            statement.end_byte(),
            if is_tried { format!("}}finally{{{probe}}}") } else { probe },
        ));
    }

    fn open_function(&self, _: Node, body: Node, probe: String, edits: &mut Vec<Edit>) {
        edits.push(Edit::insert(
            body.start_byte() + 1,
            format!("oracle2048.Probe.depth++;try{{{probe}"),
        ));
    }

    fn close_function(&self, body: Node, edits: &mut Vec<Edit>) {
        edits.push(Edit::insert(body.end_byte() - 1, "}finally{oracle2048.Probe.depth--;}"));
    }

    fn leave(&self, node: Node, edits: &mut Vec<Edit>) {
        for declarator in fields(node, "declarator") {
            if node.kind() == DECLARATION && self.takes_null(node, declarator) {
                edits.push(Edit::insert(declarator.end_byte(), "=null"));
            }
        }
    }

    fn link(&self, source: &mut Adapted) {
        source.companions = &RUNTIME;
        source.flags.push(RUNTIME[0].0);
    }
}
