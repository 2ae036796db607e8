//! The copy of a source that is built, and what was learnt in making it.

use crate::build::{CompileError, Warning};
use crate::run::NamedFiles;

#[derive(Debug, Default)]
pub struct Adapted {
    /// The copy, and its file name.
    pub text: String,
    pub name: String,
    /// The class that has `main`, in Java.
    pub main: String,
    /// Further flags for the compiler or the interpreter.
    pub flags: Vec<&'static str>,
    /// In C, what is read before the text.
    pub preamble: String,
    /// The name and the text of each file that must lie beside it.
    pub companions: &'static [(&'static str, &'static str)],
    pub files: NamedFiles,
    pub warnings: Vec<Warning>,
    /// Why there is no program in it, where the compiler would not say.
    pub error: Option<CompileError>,
}
