//! Takes the types out of TypeScript, and leaves every line where it was. A compiler would move the
//! lines, and would have to be installed.

use itertools::Itertools;
use regex_lite::Captures;

use super::line_breaks;
use crate::source::syntax::{Node, Syntax, children, descendants, fields};
use crate::source::{Dialect, Edit, edited};
use crate::text::regex;

/// What is nothing but a type.
const TYPES: [&str; 16] = [
    "type_annotation",
    "type_predicate_annotation",
    "asserts_annotation",
    "type_parameters",
    "type_arguments",
    "interface_declaration",
    "type_alias_declaration",
    "ambient_declaration",
    "function_signature",
    "method_signature",
    "abstract_method_signature",
    "index_signature",
    "implements_clause",
    "accessibility_modifier",
    "override_modifier",
    "decorator",
];

pub fn erased(text: &str, dialect: Dialect) -> String {
    // The parser takes the type of a tagged template for two comparisons.
    let tag = regex!(r"(\bstyled[\w.()]+)<(\w+|\{[^`]*?\})>`");
    let text =
        &*tag.replace_all(text, |it: &Captures| format!("{}{}`", &it[1], line_breaks(&it[2])));
    let Some(syntax) = Syntax::parse(text, dialect) else { return text.to_owned() };
    let lines_of = |range: &std::ops::Range<usize>| line_breaks(&text[range.clone()]);
    let blank = |range: std::ops::Range<usize>| {
        Edit::replace(range.clone(), format!(" {}", lines_of(&range)))
    };
    let mut edits = Vec::new();
    for node in descendants(syntax.root(), is_only_a_type) {
        let after_first =
            || node.named_child(0).map_or(node.end_byte(), |it| it.end_byte())..node.end_byte();
        match node.kind() {
            _ if is_only_a_type(node) => edits.push(blank(node.byte_range())),
            "as_expression" | "satisfies_expression" | "non_null_expression" => {
                edits.push(blank(after_first()));
            }
            "enum_declaration" => {
                edits.push(Edit::replace(
                    node.byte_range(),
                    enumeration(&syntax, node) + &lines_of(&node.byte_range()),
                ));
            }
            "method_definition" => edits.extend(parameter_properties(&syntax, node)),
            _ => (),
        }
        let has_marks =
            ["parameter", "_definition", "class_declaration", "variable_declarator", "_specifier"];
        if has_marks.iter().any(|it| node.kind().ends_with(it)) && !is_only_a_type(node) {
            let marks = tokens(node)
                .into_iter()
                .filter(|it| ["?", "!", "readonly", "abstract", "type"].contains(&it.kind()));
            edits.extend(marks.map(|it| blank(it.byte_range())));
        }
    }
    edited(text, edits)
}

fn tokens(node: Node) -> Vec<Node> {
    node.children(&mut node.walk()).filter(|it| !it.is_named()).collect()
}

fn is_only_a_type(node: Node) -> bool {
    let has = |word: &str| tokens(node).iter().any(|it| it.kind() == word);
    match node.kind() {
        "import_statement" | "export_statement" => {
            has("type") || node.child_by_field_name("declaration").is_some_and(is_only_a_type)
        }
        // With no value, it would undo what a base class has set.
        "public_field_definition" => has("declare") || has("abstract"),
        kind => TYPES.contains(&kind),
    }
}

fn enumeration(syntax: &Syntax, node: Node) -> String {
    let name = syntax.field(node, "name");
    let members = node.child_by_field_name("body").map(children).unwrap_or_default();
    let member = |member: &Node| {
        let key = syntax
            .text_of(member.child_by_field_name("name").unwrap_or(*member))
            .trim_matches(['"', '\'']);
        let value =
            Some(syntax.field(*member, "value")).filter(|it| !it.is_empty()).unwrap_or("last + 1");
        format!("all[{key:?}] = last = {value}; if (typeof last === 'number') all[last] = {key:?};")
    };
    format!(
        "const {name} = ((all, last) => {{ {} return all; }})({{}}, -1);",
        members.iter().map(member).join(" ")
    )
}

/// `constructor(private size: number)` also sets `this.size`.
fn parameter_properties(syntax: &Syntax, method: Node) -> Option<Edit> {
    let is_property = |it: &Node| {
        it.children(&mut it.walk())
            .any(|it| ["accessibility_modifier", "readonly"].contains(&it.kind()))
    };
    let parameters =
        children(method.child_by_field_name("parameters")?).into_iter().filter(is_property);
    let names = parameters.flat_map(|it| fields(it, "pattern")).map(|it| syntax.text_of(it));
    let body = method.child_by_field_name("body")?;
    let sets = names.map(|name| format!(";this.{name} = {name};")).join("");
    let call = children(body).into_iter().find(|it| syntax.text_of(*it).starts_with("super("));
    Some(Edit::insert(call.map_or(body.start_byte() + 1, |it| it.end_byte()), sets))
}
