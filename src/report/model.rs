//! The report, as data.

use std::path::PathBuf;

use crate::trace::{Finding, Trace};
use crate::verify::engine::{self, EngineVerification};
use crate::verify::solution::{self, SolutionVerification};
use crate::verify::{Diagnosis, Limits, RunError, Verdict};

/// All that is known of one candidate.
#[derive(Clone, Debug)]
pub struct Report {
    pub verdict: Verdict,
    /// The cases up to and including the first that failed.
    pub cases_run: usize,
    pub body: Body,
    pub diagnosis: Diagnosis,

    // What only a program has, and a Rust closure does not.
    pub candidate: String,
    pub seed: u64,
    pub warnings: Vec<Warning>,
    pub limits: Option<Limits>,
    /// Where the counterexample was written.
    pub saved: Option<PathBuf>,
    /// What came of following its boards, and the text that the findings' lines are in.
    pub trace: Option<Trace>,
    pub source: String,
}

#[derive(Clone, Debug)]
pub enum Body {
    Unbuilt(BuildError),
    Solution {
        coverage: Option<solution::Coverage>,
        counterexample: Option<Box<solution::Counterexample>>,
    },
    Engine {
        coverage: Option<engine::Coverage>,
        counterexample: Option<Box<engine::Counterexample>>,
    },
}

/// Why a source gave no program.
#[derive(Clone, Debug)]
pub enum BuildError {
    /// What the compiler said, not yet escaped.
    Rejected(String),
    /// It lacks this declaration, which the compiler would not say.
    NoMain(&'static str),
    CompilerDied,
}

/// What a judge would reject, though it has been worked around. Names are not yet escaped.
#[derive(Clone, Debug)]
pub enum Warning {
    ClassName(String),
    JavaPackage,
    GoPackage,
    InputFile(String),
    OutputFile(String),
    AbsolutePath(String),
    CppInCFile,
    VisualStudio,
    OddSpaces,
}

impl Report {
    fn new(verdict: Verdict, cases_run: usize, body: Body, diagnosis: Diagnosis) -> Self {
        let (candidate, seed, warnings, limits, saved, trace, source) = <_>::default();
        Self {
            verdict,
            cases_run,
            body,
            diagnosis,
            candidate,
            seed,
            warnings,
            limits,
            saved,
            trace,
            source,
        }
    }

    pub fn findings(&self) -> &[Finding] {
        self.trace.as_ref().map_or(&[], |trace| &trace.findings)
    }

    /// What the candidate did in place of answering, if it did not answer.
    pub fn run_error(&self) -> Option<&RunError> {
        match &self.body {
            Body::Unbuilt(_) => None,
            Body::Solution { counterexample, .. } => {
                counterexample.as_ref()?.runs().find_map(|run| run.error.as_ref())
            }
            Body::Engine { counterexample, .. } => counterexample.as_ref()?.got.as_ref().err(),
        }
    }
}

impl From<BuildError> for Report {
    fn from(error: BuildError) -> Self {
        Self::new(Verdict::CompileError, 0, Body::Unbuilt(error), Diagnosis::default())
    }
}

impl From<SolutionVerification> for Report {
    fn from(verified: SolutionVerification) -> Self {
        let counterexample = verified.counterexample.map(Box::new);
        let body = Body::Solution { coverage: verified.coverage, counterexample };
        Self::new(verified.verdict, verified.cases_run, body, verified.diagnosis.plainest())
    }
}

impl From<EngineVerification> for Report {
    fn from(verified: EngineVerification) -> Self {
        let counterexample = verified.counterexample.map(Box::new);
        let body = Body::Engine { coverage: verified.coverage, counterexample };
        Self::new(verified.verdict, verified.cases_run, body, verified.diagnosis)
    }
}
