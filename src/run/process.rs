//! One running process, watched until it ends or passes a limit.

use std::fs::{self, File};
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::capture::{Capture, Outlet};
use super::error::LaunchResult;
use super::finished::{Ending, Finished};
use super::limits::{Limits, OUTPUT_LIMIT, Usage};
use super::system::{Exit, Keyboard, Launch, Pipe, ProcessTree, Reaped, Ruleset};
use super::{error_text, registry};
use crate::source::Action;

/// What a compiler may use.
const TOOL_LIMITS: Limits = Limits { time: Duration::from_secs(120), megabytes: 4096 };

/// What is kept of each end of a stream, unless all is wanted.
const KEPT_BYTES: usize = 8 << 10;

/// A busy machine slows a program down, but not this much.
pub const WALL_FACTOR: u32 = 10;

/// How often time and memory are sampled.
const TICK: Duration = Duration::from_millis(10);

/// A longer gap between two samples means that the harness was suspended, and is not counted.
const LONGEST_TICK: Duration = Duration::from_millis(200);

pub struct Process {
    /// `None` once it has been ended.
    tree: Option<Arc<ProcessTree>>,
    pub stdin: Option<ChildStdin>,
    pub stdout: Capture,
    pub stderr: Capture,
    /// The most seen in samples.
    sampled: Usage,
    /// Whether each line is wanted as soon as it is there.
    is_awaited: bool,
    /// How long it may use no CPU time at all.
    patience: Option<Duration>,
}

/// Runs a compiler, or another of a language's tools, to its end. All that it says is kept.
pub fn run_tool(command: &mut Command, rules: Option<&Ruleset>) -> LaunchResult<Finished> {
    let launch = Launch { limits: Some(TOOL_LIMITS), rules, ..Launch::default() };
    let mut process = Process::start(command.stdin(Stdio::null()), launch, true)?;
    process.stderr.keep = OUTPUT_LIMIT;
    process.finish(TOOL_LIMITS)
}

impl Process {
    pub fn start(command: &mut Command, launch: Launch, keeps_all: bool) -> LaunchResult<Self> {
        Self::start_with(command.stdout(Stdio::piped()), launch, keeps_all, None)
    }

    /// Starts it with this file for its standard output, which is emptied.
    pub fn start_into(
        path: &Path,
        command: &mut Command,
        launch: Launch,
        keeps_all: bool,
    ) -> LaunchResult<Self> {
        _ = fs::remove_file(path);
        let file = File::options().append(true).create(true).open(path);
        command.stdout(file.map_err(Action::Write.within(path))?);
        let reader = File::open(path).map_err(Action::Read.within(path))?;
        Self::start_with(command, launch, keeps_all, Some(Outlet::File(reader)))
    }

    /// Starts it with a terminal for its input and its output, and gives that terminal's keyboard.
    pub fn start_at_terminal(
        command: &mut Command,
        launch: Launch,
        size: (u16, u16),
    ) -> LaunchResult<(Self, Keyboard)> {
        let (mut keyboard, screen) = Keyboard::attach(command, size)?;
        let mut process = Self::start_with(
            command,
            Launch { has_terminal: true, ..launch },
            true,
            screen.map(Outlet::Pipe),
        )?;
        keyboard.connect(process.stdin.take())?;
        Ok((process, keyboard))
    }

    pub fn tree(&self) -> Option<&ProcessTree> {
        self.tree.as_deref()
    }

    fn start_with(
        command: &mut Command,
        launch: Launch,
        keeps_all: bool,
        stdout: Option<Outlet>,
    ) -> LaunchResult<Self> {
        let (tree, mut child) = registry::spawn(command.stderr(Stdio::piped()), launch)?;
        let piped = child.stdout.take().map(Pipe::new).transpose()?.map(Outlet::Pipe);
        let stderr = child.stderr.take().map(Pipe::new).transpose()?.map(Outlet::Pipe);
        let kept = if keeps_all { OUTPUT_LIMIT } else { KEPT_BYTES };
        Ok(Self {
            tree: Some(tree),
            stdin: child.stdin.take(),
            stdout: Capture::new(stdout.or(piped), kept),
            stderr: Capture::new(stderr, KEPT_BYTES),
            sampled: Usage::default(),
            is_awaited: false,
            patience: None,
        })
    }

    /// Reads its output until it ends or `is_done`. Gives the limit that it passes first, if any.
    /// The CPU time that it had `spent` before does not count: by default, all up to the first sample.
    pub fn watch(
        &mut self,
        limits: Limits,
        mut spent: Option<Duration>,
        is_done: fn(&Self) -> bool,
    ) -> Option<Ending> {
        let (tree, mut last_sample) = (self.tree.clone()?, Instant::now());
        let (mut waited, mut last_busy, mut is_trickling) = (Duration::ZERO, Duration::ZERO, false);
        loop {
            // Waking for each line would slow a program that flushes, so a trickle is left to gather.
            let pipes = [self.stdout.pipe().filter(|_| !is_trickling), self.stderr.pipe()];
            tree.wait(&pipes, if is_trickling { TICK / 10 } else { TICK });
            let has_ended = tree.has_ended();
            // Standard error is read first: what it says is done has then reached standard output.
            self.stderr.read();
            is_trickling = (1..KEPT_BYTES).contains(&self.stdout.read()) && !self.is_awaited;
            if self.stdout.total > OUTPUT_LIMIT {
                return Some(Ending::OutputLimit);
            }
            if has_ended || is_done(self) {
                return None;
            }
            if last_sample.elapsed() >= TICK {
                waited += last_sample.elapsed().min(LONGEST_TICK);
                last_sample = Instant::now();
                let now = tree.sample();
                last_busy = if now.cpu > self.sampled.cpu { waited } else { last_busy };
                self.sampled = Usage {
                    cpu: now.cpu.max(self.sampled.cpu),
                    memory: now.memory.max(self.sampled.memory),
                };
                let cpu = now.cpu.saturating_sub(*spent.get_or_insert(now.cpu));
                let passed = passed_limit(Usage { cpu, ..now }, limits);
                let is_late = waited > limits.time * WALL_FACTOR
                    || self.patience.is_some_and(|patience| waited - last_busy > patience);
                if let Some(ending) = passed.or(is_late.then_some(Ending::WallLimit)) {
                    return Some(ending);
                }
            }
        }
    }

    /// As `watch`, until it has printed a whole line, or has been idle for `patience`.
    pub fn await_line(&mut self, limits: Limits, patience: Option<Duration>) -> Option<Ending> {
        (self.is_awaited, self.patience) = (true, patience);
        self.watch(limits, None, Self::has_line)
    }

    /// Whether it has printed something, and ended the line.
    pub fn has_line(&self) -> bool {
        let printed = self.stdout.bytes();
        printed.ends_with(b"\n") && !printed.trim_ascii().is_empty()
    }

    pub fn finish(mut self, limits: Limits) -> LaunchResult<Finished> {
        // Most runs are over by then, and waking for their output first would only slow them.
        self.tree.iter().for_each(|tree| tree.wait(&[], TICK / 2));
        let stopped = self.watch(limits, Some(Duration::ZERO), |_| false);
        self.end(stopped, limits)
    }

    /// Ends it if it still runs. `stopped` is the limit that it has passed, if any.
    pub fn end(mut self, stopped: Option<Ending>, limits: Limits) -> LaunchResult<Finished> {
        let tree = self.tree.take().expect("only this ends a process");
        let Reaped { exit, cpu, peak, is_peak_a_bound } = registry::end(&tree)?;
        let (stdout, stderr) = (self.stdout.take(), self.stderr.take());

        let peak = match (is_peak_a_bound, self.sampled.memory) {
            (false, sampled) => peak.max(sampled),
            // A bound serves where the run was too short for a sample.
            (true, 0) => peak.min(limits.megabytes << 20),
            (true, sampled) => sampled,
        };
        let usage = Usage { cpu: cpu.max(self.sampled.cpu), memory: peak };
        let ending = stopped.or(passed_limit(usage, limits)).unwrap_or_else(|| match exit {
            Exit::Code(0) => Ending::Exited(0),
            _ if error_text::ran_out_of_memory(&stderr) => Ending::MemoryLimit,
            Exit::OutOfCpuTime => Ending::CpuLimit,
            Exit::Signal(signal) => Ending::Signalled(signal),
            Exit::Code(code) => Ending::Exited(code),
        });
        Ok(Finished { ending, stdout, stderr, usage, was_warm: false })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.tree.as_deref().map(registry::end);
    }
}

/// The limit that this much passes, if any.
pub fn passed_limit(usage: Usage, limits: Limits) -> Option<Ending> {
    let memory = (usage.memory > limits.megabytes << 20).then_some(Ending::MemoryLimit);
    memory.or((usage.cpu > limits.time).then_some(Ending::CpuLimit))
}
