//! What an engine is to be checked on.

use super::defect::Defect;
use super::sample::WrongTurn;
use crate::cases::engine::Scope;
use crate::protocol::{Mode, Request};
use crate::verify::{Diagnosis, Listener, Progress, Verification};

#[derive(Clone, Copy)]
pub struct EnginePlan<'a> {
    pub scope: &'a Scope,
    pub mode: Mode,
    /// The user's own cases, which go first.
    pub own: &'a [Request],
    /// The number of other cases, if not the default.
    pub cases: Option<usize>,
    pub seed: u64,
    pub progress: Listener<'a>,
}

impl EnginePlan<'_> {
    /// Tells of a failure before its investigation.
    pub(super) fn show(&self, failure: WrongTurn, cases_run: usize) {
        let defects = vec![Defect::of(failure, Diagnosis::default())];
        (self.progress)(Progress::Fails(Verification::of_engine(defects, cases_run, None).into()));
    }
}
