//! Patterns that are compiled once.

/// A `&'static Regex` for a pattern that is the same on every call.
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new(&$pattern).expect("the pattern is a constant")
        });
        &*REGEX
    }};
}
pub(crate) use regex;
