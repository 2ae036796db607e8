//! Probes for Python. Its runtime reads the variables from the frame, so no scope is kept.

use super::hooks::{Definition, Hooks, InScope};
use crate::build::adapt::Adapted;
use crate::source::syntax::{Node, Syntax, children};
use crate::source::{Edit, SiteId};

const RUNTIME: [(&str, &str); 1] =
    [("oracle2048_probe.py", include_str!("runtime/oracle2048_probe.py"))];

pub struct Python<'a>(pub &'a Syntax<'a>);

impl Python<'_> {
    /// The first statement that anything may stand before.
    fn first(&self) -> Option<Node<'_>> {
        let top = children(self.0.root());
        let future = top.iter().rposition(|each| each.kind() == "future_import_statement");
        top.get(future.map_or(0, |last| last + 1)).copied()
    }
}

impl Hooks for Python<'_> {
    const BLOCKS: &'static [&'static str] = &["module", "block"];

    fn definition<'tree>(&self, node: Node<'tree>, _: &[InScope]) -> Option<Definition<'tree>> {
        let body =
            node.child_by_field_name("body").filter(|_| node.kind() == "function_definition")?;
        Some(Definition { name: self.0.field(node, "name").to_owned(), body, scope: Vec::new() })
    }

    fn probe(&self, site: SiteId, _: &[InScope]) -> String {
        format!("oracle2048.at({site})")
    }

    fn give_up(&self, function: Node, site: SiteId) -> Option<String> {
        (!self.0.text_of(function).contains("yield"))
            .then(|| format!("; oracle2048.give_up({site})"))
    }

    fn before(&self, statement: Node, probe: String, edits: &mut Vec<Edit>) {
        let (at, first) = (statement.start_byte(), self.first().map_or(0, |it| it.start_byte()));
        if at == first {
            let import = "import oracle2048_probe as oracle2048".to_owned();
            edits.push(Edit::insert(at, import + &self.0.separator(statement)));
        }
        if at >= first {
            edits.push(Edit::insert(at, probe + &self.0.separator(statement)));
        }
    }

    fn after_last(&self, statement: Node, probe: String, edits: &mut Vec<Edit>) {
        edits.push(Edit::insert(statement.end_byte(), self.0.separator(statement) + &probe));
    }

    fn open_function(&self, function: Node, body: Node, probe: String, edits: &mut Vec<Edit>) {
        let decorator = "@oracle2048.frame".to_owned();
        edits.push(Edit::insert(function.start_byte(), decorator + &self.0.separator(function)));
        if let Some(&first) = children(body).first() {
            self.before(first, probe, edits);
        }
    }

    fn link(&self, source: &mut Adapted) {
        source.companions = &RUNTIME;
    }
}
