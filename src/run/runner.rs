//! Runs a program on one input at a time, from any number of threads.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use super::error::LaunchResult;
use super::error_text;
use super::finished::Finished;
use super::limits::Limits;
use super::process::Process;
use super::program::{Program, WorkingFolder};
use super::slot::Slot;
use super::system::{self, Launch};
use super::warm::{Server, ServerCommand};
use crate::source::{Action, read_up_to};

/// A default dialogue is shorter than this.
const TOLD_BYTES: usize = 2 << 20;

pub struct Runner<'a> {
    pub program: &'a Program,
    idle: Mutex<Vec<Slot>>,
    slots: AtomicUsize,
    /// How to start a warm runtime, if the program has one and it can be built.
    server: OnceLock<Option<ServerCommand>>,
    /// Set for good on request, or once a warm run has failed where a fresh one did not.
    is_cold: AtomicBool,
    /// Whether all of each output is kept, and not just its two ends.
    keeps_all: AtomicBool,
    /// Whether the files that the source reads are there. On a judge they are not.
    supplies_files: AtomicBool,
    /// The file that an answer has been taken from, for want of any on standard output.
    output_file: Mutex<Option<String>>,
    /// The start of what it has been told, where it is told one line at a time.
    told: Mutex<String>,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a Program) -> Self {
        let (idle, slots, server, is_cold, keeps_all, supplies_files, output_file) = <_>::default();
        let told = Mutex::default();
        Self { program, idle, slots, server, is_cold, keeps_all, supplies_files, output_file, told }
    }

    /// A runner for a copy of this one's program, which is run as this one is.
    pub fn for_copy<'b>(&self, copy: &'b Program) -> Runner<'b> {
        let runner = Runner::new(copy);
        runner.supply_files(self.supplies_files.load(Relaxed));
        runner.is_cold.store(self.is_cold.load(Relaxed), Relaxed);
        runner.keeps_all.store(self.keeps_all(), Relaxed);
        runner
    }

    /// From now on, all that it prints is kept.
    pub fn keep_all(&self) {
        self.keeps_all.store(true, Relaxed);
    }

    fn keeps_all(&self) -> bool {
        self.keeps_all.load(Relaxed)
    }

    /// From now on, every run is a fresh one.
    pub fn keep_cold(&self) {
        self.is_cold.store(true, Relaxed);
    }

    /// From now on, each file that the source reads holds the input, or is not there.
    pub fn supply_files(&self, supplies: bool) {
        self.supplies_files.store(supplies, Relaxed);
        // Where it has written so far may be no guide to where it will.
        *locked(&self.output_file) = None;
    }

    /// Runs the program in a fresh process, or if `may_be_warm` and all goes well, in a warm one.
    pub fn run(&self, input: &[u8], may_be_warm: bool) -> LaunchResult<Finished> {
        self.run_within(input, may_be_warm, Duration::MAX)
    }

    /// The same, for no longer than `time`.
    pub fn run_within(
        &self,
        input: &[u8],
        may_be_warm: bool,
        time: Duration,
    ) -> LaunchResult<Finished> {
        self.in_slot(input, |slot| self.run_in(slot, may_be_warm, self.limits(time)))
    }

    fn limits(&self, time: Duration) -> Limits {
        Limits { time: time.min(self.program.limits.time), ..self.program.limits }
    }

    /// Runs it in a fresh process for no longer than `time`, on an input that it may not be meant for.
    pub fn run_briefly(&self, input: &[u8], time: Duration) -> LaunchResult<Finished> {
        self.in_slot(input, |slot| self.run_fresh(slot, self.limits(time), false))
    }

    /// The file that its runs have been given their input in, and that an answer was taken from.
    pub fn files_used(&self) -> (Option<String>, Option<String>) {
        let input = self.program.files.inputs.first().filter(|_| self.supplies_files.load(Relaxed));
        (input.cloned(), locked(&self.output_file).clone())
    }

    /// Runs it in a fresh process, and keeps all that it prints.
    pub fn run_keeping_all(&self, input: &[u8], limits: Limits) -> LaunchResult<Finished> {
        self.in_slot(input, |slot| self.run_fresh(slot, limits, true))
    }

    /// Runs it as the last arguments of another command.
    pub(super) fn run_under(
        &self,
        outer: &[OsString],
        input: &[u8],
        time: Duration,
    ) -> LaunchResult<Finished> {
        let (words, limits) = ([outer, &self.program.command].concat(), self.program.limits);
        let launch = Launch { limits: Some(Limits { time, ..limits }), ..self.launch() };
        self.in_slot(input, |slot| self.run_alone(&words, slot, launch, false))
    }

    /// Starts a project's program, with a pipe for its input that never blocks.
    pub(super) fn start(&self) -> LaunchResult<Process> {
        self.start_as(&self.program.command, None)
    }

    /// The same, for another command among the same files.
    pub(super) fn start_as(
        &self,
        words: &[OsString],
        folder: Option<&Path>,
    ) -> LaunchResult<Process> {
        let mut command = self.command(words, None);
        folder.map(|folder| command.current_dir(folder));
        let process =
            Process::start(command.stdin(Stdio::piped()), self.launch(), self.keeps_all())?;
        process.stdin.iter().try_for_each(system::never_block)?;
        Ok(process)
    }

    pub(super) fn note_told(&self, line: &str) {
        let mut told = locked(&self.told);
        if told.len() < TOLD_BYTES {
            *told += line;
        }
    }

    /// The input with which a dialogue can be had again.
    pub fn told(&self) -> String {
        locked(&self.told).clone()
    }

    /// Runs it warm if it can be, with one more file in its working folder, for no longer than `time`.
    pub fn run_given(
        &self,
        input: &[u8],
        (name, text): (&str, &str),
        time: Duration,
    ) -> LaunchResult<Finished> {
        self.in_slot(input, |slot| {
            slot.give(name, text)?;
            self.run_in(slot, true, self.limits(time))
        })
    }

    /// Runs it with more files in its working folder, and gives the start of one that it writes.
    pub fn run_with_files(
        &self,
        input: &[u8],
        may_be_warm: bool,
        given: &[(&str, &str)],
        (taken, most_bytes): (&str, usize),
    ) -> LaunchResult<(Finished, String)> {
        let mut written = Vec::new();
        let finished = self.in_slot(input, |slot| {
            given.iter().try_for_each(|(name, text)| slot.give(name, text))?;
            let taken = slot.folder.join(taken);
            let finished = self.run_in(slot, may_be_warm, self.program.limits)?;
            // A program that dies at once leaves none.
            written =
                File::open(&taken).and_then(|it| read_up_to(most_bytes, it)).unwrap_or_default();
            _ = fs::remove_file(taken);
            Ok(finished)
        })?;
        Ok((finished, String::from_utf8_lossy(&written).into_owned()))
    }

    /// What a run that exited with 0 has said of a failure, or at all where it printed nothing else.
    pub fn complaint(&self, finished: &Finished) -> String {
        let matters =
            finished.stdout.trim().is_empty() || error_text::tells_of_failure(&finished.stderr);
        if finished.has_ended_well() && matters { self.error_text(finished) } else { String::new() }
    }

    /// The program's own account of how a run ended.
    pub fn error_text(&self, finished: &Finished) -> String {
        self.program.in_users_terms(&error_text::of_run(finished, &self.program.name))
    }

    fn in_slot(
        &self,
        input: &[u8],
        run: impl FnOnce(&mut Slot) -> LaunchResult<Finished>,
    ) -> LaunchResult<Finished> {
        let taken = locked(&self.idle).pop();
        let mut slot =
            taken.map_or_else(|| Slot::new(self.program, self.slots.fetch_add(1, Relaxed)), Ok)?;
        slot.reset(input, &self.program.files)?;
        if self.supplies_files.load(Relaxed) {
            slot.supply(input, &self.program.files)?;
        }
        let mut finished = run(&mut slot)?;
        if finished.stdout.trim().is_empty()
            && let Some((name, text)) = slot.written(&self.program.files, self.keeps_all())
        {
            *locked(&self.output_file) = Some(name.to_owned());
            finished.stdout = text;
        }
        locked(&self.idle).push(slot);
        Ok(finished)
    }

    pub(super) fn command(&self, words: &[OsString], slot: Option<&Slot>) -> Command {
        let mut command = self.program.environment.command(words);
        let folder = match &self.program.folder {
            WorkingFolder::Users => None,
            WorkingFolder::Mirrored(folder) => Some(folder),
            WorkingFolder::Slot { .. } => slot.map(|slot| &slot.folder),
        };
        if let Some(folder) = folder {
            command.current_dir(folder).env("PWD", folder);
        }
        command
    }

    pub(super) fn launch(&self) -> Launch<'a> {
        Launch { rules: self.program.rules.as_ref(), ..Launch::default() }
    }

    fn run_in(&self, slot: &mut Slot, may_be_warm: bool, limits: Limits) -> LaunchResult<Finished> {
        if may_be_warm && self.program.is_childless {
            let launch = Launch { limits: Some(limits), is_childless: true, ..self.launch() };
            return self.run_alone(&self.program.command, slot, launch, self.keeps_all());
        }
        let server = may_be_warm.then(|| self.warm_command()).flatten();
        if let Some(finished) = server.and_then(|server| self.run_warm(slot, server, limits)) {
            return Ok(finished);
        }
        let fresh = self.run_fresh(slot, limits, self.keeps_all())?;
        let has_had_time = server.is_some() && limits == self.program.limits;
        self.is_cold.fetch_or(has_had_time && fresh.has_ended_well(), Relaxed);
        Ok(fresh)
    }

    fn run_fresh(&self, slot: &Slot, limits: Limits, keeps_all: bool) -> LaunchResult<Finished> {
        let launch = Launch { limits: Some(limits), ..self.launch() };
        self.run_alone(&self.program.command, slot, launch, keeps_all)
    }

    fn run_alone(
        &self,
        words: &[OsString],
        slot: &Slot,
        launch: Launch,
        keeps_all: bool,
    ) -> LaunchResult<Finished> {
        let mut command = self.command(words, Some(slot));
        command.stdin(File::open(&slot.stdin).map_err(Action::Read.within(&slot.stdin))?);
        let process = match self.program.is_node {
            true => Process::start_into(&slot.stdout, &mut command, launch, keeps_all)?,
            false => Process::start(&mut command, launch, keeps_all)?,
        };
        // It holds the input open, which on Windows would keep the folder from being removed.
        drop(command);
        process.finish(launch.limits.unwrap_or(self.program.limits))
    }

    fn warm_command(&self) -> Option<&[OsString]> {
        if self.is_cold.load(Relaxed) {
            return None;
        }
        let server = self.server.get_or_init(|| ServerCommand::new(self.program)).as_ref()?;
        Some(&server.words)
    }

    /// A run in the slot's server, if it is a clean one.
    fn run_warm(&self, slot: &mut Slot, words: &[OsString], limits: Limits) -> Option<Finished> {
        let running = slot.server.take();
        let mut server = running.or_else(|| {
            let mut command = self.command(words, Some(slot));
            Server::start(command.arg(&slot.stdin), self.launch(), self.keeps_all()).ok()
        })?;
        let finished = server.run(limits)?;
        slot.server = Some(server);
        Some(finished)
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
