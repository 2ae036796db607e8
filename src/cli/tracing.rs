//! Explains a solution's failure: builds the copies, runs them, and gathers what they show.

use std::io;

use super::candidates::Candidate;
use crate::board::Board;
use crate::problem::{self, Output};
use crate::program::{Incidents, Origin, Runner};
use crate::report::errors::ProgramError;
use crate::trace::{
    self, Failure, Finding, Gap, Incident, Logged, LoggingCopy, Seen, Trace, Watch,
};
use crate::verify::solution::{Counterexample, Plan, SolutionVerification};
use crate::verify::{Progress, RunErrorKind, Verdict};

/// Whatever goes wrong here, the verdict and its report stand.
pub fn trace(candidate: &Candidate, verified: &SolutionVerification, plan: &Plan) -> Trace {
    let Some(origin) = candidate.origin else { return Trace::unfollowed(Gap::NoProbes) };
    let found = verified.counterexample.as_ref().filter(|_| verified.coverage.is_none());
    let verdict = verified.verdict;
    // It waits for something, and so would every run of a copy.
    let ending = found.and_then(|found| found.run.error.as_ref()).map(|error| &error.kind);
    if matches!(ending, Some(RunErrorKind::WallLimit(_))) {
        return Trace::default();
    }
    std::thread::scope(|scope| {
        let listen = || incidents(origin, &candidate.runner, found?, verdict).ok();
        let incidents = std::thread::Builder::new().spawn_scoped(scope, listen);
        let mut trace = follow(origin, &candidate.runner, found, verdict, plan)
            .unwrap_or_else(|_| Trace::unfollowed(Gap::CopyDoesNotBuild));
        let incidents = incidents.ok().and_then(|thread| thread.join().ok()).flatten();
        add(&mut trace, incidents.unwrap_or_default(), verdict);
        trace
    })
}

fn is_endless(verdict: Verdict) -> bool {
    [Verdict::TimeLimit, Verdict::MemoryLimit, Verdict::OutputLimit].contains(&verdict)
}

fn follow(
    origin: &Origin,
    original: &Runner,
    found: Option<&Counterexample>,
    verdict: Verdict,
    plan: &Plan,
) -> Result<Trace, ProgramError> {
    let probed = match origin.probed()? {
        Ok(probed) => probed,
        Err(gap) => return Ok(Trace::unfollowed(gap)),
    };
    let runner = original.for_copy(&probed.program);
    // A warm run that dies is made again, so it would only be lost time.
    let may_be_warm = found.is_none_or(|found| found.run.error.is_none());
    let run = |board: &Board, watch: &Watch| -> io::Result<Logged> {
        let (finished, log) =
            runner.run_probed(problem::input(board).as_bytes(), watch, may_be_warm)?;
        (plan.progress)(Progress::Ran);
        let has_ended_well = runner.error(&finished).is_none();
        Ok(Logged { log, output: has_ended_well.then_some(Output::Printed(finished.stdout)) })
    };
    let failure = found.map(|Counterexample { board, best, run, position, .. }| Failure {
        board,
        right: best.tile,
        output: run.error.is_none().then_some(&run.output),
        position: *position,
        is_endless: is_endless(verdict),
    });
    let copy = LoggingCopy { outline: &probed.outline, pace: probed.pace, run: &run };
    Ok(trace::follow(&copy, plan.suite.moves(), failure.as_ref())?)
}

/// What the sanitizers say of the failing run, or else what the runtime itself does.
fn incidents(
    origin: &Origin,
    original: &Runner,
    found: &Counterexample,
    verdict: Verdict,
) -> Result<Incidents, ProgramError> {
    let listen = |runner: &Runner| {
        let finished = runner.run(problem::input(&found.board).as_bytes(), false)?;
        // What a slow program survives on its way is not why it is slow.
        let is_slow = runner.error(&finished).is_some_and(|it| it.verdict() == Verdict::TimeLimit);
        Ok(if is_slow { Incidents::default() } else { runner.program.incidents(&finished.stderr) })
    };
    match origin.checked()? {
        Some(checked) => listen(&original.for_copy(&checked)),
        // A thread that dies leaves the exit code at 0, and the output blank.
        None if [Verdict::RuntimeError, Verdict::NoOutput].contains(&verdict) => listen(original),
        None => Ok(Incidents::default()),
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
