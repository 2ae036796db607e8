//! Probes for Rust. Only its compiler knows which variables have been moved or are lent out. So each
//! is shown on a line of its own, and the lines that do not compile are then taken out.

use itertools::Itertools;

use super::hooks::{Definition, Hooks, InScope, nothing_of};
use crate::build::adapt::Adapted;
use crate::source::syntax::{Node, Syntax, children, descendants};
use crate::source::{Edit, SiteId, words};
use crate::text::regex;

const RUNTIME: [(&str, &str); 1] =
    [("oracle2048_probe.rs", include_str!("runtime/oracle2048_probe.rs"))];

/// What begins a line that may be taken out.
const OPTIONAL: &str = "/* optional */";
const TRAITS: &str = "use crate::o2048::{Known as _, Unknown as _};";

pub struct Rust<'a>(pub &'a Syntax<'a>);

/// The copy without the optional lines of which its compiler has said this, if there are any. It tells
/// of a moved variable only once, so that goes from where the source last names it until it is new.
pub fn without_refused(text: &str, said: &str) -> Option<String> {
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
    for error in
        regex!(r"(?m)^main\.rs:(\d+):\d+: error(.*moved value: `(\w+))?").captures_iter(said)
    {
        let at = error[1].parse::<usize>().ok()?.checked_sub(1)?;
        let Some(&refused) = lines.get(at).filter(|it| it.starts_with(OPTIONAL)) else { continue };
        let names = |line: &&str| {
            !line.starts_with(OPTIONAL)
                && error.get(3).is_none_or(|name| words(line).contains(&name.as_str()))
        };
        let first = lines[..at].iter().rposition(names).unwrap_or(at);
        let last = lines[at..].iter().position(names).map_or(lines.len(), |it| at + it);
        lines[first..last].iter_mut().filter(|it| **it == refused).for_each(|it| *it = "");
    }
    Some(lines.concat()).filter(|it| it != text)
}

fn variable(name: &str, place: &str) -> InScope {
    let code = format!("{OPTIONAL} (&crate::o2048::Shown(&{place})).o2048_show({name:?});\n");
    InScope { name: name.to_owned(), code }
}

impl Rust<'_> {
    /// The variables that a pattern binds.
    fn bound(&self, pattern: Option<Node>) -> Vec<InScope> {
        let parts =
            pattern.into_iter().flat_map(|it| descendants(it, |it| it.kind().contains("type")));
        let names = parts
            .filter(|it| ["identifier", "self"].contains(&it.kind()))
            .map(|it| self.0.text_of(it));
        names.filter(|it| it.starts_with(char::is_lowercase)).map(|it| variable(it, it)).collect()
    }

    /// Whether it is the value of its block.
    fn is_tail(&self, statement: Node) -> bool {
        !self.0.text_of(statement).ends_with(';') && !statement.kind().ends_with("_item")
    }

    /// A struct is the list of its fields.
    fn shown_struct(&self, item: Node) -> Option<String> {
        let body = item.child_by_field_name("body").filter(|_| {
            item.kind() == "struct_item" && item.child_by_field_name("type_parameters").is_none()
        })?;
        let fields = children(body)
            .into_iter()
            .filter(|it| !["visibility_modifier", "attribute_item"].contains(&it.kind()));
        let field = |(nth, it): (usize, Node)| {
            let name = if it.kind() == "field_declaration" {
                self.0.field(it, "name").to_owned()
            } else {
                nth.to_string()
            };
            format!("(&o2048::Shown(&self.{name})).o2048_write(text);")
        };
        let (name, fields) = (self.0.field(item, "name"), fields.enumerate().map(field).join(""));
        Some(format!(
            "impl o2048::Plain for {name} {{ fn o2048_plain(&self, text: &mut o2048::Text) {{ {TRAITS} text.object(|text| {{ {fields} }}) }} }}\n"
        ))
    }
}

impl Hooks for Rust<'_> {
    const BLOCKS: &'static [&'static str] = &["block"];

    /// A closure shows only its own variables, since to name another is to capture it.
    fn definition<'tree>(&self, node: Node<'tree>, _: &[InScope]) -> Option<Definition<'tree>> {
        let is_function = ["function_item", "closure_expression"].contains(&node.kind());
        let body =
            node.child_by_field_name("body").filter(|it| is_function && it.kind() == "block")?;
        let holder = node.parent().filter(|it| it.kind() == "let_declaration");
        let name = holder.map_or(self.0.field(node, "name"), |it| self.0.field(it, "pattern"));
        let scope = self.bound(node.child_by_field_name("parameters"));
        Some(Definition { name: name.to_owned(), body, scope })
    }

    fn declared(&self, node: Node) -> Vec<InScope> {
        self.bound(
            node.child_by_field_name("pattern")
                .filter(|_| ["let_declaration", "let_condition"].contains(&node.kind())),
        )
    }

    fn declared_within(&self, node: Node) -> Vec<InScope> {
        self.bound(node.child_by_field_name("pattern").filter(|_| node.kind() == "for_expression"))
    }

    fn is_opaque(&self, node: Node) -> bool {
        let is_const = node
            .named_children(&mut node.walk())
            .any(|it| it.kind() == "function_modifiers" && self.0.text_of(it).contains("const"));
        let is_one_expression = node.kind() == "closure_expression"
            && node.child_by_field_name("body").is_some_and(|it| it.kind() != "block");
        ["const_item", "static_item", "const_block", "array_type"].contains(&node.kind())
            || is_const
            || is_one_expression
    }

    fn probe(&self, site: SiteId, scope: &[InScope]) -> String {
        let variables = scope.iter().map(|it| &it.code).join("");
        format!("if crate::o2048::at({site}) {{ {TRAITS}\n{variables} crate::o2048_globals(); }};")
    }

    fn give_up(&self, function: Node, site: SiteId) -> Option<String> {
        let nothing = nothing_of(self.0.field(function, "return_type"), self.0.text)?;
        (function.kind() == "function_item")
            .then(|| format!("if crate::o2048::gives_up({site}) {{ return {nothing} }};"))
    }

    fn before_last(&self, statement: Node, edits: &mut Vec<Edit>) {
        edits.extend(
            self.is_tail(statement)
                .then(|| Edit::insert(statement.start_byte(), "let o2048_last = ")),
        );
    }

    fn after_last(&self, statement: Node, probe: String, edits: &mut Vec<Edit>) {
        let code = if self.is_tail(statement) { format!("; {probe} o2048_last") } else { probe };
        edits.push(Edit::insert(statement.end_byte(), code));
    }

    fn open_function(&self, _: Node, body: Node, probe: String, edits: &mut Vec<Edit>) {
        edits.push(Edit::insert(
            body.start_byte() + 1,
            format!("let _o2048 = crate::o2048::enter(); {probe}"),
        ));
    }

    fn link(&self, source: &mut Adapted) {
        let top = children(self.0.root());
        let statics =
            top.iter().filter(|it| it.kind() == "static_item").map(|&it| self.0.field(it, "name"));
        let globals = statics
            .map(|it| variable(&format!(".{it}"), &format!("*std::ptr::addr_of!({it})")).code)
            .join("");
        let structs = top.iter().filter_map(|&it| self.shown_struct(it)).join("");
        source.text += &format!(
            "\n#[path = {:?}] mod o2048;\n{structs}o2048::globals! {{ {TRAITS}\n{globals} }}\n",
            RUNTIME[0].0
        );
        source.companions = &RUNTIME;
        source.flags.push("--cap-lints=allow");
    }
}
