//! The scripts in a web page.

use regex_lite::Regex;

use super::Dialect;
use crate::text::regex;

/// A comment, or a script with its attributes and its code.
pub fn script_tags() -> &'static Regex {
    regex!(r"(?is)<!--.*?-->|<script\b([^>]*)>(.*?)</script>")
}

/// What there is to parse in a text, with each part at its own offset. In a page, that is the scripts.
pub fn code_of(text: &str, dialect: Dialect) -> (String, Dialect) {
    if dialect != Dialect::Plain {
        return (text.to_owned(), dialect);
    }
    let mut code = " ".repeat(text.len());
    let scripts = script_tags().captures_iter(text).filter_map(|it| it.get(2));
    for script in scripts.filter(|it| !it.as_str().trim().is_empty()) {
        code.replace_range(script.start()..script.end() + 2, &format!("{}\n;", script.as_str()));
    }
    (code, Dialect::JavaScript)
}
