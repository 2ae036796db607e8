//! One running process, watched until it ends or passes a limit.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::{ChildStdin, Command, Stdio};
use std::time::{Duration, Instant};

use super::capture::Capture;
use super::system::{self, Pid, Usage};
use super::{Limits, last_words, registry};
use crate::text::{Text, text};

/// What a compiler may use.
const TOOL_LIMITS: Limits = Limits { time: Duration::from_secs(120), megabytes: 4096 };

/// The most that a run may print. Debugging text of every board in a search stays below it.
const OUTPUT_LIMIT: usize = 32 << 20;

/// What is kept of each end of a stream, unless all is wanted.
const KEPT_BYTES: usize = 8 << 10;

/// A busy machine slows a program down, but not this much.
const WALL_FACTOR: u32 = 10;

/// How often time and memory are sampled.
const TICK: Duration = Duration::from_millis(10);

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    CpuLimit,
    WallLimit,
    MemoryLimit,
    OutputLimit,
}

impl Ending {
    pub fn describe(self, Limits { time, megabytes }: Limits) -> Text {
        let seconds = time.as_secs_f64();
        match self {
            Ending::Exited(code) => text!("it exited with code {code}", "종료 코드 {code}"),
            Ending::Signalled(signal) => {
                text!("it was killed by {}", "{} 시그널로 종료", system::signal_name(signal))
            }
            Ending::CpuLimit => {
                text!("it used more than {seconds} s of CPU time", "CPU 시간 {seconds}초 초과")
            }
            Ending::WallLimit => text!(
                "it was still waiting after ten times its {seconds} s",
                "제한 {seconds}초의 열 배가 지나도 끝나지 않음"
            ),
            Ending::MemoryLimit => {
                text!("it needs more than {megabytes} MB", "메모리 {megabytes} MB 초과")
            }
            Ending::OutputLimit => {
                text!("it printed more than {} MB", "출력 {} MB 초과", OUTPUT_LIMIT >> 20)
            }
        }
    }
}

/// A run that is over.
#[derive(Debug)]
pub struct Finished {
    pub ending: Ending,
    pub stdout: String,
    pub stderr: String,
    pub cpu: Duration,
    /// The peak, in bytes.
    pub memory: u64,
    pub was_warm: bool,
}

pub struct Process {
    pid: Option<Pid>,
    end_signal: Option<OwnedFd>,
    /// A peak no higher than this may be the harness's own.
    inherited_memory: u64,
    pub stdin: Option<ChildStdin>,
    pub stdout: Capture,
    pub stderr: Capture,
    /// The most seen in samples.
    sampled: Usage,
}

/// Runs a compiler, or another of a language's tools, to its end.
pub fn run_tool(command: &mut Command) -> io::Result<Finished> {
    Process::start(command.stdin(Stdio::null()), Some(TOOL_LIMITS.time), false)?.finish(TOOL_LIMITS)
}

impl Process {
    pub fn start(
        command: &mut Command,
        cpu: Option<Duration>,
        keeps_all: bool,
    ) -> io::Result<Self> {
        system::isolate(command.stdout(Stdio::piped()).stderr(Stdio::piped()), cpu);
        let inherited_memory = system::inherited_memory();
        let mut child = registry::spawn(command)?;
        let pid = Pid::from_child(&child);
        Ok(Self {
            pid: Some(pid),
            end_signal: system::end_signal(pid),
            inherited_memory,
            stdin: child.stdin.take(),
            stdout: Capture::new(
                child.stdout.take(),
                if keeps_all { OUTPUT_LIMIT } else { KEPT_BYTES },
            )?,
            stderr: Capture::new(child.stderr.take(), KEPT_BYTES)?,
            sampled: Usage::default(),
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
        let (pid, start) = (self.pid?, Instant::now());
        let (mut next_sample, mut is_trickling) = (TICK, false);
        loop {
            // Waking for each line would slow a program that flushes, so a trickle is left to gather.
            let stdout = self.stdout.source().filter(|_| !is_trickling);
            let sources = [stdout, self.stderr.source(), self.end_signal.as_ref().map(AsFd::as_fd)];
            let is_brief = is_trickling || self.end_signal.is_none();
            system::wait_for(
                sources.into_iter().flatten(),
                if is_brief { TICK / 10 } else { TICK },
            );
            let has_ended = system::has_ended(pid);
            // Standard error is read first: what it says is done has then reached standard output.
            self.stderr.read();
            is_trickling = (1..KEPT_BYTES).contains(&self.stdout.read());
            if self.stdout.total > OUTPUT_LIMIT {
                return Some(Ending::OutputLimit);
            }
            if has_ended || is_done(self) {
                return None;
            }
            if start.elapsed() >= next_sample {
                next_sample = start.elapsed() + TICK;
                let now = system::sample(pid);
                self.sampled = Usage {
                    cpu: now.cpu.max(self.sampled.cpu),
                    memory: now.memory.max(self.sampled.memory),
                };
                let passed = limits.passed_by(Usage {
                    cpu: now.cpu.saturating_sub(*spent.get_or_insert(now.cpu)),
                    ..now
                });
                let is_late = start.elapsed() > limits.time * WALL_FACTOR;
                if let Some(ending) = passed.or(is_late.then_some(Ending::WallLimit)) {
                    return Some(ending);
                }
            }
        }
    }

    pub fn finish(mut self, limits: Limits) -> io::Result<Finished> {
        // Most runs are over by then, and waking for their output first would only slow them.
        if let Some(end_signal) = &self.end_signal {
            system::wait_for([end_signal.as_fd()].into_iter(), TICK / 2);
        }
        let stopped = self.watch(limits, Some(Duration::ZERO), |_| false);
        let (status, reaped) = registry::end(self.pid.take().expect("only this ends a process"))?;
        let (stdout, stderr) = (self.stdout.take(), self.stderr.take());

        let peak = match reaped.memory {
            peak if peak > self.inherited_memory => peak,
            // It is only an upper bound, which serves where the run was too short for a sample.
            peak if self.sampled.memory == 0 => peak.min(limits.megabytes << 20),
            _ => 0,
        };
        let usage =
            Usage { cpu: reaped.cpu.max(self.sampled.cpu), memory: peak.max(self.sampled.memory) };
        let ending = stopped.or(limits.passed_by(usage)).unwrap_or_else(|| match status.signal() {
            _ if !status.success() && last_words::ran_out_of_memory(&stderr) => Ending::MemoryLimit,
            Some(signal) if system::is_cpu_signal(signal) => Ending::CpuLimit,
            Some(signal) => Ending::Signalled(signal),
            None => Ending::Exited(status.code().unwrap_or(-1)),
        });
        Ok(Finished {
            ending,
            stdout,
            stderr,
            cpu: usage.cpu,
            memory: usage.memory,
            was_warm: false,
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.pid.map(registry::end);
    }
}

impl Limits {
    pub(super) fn passed_by(self, usage: Usage) -> Option<Ending> {
        let memory = (usage.memory > self.megabytes << 20).then_some(Ending::MemoryLimit);
        memory.or((usage.cpu > self.time).then_some(Ending::CpuLimit))
    }
}
