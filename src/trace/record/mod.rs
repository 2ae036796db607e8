//! Runs a copy of a program that has probes, and reads what it logs.

mod log;
mod watch;

pub use log::{Log, LogStep, Variable, parting, source_name};
pub use watch::{LOG_BYTES, Thinning, Watch};

use crate::board::Board;
use crate::problem::{self, Case, Output};
use crate::run::LaunchResult;
use crate::source::Outline;

/// The steps of a run that log their site, which is some hundreds of moves.
pub const LONG_TRAIL: u64 = 120_000;
pub const SHORT_TRAIL: u64 = 20_000;

/// The most steps of one close-up. A move on the largest board takes a few thousand.
pub const LONGEST_CLOSE_UP: u64 = 8000;

/// A copy of a program, with probes.
pub struct Recorder<'a> {
    pub outline: &'a Outline,
    /// About how many steps it takes in a second. Budgets count steps, so that what is found is
    /// the same on any machine.
    pub pace: u64,
    pub run: &'a (dyn Fn(&str, &Watch) -> LaunchResult<Recording> + Sync),
}

/// What a copy is run on.
pub struct Stimulus {
    pub input: String,
    /// The most rows or columns of a board in it.
    pub side: usize,
}

/// What one run of a copy gives.
pub struct Recording {
    pub log: String,
    /// What it printed, or `None` if it did not end well.
    pub output: Option<Output>,
}

/// How a run of a copy ended.
pub enum End {
    Printed(Output),
    /// At the last step of its watch, or with its log full.
    Stopped,
    Died,
}

impl End {
    pub fn output(&self) -> Option<&Output> {
        if let Self::Printed(output) = self { Some(output) } else { None }
    }
}

impl From<&Case> for Stimulus {
    fn from(case: &Case) -> Self {
        Self { input: case.input(), side: case.side() }
    }
}

/// The input of a search.
impl From<&Board> for Stimulus {
    fn from(board: &Board) -> Self {
        Self { input: problem::input(board), side: board.cols() }
    }
}

impl Recorder<'_> {
    /// A watch that logs nothing, and ends at `last_step`.
    pub fn watch(&self, stimulus: &Stimulus, last_step: u64) -> Watch {
        let quotas = vec![0; self.outline.sites.len()];
        Watch { side: stimulus.side, quotas, last_step, ..Watch::default() }
    }

    pub fn log(&self, stimulus: &Stimulus, watch: &Watch) -> LaunchResult<(Log, End)> {
        Ok(self.read((self.run)(&stimulus.input, watch)?))
    }

    pub fn read(&self, Recording { log, output }: Recording) -> (Log, End) {
        let log = Log::parse(&log, self.outline.sites.len());
        let end = match output {
            Some(output) if log.is_complete => End::Printed(output),
            Some(_) => End::Stopped,
            None => End::Died,
        };
        (log, end)
    }

    /// A run in which the site of every step is logged, and no variable.
    pub fn trail(&self, stimulus: &Stimulus) -> LaunchResult<Recording> {
        let watch = Watch { trail: 0..LONG_TRAIL, ..self.watch(stimulus, LONG_TRAIL) };
        (self.run)(&stimulus.input, &watch)
    }

    /// A run in which every step is logged with every variable, as far as that can be afforded.
    pub fn close_up(&self, stimulus: &Stimulus) -> LaunchResult<Recording> {
        let steps = 1..LONGEST_CLOSE_UP;
        let watch = Watch { close_ups: vec![steps], ..self.watch(stimulus, LONGEST_CLOSE_UP) };
        (self.run)(&stimulus.input, &watch)
    }
}
