//! Gives tools a source in an encoding that they read.

use std::path::Path;

use regex_lite::Regex;

use crate::text::{decode, regex};

/// Whether every tool can read a source as it was saved.
pub fn is_utf8(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok_and(|text| !text.contains('\0'))
}

/// A source in any encoding, as every tool can read it.
pub fn in_utf8(bytes: &[u8]) -> String {
    declaring_utf8(&decode(bytes))
}

/// Whether a file is UTF-8, or tells Python of another encoding, which Python knows better than a guess.
pub fn is_read_as_saved(path: &Path, bytes: &[u8]) -> bool {
    let declared = encoding_declaration()
        .captures(&String::from_utf8_lossy(bytes))
        .map(|it| it[2].to_lowercase());
    is_utf8(bytes)
        || path.extension().is_some_and(|it| it == "py")
            && declared.is_some_and(|it| !it.starts_with("utf"))
}

/// A copy is UTF-8, whatever encoding its original declares to Python.
pub fn declaring_utf8(text: &str) -> String {
    encoding_declaration().replace(text, "${1}utf-8").into_owned()
}

fn encoding_declaration() -> &'static Regex {
    regex!(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)([-\w.]+)")
}
