//! A copy of a solution that says so, once a run, when it comes to one of a few statements.
//!
//! It has no runtime and no other probe, so it is as fast as the solution, and runs warm.

use std::ops::Range;

use super::error::BuildError;
use super::origin::Origin;
use crate::run::Program;
use crate::source::statements::{is_bare_body, is_statement};
use crate::source::syntax::{Syntax, descendants};
use crate::source::{Dialect, Edit, SourceFile, edited};
use crate::text::regex;

const OF_JAVA: &str = "\nclass Oracle2048 {
    static final java.util.Set<String> said = new java.util.HashSet<>();
    static void say(String words) { if (said.add(words)) System.out.print(words); }
}\n";
const OF_NODE: &str = "\nfunction oracle2048(words) {
  if (!oracle2048[words]) process.stdout.write((oracle2048[words] = words));
}\n";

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

/// Where the statements begin that a run has come to, and what else it has printed.
pub fn tripped(output: &str) -> (Vec<usize>, String) {
    let said = regex!(r"<oracle2048 (\d+)>");
    let statements = said.captures_iter(output).filter_map(|it| it[1].parse().ok());
    (statements.collect(), said.replace_all(output, "").into_owned())
}

fn wired(text: &str, dialect: Dialect, statements: &[Range<usize>]) -> Option<String> {
    let (syntax, mut edits) = (&Syntax::parse(text, dialect)?, Vec::new());
    for node in descendants(syntax.root(), |_| false).filter(|&it| is_statement(it)) {
        if !statements.contains(&node.byte_range()) {
            continue;
        }
        let words = format!("\"<oracle2048 {}>\"", node.start_byte());
        let wire = match dialect {
            Dialect::Python => {
                let separator = syntax.separator(node);
                let say = format!("__import__('sys').stdout.write({words})");
                format!("{words} in globals() or globals().update({{{words}: {say}}}){separator}")
            }
            Dialect::Java => format!("Oracle2048.say({words});"),
            Dialect::JavaScript => format!(";oracle2048({words});"),
            Dialect::Rust => {
                format!(
                    "{{static ONCE: std::sync::Once = std::sync::Once::new(); ONCE.call_once(|| print!({words}));}}"
                )
            }
            _ => format!("{{static int o2048; if (!o2048) o2048 = __builtin_printf({words});}}"),
        };
        let [open, close] =
            if is_bare_body(node) && dialect != Dialect::Python { ["{", "}"] } else { [""; 2] };
        edits.push(Edit::insert(node.start_byte(), format!("{open}{wire}")));
        // An inner statement may end where an outer one does.
        edits.insert(0, Edit::insert(node.end_byte(), close));
    }
    let helper = match dialect {
        Dialect::Java => OF_JAVA,
        Dialect::JavaScript => OF_NODE,
        _ => "",
    };
    Some(edited(text, edits) + helper)
}
