//! Looks for the edit that mends a candidate, once its report is known.

mod panel;
mod solution;

use super::{Pipeline, PipelineError, Report};
use crate::build::Origin;
use crate::mend::{self, Mending, Revision};
use crate::verify::{Listener, Progress, Stage};
use solution::SolutionPatient;

/// An edit must pass so many cases beyond those of a default run, which no search has seen.
const FRESH_CASES: usize = 40;

/// What a failing candidate leaves behind, for its edits to be tried on.
pub enum Ailment {
    /// And whether it must be given the files that it names.
    Solution(Origin, bool),
}

impl Pipeline<'_> {
    /// The report with what the search has found. Whatever goes wrong here, the rest of it stands.
    /// `on_trial` is told of each edit that is about to be given a whole run.
    pub fn mend(&self, report: Report, ailment: Ailment, on_trial: &dyn Fn(&[Revision])) -> Report {
        (self.exam.progress())(Progress::Begins(Stage::Mending));
        match self.search(&report, ailment, on_trial) {
            Ok(Some(mending)) => report.with(mending),
            Ok(None) | Err(_) => report,
        }
    }

    fn search(
        &self,
        report: &Report,
        ailment: Ailment,
        on_trial: &dyn Fn(&[Revision]),
    ) -> Result<Option<Mending>, PipelineError> {
        match ailment {
            Ailment::Solution(origin, needs_files) => {
                SolutionPatient::new(self, report, (origin, needs_files))
                    .map(|it| mend::search(it, on_trial))
                    .transpose()
            }
        }
    }
}

/// The failures of an edited copy are not the user's.
fn without_failures(listener: Listener) -> impl Fn(Progress) + Sync {
    move |progress| {
        if matches!(progress, Progress::Ran | Progress::Cases { .. }) {
            listener(Progress::Ran);
        }
    }
}
