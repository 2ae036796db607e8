//! Gives a candidate that has passed its fixed cases some more, which are chosen by what it does.

use std::path::PathBuf;

use super::candidate::Candidate;
use super::engines::Copier;
use super::report::{Examined, PipelineError, Steered};
use super::solutions::{SolutionExam, run_of};
use super::{Exam, Pipeline, Target, tracing};
use crate::build::switches::Richness;
use crate::build::{Origin, tripwires};
use crate::problem::{Case, Task};
use crate::protocol::Request;
use crate::steer::{self, FileReach, GapsTried, Observed, Steersman};
use crate::trace::engine::EngineCopy;
use crate::trace::record::Recorder;
use crate::verify::engine::EnginePlan;
use crate::verify::judged::{JudgedPlan, Start, Wait};
use crate::verify::{Progress, Stage, Verdict, Verification};

/// An engine that is given fewer cases than this has been asked for a quick run.
const FEWEST_REQUESTS: usize = 40_000;

/// In a deeper search, it would take hours to build a board.
const MOST_MOVES: usize = 10;

/// What comes of steering a solution.
enum Course {
    Unwatched,
    Passed(Steered),
    Fails(Case),
}

/// Gives the verification that then stands. A run of fewer cases than the default is left as it is.
pub fn of_solution(
    exam: &SolutionExam,
    candidate: &Candidate,
    seed: u64,
    verification: Verification,
) -> Result<(Verification, Option<Steered>), PipelineError> {
    let plan = exam.plan;
    let is_too_deep = matches!(plan.suite.task(), Task::Largest { moves } if moves > MOST_MOVES);
    let is_due = verification.has_right_answers()
        && plan.cases >= plan.suite.default_count()
        && !is_too_deep;
    let Some(origin) = candidate.origin.filter(|it| is_due && it.has_probes()) else {
        return Ok((verification, None));
    };
    (plan.progress)(Progress::Begins(Stage::Steering));
    match steer_a_solution(exam, (candidate, origin), seed) {
        Ok(Course::Passed(steered)) => Ok((verification, Some(steered))),
        Ok(Course::Fails(case)) => {
            let plan = JudgedPlan { own: &[case], cases: 0, ..plan };
            let again = SolutionExam { plan, ..*exam }.verify(candidate)?;
            let again = Verification { cases_run: verification.cases_run + 1, ..again };
            Ok((if again.has_right_answers() { verification } else { again }, None))
        }
        // What becomes of a copy is no concern of its user's.
        Ok(Course::Unwatched) | Err(PipelineError::Build(_)) => Ok((verification, None)),
        Err(error) => Err(error),
    }
}

fn steer_a_solution(
    exam: &SolutionExam,
    (candidate, origin): (&Candidate, &Origin),
    seed: u64,
) -> Result<Course, PipelineError> {
    let JudgedPlan { suite, jobs, progress, .. } = exam.plan;
    let observe = |it: &Recorder| (steer::observe(it, suite, seed, jobs), it.outline.clone());
    let Ok((observed, outline)) =
        tracing::with_a_recorder((candidate, origin), progress, true, observe)?
    else {
        return Ok(Course::Unwatched);
    };
    let Observed { has_run, habits, mut cases } = observed?;
    let Some(mut reach) = FileReach::of_a_solution(origin, &outline, &has_run) else {
        return Ok(Course::Unwatched);
    };

    let solution = &|case: &Case| {
        progress(Progress::Ran);
        exam.run(&candidate.runner, case, Start::Warm, Wait::Full)
    };
    let steersman = Steersman { suite, seed, jobs, solution };
    if let Some(case) = steersman.at_cuts(&habits)? {
        return Ok(Course::Fails(case));
    }
    let statements = Vec::from_iter(reach.gaps.iter().map(|it| it.statement.clone()));
    if !statements.is_empty() {
        let Some(program) = origin.with_tripwires(&statements)? else {
            return Ok(Course::Unwatched);
        };
        let runner = &candidate.runner.for_copy(&program);
        exam.settle(runner);
        let copy = |case: &Case| {
            progress(Progress::Ran);
            let (finished, tripped) = tripwires::run(runner, &case.input())?;
            Ok((tripped, run_of(runner, finished)))
        };
        match steersman.at_gaps(&mut reach, &copy)? {
            GapsTried::Passed(more) => cases += more,
            GapsTried::Fails(case) => return Ok(Course::Fails(case)),
            GapsTried::CopyDiffers => return Ok(Course::Unwatched),
        }
    }
    Ok(Course::Passed(Steered {
        cases,
        unreached: Vec::from_iter(reach.lines()),
        folder: PathBuf::new(),
    }))
}

impl Pipeline<'_> {
    /// Where a copy gets a steered request wrong, the engine itself is verified on that.
    pub(super) fn steer_an_engine(
        &self,
        target: Target,
        mut examined: Examined,
        copier: impl FnOnce(&Verification) -> Option<Copier>,
    ) -> Examined {
        let (Exam::Engine(plan), verification) = (self.exam, &examined.report.verification) else {
            return examined;
        };
        let is_due = verification.verdict == Verdict::Passed
            && plan.cases.is_none_or(|it| it >= FEWEST_REQUESTS);
        let steered = is_due.then(|| of_engine(copier(verification)?, &plan, verification));
        let Some((steered, suspect)) = steered.flatten() else { return examined };
        if let Some(request) = suspect {
            let plan = EnginePlan { own: &[request], cases: Some(0), ..plan };
            let again = self.for_exam(Exam::Engine(plan)).run(target).ok();
            if let Some(mut again) =
                again.filter(|it| it.report.verification.wrong_turn().is_some())
            {
                again.report.verification.cases_run = verification.cases_run + 1;
                return again;
            }
        }
        examined.report.steered = Some(steered);
        examined
    }
}

/// Gives a request that its copy has got wrong too. Whatever goes wrong with that copy, the verdict stands.
fn of_engine(
    mut copier: Copier,
    plan: &EnginePlan,
    verification: &Verification,
) -> Option<(Steered, Option<Request>)> {
    (plan.progress)(Progress::Begins(Stage::Steering));
    let (options, switches) = &copier.wired(|_, _| Richness::Plain);
    let largest = verification.engine_coverage()?.tally.largest;
    let work = |copy: EngineCopy| steer::engine::steer(copy, verification.cases_run, largest);
    let steered = copier.lend((options, switches), plan, work).ok()?.ok()??;
    let unreached = steered.reaches.iter().filter_map(FileReach::lines).collect();
    Some((Steered { cases: steered.cases, unreached, folder: copier.folder }, steered.suspect))
}
