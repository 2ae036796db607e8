//! A driver of the harness's own, which stays up and flushes one line for each that it is sent.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use super::error::LaunchResult;
use super::finished::Finished;
use super::limits::Limits;
use super::process::Process;
use super::runner::Runner;

/// A driver that uses no CPU time for this long, and for half its time, is stuck on something that
/// it has no stand-in for.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Conversation(Option<Process>);

impl Conversation {
    /// The bytes that may be sent at once. They fit in a pipe on any system.
    pub const ROOM: usize = 32 << 10;

    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    pub fn open(
        &mut self,
        runner: &Runner,
        command: &[OsString],
        folder: Option<&Path>,
    ) -> LaunchResult<()> {
        runner.keep_all();
        self.0 = Some(runner.start_as(command, folder)?);
        Ok(())
    }

    pub fn close(&mut self) {
        self.0 = None;
    }

    /// The replies to these lines, and the driver's run if it ends before the last.
    pub fn ask(&mut self, lines: &str, limits: Limits) -> LaunchResult<(String, Option<Finished>)> {
        let mut replies = String::new();
        let Some(mut process) = self.0.take() else { return Ok((replies, None)) };
        // If it does not read, it will not reply either.
        _ = process.stdin.as_mut().map(|stdin| stdin.write_all(lines.as_bytes()));
        let mut due = lines.matches('\n').count();
        while due > 0 {
            let stopped = process.await_line(limits, Some(PATIENCE.max(limits.time / 2)));
            if stopped.is_some() || !process.has_line() {
                let finished = process.end(stopped, Limits { time: Duration::MAX, ..limits })?;
                replies += &finished.stdout[..finished.stdout.rfind('\n').map_or(0, |at| at + 1)];
                return Ok((replies, Some(finished)));
            }
            let text = process.stdout.take();
            due = due.saturating_sub(text.matches('\n').count());
            replies += &text;
        }
        process.stderr.take();
        self.0 = Some(process);
        Ok((replies, None))
    }
}
