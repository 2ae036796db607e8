//! What a language's source needs beyond being decoded.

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
