//! A copy of a solution that notes in a file, once a run, when it comes to one of a few statements.
//!
//! It has no runtime and no other probe, so it is as fast as the solution, and runs warm. A solution may
//! close or redirect its streams, so those are not used.

use std::ops::Range;

use super::error::BuildError;
use super::origin::Origin;
use super::probe::LOG_FILE;
use crate::run::{Finished, LaunchResult, Program, Runner};
use crate::source::statements::{is_bare_body, is_statement};
use crate::source::syntax::{Syntax, descendants};
use crate::source::{Dialect, Edit, SourceFile, edited};

/// Each keeps the file's name in a variable, so that it is not taken for one of the solution's own.
const OF_C: &str = r#"#include <stdio.h>
static int oracle2048(const char *start) {
    const char *log = "LOG";
    FILE *file = fopen(log, "a");
    if (file) fputs(start, file), fclose(file);
    return 1;
}
"#;
const OF_RUST: &str = r#"
fn oracle2048(start: &str) {
    let log = "LOG";
    let file = std::fs::File::options().create(true).append(true).open(log);
    let _ = file.and_then(|mut it| std::io::Write::write_all(&mut it, start.as_bytes()));
}
"#;
const OF_JAVA: &str = r#"
class Oracle2048 {
    static final java.util.Set<String> noted = new java.util.HashSet<>();
    static final String log = "LOG";
    static void note(String start) {
        if (!noted.add(start)) return;
        try (java.io.Writer file = new java.io.FileWriter(log, true)) { file.write(start); }
        catch (java.io.IOException error) { throw new java.io.UncheckedIOException(error); }
    }
}
"#;
const OF_NODE: &str = r#"
function oracle2048(start, log = "LOG") {
  if (!oracle2048[start]) require("fs").appendFileSync(log, (oracle2048[start] = start));
}
"#;

/// Enough for every statement of a long source.
const MOST_BYTES_READ: usize = 1 << 20;

impl Origin {
    /// There is none if it does not build.
    pub fn with_tripwires(
        &self,
        statements: &[Range<usize>],
    ) -> Result<Option<Program>, BuildError> {
        let Some(text) = wired(&self.file.text, self.language.dialect, statements) else {
            return Ok(None);
        };
        Ok(self.with_file(SourceFile::new(&self.file.path, text)).build()?.program.ok())
    }
}

/// Runs such a copy. Gives too where the statements begin that it has come to.
pub fn run(runner: &Runner, input: &str) -> LaunchResult<(Finished, Vec<usize>)> {
    let (finished, log) =
        runner.run_with_files(input.as_bytes(), true, &[], (LOG_FILE, MOST_BYTES_READ))?;
    Ok((finished, log.split_whitespace().filter_map(|it| it.parse().ok()).collect()))
}

fn wired(text: &str, dialect: Dialect, statements: &[Range<usize>]) -> Option<String> {
    let (syntax, mut edits) = (&Syntax::parse(text, dialect)?, Vec::new());
    for node in descendants(syntax.root(), |_| false).filter(|&it| is_statement(it)) {
        if !statements.contains(&node.byte_range()) {
            continue;
        }
        let start = format!(r#""{}\n""#, node.start_byte());
        let wire = match dialect {
            Dialect::Python => {
                let note = format!(
                    "lambda log='{LOG_FILE}': __import__('io').open(log, 'a', 1).write({start})"
                );
                let separator = syntax.separator(node);
                format!(
                    "{start} in globals() or globals().update({{{start}: ({note})()}}){separator}"
                )
            }
            Dialect::Java => format!("Oracle2048.note({start});"),
            Dialect::JavaScript => format!(";oracle2048({start});"),
            Dialect::Rust => format!(
                "{{static ONCE: std::sync::Once = std::sync::Once::new(); ONCE.call_once(|| crate::oracle2048({start}));}}"
            ),
            _ => format!("{{static int o2048; if (!o2048) o2048 = oracle2048({start});}}"),
        };
        let [open, close] =
            if is_bare_body(node) && dialect != Dialect::Python { ["{", "}"] } else { [""; 2] };
        edits.push(Edit::insert(node.start_byte(), format!("{open}{wire}")));
        // An inner statement may end where an outer one does.
        edits.insert(0, Edit::insert(node.end_byte(), close));
    }
    let (before, after) = match dialect {
        Dialect::Python => ("", ""),
        Dialect::Java => ("", OF_JAVA),
        Dialect::JavaScript => ("", OF_NODE),
        Dialect::Rust => ("", OF_RUST),
        _ => (OF_C, ""),
    };
    let [before, after] = [before, after].map(|it| it.replace("LOG", LOG_FILE));
    Some(before + &edited(text, edits) + &after)
}
