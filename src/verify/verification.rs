//! What a verification gives, for an engine and a solution alike.

use super::diagnosis::Diagnosis;
use super::engine::{Defect, EngineCoverage, WrongTurn};
use super::judged::{Counterexample, JudgedCoverage};
use super::verdict::{RunError, Verdict};

#[derive(Clone, Debug)]
pub struct Verification {
    pub verdict: Verdict,
    /// The cases up to and including the first that failed.
    pub cases_run: usize,
    pub body: Body,
}

/// What is wrong, if anything is, and what was checked, where the logic has passed or play went on.
#[derive(Clone, Debug)]
pub enum Body {
    #[cfg(feature = "_programs")]
    Unbuilt(crate::build::CompileError),
    /// An engine dies before it reads a request.
    Unstarted(RunError),
    Judged {
        coverage: Option<JudgedCoverage>,
        counterexample: Option<Box<Counterexample>>,
    },
    /// The defects stand in the order in which to show them.
    Engine {
        coverage: Option<Box<EngineCoverage>>,
        defects: Vec<Defect>,
    },
}

impl Verification {
    pub fn of_solution(
        found: Option<Counterexample>,
        cases_run: usize,
        coverage: Option<JudgedCoverage>,
    ) -> Self {
        let verdict = found.as_ref().map_or(Verdict::Passed, Counterexample::verdict);
        Self {
            verdict,
            cases_run,
            body: Body::Judged { coverage, counterexample: found.map(Box::new) },
        }
    }

    pub fn of_engine(defects: Vec<Defect>, cases_run: usize, met: Option<EngineCoverage>) -> Self {
        let verdict = defects.first().map_or(Verdict::Passed, |defect| defect.verdict);
        Self { verdict, cases_run, body: Body::Engine { coverage: met.map(Box::new), defects } }
    }

    pub fn unstarted(error: RunError) -> Self {
        Self { verdict: error.verdict(), cases_run: 0, body: Body::Unstarted(error) }
    }

    /// Whether every answer was right, be it among other text.
    pub fn has_right_answers(&self) -> bool {
        self.verdict == Verdict::Passed
            || matches!(self.body, Body::Judged { coverage: Some(_), .. })
    }

    pub fn counterexample(&self) -> Option<&Counterexample> {
        if let Body::Judged { counterexample, .. } = &self.body {
            counterexample.as_deref()
        } else {
            None
        }
    }

    pub fn defects(&self) -> &[Defect] {
        if let Body::Engine { defects, .. } = &self.body { defects } else { &[] }
    }

    pub fn engine_coverage(&self) -> Option<&EngineCoverage> {
        if let Body::Engine { coverage, .. } = &self.body { coverage.as_deref() } else { None }
    }

    /// That of an engine's first defect.
    pub fn wrong_turn(&self) -> Option<&WrongTurn> {
        self.defects().first()?.example.as_ref()
    }

    /// Whether no one case has failed, but only the count of all.
    pub fn fails_in_all(&self) -> bool {
        !self.defects().is_empty() && self.wrong_turn().is_none()
    }

    /// What its answers alone say of each fault.
    pub fn faults(&self) -> Vec<Diagnosis> {
        let of_defects = || self.defects().iter().map(|it| it.diagnosis.clone()).collect();
        self.counterexample().map_or_else(of_defects, |found| found.faults.clone())
    }

    /// What the candidate did in place of answering, if it did not answer.
    pub fn run_error(&self) -> Option<&RunError> {
        match (&self.body, self.counterexample()) {
            (Body::Unstarted(error), _) => Some(error),
            (_, Some(found)) => found.runs().find_map(|run| run.error.as_ref()),
            _ => self.defects().iter().find_map(|it| it.example.as_ref()?.got.as_ref().err()),
        }
    }
}
