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
mod statement;
mod walk;

pub use c::{hide_includes, restore_lines};

use super::source::syntax::Syntax;
use super::source::{Dialect, Source};
use crate::trace::Outline;

/// The files in its working directory that a copy reads and writes.
pub const WATCH_FILE: &str = "oracle2048-watch";
pub const LOG_FILE: &str = "oracle2048-log";

/// No solution is longer, and probes multiply a text by the variables in scope.
const LONGEST_SOURCE: usize = 100_000;

/// About how many steps a copy takes in a second. A dialect without this figure has no probes.
pub fn pace(dialect: Dialect) -> Option<u64> {
    match dialect {
        Dialect::C | Dialect::Cpp => Some(100_000_000),
        Dialect::Java | Dialect::JavaScript => Some(30_000_000),
        Dialect::Python => Some(3_000_000),
        Dialect::Plain | Dialect::Go | Dialect::Kotlin => None,
    }
}

/// Puts probes in the source, unless it is too long or too deep. C must have been preprocessed.
pub fn insert(source: &mut Source, dialect: Dialect) -> Option<Outline> {
    let text = source.text.clone();
    let syntax = &Syntax::parse(&text, dialect).filter(|_| text.len() <= LONGEST_SOURCE)?;
    match dialect {
        Dialect::C | Dialect::Cpp => walk::probe(source, syntax, c::C::new(syntax, dialect)),
        Dialect::Java => walk::probe(source, syntax, java::Java(syntax)),
        Dialect::JavaScript => walk::probe(source, syntax, javascript::JavaScript(syntax)),
        Dialect::Python => walk::probe(source, syntax, python::Python(syntax)),
        Dialect::Plain | Dialect::Go | Dialect::Kotlin => None,
    }
}
