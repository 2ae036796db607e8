//! The report, as data.

use std::path::PathBuf;

use crate::trace::{Finding, Trace};
use crate::verify::engine::play::gym::Conventions;
use crate::verify::engine::{self, Defect, EngineVerification};
use crate::verify::one_move::{self, MoveVerification};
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
    pub notices: Vec<Notice>,
    pub limits: Option<Limits>,
    /// Where its toolchain may be why it fails.
    pub unlike: Option<Unlike>,
    /// Whether `--pypy` would run it otherwise.
    pub could_use_pypy: bool,
    /// Where the counterexamples were written.
    pub saved: Vec<PathBuf>,
    pub gym: Option<Conventions>,
    /// Whether a failure is numbered by its line in a log.
    pub is_of_a_log: bool,
    /// What came of following its boards, and the text that the findings' lines are in.
    pub trace: Option<Trace>,
    pub source: String,
    pub sanitized: Option<Sanitized>,
}

/// What came of running C or C++ under the sanitizers, once all its answers had been right.
#[derive(Clone, Copy, Debug)]
pub enum Sanitized {
    /// `has_few` if the compiler could check only indexes and arithmetic.
    Clean {
        cases: usize,
        has_few: bool,
    },
    /// The report is of the sanitized build. Without that, so many cases had passed.
    Caught {
        right: usize,
    },
    Unbuilt,
}

#[derive(Clone, Debug)]
pub enum Body {
    Unbuilt(BuildError),
    /// An engine dies before it reads a request.
    Unstarted(RunError),
    Solution {
        coverage: Option<solution::Coverage>,
        counterexample: Option<Box<solution::Counterexample>>,
    },
    OneMove {
        coverage: Option<one_move::Coverage>,
        counterexample: Option<Box<one_move::Counterexample>>,
    },
    Engine {
        coverage: Option<engine::EngineCoverage>,
        defects: Vec<Defect>,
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

/// What is amiss with the command, and not with a candidate.
#[derive(Clone, Debug)]
pub enum Notice {
    UnusedFlag(&'static str),
    /// A failure that was saved in this file.
    NotReplayable(PathBuf, Unreplayable),
    /// A list of boards gives an answer that is not the oracle's.
    DisputedAnswer {
        path: PathBuf,
        line: usize,
        given: u64,
        right: u64,
        moves: usize,
    },
}

/// Why a saved failure does not come again under `--inputs`.
#[derive(Clone, Copy, Debug)]
pub enum Unreplayable {
    NoLoad,
    NewGame,
    OnlyInPlay,
}

/// The toolchain here, in its own words, and the judge's.
#[derive(Clone, Debug)]
pub struct Unlike {
    pub here: String,
    pub judges: &'static str,
}

impl BuildError {
    /// What the compiler said.
    pub fn complaint(&self) -> &str {
        if let Self::Rejected(message) = self { message } else { "" }
    }
}

impl Report {
    fn new(verdict: Verdict, cases_run: usize, body: Body, diagnosis: Diagnosis) -> Self {
        let (candidate, seed, warnings, limits, saved, trace, source) = <_>::default();
        let (notices, unlike, could_use_pypy, gym, is_of_a_log, sanitized) = <_>::default();
        Self {
            verdict,
            cases_run,
            body,
            diagnosis,
            candidate,
            seed,
            warnings,
            notices,
            limits,
            unlike,
            could_use_pypy,
            saved,
            gym,
            is_of_a_log,
            trace,
            source,
            sanitized,
        }
    }

    /// Whether every answer was right, be it among other text.
    pub fn has_right_answers(&self) -> bool {
        use Body::{Engine, OneMove, Solution};
        matches!(
            self.body,
            Solution { coverage: Some(_), .. }
                | OneMove { coverage: Some(_), .. }
                | Engine { coverage: Some(_), .. }
        ) && self.defects().is_empty()
    }

    pub fn findings(&self) -> &[Finding] {
        self.trace.as_ref().map_or(&[], |trace| &trace.findings)
    }

    pub fn solution_counterexample(&self) -> Option<&solution::Counterexample> {
        let Body::Solution { counterexample, .. } = &self.body else { return None };
        counterexample.as_deref()
    }

    pub fn move_counterexample(&self) -> Option<&one_move::Counterexample> {
        let Body::OneMove { counterexample, .. } = &self.body else { return None };
        counterexample.as_deref()
    }

    pub fn defects(&self) -> &[Defect] {
        if let Body::Engine { defects, .. } = &self.body { defects } else { &[] }
    }

    /// Whether an engine has been given a board to play on.
    pub fn has_loaded(&self) -> bool {
        matches!(&self.body, Body::Engine { coverage: Some(met), .. } if met.tally.loads > 0)
    }

    /// Whether no one case has failed, but only the count of all.
    pub fn fails_in_all(&self) -> bool {
        !self.defects().is_empty() && self.engine_counterexample().is_none()
    }

    /// That of an engine's first defect.
    pub fn engine_counterexample(&self) -> Option<&engine::WrongTurn> {
        self.defects().first()?.example.as_ref()
    }

    /// What the candidate did in place of answering, if it did not answer.
    pub fn run_error(&self) -> Option<&RunError> {
        match &self.body {
            Body::Unbuilt(_) => None,
            Body::Unstarted(error) => Some(error),
            Body::Solution { counterexample, .. } => {
                counterexample.as_ref()?.runs().find_map(|run| run.error.as_ref())
            }
            Body::OneMove { counterexample, .. } => {
                counterexample.as_ref()?.runs().find_map(|run| run.error.as_ref())
            }
            Body::Engine { defects, .. } => {
                defects.iter().find_map(|defect| defect.example.as_ref()?.got.as_ref().err())
            }
        }
    }
}

impl From<BuildError> for Report {
    fn from(error: BuildError) -> Self {
        Self::new(Verdict::CompileError, 0, Body::Unbuilt(error), Diagnosis::default())
    }
}

impl From<RunError> for Report {
    fn from(error: RunError) -> Self {
        Self::new(error.verdict(), 0, Body::Unstarted(error), Diagnosis::default())
    }
}

impl From<SolutionVerification> for Report {
    fn from(verified: SolutionVerification) -> Self {
        let counterexample = verified.counterexample.map(Box::new);
        let body = Body::Solution { coverage: verified.coverage, counterexample };
        Self::new(verified.verdict, verified.cases_run, body, verified.diagnosis.plainest())
    }
}

impl From<MoveVerification> for Report {
    fn from(verified: MoveVerification) -> Self {
        let counterexample = verified.counterexample.map(Box::new);
        let body = Body::OneMove { coverage: verified.coverage, counterexample };
        Self::new(verified.verdict, verified.cases_run, body, verified.diagnosis)
    }
}

impl From<EngineVerification> for Report {
    fn from(verified: EngineVerification) -> Self {
        let defects = verified.counterexample.unwrap_or_default();
        let body = Body::Engine { coverage: verified.coverage, defects };
        Self::new(verified.verdict, verified.cases_run, body, verified.diagnosis)
    }
}
