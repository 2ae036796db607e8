//! A program that stays up, and is waited for after each line.

use std::collections::HashSet;
use std::io::Write;
use std::time::{Duration, Instant};

use super::batch::{self, START_UP};
use super::error::LaunchResult;
use super::finished::{Ending, Finished};
use super::limits::Limits;
use super::process::Process;
use super::runner::Runner;

/// A program that does nothing for this long, and for as long again as it takes to start, is
/// waiting for more input.
const PATIENCE: Duration = Duration::from_secs(2);

/// What came in place of a reply.
pub enum Lapse {
    /// It ended, or was stopped.
    Ended(Finished),
    /// It replied only when its input had ended.
    NotFlushed(Finished),
    /// The reply, and the line that followed it.
    ExtraLine(String),
}

pub struct Dialogue<'a> {
    runner: &'a Runner<'a>,
    /// It is started when it is needed, and anew after it has failed.
    process: Option<Process>,
    /// The first words of the requests that this process has answered.
    answered: HashSet<String>,
    patience: Option<Duration>,
    /// Whether its patience holds for every request, and not only for the first of each kind.
    is_hasty: bool,
}

impl<'a> Dialogue<'a> {
    pub fn new(runner: &'a Runner<'a>) -> Self {
        Self { runner, process: None, answered: HashSet::new(), patience: None, is_hasty: false }
    }

    /// One with a program that is often made to fall silent, and is not judged by that.
    pub fn hasty(runner: &'a Runner<'a>) -> Self {
        Self { patience: Some(PATIENCE / 2), is_hasty: true, ..Self::new(runner) }
    }

    /// Runs the program on one request alone. From what that takes, a reply that is stuck in a
    /// buffer can later be told from a slow one. Gives the run if it dies whatever it is asked.
    pub fn rehearse(&mut self, request: &str) -> LaunchResult<Option<Finished>> {
        let (start, limits) = (Instant::now(), self.first_limits());
        let run = self.runner.run_keeping_all(request.as_bytes(), limits)?;
        self.patience = Some(PATIENCE + 2 * start.elapsed());
        let dies = batch::replies(&run).next().is_none()
            && run.ending.is_death()
            && self.runner.run_keeping_all(b"", limits)?.is_like(&run);
        Ok(dies.then_some(run))
    }

    /// Sends one line, and gives the next that is not blank.
    pub fn ask(&mut self, request: &str) -> LaunchResult<Result<String, Lapse>> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => {
                self.answered.clear();
                self.runner.start()?
            }
        };
        // The first request of a kind may find code that has yet to be loaded or compiled.
        let kind = request.split_whitespace().next().unwrap_or_default();
        let is_first = !self.answered.contains(kind) && self.answered.insert(kind.to_owned());
        let limits = if is_first { self.first_limits() } else { self.runner.program.limits };

        self.runner.note_told(request);
        // If it does not read, it will not reply either.
        _ = process.stdin.as_mut().map(|stdin| stdin.write_all(request.as_bytes()));
        let stopped =
            process.await_line(limits, self.patience.filter(|_| is_first || self.is_hasty));
        if stopped.is_some() || !process.has_line() {
            return self.failure(process, stopped, limits).map(Err);
        }
        let text = process.stdout.take();
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let reply = lines.next().unwrap_or_default().to_owned();
        if let Some(extra) = lines.next() {
            return Ok(Err(Lapse::ExtraLine(format!("{reply}\n{extra}"))));
        }
        process.stderr.take();
        self.process = Some(process);
        Ok(Ok(reply))
    }

    fn first_limits(&self) -> Limits {
        let limits = self.runner.program.limits;
        Limits { time: START_UP * limits.time, ..limits }
    }

    fn failure(
        &self,
        mut process: Process,
        mut stopped: Option<Ending>,
        limits: Limits,
    ) -> LaunchResult<Lapse> {
        let was_waiting = stopped == Some(Ending::WallLimit);
        if was_waiting {
            process.stdin = None;
            let last_chance = Limits { time: self.patience.unwrap_or(PATIENCE), ..limits };
            stopped = process.await_line(last_chance, Some(last_chance.time)).and(stopped);
        }
        // Its time is limited for each request, and not in all.
        let finished = process.end(stopped, Limits { time: Duration::MAX, ..limits })?;
        let is_late = was_waiting && !finished.stdout.trim().is_empty();
        Ok(if is_late { Lapse::NotFlushed(finished) } else { Lapse::Ended(finished) })
    }
}
