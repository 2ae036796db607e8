//! Looks for the edit that mends a candidate, once its report is known.

mod engine;
mod panels;
mod sifter;
mod solution;

use super::engines::Copier;
use super::{Pipeline, Report, Target};
use crate::build::Origin;
use crate::mend::{self, Revision};
use crate::trace::engine::Symptoms;
use crate::verify::{Listener, Progress, Stage};
use engine::EnginePatient;
use solution::SolutionPatient;

/// What a failing candidate leaves behind, for its edits to be tried on.
pub enum Ailment {
    /// And whether it must be given the files that it names.
    Solution(Box<Origin>, bool),
    Engine(Box<Copier>, Symptoms),
}

impl Pipeline<'_> {
    /// The report with what the search has found. Whatever goes wrong here, the rest of it stands.
    /// `on_trial` is told of each edit that is about to be given a whole run, and of none once that has failed.
    pub fn mend(
        &self,
        target: Target,
        report: Report,
        ailment: Ailment,
        on_trial: &dyn Fn(&[Revision]),
    ) -> Report {
        (self.exam.progress())(Progress::Begins(Stage::Mending));
        let searched = match ailment {
            Ailment::Solution(origin, needs_files) => {
                SolutionPatient::new(self, &report, (*origin, needs_files))
                    .map(|it| mend::search(it, on_trial))
            }
            Ailment::Engine(copier, symptoms) => {
                let patient = EnginePatient::new(
                    (self, target, report.binding.as_ref()),
                    &report,
                    (copier, symptoms),
                );
                patient.map(|it| mend::search(it, on_trial))
            }
        };
        match searched {
            Some(Ok(mending)) => report.with(mending),
            None | Some(Err(_)) => report,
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
