//! Turns JSX into calls of the driver, and leaves every line where it was.

use itertools::Itertools;

use super::line_breaks;
use crate::source::syntax::{Node, Syntax, descendants};
use crate::source::{Dialect, Edit, edited};

pub fn lowered(text: &str) -> String {
    let Some(syntax) = Syntax::parse(text, Dialect::JavaScript) else { return text.to_owned() };
    let parts = descendants(syntax.root(), |_| false).filter(|it| it.kind().starts_with("jsx_"));
    let edits = parts.flat_map(|it| it.children(&mut it.walk()).collect_vec()).filter_map(|node| {
        let lines = line_breaks(syntax.text_of(node));
        Some(Edit::replace(node.byte_range(), replacement(&syntax, node)? + &lines))
    });
    edited(text, edits.collect())
}

/// `<a b="c">d</a>` becomes `__jsx("a", {"b": "c"}, "d")`, token by token.
fn replacement(syntax: &Syntax, node: Node) -> Option<String> {
    let (text, outer) = (syntax.text_of(node), node.parent()?);
    let is_child = |it: Node| it.parent().is_some_and(|it| it.kind() == "jsx_element");
    let comma = |is_due| if is_due { "," } else { "" };
    Some(match (outer.kind(), node.kind()) {
        ("jsx_element", "jsx_closing_element") => ")".into(),
        ("jsx_element", "jsx_text") => format!(",{:?}", text.lines().map(str::trim).join(" ")),
        ("jsx_element", "html_character_reference") => ",' '".into(),
        (kind @ ("jsx_opening_element" | "jsx_self_closing_element"), token) => {
            let element = if kind == "jsx_opening_element" { outer.parent()? } else { outer };
            let name = outer.child_by_field_name("name");
            match token {
                "<" => format!(
                    "{}__jsx({}",
                    comma(is_child(element)),
                    if name.is_some() { "" } else { "null,{" }
                ),
                ">" => "}".into(),
                "/>" => "})".into(),
                _ if name != Some(node) => return None,
                "identifier" if text.starts_with(char::is_lowercase) => format!("{text:?},{{"),
                _ => format!("{text},{{"),
            }
        }
        ("jsx_attribute", _) if node.prev_sibling().is_none() => {
            format!("{text:?}{}", if node.next_sibling().is_none() { ":true," } else { "" })
        }
        ("jsx_attribute", "=") => ":".into(),
        ("jsx_attribute", "string") => format!("{:?},", text.get(1..text.len() - 1)?),
        // An empty one is a null child, which shows nothing.
        ("jsx_expression", "{") => comma(is_child(outer)).into(),
        ("jsx_expression", "}")
            if outer.named_children(&mut outer.walk()).all(|it| it.is_extra()) =>
        {
            "null".into()
        }
        ("jsx_expression", "}") => comma(!is_child(outer)).into(),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn elements_become_calls_on_their_own_lines() {
        let calls = lowered("x = <><A.B on c={<i/>} {...d} e='f'>{/**/}\n{g}</A.B><p>h</p></>");
        assert_eq!(
            calls,
            "x = __jsx(null,{},__jsx(A.B,{ \"on\":true, \"c\":__jsx(\"i\",{}), ...d, \"e\":\"f\",},/**/null\n\
             ,g),__jsx(\"p\",{},\"h\"))"
        );
    }
}
