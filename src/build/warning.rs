//! How a judge differs from this machine.

use crate::run::NamedFiles;

/// What a judge would reject, though it has been worked around. Names are not yet escaped.
#[derive(Clone, Debug)]
pub enum Warning {
    ClassName {
        name: String,
        due: &'static str,
    },
    JavaPackage,
    GoPackage,
    InputFile(String),
    OutputFile(String),
    AbsolutePath(String),
    CppInCFile,
    VisualStudio,
    OddSpaces,
    NoCode,
    /// Python has these words, which its judge forbids.
    SystemAccess(&'static str),
    /// What a compiler for the judge's Java first said, if it said anything.
    NewerJava(Option<String>),
    /// They were asked for, and the compiler has none, or only those of indexes and arithmetic.
    NoSanitizers {
        has_few: bool,
    },
}

/// The toolchain here, in its own words, and the judge's.
#[derive(Clone, Debug)]
pub struct Unlike {
    pub here: String,
    pub judges: &'static str,
}

impl Warning {
    pub fn of_absolute_paths(files: &NamedFiles) -> Vec<Self> {
        files.replaced.iter().cloned().map(Self::AbsolutePath).collect()
    }
}
