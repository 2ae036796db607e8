//! Writes a switch in each language. Every runtime has the same few functions:
//!
//! - `at(id)` counts a step, and says whether a change is ordered here; `picks(nth)` says which.
//! - `test(id, value)` logs how a test went, and turns it if that is ordered.
//! - `shows` is set while variables are wanted, and `copy(value)` is deep where a name can share a board.

use itertools::Itertools;

use super::sightings::ShownVariable;
use super::{SwitchId, SwitchKind};
use crate::source::grammar::{Grammar, is};
use crate::source::syntax::{Node, children};
use crate::source::{Dialect, Edit};

/// What lets a file reach its runtime. Java's is named in full wherever it is called.
pub fn link(grammar: Grammar) -> Option<Edit> {
    let (first, text) = (grammar.start_of_code(), grammar.syntax.text);
    Some(match grammar.dialect {
        Dialect::Java => return None,
        Dialect::C | Dialect::Cpp => Edit::insert(0, "#include <oracle2048_switches.h>\n#line 1\n"),
        Dialect::Python => Edit::insert(first?, "import oracle2048_switches as o2048\n"),
        // Whichever file is the root of its crate, it has the module.
        Dialect::Rust => Edit::insert(
            text.len(),
            "\n#[doc(hidden)] pub mod o2048 { include!(concat!(env!(\"ORACLE2048_SWITCHES\"), \"/switches.rs\")); }\n",
        ),
        // A script that an adapter runs in a context of `vm` finds it in the context around.
        _ => Edit::insert(
            first?,
            ";globalThis.o2048 ??= globalThis.constructor.constructor('return o2048')();",
        ),
    })
}

/// In Python, a switch must begin its line. So must then each statement beside it.
pub fn own_line(grammar: Grammar, node: Node) -> Option<Edit> {
    let is_statement = grammar.dialect == Dialect::Python
        && node.parent().is_some_and(|it| is(it, "block module"));
    let is_late = is_statement && !before(grammar, node).trim().is_empty();
    is_late.then(|| Edit::insert(node.start_byte(), format!("\n{}", indent(grammar, node))))
}

/// What stands before a node on its line.
fn before<'a>(grammar: Grammar<'a>, node: Node) -> &'a str {
    grammar.syntax.text[..node.start_byte()].rsplit('\n').next().unwrap_or_default()
}

fn indent(grammar: Grammar, statement: Node) -> String {
    let block = statement.parent().unwrap_or(statement);
    match before(grammar, children(block).first().copied().unwrap_or(statement)) {
        space if space.trim().is_empty() => space.to_owned(),
        _ => format!("{} ", before(grammar, block.parent().unwrap_or(block))),
    }
}

pub fn runtime(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::C | Dialect::Cpp => "o2048_",
        Dialect::Java => "oracle2048.Switches.",
        Dialect::Rust => "crate::o2048::",
        _ => "o2048.",
    }
}

/// What goes before a node and after it. `variants` are its code with each change.
pub fn around(
    grammar: Grammar,
    node: Node,
    (id, kind): (SwitchId, SwitchKind),
    variants: &[String],
    sightings: &[ShownVariable],
) -> (String, String) {
    let (dialect, runtime) = (grammar.dialect, runtime(grammar.dialect));
    let at = arrival(dialect, id, sightings);
    // The last needs no test, and Java and Rust must see that one of them is taken.
    let picks = (1..).zip(variants).map(|(nth, code)| {
        ((nth < variants.len()).then(|| format!("{runtime}picks({nth})")), code)
    });
    let cast = if kind == SwitchKind::Test && dialect.is_c_or_cpp() { "!!" } else { "" };
    let (opening, closing) = match (dialect, kind) {
        (Dialect::Python, SwitchKind::Statement) => {
            let line = format!("\n{}", indent(grammar, node));
            let arm = |(pick, code): (Option<String>, &String)| {
                let code = if code.is_empty() { "pass" } else { code };
                pick.map_or(format!("{line}else: {code}"), |pick| {
                    format!("{line}elif {pick}: {code}")
                })
            };
            (format!("if not {at}: "), picks.map(arm).join(""))
        }
        (_, SwitchKind::Statement) if variants.is_empty() => (format!("{{{at};"), "}".into()),
        (Dialect::Python, _) => {
            let arms = picks
                .map(|(pick, code)| {
                    pick.map_or(format!("({code})"), |pick| format!("({code}) if {pick} else "))
                })
                .join("");
            (
                "((".into(),
                format!(") if not {at} else {})", if arms.is_empty() { "None" } else { &arms }),
            )
        }
        (Dialect::Rust, _) if variants.is_empty() => (format!("({{{at};"), "})".into()),
        (Dialect::Rust, _) | (_, SwitchKind::Statement) => {
            let arms = picks
                .map(|(pick, code)| {
                    format!(
                        " else {}{{{code}}}",
                        pick.map_or(String::new(), |it| format!("if ({it}) "))
                    )
                })
                .join("");
            let (open, close) = if kind == SwitchKind::Statement { ('{', '}') } else { ('(', ')') };
            (format!("{open}if (!{at}) {{"), format!("}}{arms}{close}"))
        }
        _ => {
            let arms = picks
                .map(|(pick, code)| {
                    pick.map_or(format!("{cast}({code})"), |pick| {
                        format!("{pick} ? {cast}({code}) : ")
                    })
                })
                .join("");
            let never = if cast.is_empty() { "false" } else { "!!0" };
            (
                format!("(!{at} ? {cast}("),
                format!(") : {})", if arms.is_empty() { never } else { &arms }),
            )
        }
    };
    match kind {
        SwitchKind::Test => {
            // Python may have a keyword just before it, or an indent that must stay as it is.
            let space = if before(grammar, node).trim().is_empty() { "" } else { " " };
            (format!("{space}{runtime}test({id}, {opening}"), format!("{closing})"))
        }
        _ => (opening, closing),
    }
}

/// The call of `at`, which first logs the variables if they are wanted.
fn arrival(dialect: Dialect, id: SwitchId, sightings: &[ShownVariable]) -> String {
    let runtime = runtime(dialect);
    let names = sightings.iter().map(|it| &it.name).join(", ");
    match dialect {
        _ if sightings.is_empty() => format!("{runtime}at({id})"),
        Dialect::C | Dialect::Cpp => {
            format!(
                "o2048_at((o2048.shows && O2048_SHOW({id}, {}), {id}))",
                sightings.iter().map(in_c).join("")
            )
        }
        Dialect::Java => {
            format!("{runtime}at({id}, {runtime}shows ? new Object[] {{{names}}} : null)")
        }
        Dialect::Python => format!("o2048.at({id}, o2048.shows and [{names}])"),
        Dialect::Rust => {
            let texts = sightings
                .iter()
                .map(|it| format!("(&{runtime}Shown(&{})).o2048_text()", it.name))
                .join(", ");
            format!(
                "{runtime}at({{ if {runtime}shows() {{ use {runtime}{{Opaque as _, Plain as _}}; {runtime}show({id}, &[{texts}]); }} {id} }})"
            )
        }
        _ => format!("o2048.at({id}, o2048.shows && [{names}])"),
    }
}

/// A loop for each index that the switch gives the variable.
fn in_c(ShownVariable { name, rank, field }: &ShownVariable) -> String {
    let (mut code, mut place) = (String::from("o2048_put(\"\\t\");"), name.clone());
    for nth in 0..*rank {
        code += &format!("O2048_EACH(o2048_{nth}, {place}) ");
        place += &format!("[o2048_{nth}]");
    }
    match field.starts_with("->") {
        true => format!("{code}if (!{place}) o2048_number(0); else O2048_VALUE({place}{field});"),
        false => format!("{code}O2048_VALUE({place}{field});"),
    }
}
