//! A program as a solution of a judge's problem.

use std::time::Duration;

use super::candidate::Candidate;
use super::first_runs;
use super::tracing::{self, When};
use crate::problem::{Case, Output, Problem};
use crate::run::{Finished, Runner};
use crate::trace::{Trace, of_cause, reconcile};
use crate::verify::judged::{self, JudgedPlan, Run, Start, Wait};
use crate::verify::lapses::error_of;
use crate::verify::{Diagnosis, Progress, Verification, VerifyError};

/// Enough for any runtime to start and to make a move.
const SHORTEST_WAIT: Duration = Duration::from_millis(300);

#[derive(Clone, Copy)]
pub struct SolutionExam<'a> {
    pub problem: &'static Problem,
    pub plan: JudgedPlan<'a>,
    /// Whether every case gets a fresh process.
    pub is_cold: bool,
    pub tracing: When,
}

impl SolutionExam<'_> {
    /// Settles how it is to be run.
    pub(super) fn prepare(&self, Candidate { runner, .. }: &Candidate) -> Result<(), VerifyError> {
        first_runs::supply_files_if_needed(runner, self.plan.suite.task())?;
        self.settle(runner);
        Ok(())
    }

    /// The part of that which takes no run.
    pub(super) fn settle(&self, runner: &Runner) {
        if self.is_cold {
            runner.keep_cold();
        }
        if self.plan.suite.task().format().is_some() {
            runner.keep_all();
        }
    }

    pub(super) fn run(
        &self,
        runner: &Runner,
        case: &Case,
        start: Start,
        wait: Wait,
    ) -> Result<Run, VerifyError> {
        let brief = SHORTEST_WAIT.max(runner.program.limits.time / 10);
        let time = if wait == Wait::Brief { brief } else { Duration::MAX };
        let finished = runner.run_within(case.input().as_bytes(), start == Start::Warm, time)?;
        Ok(run_of(runner, finished))
    }

    pub(super) fn verify(
        &self,
        Candidate { runner, origin }: &Candidate,
    ) -> Result<Verification, VerifyError> {
        let solution = |case: &Case, start, wait| self.run(runner, case, start, wait);
        let is_interpreted = origin.is_some_and(|origin| origin.language.is_cpython());
        judged::verify(&solution, &JudgedPlan { is_interpreted, ..self.plan })
    }

    /// Watches the program itself. Gives the faults that then stand, and what was seen.
    pub(super) fn explain(
        &self,
        candidate: &Candidate,
        verification: &Verification,
    ) -> Result<(Vec<Diagnosis>, Option<Trace>), VerifyError> {
        let task = self.plan.suite.task();
        let failure = verification.counterexample().filter(|_| !verification.has_right_answers());
        if let Some(found) = failure {
            (self.plan.progress)(Progress::Fails(verification.clone().into()));
            if let Some(misfit) =
                first_runs::misfit(candidate, (self.problem, task), verification.cases_run, found)?
            {
                return Ok((vec![Diagnosis::observed([misfit])], None));
            }
        }
        let verdict = verification.verdict;
        let Some(mut trace) =
            tracing::follow(candidate, &self.plan, self.tracing, verdict, failure)
        else {
            return Ok((verification.faults(), None));
        };
        let faults = reconcile(verification.faults(), &trace, task);
        if let Some(origin) = candidate.origin {
            let causes = &Diagnosis::merged(&faults).causes;
            of_cause::place(&mut trace, &origin.file, origin.language.dialect, causes);
        }
        Ok((faults, Some(trace)))
    }
}

pub(super) fn run_of(runner: &Runner, finished: Finished) -> Run {
    Run {
        error: error_of(runner, &finished),
        complaint: runner.complaint(&finished),
        start: if finished.was_warm { Start::Warm } else { Start::Fresh },
        cpu: finished.usage.cpu,
        memory: finished.usage.memory,
        output: Output::Printed(finished.stdout),
    }
}
