//! A program that has been built, and what its runs mean to a verification.

use crate::build::{Origin, Warning};
use crate::run::{Ending, Finished, Lapse, Limits, OUTPUT_LIMIT, Program, Runner, system};
use crate::verify::{RunError, RunErrorKind, Verdict, Verification};

pub struct Candidate<'a> {
    pub runner: Runner<'a>,
    pub origin: Option<&'a Origin>,
}

impl<'a> Candidate<'a> {
    /// The same candidate in another build.
    pub fn for_copy(&self, copy: &'a Program) -> Self {
        Self { runner: self.runner.for_copy(copy), origin: self.origin }
    }

    /// Of the files that its runs have needed.
    pub fn file_warnings(&self, verification: &Verification) -> Vec<Warning> {
        let (input, output) = self.runner.files_used();
        let used = input.map(Warning::InputFile).into_iter().chain(output.map(Warning::OutputFile));
        let used: Vec<Warning> = used.collect();
        // No run of one that hangs at once has shown whether it needs them.
        let is_untried = (verification.verdict, verification.cases_run) == (Verdict::TimeLimit, 1);
        if used.is_empty() && !is_untried {
            return used;
        }
        [Warning::of_absolute_paths(&self.runner.program.files), used].concat()
    }
}

/// What went wrong with a run, unless it exited with 0.
pub fn error_of(runner: &Runner, finished: &Finished) -> Option<RunError> {
    let Limits { time, megabytes } = runner.program.limits;
    let kind = match finished.ending {
        Ending::Exited(0) => return None,
        Ending::Exited(code) => RunErrorKind::ExitCode(code),
        Ending::Signalled(signal) => RunErrorKind::Signal(system::signal_name(signal)),
        Ending::CpuLimit => RunErrorKind::CpuLimit(time),
        Ending::WallLimit => RunErrorKind::WallLimit(time),
        Ending::MemoryLimit => RunErrorKind::MemoryLimit { megabytes },
        Ending::OutputLimit => RunErrorKind::OutputLimit { megabytes: OUTPUT_LIMIT >> 20 },
    };
    Some(RunError::new(kind, runner.error_text(finished)))
}

/// What went wrong where a reply was due.
pub fn error_of_lapse(runner: &Runner, lapse: Lapse) -> RunError {
    let told = |kind, finished| RunError::new(kind, runner.error_text(finished));
    match &lapse {
        Lapse::Ended(run) => {
            error_of(runner, run).unwrap_or_else(|| told(RunErrorKind::MissingReply, run))
        }
        Lapse::NotFlushed(run) => told(RunErrorKind::NotFlushed, run),
        Lapse::ExtraLine(lines) => RunError::new(RunErrorKind::ExtraReply, lines),
    }
}
