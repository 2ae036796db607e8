//! Runs a few cases of C or C++ again under the sanitizers, once its answers have been right.

use std::thread;
use std::time::Duration;

use super::candidate::Candidate;
use super::report::{PipelineError, Sanitized};
use super::solutions::SolutionExam;
use super::{Exam, Pipeline, engines};
use crate::build::adapt::Sanitizers;
use crate::build::{BuildError, Origin};
use crate::in_order::find_in_order;
use crate::protocol::Mode;
use crate::run::{Program, Runner, error_text};
use crate::verify::engine::EnginePlan;
use crate::verify::judged::JudgedPlan;
use crate::verify::{Progress, Stage, Verdict, Verification, VerifyError};

/// What a run does wrong, it mostly does at once. So a slow one is not waited for.
const LONGEST_RUN: Duration = Duration::from_secs(1);

/// How much of an engine is run again.
const REQUESTS: usize = 5000;
const GAMES: usize = 20;

/// A sanitized build, and how it fails.
type Caught = (Program, Verification);

/// What is to be built again with the sanitizers, if anything is.
pub fn due<'a>(
    pipeline: &Pipeline,
    candidate: &Candidate<'a>,
    verification: &Verification,
) -> Option<&'a Origin> {
    let is_due = pipeline.sanitizes && verification.has_right_answers();
    candidate.origin.filter(|it| is_due && it.is_unsanitized())
}

/// Puts that build in the cache while `work` goes on, since a compiler keeps only one core busy.
pub fn building_meanwhile<T>(origin: Option<&Origin>, work: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        // Whatever goes wrong here does so again in `check`, which tells of it.
        _ = thread::Builder::new().spawn_scoped(scope, || drop(origin.map(Origin::sanitized)));
        work()
    })
}

/// Gives nothing unless the answers were right, and the candidate can be built so.
pub fn check(
    pipeline: &Pipeline,
    candidate: &Candidate,
    verification: &Verification,
) -> Result<(Option<Sanitized>, Option<Caught>), PipelineError> {
    let Some(origin) = due(pipeline, candidate, verification) else { return Ok((None, None)) };
    let (exam, (jobs, progress)) = match pipeline.exam {
        exam @ Exam::Solution(SolutionExam { plan, .. }) => (exam, (plan.jobs, plan.progress)),
        Exam::Engine(plan) => (Exam::Engine(shortened(plan)), (1, plan.progress)),
    };
    progress(Progress::Begins(Stage::Sanitizing));
    let (program, sanitizers) = match origin.sanitized() {
        Ok(Some(built)) => built,
        Err(BuildError::Launch(error)) => return Err(error.into()),
        _ => return Ok((Some(Sanitized::Unbuilt), None)),
    };

    let (copy, (inputs, cases_each)) =
        (candidate.for_copy(&program), sample(&exam, &candidate.runner));
    let mut ended = 0;
    let run = |nth: usize| {
        copy.runner.run_briefly(inputs[nth].as_bytes(), LONGEST_RUN).map(|it| (nth, it))
    };
    let stopped = find_in_order(
        0..inputs.len(),
        jobs,
        run,
        |_| false,
        |(nth, finished)| {
            progress(Progress::Ran);
            ended += usize::from(finished.has_ended_well());
            (!finished.has_ended_well() && error_text::tells_of_undefined(&finished.stderr))
                .then_some(nth)
        },
    )?;
    let Some(at) = stopped else {
        let (cases, has_few) = (ended * cases_each, sanitizers == Sanitizers::Few);
        return Ok(((cases > 0).then_some(Sanitized::Clean { cases, has_few }), None));
    };

    let caught = verify_again(&exam, &copy, at)?;
    drop(copy);
    let is_again = [Verdict::RuntimeError, Verdict::Flaky].contains(&caught.verdict);
    let sanitized = Sanitized::Caught { right: verification.cases_run };
    Ok(is_again.then_some((sanitized, (program, caught))).unzip())
}

/// Play cannot be cut short and be the same, since its cases are dealt by their number.
fn shortened(plan: EnginePlan) -> EnginePlan {
    let most = match plan.mode {
        Mode::Play => return plan,
        Mode::Games => GAMES,
        Mode::Moves => REQUESTS,
    };
    EnginePlan { cases: Some(plan.cases.map_or(most, |cases| cases.min(most))), ..plan }
}

/// Some of the inputs that it has passed, and how many cases each holds.
fn sample(exam: &Exam, runner: &Runner) -> (Vec<String>, usize) {
    let (input, cases) = match exam {
        Exam::Solution(SolutionExam { plan, .. }) => {
            return (plan.few().into_iter().map(|nth| plan.case(nth).input()).collect(), 1);
        }
        Exam::Engine(plan) if plan.mode != Mode::Play => engines::batches::input(plan),
        Exam::Engine(_) => {
            let told: String = runner.told().split_inclusive('\n').take(REQUESTS).collect();
            let count = told.lines().count();
            (told, count)
        }
    };
    (vec![input], cases)
}

/// Verifies the sanitized build on the input of the sample that it was stopped `at`.
fn verify_again(exam: &Exam, copy: &Candidate, at: usize) -> Result<Verification, VerifyError> {
    match *exam {
        Exam::Engine(plan) => engines::verify(&copy.runner, &plan),
        Exam::Solution(exam) => {
            let nth = exam.plan.few()[at];
            let plan = JudgedPlan { own: &[exam.plan.case(nth)], cases: 0, ..exam.plan };
            Ok(Verification { cases_run: nth + 1, ..SolutionExam { plan, ..exam }.verify(copy)? })
        }
    }
}
