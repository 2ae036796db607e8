//! Makes a copy of a source that counts its steps and logs its arrays, as a `Watch` asks.
//!
//! The copy has a probe before every statement, and is built with a small runtime in its own
//! language. Nothing here looks at what a variable is called.

mod c;
mod c_types;
mod hooks;
mod java;
mod javascript;
mod python;
mod rust;
mod statement;
mod walk;

pub use c::{hide_includes, restore_lines};
pub use rust::without_refused;

use std::sync::Arc;

use super::adapt::Adapted;
use crate::source::syntax::Syntax;
use crate::source::{Dialect, Outline, SourceFile};

/// The files in its working directory that a copy reads and writes.
pub const WATCH_FILE: &str = "oracle2048-watch";
pub const LOG_FILE: &str = "oracle2048-log";

/// No solution is longer, and probes multiply a text by the variables in scope.
const LONGEST_SOURCE: usize = 100_000;

/// About how many steps a copy takes in a second. A dialect without this figure has no probes.
pub fn pace(dialect: Dialect) -> Option<u64> {
    match dialect {
        Dialect::C | Dialect::Cpp => Some(100_000_000),
        Dialect::Java | Dialect::JavaScript | Dialect::Rust => Some(30_000_000),
        Dialect::Python => Some(3_000_000),
        Dialect::Plain | Dialect::Go | Dialect::Kotlin | Dialect::TypeScript | Dialect::Tsx => None,
    }
}

/// Puts probes in the copy of a file, unless it is too long or too deep. C must have been preprocessed.
pub fn insert(source: &mut Adapted, file: &Arc<SourceFile>, dialect: Dialect) -> Option<Outline> {
    let text = source.text.clone();
    let syntax = &Syntax::parse(&text, dialect).filter(|_| text.len() <= LONGEST_SOURCE)?;
    match dialect {
        Dialect::C | Dialect::Cpp => walk::probe(source, file, syntax, c::C::new(syntax, dialect)),
        Dialect::Java => walk::probe(source, file, syntax, java::Java(syntax)),
        Dialect::JavaScript => walk::probe(source, file, syntax, javascript::JavaScript(syntax)),
        Dialect::Python => walk::probe(source, file, syntax, python::Python(syntax)),
        Dialect::Rust => walk::probe(source, file, syntax, rust::Rust(syntax)),
        Dialect::Plain | Dialect::Go | Dialect::Kotlin | Dialect::TypeScript | Dialect::Tsx => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::SiteKind::{self, *};

    /// The statements of a text, whose copy must still parse.
    fn statements(text: &str, dialect: Dialect) -> Vec<(usize, SiteKind)> {
        let mut source = Adapted { text: text.to_owned(), ..Adapted::default() };
        let outline = insert(&mut source, &SourceFile::new("a", text), dialect).unwrap();
        let has_macros = dialect.is_c_or_cpp();
        let copy = Syntax::parse(&source.text, dialect).unwrap();
        assert!(has_macros || !copy.root().has_error(), "{}", source.text);
        let sites = outline.ids().filter(|&site| outline.is_statement(site));
        sites.map(|site| (outline.span(site).line, outline.kind(site))).collect()
    }

    #[test]
    fn a_body_without_braces_or_a_line_of_its_own_is_probed_too() {
        let due = [(2, Loop), (3, Branch), (3, Jump), (4, Return)];
        for (text, dialect) in [
            ("int f(int n) {\n while (n)\n if (n) break;\n return n; }", Dialect::C),
            ("int f(int n) {\n while (n)\n if (n) break;\n return n; }", Dialect::Cpp),
            (
                "class A { int f(int n) {\n while (n > 0)\n if (n > 1) break;\n return n; } }",
                Dialect::Java,
            ),
        ] {
            assert_eq!(statements(text, dialect), due);
        }
        let rust = "fn f(n: u8) -> u8 {\n while n > 0 {\n if n > 1 { break } }\n return n; }";
        assert_eq!(statements(rust, Dialect::Rust), due);
        for (text, dialect) in [
            ("function f(n) {\n while (n)\n if (n) break\n return n }", Dialect::JavaScript),
            ("def f(n):\n\twhile n:\n\t\tif n: break # x\n\treturn n", Dialect::Python),
        ] {
            assert_eq!(statements(text, dialect)[1..], due);
        }
    }

    #[test]
    fn a_logarithm_is_not_taken_for_printing() {
        let python = statements("e = math.log(t, 2)\nprint(e)", Dialect::Python);
        let script = statements("e = Math.log(t)\nconsole.log(e)", Dialect::JavaScript);
        assert_eq!([python, script], [[(1, Plain), (2, Output)]; 2]);
    }

    #[test]
    fn a_source_that_nests_too_deeply_is_refused() {
        let text = format!("x = {}1{}", "(".repeat(5000), ")".repeat(5000));
        let source = &mut Adapted { text, ..Adapted::default() };
        assert!(insert(source, &Arc::default(), Dialect::Python).is_none());
    }

    #[test]
    fn preprocessed_lines_go_back_to_their_places() {
        let hidden = hide_includes("  # include <bits/stdc++.h>");
        let expanded =
            format!("# 1 \"a.h\"\nint gone;\n# 1 \"main.c\"\n{hidden}\n# 4 \"main.c\"\nint n;\n");
        assert_eq!(restore_lines(&expanded, "main.c"), "#include <bits/stdc++.h>\n\n\nint n; \n");
    }
}
