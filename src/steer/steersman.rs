//! What steers the cases of a solution, and asks the solution itself about each that a copy points to.

use crate::cases::Suite;
use crate::in_order::find_in_order;
use crate::problem::{AnswerPosition, Case, SHALLOW, Task};
use crate::verify::VerifyError;
use crate::verify::judged::{Run, Trial};

pub struct Steersman<'a> {
    pub suite: &'a Suite,
    pub seed: u64,
    pub jobs: usize,
    /// Runs the solution as its user wrote it.
    pub solution: &'a (dyn Fn(&Case) -> Result<Run, VerifyError> + Sync),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SteeredMark {
    Right,
    Wrong,
    /// A deep search has met a limit. A steered case may be harder than any of the judge's, so that is no fault.
    Unfinished,
}

impl Steersman<'_> {
    /// The first of these cases that the solution gets wrong.
    pub(super) fn first_failing(&self, cases: &[Case]) -> Result<Option<Case>, VerifyError> {
        let try_one = |nth: usize| {
            let run = (self.solution)(&cases[nth])?;
            Ok((self.mark(&cases[nth], run)? == SteeredMark::Wrong).then(|| cases[nth].clone()))
        };
        find_in_order(0..cases.len(), self.jobs, try_one, Option::is_some, |it| it)
    }

    pub(super) fn mark(&self, case: &Case, run: Run) -> Result<SteeredMark, VerifyError> {
        let trial = Trial::new(case.clone(), run, AnswerPosition::Last)?;
        let is_deep = matches!(self.suite.task(), Task::Largest { moves } if moves > SHALLOW);
        Ok(match trial.is_costly() {
            true if is_deep => SteeredMark::Unfinished,
            false if AnswerPosition::BOTH.iter().any(|&it| trial.is_right_at(it)) => {
                SteeredMark::Right
            }
            _ => SteeredMark::Wrong,
        })
    }
}
