//! What comes of a candidate: a report, or the reason why there is none.

use std::path::PathBuf;

use super::Ailment;
use crate::bind::{BindError, Binding};
use crate::build::{BuildError, Unlike, Warning};
use crate::mend::Mending;
use crate::oracle::OracleError;
use crate::protocol::script::ScriptError;
use crate::run::{LaunchError, Limits};
use crate::steer::UnreachedLines;
use crate::trace::{Finding, Role, Trace};
use crate::verify::{Diagnosis, Verification, VerifyError};

/// All that is known of one candidate. Each field is what one stage has found.
#[derive(Debug)]
pub struct Report {
    pub candidate: String,
    pub seed: u64,
    pub warnings: Vec<Warning>,
    /// Where its toolchain may be why it fails.
    pub unlike: Option<Unlike>,
    pub limits: Option<Limits>,
    pub verification: Verification,
    /// Of a pass, unless nothing could be probed.
    pub steered: Option<Steered>,
    pub sanitized: Option<Sanitized>,
    /// What stands of the faults that its answers suggest, now that the program itself was watched.
    pub faults: Vec<Diagnosis>,
    pub trace: Option<Trace>,
    /// How a game that has no adapter was made to move.
    pub binding: Option<Binding>,
    /// What came of the search for an edit, if there has been one.
    pub mending: Option<Mending>,
}

/// A report, and what it takes to look for an edit, where that can be done.
pub struct Examined {
    pub report: Report,
    pub ailment: Option<Ailment>,
}

impl From<Report> for Examined {
    fn from(report: Report) -> Self {
        Self { report, ailment: None }
    }
}

/// What the cases that were steered by a candidate have left untouched.
#[derive(Debug)]
pub struct Steered {
    /// Those on which it was watched.
    pub cases: usize,
    pub unreached: Vec<UnreachedLines>,
    /// The folder from which its files are named.
    pub folder: PathBuf,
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

/// None of these is a verdict on the candidate.
#[derive(Debug, derive_more::From)]
pub enum PipelineError {
    #[from]
    Build(BuildError),
    #[from(VerifyError, LaunchError, OracleError)]
    Verify(VerifyError),
    #[from]
    NotALog(ScriptError),
    NoMovesInLog,
    Bind(BindError),
    /// It was to be verified as a solution.
    IsAGame,
}

impl From<BindError> for PipelineError {
    fn from(error: BindError) -> Self {
        match error {
            BindError::Build(error) => error.into(),
            BindError::Verify(error) => error.into(),
            error => Self::Bind(error),
        }
    }
}

impl Report {
    /// That of a verification, and of no other stage.
    pub fn bare(candidate: String, seed: u64, verification: Verification) -> Self {
        let (warnings, unlike, limits, steered, sanitized, trace, binding, mending) =
            <_>::default();
        let faults = verification.faults();
        Self {
            candidate,
            seed,
            warnings,
            unlike,
            limits,
            verification,
            steered,
            sanitized,
            faults,
            trace,
            binding,
            mending,
        }
    }

    /// The same, with the lines that edits have shown before those that were guessed.
    pub(super) fn with(mut self, mending: Mending) -> Self {
        let trace = self.trace.get_or_insert_default();
        match &mending.mend {
            Some(mend) => trace.lead_with(&mend.places, Role::Mended),
            None => trace.lead_with(std::slice::from_ref(&mending.leads), Role::Relieves),
        }
        Self { mending: Some(mending), ..self }
    }

    pub fn diagnosis(&self) -> Diagnosis {
        Diagnosis::merged(&self.faults)
    }

    pub fn findings(&self) -> &[Finding] {
        self.trace.as_ref().map_or(&[], |trace| &trace.findings)
    }
}
