//! What steers the cases of a solution, and asks the solution itself about each that a copy points to.

use crate::cases::Suite;
use crate::in_order::find_in_order;
use crate::problem::{AnswerPosition, Case};
use crate::verify::VerifyError;
use crate::verify::judged::{Run, Trial};

pub struct Steersman<'a> {
    pub suite: &'a Suite,
    pub seed: u64,
    pub jobs: usize,
    /// Runs the solution as its user wrote it.
    pub solution: &'a (dyn Fn(&Case) -> Result<Run, VerifyError> + Sync),
}

impl Steersman<'_> {
    /// The first of these cases that the solution gets wrong.
    pub(super) fn first_failing(&self, cases: &[Case]) -> Result<Option<Case>, VerifyError> {
        let try_one = |nth: usize| {
            let run = (self.solution)(&cases[nth])?;
            Ok(is_wrong(&cases[nth], run)?.then(|| cases[nth].clone()))
        };
        find_in_order(0..cases.len(), self.jobs, try_one, Option::is_some, |it| it)
    }
}

/// These cases are not chosen to be quick, so a limit that one meets is not held against it.
pub fn is_wrong(case: &Case, run: Run) -> Result<bool, VerifyError> {
    let trial = Trial::new(case.clone(), run, AnswerPosition::Last)?;
    Ok(!trial.is_costly() && !AnswerPosition::BOTH.iter().any(|&it| trial.is_right_at(it)))
}
