//! Explains a solution's failure: builds the copies, runs them, and gathers what they show.

use std::io;
use std::time::Duration;

use super::candidates::Candidate;
use crate::board::Board;
use crate::faults::FaultKind;
use crate::problem::{self, Move, Output};
use crate::program::{Incidents, Origin, Runner, error_text};
use crate::report::errors::ProgramError;
use crate::report::words::Describe;
use crate::trace::one_move::Way;
use crate::trace::{self, Finding, Gap, Incident, Logged, LoggingCopy, Seen, Trace, Watch};
use crate::verify::one_move::{self, MoveVerification};
use crate::verify::solution::{self, SolutionVerification};
use crate::verify::{Listener, Progress, Run, RunErrorKind, Verdict};

/// One candidate, and how its inputs are written.
struct Tracing<'a, I: ?Sized> {
    candidate: &'a Candidate<'a>,
    verdict: Verdict,
    /// The input that it failed, and that run.
    failed: Option<(&'a I, &'a Run)>,
    write: &'a (dyn Fn(&I) -> String + Sync),
    progress: Listener<'a>,
}

pub fn largest(
    candidate: &Candidate,
    verified: &SolutionVerification,
    plan: &solution::Plan,
) -> Trace {
    let (verdict, progress) = (verified.verdict, plan.progress);
    let found = verified.counterexample.as_ref().filter(|_| verified.coverage.is_none());
    let failure =
        found.map(|solution::Counterexample { board, best, run, position, .. }| trace::Failure {
            board,
            right: best.tile,
            output: run.error.is_none().then_some(&run.output),
            position: *position,
            is_endless: is_endless(verdict),
        });
    let failed = found.map(|found| (&found.board, &found.run));
    Tracing::<Board> { candidate, verdict, failed, write: &problem::input, progress }
        .trace(|copy| trace::follow(copy, plan.suite.moves(), failure.as_ref()))
}

pub fn one_move(
    candidate: &Candidate,
    verified: &MoveVerification,
    plan: &one_move::Plan,
) -> Trace {
    let (verdict, progress, format) = (verified.verdict, plan.progress, plan.suite.format);
    let found = verified.counterexample.as_ref().filter(|_| verified.coverage.is_none());
    let failure = found.map(|found @ one_move::Counterexample { trial, others, .. }| {
        trace::one_move::Failure {
            moves: &trial.moves,
            way: way(found, verdict),
            format,
            answers: trial.run.error.is_none().then_some(&trial.answers),
            others,
            jobs: plan.jobs,
        }
    });
    let failed = found.map(|found| (&found.trial.moves[..], &found.trial.run));
    Tracing::<[Move]> { candidate, verdict, failed, write: &|moves| format.input(moves), progress }
        .trace(|copy| trace::one_move::follow(copy, failure.as_ref()))
}

fn way(
    one_move::Counterexample { trial, faults, .. }: &one_move::Counterexample,
    verdict: Verdict,
) -> Way {
    let is_alone = trial.moves.len() == 1;
    let cause = faults.first().and_then(|fault| fault.causes.first()).map(|cause| cause.kind);
    match (cause, trial.wrong_move().filter(|_| is_alone)) {
        _ if verdict == Verdict::Flaky => Way::Otherwise,
        // On many boards, it may only be slow.
        _ if is_endless(verdict) && (is_alone || cause.is_some()) => Way::Endless,
        (Some(FaultKind::StateLeftOver), _) => Way::LeftOver,
        (Some(FaultKind::WrongDirections), Some(wrong)) => Way::WrongDirection(wrong),
        (Some(FaultKind::WrongOrientation), Some(wrong)) => Way::WrongOrientation(wrong),
        (_, Some(wrong)) => Way::WrongSlide(wrong),
        _ => Way::Otherwise,
    }
}

fn is_endless(verdict: Verdict) -> bool {
    [Verdict::TimeLimit, Verdict::MemoryLimit, Verdict::OutputLimit].contains(&verdict)
}

impl<I: Sync + ?Sized> Tracing<'_, I> {
    /// Whatever goes wrong here, the verdict and its report stand.
    fn trace(&self, follow: impl FnOnce(&LoggingCopy<I>) -> io::Result<Trace>) -> Trace {
        let Some(origin) = self.candidate.origin else { return Trace::unfollowed(Gap::NoProbes) };
        // It waits for something, and so would every run of a copy.
        let ending = self.failed.and_then(|(_, run)| run.error.as_ref()).map(|error| &error.kind);
        if matches!(ending, Some(RunErrorKind::WallLimit(_))) {
            return Trace::default();
        }
        if let Some((input, run)) = self.failed
            && run.error.as_ref().is_some_and(|it| error_text::tells_of_undefined(&it.message))
            && let Ok(Incidents { crash, undefined, .. }) =
                self.listen(&self.candidate.runner, input)
            && let Some(Incident { message, lines }) = undefined.or(crash)
        {
            let findings = vec![Finding::at(Seen::UndefinedBehaviour(message), lines)];
            return Trace { findings, ..Trace::default() };
        }
        std::thread::scope(|scope| {
            let listen = || self.incidents(origin, self.failed?.0).ok();
            let incidents = std::thread::Builder::new().spawn_scoped(scope, listen);
            let mut trace = self
                .probe(origin, follow)
                .unwrap_or_else(|error| Trace::unfollowed(Gap::Failed(error.describe())));
            let incidents = incidents.ok().and_then(|thread| thread.join().ok()).flatten();
            add(&mut trace, incidents.unwrap_or_default(), self.verdict);
            trace
        })
    }

    fn probe(
        &self,
        origin: &Origin,
        follow: impl FnOnce(&LoggingCopy<I>) -> io::Result<Trace>,
    ) -> Result<Trace, ProgramError> {
        let probed = match origin.probed()? {
            Ok(probed) => probed,
            Err(gap) => return Ok(Trace::unfollowed(gap)),
        };
        let runner = self.candidate.runner.for_copy(&probed.program);
        // A warm run that dies is made again, so it would only be lost time.
        let may_be_warm = self.failed.is_none_or(|(_, run)| run.error.is_none());
        let run = |input: &I, watch: &Watch| -> io::Result<Logged> {
            let (finished, log) =
                runner.run_probed((self.write)(input).as_bytes(), watch, may_be_warm)?;
            (self.progress)(Progress::Ran);
            let has_ended_well = runner.error(&finished).is_none();
            Ok(Logged { log, output: has_ended_well.then_some(Output::Printed(finished.stdout)) })
        };
        Ok(follow(&LoggingCopy { outline: &probed.outline, pace: probed.pace, run: &run })?)
    }

    /// What the sanitizers say of the failing run, or else what the runtime itself does.
    fn incidents(&self, origin: &Origin, input: &I) -> Result<Incidents, ProgramError> {
        let original = &self.candidate.runner;
        match origin.checked()? {
            Some(checked) => self.listen(&original.for_copy(&checked), input),
            // A thread that dies leaves the exit code at 0, and the output blank.
            None if [Verdict::RuntimeError, Verdict::NoOutput].contains(&self.verdict) => {
                self.listen(original, input)
            }
            None => Ok(Incidents::default()),
        }
    }

    fn listen(&self, runner: &Runner, input: &I) -> Result<Incidents, ProgramError> {
        let is_hurried = self.verdict == Verdict::TimeLimit;
        let time = if is_hurried { Duration::from_secs(1) } else { Duration::MAX };
        let finished = runner.run_briefly((self.write)(input).as_bytes(), time)?;
        // What a slow program survives on its way is not why it is slow.
        let is_slow = runner.error(&finished).is_some_and(|it| it.verdict() == Verdict::TimeLimit);
        Ok(if is_slow { Incidents::default() } else { runner.program.incidents(&finished.stderr) })
    }
}

fn add(trace: &mut Trace, Incidents { crash, undefined, warning }: Incidents, verdict: Verdict) {
    let finding = |seen: fn(String) -> Seen, it: Incident| Finding::at(seen(it.message), it.lines);
    let has_died = verdict == Verdict::RuntimeError;
    // A warning is of something that may never run, so it counts only where nothing else is seen
    // and the program behaves as an undefined one does.
    let is_erratic = has_died || verdict == Verdict::Flaky || trace.gap == Some(Gap::CopyDiffers);
    let warning = warning.filter(|_| is_erratic && trace.findings.is_empty());
    match (crash, undefined) {
        (Some(crash), _) if has_died || verdict == Verdict::NoOutput => {
            trace.findings.insert(0, finding(Seen::Crash, crash));
        }
        (None, Some(undefined)) if has_died => {
            trace.findings.insert(0, finding(Seen::Crash, undefined));
        }
        (crash, undefined) => {
            let caught = undefined.or(crash).map(|it| finding(Seen::UndefinedBehaviour, it));
            trace.findings.extend(caught.or(warning.map(|it| finding(Seen::Warned, it))));
        }
    }
}
