//! Takes a candidate from its source to a finished [`Report`]. Each stage hands plain data to the
//! next, and none changes what another has found.

mod candidate;
mod denials;
mod engines;
mod first_runs;
mod games;
mod mending;
mod report;
mod sanitizing;
mod solutions;
mod steering;
mod tracing;

pub use engines::check_log;
pub use mending::Ailment;
pub use report::{Examined, PipelineError, Report, Sanitized, Steered};
pub use solutions::SolutionExam;
pub use tracing::When;

use std::ffi::OsString;
use std::path::Path;

use itertools::Itertools;

use crate::bind::Wishes;
use crate::board::Size;
use crate::build::{self, BuildError, Built, CompileError, Options, Origin, Unlike, Unprobed};
use crate::protocol::Mode;
use crate::run::{Program, Runner};
use crate::source::{SourceFile, looks};
use crate::trace::{Trace, Unfollowed};
use crate::verify::engine::EnginePlan;
use crate::verify::{Body, Diagnosis, Listener, Verdict, Verification, VerifyError};
use candidate::Candidate;
use engines::Copier;

/// Where a candidate comes from.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// A source or an executable.
    File(&'a Path),
    Command(&'a [OsString]),
    /// A Python environment, and the size of its board if that is known.
    Gym(&'a str, Option<Size>),
}

/// What it is verified as.
#[derive(Clone, Copy)]
pub enum Exam<'a> {
    Solution(SolutionExam<'a>),
    Engine(EnginePlan<'a>),
}

pub struct Pipeline<'a> {
    pub exam: Exam<'a>,
    pub options: Options,
    /// Whether C and C++ with right answers are run again under the sanitizers.
    pub sanitizes: bool,
    pub seed: u64,
    /// What the user has stated of a game that has no adapter.
    pub wishes: Wishes,
    /// Whether the faulty lines of an engine are sought.
    pub traces_engines: bool,
}

impl Pipeline<'_> {
    pub fn run(&self, target: Target) -> Result<Examined, PipelineError> {
        match (&self.exam, target) {
            (Exam::Engine(plan), Target::File(path))
                if let Some(examined) = self.as_a_game(path, plan)? =>
            {
                Ok(examined)
            }
            (Exam::Solution(_), Target::File(path))
                if SourceFile::read(path).is_ok_and(|it| looks::like_a_game(&it.text)) =>
            {
                Err(PipelineError::IsAGame)
            }
            _ => self.run_built(target),
        }
    }

    /// The same, for an engine that is driven in another way.
    fn in_mode(&self, mode: Mode) -> Self {
        self.for_exam(match self.exam {
            Exam::Engine(plan) => Exam::Engine(EnginePlan { mode, ..plan }),
            exam => exam,
        })
    }

    fn for_exam<'b>(&self, exam: Exam<'b>) -> Pipeline<'b> {
        let Self { sanitizes, seed, traces_engines, .. } = *self;
        Pipeline {
            exam,
            options: self.options.clone(),
            wishes: self.wishes.clone(),
            sanitizes,
            seed,
            traces_engines,
        }
    }

    fn run_built(&self, target: Target) -> Result<Examined, PipelineError> {
        self.examine(self.build(target)?, target)
    }

    fn examine(&self, built: Built, target: Target) -> Result<Examined, PipelineError> {
        let Built { program, warnings, origin } = built;
        let program = match program {
            Ok(program) => program,
            Err(error) => {
                let body = Body::Unbuilt(error);
                let verification =
                    Verification { verdict: Verdict::CompileError, cases_run: 0, body };
                let unlike = self.doubt_toolchain(origin.as_ref(), &verification)?;
                let bare = Report::bare(target.name(), self.seed, verification);
                return Ok(Report { warnings, unlike, ..bare }.into());
            }
        };
        let candidate = Candidate { runner: Runner::new(&program), origin: origin.as_ref() };

        let verification = self.verify(&candidate, target)?;
        let (verification, steered) = match &self.exam {
            Exam::Solution(exam) => {
                let due = sanitizing::due(self, &candidate, &verification);
                let steer = || steering::of_solution(exam, &candidate, self.seed, verification);
                sanitizing::building_meanwhile(due, steer)?
            }
            Exam::Engine(_) => (verification, None),
        };
        let (sanitized, caught) = sanitizing::check(self, &candidate, &verification)?;
        let (copy, verification) =
            caught.map_or((None, verification), |(copy, it)| (Some(copy), it));
        denials::rule_out(&candidate.runner, &verification)?;
        let unlike = self.doubt_toolchain(candidate.origin, &verification)?;

        // A failure is explained by the build that has had it.
        let copy = copy.as_ref().map(|copy| candidate.for_copy(copy));
        let (faults, trace, ailment) = match &self.exam {
            Exam::Solution(exam) => {
                let (faults, trace) =
                    exam.explain(copy.as_ref().unwrap_or(&candidate), &verification)?;
                let needs_files = candidate.runner.files_used().0.is_some();
                let origin = origin.clone().filter(|it| {
                    it.has_probes()
                        && !matches!(exam.tracing, When::Never)
                        && verification.verdict != Verdict::Passed
                });
                (faults, trace, origin.map(|it| Ailment::Solution(it.into(), needs_files)))
            }
            Exam::Engine(plan) => {
                let copier = || self.copier(target, origin.as_ref(), &verification);
                let (trace, ailment) = self.follow_engine(&verification, plan, copier);
                (verification.faults(), trace, ailment)
            }
        };

        // What this problem's judge asks is of no concern to a solution of another.
        let is_for_this_judge = Diagnosis::merged(&faults).other_problem().is_none();
        let of_build = warnings.into_iter().filter(|_| is_for_this_judge);
        let report = Report {
            candidate: target.name(),
            seed: self.seed,
            warnings: of_build.chain(candidate.file_warnings(&verification)).collect(),
            unlike: unlike.filter(|_| is_for_this_judge),
            limits: Some(program.limits),
            steered: steered.filter(|_| verification.verdict == Verdict::Passed),
            verification,
            sanitized,
            faults,
            trace,
            binding: None,
            mending: None,
        };
        let copier = |it: &Verification| self.copier(target, origin.as_ref(), it).ok();
        Ok(self.steer_an_engine(target, Examined { report, ailment }, copier))
    }

    fn copier(
        &self,
        target: Target,
        origin: Option<&Origin>,
        verification: &Verification,
    ) -> Result<Copier, Unfollowed> {
        match target {
            Target::Gym(name, _) => verification
                .engine_coverage()
                .and_then(|it| Copier::of_gym(name, it.gym.as_ref()?, &self.options))
                .ok_or(Unfollowed::NoOwnCode),
            _ => origin
                .and_then(|it| Copier::of_adapter(it, &self.options))
                .ok_or(Unfollowed::Unprobed(Unprobed::NoProbes)),
        }
    }

    /// Gives nothing unless it has a defect whose lines are wanted.
    fn follow_engine(
        &self,
        verification: &Verification,
        plan: &EnginePlan,
        copier: impl FnOnce() -> Result<Copier, Unfollowed>,
    ) -> (Option<Trace>, Option<Ailment>) {
        let defects = verification.defects();
        let mut copier = match (self.traces_engines && !defects.is_empty()).then(copier) {
            Some(Ok(copier)) => copier,
            other => return (other.and_then(Result::err).map(Trace::unfollowed), None),
        };
        let (trace, symptoms) = engines::tracing::follow(&mut copier, defects, plan);
        (Some(trace), (!symptoms.is_empty()).then(|| Ailment::Engine(copier.into(), symptoms)))
    }

    fn build(&self, target: Target) -> Result<Built, BuildError> {
        let options = &match self.exam {
            Exam::Solution(exam) => Options { judge: exam.problem.judge, ..self.options.clone() },
            Exam::Engine(_) => Options { is_project: true, ..self.options.clone() },
        };
        match target {
            Target::File(path) => build::from_path(path, options),
            Target::Command(words) => Ok(Program::command(words, options)?.into()),
            Target::Gym(name, _) => engines::gym::build(name, self.seed, options),
        }
    }

    fn verify(&self, candidate: &Candidate, target: Target) -> Result<Verification, VerifyError> {
        match (&self.exam, target) {
            (Exam::Solution(exam), _) => {
                exam.prepare(candidate).and_then(|()| exam.verify(candidate))
            }
            (Exam::Engine(plan), Target::Gym(_, size)) => {
                engines::gym::verify(&candidate.runner, plan, size)
            }
            (Exam::Engine(plan), _) => engines::verify(&candidate.runner, plan),
        }
    }

    /// Where a source fails as its toolchain could make it, makes sure that the toolchain works, and
    /// gives how it is unlike the judge's.
    fn doubt_toolchain(
        &self,
        origin: Option<&Origin>,
        Verification { verdict, cases_run, body }: &Verification,
    ) -> Result<Option<Unlike>, BuildError> {
        let Some(origin) = origin else { return Ok(None) };
        let dies_at_once =
            [Verdict::RuntimeError, Verdict::MemoryLimit].contains(verdict) && *cases_run <= 1;
        if dies_at_once {
            origin.try_toolchain()?;
        }
        // A script meets what its interpreter lacks only when it runs.
        let is_refused = matches!(body, Body::Unbuilt(CompileError::Rejected(_)))
            || dies_at_once && origin.language.is_interpreted();
        Ok(origin
            .unlike_the_judges()
            .filter(|_| is_refused && matches!(self.exam, Exam::Solution(_))))
    }
}

impl<'a> Exam<'a> {
    fn progress(self) -> Listener<'a> {
        match self {
            Self::Solution(exam) => exam.plan.progress,
            Self::Engine(plan) => plan.progress,
        }
    }
}

impl Target<'_> {
    /// As its user has written it.
    pub fn name(self) -> String {
        match self {
            Self::File(path) => path.to_string_lossy().into_owned(),
            Self::Command(words) => words.iter().map(|word| word.to_string_lossy()).join(" "),
            Self::Gym(name, _) => name.to_owned(),
        }
    }
}
