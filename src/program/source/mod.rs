//! Looks at source as its author saved it, and makes a copy that builds and runs here. Every
//! change keeps the line numbers, and whatever a judge would reject becomes a warning.

mod c;
mod copy;
mod dialect;
mod files;
mod java;
mod quoted;
pub mod syntax;

pub use c::looks_like_cpp;
pub use copy::{Files, Source};
pub use dialect::Dialect;
pub use files::MAX_PARENTS;
pub use java::CLASSES as JAVA_CLASSES;

use super::regex::regex;
use crate::report::{BuildError, Warning};
use quoted::Quoted;
use syntax::{Syntax, children};

/// Source that runs `in_place` meets no judge: it draws no warning, and is given no files.
pub fn adapt(text: &str, dialect: Dialect, extension: &str, in_place: bool) -> Source {
    let (text, name) = (text.to_owned(), format!("main.{extension}"));
    let mut source = Source { text, name, ..Source::default() };
    let mut quoted = Quoted::find(&source.text, dialect);
    if replace_odd_spaces(&mut source, &quoted, dialect) {
        quoted = Quoted::find(&source.text, dialect);
    }
    if !in_place && files::find(&mut source, &quoted.literals) {
        quoted = Quoted::find(&source.text, dialect);
    }
    let code = quoted.blank(&source.text);
    match dialect {
        Dialect::Plain => (),
        Dialect::C | Dialect::Cpp => c::adapt(&mut source, &code),
        Dialect::Go => adapt_go(&mut source, &code),
        Dialect::Java => java::adapt(&mut source),
        Dialect::JavaScript => {
            // The extension decides, so that no package.json further up has a say.
            source.name = if is_module(&source.text) { "main.mjs" } else { "main.cjs" }.to_owned();
        }
        Dialect::Kotlin => {
            source.name = "Main.kt".to_owned();
            if !regex!(r"\bfun\s+main\b").is_match(&code) {
                source.error = Some(BuildError::NoMain("fun main"));
            }
        }
        Dialect::Python => {
            // The copy is UTF-8, whatever the original declares.
            let declaration = regex!(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+");
            source.text = declaration.replace(&source.text, "${1}utf-8").into_owned();
        }
    }
    if in_place {
        source.warnings.clear();
    }
    source
}

/// Code that is copied from a blog has non-breaking spaces, which no compiler takes. Gives whether
/// there were any.
fn replace_odd_spaces(source: &mut Source, quoted: &Quoted, dialect: Dialect) -> bool {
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

fn is_module(text: &str) -> bool {
    Syntax::parse(text, Dialect::JavaScript).is_some_and(|syntax| {
        let mut statements = children(syntax.root()).into_iter();
        statements.any(|each| ["import_statement", "export_statement"].contains(&each.kind()))
    })
}

fn adapt_go(source: &mut Source, code: &str) {
    let package = regex!(r"\bpackage\s+(\S+)").captures(code).and_then(|found| found.get(1));
    if let Some(package) = package.filter(|package| package.as_str() != "main") {
        source.text.replace_range(package.range(), "main");
        source.warnings.push(Warning::GoPackage);
    }
}
