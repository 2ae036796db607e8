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

/// What a function of this type returns when it gives up. The source may have its own name for a number, such as `ll`.
pub fn nothing_of(result: &str, source: &str) -> Option<&'static str> {
    let is_a_number = |name: &str| {
        regex!(r"^((unsigned|long|short|int) ?)+$|^[iu](\d+|size)$|^(std::)?(u?int\d+|size)_t$")
            .is_match(name)
    };
    let typedef = regex!(r"\btypedef\s+(?<type>[\w: ]*\w) +(?<name>\w+)\s*;");
    let alias =
        regex!(r"(?:\busing|\btype|#define)\s+(?<name>\w+)[ =]+(?<type>[\w: ]*\w)\s*(?m:;|$)");
    let mut aliases = typedef.captures_iter(source).chain(alias.captures_iter(source));
    match result {
        "" | "void" => Some(""),
        "bool" | "boolean" => Some("0 != 0"),
        _ if is_a_number(result) => Some("0"),
        _ => aliases.any(|it| &it["name"] == result && is_a_number(&it["type"])).then_some("0"),
    }
}

#[cfg(test)]
mod tests {
    use super::nothing_of;

    #[test]
    fn a_number_is_known_by_any_name_and_nothing_else_is_taken_for_one() {
        let source = "typedef long long ll;\nusing big = std::int64_t;\n#define LL unsigned long\n\
            type Tile = u32;\ntypedef int Row[20];\ntypedef int *Cells;\nusing Board = vector<int>;";
        for name in ["int", "uint16_t", "ll", "big", "LL", "Tile"] {
            assert_eq!(nothing_of(name, source), Some("0"), "{name}");
        }
        for name in ["Row", "Cells", "Board", "l", "auto"] {
            assert_eq!(nothing_of(name, source), None, "{name}");
        }
    }
}
