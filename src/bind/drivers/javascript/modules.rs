//! Turns `import` and `export` into calls of the driver's loader. So modules of both kinds can name
//! each other, as they can under a bundler.

use itertools::Itertools;

use super::line_breaks;
use super::scopes::names_in;
use crate::source::Edit;
use crate::source::syntax::{Node, Syntax, children, descendants};

pub fn edits(syntax: &Syntax) -> Vec<Edit> {
    let (mut edits, mut links, mut exported) = (Vec::new(), String::new(), Vec::new());
    let statements = children(syntax.root());
    let of_modules = statements
        .iter()
        .filter(|it| ["import_statement", "export_statement"].contains(&it.kind()))
        .collect_vec();
    for &&statement in &of_modules {
        let (source, pairs) = (syntax.field(statement, "source"), pairs(syntax, statement));
        let is_default = statement.children(&mut statement.walk()).any(|it| it.kind() == "default");
        let (mut end, mut text) = (statement.end_byte(), "");
        if statement.kind() == "import_statement" {
            links += &format!("__import({source}, {pairs:?});");
        } else if !source.is_empty() {
            let names = if pairs.is_empty() { "null".into() } else { format!("{pairs:?}") };
            links += &format!("__import({source}, {names}, exports);");
        } else if let Some(declaration) = statement.child_by_field_name("declaration") {
            end = declaration.start_byte();
            let names = names_in(syntax, declaration).into_iter();
            exported.extend(
                names.map(|name| [if is_default { "default".into() } else { name.clone() }, name]),
            );
        } else if let Some(value) = statement.child_by_field_name("value") {
            (end, text) = (value.start_byte(), "var __default = ");
            exported.push(["default", "__default"].map(String::from));
        } else {
            exported.extend(pairs.into_iter().map(|pair| pair.map(String::from)));
        }
        let lines = line_breaks(&syntax.text[statement.start_byte()..end]);
        edits.push(Edit::replace(statement.start_byte()..end, format!(";{text}{lines}")));
    }
    let metas =
        descendants(syntax.root(), |_| false).filter(|it| syntax.text_of(*it) == "import.meta");
    edits
        .extend(metas.map(|it| {
            Edit::replace(it.byte_range(), "({ env: {}, url: `file://${__filename}` })")
        }));
    if let Some(first) = statements
        .iter()
        .find(|it| it.kind() != "hash_bang_line")
        .filter(|_| !of_modules.is_empty())
    {
        let getters =
            exported.iter().map(|[public, own]| format!("{public}: () => {own}")).join(", ");
        edits.insert(
            0,
            Edit::insert(first.start_byte(), format!("__export({{{getters}}});{links}")),
        );
    }
    edits
}

/// Each new name in a statement, with the one that it stands for.
fn pairs<'a>(syntax: &Syntax<'a>, statement: Node) -> Vec<[&'a str; 2]> {
    let pair = |node: Node| match node.kind() {
        "import_specifier" | "export_specifier" => {
            let (name, alias) = (syntax.field(node, "name"), syntax.field(node, "alias"));
            Some([if alias.is_empty() { name } else { alias }, name])
        }
        "namespace_import" | "namespace_export" => {
            Some([syntax.text_of(node.named_child(0)?), "*"])
        }
        "identifier" if node.parent()?.kind() == "import_clause" => {
            Some([syntax.text_of(node), "default"])
        }
        _ => None,
    };
    descendants(statement, |_| false).filter_map(pair).collect()
}
