//! Looks at source as its author saved it, and makes a copy that builds and runs here. Every
//! change keeps the line numbers, and whatever a judge would reject becomes a warning.

mod files;
mod java;
mod mask;

use regex_lite::Regex;

pub use files::{Files, MAX_PARENTS};

use crate::text::{Note, text};

/// What a language's source needs beyond being decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Plain,
    C,
    Go,
    Java,
    JavaScript,
    Kotlin,
    Python,
}

#[derive(Debug)]
pub struct Source {
    /// The copy, and its file name.
    pub text: String,
    pub name: String,
    /// The class that has `main`, in Java.
    pub main: String,
    /// Further flags for the compiler.
    pub flags: &'static [&'static str],
    pub files: Files,
    pub warnings: Vec<Note>,
    /// Why there is no program in it, where the compiler would not say.
    pub fatal: Option<&'static str>,
}

impl Source {
    /// Only source `for_judge` is warned about, and is given the files that it names.
    pub fn adapt(text: &str, dialect: Dialect, extension: &str, for_judge: bool) -> Self {
        let (files, warnings, main) = <_>::default();
        let (text, name) = (text.to_owned(), format!("main.{extension}"));
        let mut source = Self { text, name, main, flags: &[], files, warnings, fatal: None };
        source.replace_odd_spaces(dialect);
        if for_judge {
            files::find(&mut source, dialect);
        }
        let code = mask::code(&source.text, dialect);
        match dialect {
            Dialect::Plain => (),
            Dialect::C => source.adapt_c(&code),
            Dialect::Go => source.adapt_go(&code),
            Dialect::Java => java::adapt(&mut source, &code),
            Dialect::JavaScript => {
                // The extension decides, so that no package.json further up has a say.
                let is_module = pattern(r#"(?m)^\s*(import\s*[\w{*"']|export\s)"#).is_match(&code);
                source.name = if is_module { "main.mjs" } else { "main.cjs" }.to_owned();
            }
            Dialect::Kotlin => {
                source.name = "Main.kt".to_owned();
                source.fatal = (!pattern(r"\bfun\s+main\b").is_match(&code))
                    .then_some("there is no `fun main`");
            }
            Dialect::Python => {
                // The copy is UTF-8, whatever the original declares.
                let declaration = pattern(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+");
                source.text = declaration.replace(&source.text, "${1}utf-8").into_owned();
            }
        }
        source.warnings.retain(|_| for_judge);
        source
    }

    /// Code that is copied from a blog has non-breaking spaces, which no compiler takes.
    fn replace_odd_spaces(&mut self, dialect: Dialect) {
        let code = mask::code(&self.text, dialect);
        let is_odd =
            |c: char| !c.is_ascii() && c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
        if dialect == Dialect::JavaScript || !code.contains(is_odd) {
            return;
        }
        let plain = |(at, c): (usize, char)| match c {
            _ if !is_odd(c) || !code[at..].starts_with(c) => Some(c),
            _ => c.is_whitespace().then_some(' '),
        };
        self.text = self.text.char_indices().filter_map(plain).collect();
        let message = text!(
            "The code holds non-breaking or invisible spaces, which a judge's compiler rejects.",
            "코드에 특수한 공백 문자(NBSP 등)가 있어 채점기에서는 컴파일되지 않습니다."
        );
        self.warnings.push(Note { id: "odd-spaces", message });
    }

    fn adapt_c(&mut self, code: &str) {
        let mut is_microsoft = false;
        if let Some(found) = pattern(r"\bvoid\s+(main)\s*\(\s*(void\s*)?\)")
            .captures(code)
            .and_then(|found| found.get(1))
        {
            self.text.replace_range(found.range(), "void_main");
            self.text += "\nint main(void) { void_main(); return 0; }\n";
            is_microsoft = true;
        }
        let header = pattern(r#"(?i)#\s*include\s*[<"](stdafx|pch|conio|windows)\.h"#);
        let word = pattern(
            r"\b([sf]?scanf_s|[sf]?printf_s|memcpy_s|f(re)?open_s|__int64|__max|__min|_tmain)\b",
        );
        let is_included =
            |found: regex_lite::Match| code.as_bytes().get(found.start()) == Some(&b'#');
        // Whoever tests for the compiler, or defines these, has seen to it.
        let is_portable = pattern(r"_MSC_VER|_WIN32|#\s*define\s+\w+_s\b").is_match(code);
        if !is_portable && (word.is_match(code) || header.find_iter(&self.text).any(is_included)) {
            let lower_case = |found: &regex_lite::Captures| found[0].to_lowercase();
            self.text = header.replace_all(&self.text, lower_case).into_owned();
            self.flags = &["-include", "headers/windows.h"];
            is_microsoft = true;
        }
        let message = text!(
            "It uses what only Visual Studio has (such as scanf_s, stdafx.h or void main), which a judge's GCC rejects.",
            "Visual Studio 전용 문법(scanf_s, stdafx.h, void main 등)이 있어 채점기의 GCC에서는 실패합니다."
        );
        self.warnings.extend(is_microsoft.then_some(Note { id: "visual-studio", message }));
    }

    fn adapt_go(&mut self, code: &str) {
        let package = pattern(r"\bpackage\s+(\S+)").captures(code).and_then(|found| found.get(1));
        if let Some(package) = package.filter(|package| package.as_str() != "main") {
            self.text.replace_range(package.range(), "main");
            let message =
                text!("A judge needs `package main`.", "제출할 때는 `package main`이어야 합니다.");
            self.warnings.push(Note { id: "package", message });
        }
    }
}

/// Whether source that builds neither as C nor as C++ was meant to be C++.
pub fn looks_like_cpp(text: &str) -> bool {
    pattern(r"using\s+namespace|std::|#\s*include\s*<(\w+|bits/.*)>").is_match(text)
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the patterns are constants")
}
