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
    /// Only a game is parsed as one of these three. They have no probes.
    Rust,
    TypeScript,
    Tsx,
}

impl Dialect {
    pub fn is_c_or_cpp(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }
}
