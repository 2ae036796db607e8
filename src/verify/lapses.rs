//! What a run that gave no answer means to a verification.

use super::{RunError, RunErrorKind};
use crate::run::{Ending, Finished, Lapse, Limits, OUTPUT_LIMIT, Runner, system};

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
