//! Makes what only Visual Studio takes build with GCC.

use super::copy::Source;
use crate::program::regex::regex;
use crate::report::Warning;

pub fn adapt(source: &mut Source, code: &str) {
    let mut is_microsoft = false;
    if let Some(found) =
        regex!(r"\bvoid\s+(main)\s*\(\s*(void\s*)?\)").captures(code).and_then(|found| found.get(1))
    {
        source.text.replace_range(found.range(), "void_main");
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
        source.flags = &["-include", "headers/windows.h"];
        is_microsoft = true;
    }
    source.warnings.extend(is_microsoft.then_some(Warning::VisualStudio));
}

/// Whether source that builds neither as C nor as C++ was meant to be C++.
pub fn looks_like_cpp(text: &str) -> bool {
    regex!(r"using\s+namespace|std::|#\s*include\s*<(\w+|bits/.*)>").is_match(text)
}
