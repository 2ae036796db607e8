//! A program at a terminal of its own.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use super::error::LaunchResult;
use super::finished::{Ending, Finished};
use super::limits::{Limits, Usage};
use super::process::Process;
use super::runner::Runner;
use super::system::{Insight, Keyboard};

pub struct Terminal {
    process: Process,
    pub keyboard: Keyboard,
    /// There is none on a system that shows nothing of another process.
    pub insight: Option<Insight>,
}

impl Terminal {
    /// `size` is its rows and columns, and `settings` are added to its environment.
    pub fn open(
        runner: &Runner,
        (command, folder): (&[OsString], &Path),
        size: (u16, u16),
        settings: &[(&str, &str)],
    ) -> LaunchResult<Self> {
        let mut command = runner.command(command, None);
        command.current_dir(folder).envs(settings.iter().copied()).env("TERM", "xterm");
        command.env("LINES", size.0.to_string()).env("COLUMNS", size.1.to_string());
        let (process, keyboard) = Process::start_at_terminal(&mut command, runner.launch(), size)?;
        Ok(Self {
            insight: process.tree().and_then(|tree| Insight::of(tree.id())),
            process,
            keyboard,
        })
    }

    /// Waits no longer than this for it to print, and gives whether it has.
    pub fn listen(&mut self, time: Duration) -> bool {
        self.process.tree().inspect(|tree| tree.wait(&[self.process.stdout.pipe()], time));
        self.process.stderr.read();
        self.process.stdout.read() > 0
    }

    /// What it has printed since this was last asked.
    pub fn take(&mut self) -> String {
        let printed = self.process.stdout.take();
        // A console of Windows begins each line at its left, which a pipe does not.
        if cfg!(windows) { printed.replace('\n', "\r\n") } else { printed }
    }

    pub fn has_ended(&self) -> bool {
        self.process.tree().is_none_or(|tree| tree.has_ended())
    }

    pub fn usage(&self) -> Usage {
        self.process.tree().map(|tree| tree.sample()).unwrap_or_default()
    }

    /// `stopped` is the limit that it has passed, if any. Its time is limited for each key, and not in all.
    pub fn end(self, stopped: Option<Ending>, limits: Limits) -> LaunchResult<Finished> {
        self.process.end(stopped, Limits { time: Duration::MAX, ..limits })
    }
}
