//! A program that has been built.

use crate::build::{Origin, Warning};
use crate::run::{Program, Runner};
use crate::verify::{Verdict, Verification};

pub struct Candidate<'a> {
    pub runner: Runner<'a>,
    pub origin: Option<&'a Origin>,
}

impl<'a> Candidate<'a> {
    /// The same candidate in another build.
    pub fn for_copy(&self, copy: &'a Program) -> Self {
        Self { runner: self.runner.for_copy(copy), origin: self.origin }
    }

    /// Of the files that its runs have needed.
    pub fn file_warnings(&self, verification: &Verification) -> Vec<Warning> {
        let (input, output) = self.runner.files_used();
        let used = input.map(Warning::InputFile).into_iter().chain(output.map(Warning::OutputFile));
        let used: Vec<Warning> = used.collect();
        // No run of one that hangs at once has shown whether it needs them.
        let is_untried = (verification.verdict, verification.cases_run) == (Verdict::TimeLimit, 1);
        if used.is_empty() && !is_untried {
            return used;
        }
        [Warning::of_absolute_paths(&self.runner.program.files), used].concat()
    }
}
