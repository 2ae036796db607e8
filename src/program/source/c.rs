//! Makes what only Visual Studio takes build with GCC.

use std::ops::Range;

use super::copy::Source;
use super::dialect::Dialect;
use super::syntax::{Syntax, descendants};
use crate::program::regex::regex;
use crate::report::Warning;

pub fn adapt(source: &mut Source, code: &str) {
    let mut is_microsoft = false;
    if let Some(name) = void_main(&source.text) {
        source.text.replace_range(name, "void_main");
        source.text += "\nint main(void) { void_main(); return 0; }\n";
        is_microsoft = true;
    }
    let header = regex!(r#"(?i)#\s*include\s*[<"](stdafx|pch|conio|windows)\.h"#);
    let word = regex!(
        r"\b([sf]?scanf_s|[sf]?printf_s|memcpy_s|f(re)?open_s|__int64|__max|__min|_tmain)\b"
    );
    let is_included = |found: regex_lite::Match| code.as_bytes().get(found.start()) == Some(&b'#');
    // Whoever tests for the compiler, or defines these, has seen to it.
    let is_portable = regex!(r"_MSC_VER|_WIN32|#\s*define\s+\w+_s\b").is_match(code);
    if !is_portable && (word.is_match(code) || header.find_iter(&source.text).any(is_included)) {
        let lower_case = |found: &regex_lite::Captures| found[0].to_lowercase();
        source.text = header.replace_all(&source.text, lower_case).into_owned();
        source.flags.extend(["-include", "headers/windows.h"]);
        is_microsoft = true;
    }
    source.warnings.extend(is_microsoft.then_some(Warning::VisualStudio));
}

/// Where the name stands in `void main()`, if that is how the program starts.
fn void_main(text: &str) -> Option<Range<usize>> {
    let syntax = Syntax::parse(text, Dialect::Cpp)?;
    let scopes = ["function_definition", "namespace_definition", "field_declaration_list"];
    descendants(syntax.root(), |node| scopes.contains(&node.kind())).find_map(|function| {
        let is_void = function.kind() == scopes[0] && syntax.field(function, "type") == "void";
        let declarator = function.child_by_field_name("declarator").filter(|_| is_void)?;
        let is_bare = regex!(r"\Amain\s*\(\s*(void\s*)?\)\z").is_match(syntax.text_of(declarator));
        is_bare.then(|| declarator.start_byte()..declarator.start_byte() + "main".len())
    })
}

/// Whether source that builds neither as C nor as C++ was meant to be C++.
pub fn looks_like_cpp(text: &str) -> bool {
    regex!(r"using\s+namespace|std::|#\s*include\s*<(\w+|bits/.*)>").is_match(text)
}
