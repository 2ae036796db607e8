//! Makes what only Visual Studio takes build with GCC.

use std::ops::Range;

use super::copy::Adapted;
use crate::build::Warning;
use crate::source::Dialect;
use crate::source::syntax::{Syntax, descendants};
use crate::text::regex;

const HEADERS: &str = r"(stdafx|pch|conio|windows)\.h";
const WORDS: &str =
    r"\b([sf]?scanf_s|[sf]?printf_s|memcpy_s|f(re)?open_s|__int64|__max|__min|_tmain)\b";

/// Whether some code, or a compiler's or a linker's complaint, names what only Visual Studio has.
pub fn names_visual_studio(text: &str) -> bool {
    regex!(format!(r"(?i:{HEADERS})|{WORDS}|main.? must return")).is_match(text)
}

pub fn adapt(source: &mut Adapted, code: &str, dialect: Dialect, is_wanted: bool) {
    // C takes `void main`, and then exits with whatever a register holds.
    let exits_anyhow = dialect == Dialect::C && !regex!(r"\bint\s+main\b").is_match(code);
    let name = (is_wanted || exits_anyhow).then(|| void_main(&source.text)).flatten();
    source.warnings.extend((is_wanted || name.is_some()).then_some(Warning::VisualStudio));
    if let Some(name) = name {
        source.text.replace_range(name, "void_main");
        source.text += "\nint main(void) { void_main(); return 0; }\n";
    }
    if is_wanted {
        let include = regex!(format!(r#"(?i)#\s*include\s*[<"]{HEADERS}"#));
        // MinGW has two of them, which would come before their stand-ins.
        let stand_in = |found: &regex_lite::Captures| {
            found[0].to_lowercase().replace("conio", "stdafx").replace("windows", "stdafx")
        };
        source.text = include.replace_all(&source.text, stand_in).into_owned();
        source.preamble += "#include \"headers/stdafx.h\"\n";
    }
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
