//! What a copy is made for.

use crate::problem::Judge;
use crate::run::system::System;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Setting {
    /// It meets no judge: it draws no warning, and is given no files.
    pub is_project: bool,
    pub judge: Judge,
    /// Where it is to run.
    pub system: System,

    // Each of the rest is a repair, which is made only after a build without it has failed.
    /// What only Visual Studio has is stood in for.
    pub visual_studio: bool,
    /// What the judge's GCC 10 declares unasked is declared.
    pub old_gcc: bool,
    /// Java is not held to the judge's version.
    pub newer_java: bool,
    pub sanitizers: Sanitizers,
    /// A solution is given the other files that it names.
    pub several_files: bool,
    /// The sources beside it are built with it.
    pub neighbours: bool,
}

/// What a compiler can check as a program runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sanitizers {
    #[default]
    Whole,
    /// Indexes and arithmetic, which need next to no library. MinGW has none.
    Few,
    None,
}
