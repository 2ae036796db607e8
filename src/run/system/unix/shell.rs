//! The user's side of a command: words as their shell reads them, and their language.

pub use shlex::split;

pub fn quote(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.to_owned(), String::from)
}

/// The variables of the locale say all that there is to know.
pub fn display_language() -> Option<String> {
    None
}
