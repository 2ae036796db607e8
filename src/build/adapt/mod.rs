//! Looks at source as its author saved it, and makes a copy that builds and runs here. Every
//! change keeps the line numbers, and whatever a judge would reject becomes a warning.

mod c;
mod copy;
mod elsewhere;
mod files;
mod java;
mod old_gcc;
mod setting;

use super::error::CompileError;
use super::warning::Warning;
use crate::source::encoding::declaring_utf8;
use crate::source::syntax::{self, Syntax, descendants};
use crate::source::{Dialect, Quoted};
use crate::text::regex;
pub use c::{looks_like_cpp, names_visual_studio};

pub use copy::Adapted;
pub use java::CLASSES as JAVA_CLASSES;
pub use setting::{Sanitizers, Setting};

pub fn adapt(text: &str, dialect: Dialect, extension: &str, setting: Setting) -> Adapted {
    let (text, name) = (text.to_owned(), format!("main.{extension}"));
    let mut source = Adapted { text, name, ..Adapted::default() };
    let mut quoted = Quoted::find(&source.text, dialect);
    if replace_odd_spaces(&mut source, &quoted, dialect) {
        quoted = Quoted::find(&source.text, dialect);
    }
    if !setting.is_project && elsewhere::adapt(&mut source, &quoted, dialect, setting.system) {
        quoted = Quoted::find(&source.text, dialect);
    }
    if !setting.is_project && files::find(&mut source, &quoted.literals) {
        quoted = Quoted::find(&source.text, dialect);
    }
    let code = quoted.blank(&source.text);
    source.warnings.extend(code.trim().is_empty().then_some(Warning::NoCode));
    match dialect {
        Dialect::Plain | Dialect::Rust | Dialect::TypeScript | Dialect::Tsx => (),
        Dialect::C | Dialect::Cpp => {
            if setting.old_gcc {
                old_gcc::adapt(&mut source, &code, dialect);
            }
            c::adapt(&mut source, &code, dialect, setting.visual_studio);
        }
        Dialect::Go => adapt_go(&mut source, &code),
        Dialect::Java => java::adapt(&mut source, setting.judge),
        Dialect::JavaScript => {
            // The extension decides, so that no package.json further up has a say.
            source.name = if is_module(&source.text) { "main.mjs" } else { "main.cjs" }.to_owned();
        }
        Dialect::Kotlin => {
            source.name = "Main.kt".to_owned();
            if !regex!(r"\bfun\s+main\b").is_match(&code) {
                source.error = Some(CompileError::NoMain("fun main"));
            }
        }
        Dialect::Python => source.text = declaring_utf8(&source.text),
    }
    if !setting.judge.takes_system_access && dialect == Dialect::Python {
        source.warnings.extend(system_access(&code).map(Warning::SystemAccess));
    }
    if setting.is_project {
        source.warnings.clear();
    }
    source
}

/// Code that is copied from a blog has non-breaking spaces, which no compiler takes. Gives whether
/// there were any.
fn replace_odd_spaces(source: &mut Adapted, quoted: &Quoted, dialect: Dialect) -> bool {
    let is_odd =
        |c: char| !c.is_ascii() && c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
    let code = quoted.blank(&source.text);
    if dialect == Dialect::JavaScript || !code.contains(is_odd) {
        return false;
    }
    let plain = |(at, c): (usize, char)| match c {
        _ if !is_odd(c) || !code[at..].starts_with(c) => Some(c),
        _ => c.is_whitespace().then_some(' '),
    };
    source.text = source.text.char_indices().filter_map(plain).collect();
    source.warnings.push(Warning::OddSpaces);
    true
}

/// The first use that Python code makes of what some judges forbid.
fn system_access(code: &str) -> Option<&'static str> {
    let uses = [
        ("import sys", regex!(r"\b(import[ \t]+([\w \t]+,[ \t]*)*|from[ \t]+)sys\b")),
        ("open", regex!(r"(^|[^.\w])open\s*\(")),
        ("eval", regex!(r"(^|[^.\w])eval\s*\(")),
    ];
    uses.into_iter().find(|(_, pattern)| pattern.is_match(code)).map(|(name, _)| name)
}

/// Whether it has what only a module may have. All else runs as a script too.
fn is_module(text: &str) -> bool {
    let Some(syntax) = Syntax::parse(text, Dialect::JavaScript) else { return false };
    let is_function =
        |node: syntax::Node| node.kind().contains("function") || node.kind() == "method_definition";
    let mut top = descendants(syntax.root(), is_function);
    top.any(|node| match node.kind() {
        "import_statement" | "export_statement" | "await_expression" => true,
        "for_in_statement" => node.child(1).is_some_and(|word| word.kind() == "await"),
        _ => false,
    }) || descendants(syntax.root(), |_| false)
        .any(|node| node.kind() == "meta_property" && syntax.text_of(node).starts_with("import"))
}

fn adapt_go(source: &mut Adapted, code: &str) {
    let package = regex!(r"\bpackage\s+(\S+)").captures(code).and_then(|found| found.get(1));
    if let Some(package) = package.filter(|package| package.as_str() != "main") {
        source.text.replace_range(package.range(), "main");
        source.warnings.push(Warning::GoPackage);
    }
}
