//! Explains a solution's failure: builds the copies, runs them, and gathers what they show.

use std::thread;
use std::time::Duration;

use super::candidate::Candidate;
use crate::build::probe::{LOG_FILE, WATCH_FILE};
use crate::build::{BuildError, Origin, Probed, Unprobed};
use crate::problem::Output;
use crate::run::incidents::Incidents;
use crate::run::{Ending, LaunchResult, Runner, WarmRuntime, error_text};
use crate::trace::record::{LOG_BYTES, Recorder, Recording, Watch};
use crate::trace::{self, Seen, Trace, Unfollowed, incident};
use crate::verify::judged::{Counterexample, JudgedPlan};
use crate::verify::{Listener, Progress, RunError, RunErrorKind, Stage, Verdict};

/// Which solutions are followed.
#[derive(Clone, Copy)]
pub enum When {
    Never,
    /// Those that have failed, in a language with probes.
    Failed,
    Always,
}

struct Tracing<'a> {
    candidate: &'a Candidate<'a>,
    origin: &'a Origin,
    plan: &'a JudgedPlan<'a>,
    verdict: Verdict,
    failure: Option<&'a Counterexample>,
}

/// Whatever goes wrong here, the verdict stands.
pub fn follow(
    candidate: &Candidate,
    plan: &JudgedPlan,
    when: When,
    verdict: Verdict,
    failure: Option<&Counterexample>,
) -> Option<Trace> {
    let is_wanted = match when {
        When::Never => false,
        When::Failed => failure.is_some() && candidate.origin.is_some_and(Origin::has_probes),
        When::Always => true,
    };
    is_wanted.then(|| {
        (plan.progress)(Progress::Begins(Stage::Tracing));
        match candidate.origin {
            Some(origin) => Tracing { candidate, origin, plan, verdict, failure }.trace(),
            None => Trace::unfollowed(Unfollowed::Unprobed(Unprobed::NoProbes)),
        }
    })
}

/// Builds the copy with probes, and lends it to `work`.
pub fn with_a_recorder<T>(
    (candidate, origin): (&Candidate, &Origin),
    progress: Listener,
    may_be_warm: bool,
    work: impl FnOnce(&Recorder) -> T,
) -> Result<Result<T, Unprobed>, BuildError> {
    Ok(origin.probed()?.map(|Probed { program, outline, pace }| {
        let runner = candidate.runner.for_copy(&program);
        // It may end its own process, which only a fork server outlives.
        let may_be_warm = may_be_warm && matches!(program.warm, Some(WarmRuntime::Python));
        let run = |input: &str, watch: &Watch| {
            let (given, taken) = ([(WATCH_FILE, &*watch.encode())], (LOG_FILE, 2 * LOG_BYTES));
            let (finished, log) =
                runner.run_with_files(input.as_bytes(), may_be_warm, &given, taken)?;
            progress(Progress::Ran);
            let output = finished.has_ended_well().then_some(Output::Printed(finished.stdout));
            Ok(Recording { log, output })
        };
        work(&Recorder { outline: &outline, pace, run: &run })
    }))
}

impl Tracing<'_> {
    fn trace(&self) -> Trace {
        let (file, error) = (&self.origin.file, self.error());
        // It waits for something, and so would every run of a copy.
        if error.is_some_and(|it| matches!(it.kind, RunErrorKind::WallLimit(_))) {
            return Trace::default();
        }
        if error.is_some_and(|it| error_text::tells_of_undefined(&it.message))
            && let Ok(Incidents { crash, undefined, .. }) = self.listen(&self.candidate.runner)
            && let Some(said) = undefined.or(crash)
        {
            return Trace::of([incident::finding(Seen::UndefinedBehaviour, said, file)]);
        }
        thread::scope(|scope| {
            let said = thread::Builder::new().spawn_scoped(scope, || self.incidents().ok());
            let trace = self.probe().unwrap_or_else(|it| Trace::unfollowed(Unfollowed::Failed(it)));
            let said = said.ok().and_then(|thread| thread.join().ok()).flatten();
            incident::joined(trace, said.unwrap_or_default(), file, self.verdict)
        })
    }

    fn error(&self) -> Option<&RunError> {
        self.failure?.trial.run.error.as_ref()
    }

    fn probe(&self) -> Result<Trace, BuildError> {
        // A warm run that dies is made again, so it would only be lost time.
        let (plan, may_be_warm) = (self.plan, self.error().is_none());
        let follow = |recorder: &Recorder| {
            trace::follow(recorder, plan.suite.task(), self.failure, plan.jobs)
        };
        Ok(
            match with_a_recorder(
                (self.candidate, self.origin),
                plan.progress,
                may_be_warm,
                follow,
            )? {
                Ok(trace) => trace?,
                Err(reason) => Trace::unfollowed(Unfollowed::Unprobed(reason)),
            },
        )
    }

    /// What the sanitizers say of the failing run, or else what the runtime itself does.
    fn incidents(&self) -> Result<Incidents, BuildError> {
        let original = &self.candidate.runner;
        Ok(match self.failure.map(|_| self.origin.checked()).transpose()?.flatten() {
            Some(checked) => self.listen(&original.for_copy(&checked))?,
            // A thread that dies leaves the exit code at 0, and the output blank.
            None if [Verdict::RuntimeError, Verdict::NoOutput].contains(&self.verdict) => {
                self.listen(original)?
            }
            None => Incidents::default(),
        })
    }

    fn listen(&self, runner: &Runner) -> LaunchResult<Incidents> {
        let Some(found) = self.failure else { return Ok(Incidents::default()) };
        let is_hurried = self.verdict == Verdict::TimeLimit;
        let time = if is_hurried { Duration::from_secs(1) } else { Duration::MAX };
        let finished = runner.run_briefly(found.trial.case.input().as_bytes(), time)?;
        // What a slow program survives on its way is not why it is slow.
        let is_slow = [Ending::CpuLimit, Ending::WallLimit].contains(&finished.ending);
        Ok(if is_slow { Incidents::default() } else { runner.program.incidents(&finished.stderr) })
    }
}
