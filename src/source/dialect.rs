//! What a language's source needs beyond being decoded.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Plain,
    C,
    Cpp,
    Go,
    Java,
    JavaScript,
    Kotlin,
    Python,
    Rust,
    /// Only a game is parsed as one of these two.
    TypeScript,
    Tsx,
}

impl Dialect {
    pub fn is_c_or_cpp(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }
}
