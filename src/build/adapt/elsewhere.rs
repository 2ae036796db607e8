//! Makes a source that is written for a judge's Linux do the same on another system.

use std::ops::Range;

use super::copy::Adapted;
use crate::run::system::System;
use crate::source::{Dialect, Edit, Quoted, edited};
use crate::text::regex;

/// What glibc has for quick input, and MinGW lacks.
const UNLOCKED: [&str; 8] =
    ["getchar", "getc", "fgets", "fread", "putchar", "putc", "fputs", "fwrite"];

const JUDGES_OS_MODULE: &str = r#"Object.assign({},require("os"),{EOL:"\n",platform:()=>"linux"})"#;

/// Gives whether it has changed the text.
pub fn adapt(source: &mut Adapted, quoted: &Quoted, dialect: Dialect, system: System) -> bool {
    let code = quoted.blank(&source.text);
    let mut edits = Vec::new();
    if system != System::Linux && dialect == Dialect::JavaScript {
        edits.extend(questions_of_system(&source.text, &code));
    }
    if system != System::Linux {
        edits.extend(literals(&source.text, quoted));
    }
    if system == System::Windows && dialect.is_c_or_cpp() {
        // One that sees to this itself, or has such a function of its own, is left to it.
        let is_lacking = |name: &&str| {
            let provides = format!(r"(define|int|char|void|size_t)\s+{name}_unlocked\b");
            code.contains(&format!("{name}_unlocked"))
                && regex_lite::Regex::new(&provides).is_ok_and(|it| !it.is_match(&code))
        };
        let lacking = UNLOCKED.into_iter().filter(is_lacking);
        source.preamble.extend(lacking.map(|name| format!("#define {name}_unlocked {name}\n")));
    }
    let has_changed = !edits.is_empty();
    source.text = edited(&source.text, edits);
    has_changed
}

/// A script asks where it is to choose between the judge's input and a file of its author's.
fn questions_of_system(text: &str, code: &str) -> Vec<Edit> {
    let asking = regex!(r#"(\.\s*)?\b(process\.platform\b( *=[^=])?|require\(["'] +["']\))"#);
    let answer = |span: Range<usize>| match &text[span.clone()] {
        "process.platform" => Some(Edit::replace(span, r#""linux""#)),
        call if regex!(r#"^require\(.(node:)?os.\)$"#).is_match(call) => {
            Some(Edit::replace(span, JUDGES_OS_MODULE))
        }
        _ => None,
    };
    asking.find_iter(code).filter_map(|found| answer(found.range())).collect()
}

/// The devices and the commands that it names.
fn literals(text: &str, quoted: &Quoted) -> Vec<Edit> {
    let edits = quoted.literals.iter().filter_map(|literal| {
        let callee = literal.calls.first().map_or("", String::as_str);
        let (is_command, is_opened) = (callee.ends_with("system"), callee.contains("open"));
        let new = match &text[literal.inside.clone()] {
            // Each run has this file in its working directory.
            "/dev/stdin" | "/dev/fd/0" | "/proc/self/fd/0" if !literal.is_suffix => "./dev/stdin",
            // A judge has no such commands, and goes on. On Windows they would print.
            written if is_command && regex!(r"(?i)^(pause|cls)\b").is_match(written) => "rem",
            // On a judge, this is a file like any other.
            written if is_opened && regex!(r"(?i)^con(in\$|out\$)?$").is_match(written) => "con_",
            _ => return None,
        };
        Some(Edit::replace(literal.inside.clone(), new))
    });
    edits.filter(|edit| !text[edit.range.clone()].contains('\n')).collect()
}

#[cfg(test)]
mod tests {
    use super::super::{Setting, adapt};
    use super::*;

    fn on(system: System, dialect: Dialect, text: &str) -> Adapted {
        adapt(text, dialect, "x", Setting { system, ..Setting::default() })
    }

    #[test]
    fn a_script_is_told_that_it_is_on_linux() {
        let text = r#"f(process.platform === "linux" ? "/dev/stdin" : 0, "process.platform")"#;
        let copies = [System::Linux, System::MacOs, System::Windows]
            .map(|system| on(system, Dialect::JavaScript, text).text);
        let adapted = r#"f("linux" === "linux" ? "./dev/stdin" : 0, "process.platform")"#;
        assert_eq!(copies, [text, adapted, adapted]);
    }

    #[test]
    fn what_only_looks_like_such_a_question_is_kept() {
        let text =
            r#"global.process.platform; process.platform = 1; require("fs"); a + "/dev/stdin""#;
        assert_eq!(on(System::Windows, Dialect::JavaScript, text).text, text);
    }

    #[test]
    fn windows_is_not_asked_to_pause() {
        let copy =
            on(System::Windows, Dialect::Cpp, r#"int f() { system("PAUSE"); puts("pause"); }"#);
        assert_eq!(copy.text, r#"int f() { system("rem"); puts("pause"); }"#);
    }

    #[test]
    fn an_unlocked_function_is_stood_in_for_unless_the_source_does_that() {
        let preamble = |text| on(System::Windows, Dialect::C, text).preamble;
        assert_eq!(preamble("f() { getc_unlocked(stdin); }"), "#define getc_unlocked getc\n");
        assert_eq!(
            preamble("#define getc_unlocked _getc_nolock\nf() { getc_unlocked(stdin); }"),
            ""
        );
    }
}
