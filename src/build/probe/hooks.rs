//! What the walk over a source asks of each language.

use crate::build::adapt::Adapted;
use crate::source::syntax::Node;
use crate::source::{Edit, SiteId};
use crate::text::regex;

/// A variable in scope, and the code that shows it.
#[derive(Clone)]
pub struct InScope {
    pub name: String,
    pub code: String,
}

/// A function that gets probes.
pub struct Definition<'tree> {
    pub name: String,
    pub body: Node<'tree>,
    /// Its parameters, and whatever else it sees from its start.
    pub scope: Vec<InScope>,
}

/// The defaults suit a language with braces.
pub trait Hooks {
    /// The nodes whose children are statements.
    const BLOCKS: &[&str];

    /// The node as a function, if it is one. `outer` is the scope around it.
    fn definition<'tree>(&self, node: Node<'tree>, outer: &[InScope]) -> Option<Definition<'tree>>;

    /// The variables that a node brings into scope for the nodes that follow it.
    fn declared(&self, _node: Node) -> Vec<InScope> {
        Vec::new()
    }

    /// The variables that are in scope throughout a node.
    fn declared_within(&self, _node: Node) -> Vec<InScope> {
        Vec::new()
    }

    /// Whether nothing in the node may be probed.
    fn is_opaque(&self, _node: Node) -> bool {
        false
    }

    /// A statement that counts a step, and shows the variables if they are wanted.
    fn probe(&self, site: SiteId, scope: &[InScope]) -> String;

    /// What follows the first probe of a function that calls itself, so that a watch can have it
    /// return at once. There is none unless it returns nothing, or a number.
    fn give_up(&self, function: Node, site: SiteId) -> Option<String>;

    fn before(&self, statement: Node, probe: String, edits: &mut Vec<Edit>) {
        edits.push(Edit::insert(statement.start_byte(), probe));
    }

    /// What goes before the last statement of a body, so that a probe can follow it.
    fn before_last(&self, _statement: Node, _edits: &mut Vec<Edit>) {}

    fn after_last(&self, statement: Node, probe: String, edits: &mut Vec<Edit>) {
        edits.push(Edit::insert(statement.end_byte(), probe));
    }

    /// Makes a function count as a call that is under way, and begins it with `probe`.
    fn open_function(&self, function: Node, body: Node, probe: String, edits: &mut Vec<Edit>);

    fn close_function(&self, _body: Node, _edits: &mut Vec<Edit>) {}

    /// Code that gives a known value to the variables that a statement leaves undefined.
    fn fill(&self, _statement: Node, _site: SiteId) -> String {
        String::new()
    }

    /// Any other change that a node needs, once those inside it have been made.
    fn leave(&self, _node: Node, _edits: &mut Vec<Edit>) {}

    /// Joins the probed text to its runtime.
    fn link(&self, source: &mut Adapted);
}

/// What a function of this type returns when it gives up.
pub fn nothing_of(result: &str) -> Option<&'static str> {
    match result {
        "" | "void" => Some(""),
        _ => regex!(r"^((unsigned|long|short|int) ?)+$|^[iu](\d+|size)$")
            .is_match(result)
            .then_some("0"),
    }
}
