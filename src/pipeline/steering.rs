//! Gives a candidate that has passed its fixed cases some more, which are chosen by what it does.

use std::path::PathBuf;

use super::candidate::Candidate;
use super::engines::Copier;
use super::report::{Examined, PipelineError, Steered};
use super::solutions::SolutionExam;
use super::{Exam, Pipeline, Target, tracing};
use crate::bind;
use crate::build::switches::{Richness, Switchboard};
use crate::build::{BuildError, Origin, tripwires};
use crate::problem::{Case, Output};
use crate::protocol::Request;
use crate::run::LaunchResult;
use crate::steer::solution::Steersman;
use crate::steer::{self, Observed, Reach};
use crate::trace::engine::EngineCopy;
use crate::trace::record::Recorder;
use crate::verify::engine::EnginePlan;
use crate::verify::judged::{JudgedPlan, Run, Start, Wait};
use crate::verify::{Progress, Stage, Verdict, Verification, VerifyError};

/// An engine that is given fewer cases than this has been asked for a quick run.
const FEWEST_REQUESTS: usize = 40_000;

/// Gives the verification that then stands. A run of fewer cases than the default is left as it is.
pub fn of_solution(
    exam: &SolutionExam,
    candidate: &Candidate,
    seed: u64,
    verification: Verification,
) -> Result<(Verification, Option<Steered>), PipelineError> {
    let plan = exam.plan;
    let is_due = verification.has_right_answers() && plan.cases >= plan.suite.default_count();
    let Some(origin) = candidate.origin.filter(|it| is_due && it.has_probes()) else {
        return Ok((verification, None));
    };
    (plan.progress)(Progress::Begins(Stage::Steering));
    let (steered, failing) = match find_a_failure(exam, (candidate, origin), seed) {
        Ok(found) => found,
        // What becomes of a copy is no concern of its user's.
        Err(PipelineError::Build(error)) if !matches!(error, BuildError::Launch(_)) => (None, None),
        Err(error) => return Err(error),
    };
    if let Some(case) = failing {
        let cases_run = verification.cases_run + 1;
        let plan = JudgedPlan { own: &[case], cases: 0, ..plan };
        let again = SolutionExam { plan, ..*exam }.verify(candidate)?;
        if !again.has_right_answers() {
            return Ok((Verification { cases_run, ..again }, None));
        }
    }
    Ok((verification, steered))
}

fn find_a_failure(
    exam: &SolutionExam,
    (candidate, origin): (&Candidate, &Origin),
    seed: u64,
) -> Result<(Option<Steered>, Option<Case>), PipelineError> {
    let JudgedPlan { suite, jobs, progress, .. } = exam.plan;
    let run = |runner, case: &Case| {
        progress(Progress::Ran);
        exam.run(runner, case, Start::Warm, Wait::Full)
    };
    let steersman = Steersman { suite, seed, jobs, solution: &|case| run(&candidate.runner, case) };
    let observe = |recorder: &Recorder| {
        let Observed { has_run, habits, cases } = steer::observe(recorder, suite, seed, jobs)?;
        LaunchResult::Ok(
            Reach::of_a_solution(origin, recorder.outline, &has_run).map(|it| (it, habits, cases)),
        )
    };
    let observed = tracing::with_a_recorder((candidate, origin), progress, true, observe)?;
    let Some((mut reach, habits, mut cases)) = observed.ok().transpose()?.flatten() else {
        return Ok((None, None));
    };
    if let Some(failing) = steersman.at_cuts(&habits)? {
        return Ok((None, Some(failing)));
    }

    let statements = Vec::from_iter(reach.gaps.iter().map(|it| it.statement.clone()));
    if !statements.is_empty() {
        let Some(program) = origin.with_tripwires(&statements)? else { return Ok((None, None)) };
        let runner = candidate.runner.for_copy(&program);
        exam.settle(&runner);
        let copy = |case: &Case| -> Result<_, VerifyError> {
            let run = exam.run(&runner, case, Start::Warm, Wait::Full)?;
            let (tripped, printed) = tripwires::tripped(&run.output.to_string());
            progress(Progress::Ran);
            Ok((tripped, Run { output: Output::Printed(printed), ..run }))
        };
        match steersman.at_gaps(&mut reach, &copy)? {
            (_, Some(failing)) => return Ok((None, Some(failing))),
            (more, None) => cases += more,
        }
    }
    Ok((
        Some(Steered { cases, unreached: Vec::from_iter(reach.lines()), folder: PathBuf::new() }),
        None,
    ))
}

impl Pipeline<'_> {
    /// Where a copy gets a steered request wrong, the engine itself is verified on that.
    pub(super) fn steer_an_engine(
        &self,
        target: Target,
        mut examined: Examined,
        copier: impl FnOnce(&Verification) -> Option<Copier>,
    ) -> Result<Examined, PipelineError> {
        let (Exam::Engine(plan), verification) = (self.exam, &examined.report.verification) else {
            return Ok(examined);
        };
        let is_due = verification.verdict == Verdict::Passed
            && plan.cases.is_none_or(|it| it >= FEWEST_REQUESTS);
        let steered = is_due.then(|| of_engine(copier(verification)?, &plan, verification));
        let Some((steered, suspect)) = steered.flatten() else { return Ok(examined) };
        if let Some(request) = suspect {
            let plan = EnginePlan { own: &[request], cases: Some(0), ..plan };
            let mut again = self.for_exam(Exam::Engine(plan)).run(target)?;
            if !again.report.verification.defects().is_empty() {
                again.report.verification.cases_run = verification.cases_run + 1;
                return Ok(again);
            }
        }
        examined.report.steered = Some(steered);
        Ok(examined)
    }
}

/// Gives a request that its copy has got wrong too. Whatever goes wrong with that copy, the verdict stands.
fn of_engine(
    mut copier: Copier,
    plan: &EnginePlan,
    verification: &Verification,
) -> Option<(Steered, Option<Request>)> {
    (plan.progress)(Progress::Begins(Stage::Steering));
    let (mut board, mut texts) = (Switchboard::default(), Vec::new());
    for (path, file) in copier.sources.iter().filter(|it| !bind::is_bundled(&it.1)) {
        let text = board.wire(file, bind::dialect_of(path), &|_| Richness::Plain);
        texts.extend(text.map(|it| (path.clone(), it)));
    }
    let (options, largest) =
        (&copier.options_with(texts), verification.engine_coverage()?.tally.largest);
    let work = |copy: EngineCopy| steer::engine::steer(copy, verification.cases_run, largest);
    let steered = copier.lend((options, &board.switches), plan, work).ok()?.ok()??;
    let unreached = steered.reaches.iter().filter_map(Reach::lines).collect();
    Some((Steered { cases: steered.cases, unreached, folder: copier.folder }, steered.suspect))
}
