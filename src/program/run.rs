//! Runs a program on one input at a time, from any number of threads.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::process::{Ending, Finished, Process};
use super::source::MAX_PARENTS;
use super::warm::Server;
use super::{Limits, Program, context, last_words, system};
use crate::text::{Text, text};

pub struct Runner<'a> {
    pub program: &'a Program,
    idle: Mutex<Vec<Slot>>,
    slots: AtomicUsize,
    /// The command that starts a warm runtime, if the program has one and it can be built.
    warm_command: OnceLock<Option<Vec<std::ffi::OsString>>>,
    /// Set for good once a warm run has failed where a fresh one did not.
    is_cold: AtomicBool,
    /// Set once an answer has been taken from an output file.
    wrote_file: AtomicBool,
}

/// The files and the warm runtime of one run at a time.
struct Slot {
    /// Standard input is a file, so that `fstat`, `mmap` and `/dev/stdin` work as on a judge.
    stdin: PathBuf,
    /// The working directory. It lies deep enough for `../input.txt` to stay in the slot.
    folder: PathBuf,
    server: Option<Server>,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a Program) -> Self {
        let (idle, slots, warm_command, is_cold, wrote_file) = <_>::default();
        Self { program, idle, slots, warm_command, is_cold, wrote_file }
    }

    /// Runs the program in a fresh process, or if `may_be_warm` and all goes well, in a warm one.
    ///
    /// # Errors
    /// If its files cannot be written, or it cannot be started.
    pub fn run(&self, input: &[u8], may_be_warm: bool) -> io::Result<Finished> {
        self.in_slot(input, true, |slot| {
            let warm = if may_be_warm { self.run_warm(slot) } else { None };
            if let Some(Some(finished)) = warm {
                return Ok(finished);
            }
            let fresh = self.run_fresh(slot, self.program.limits, false)?;
            self.is_cold.fetch_or(warm.is_some() && fresh.ending == Ending::Exited(0), Relaxed);
            Ok(fresh)
        })
    }

    /// Runs it as a judge would, without the input files that it names.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_without_files(&self, input: &[u8]) -> io::Result<Finished> {
        self.in_slot(input, false, |slot| self.run_fresh(slot, self.program.limits, false))
    }

    /// Runs it in a fresh process, and keeps all that it prints.
    pub(super) fn run_keeping_all(&self, input: &[u8], limits: Limits) -> io::Result<Finished> {
        self.in_slot(input, true, |slot| self.run_fresh(slot, limits, true))
    }

    /// The file that it has written an answer to, in place of standard output.
    pub fn output_file(&self) -> Option<&str> {
        self.program
            .files
            .outputs
            .first()
            .filter(|_| self.wrote_file.load(Relaxed))
            .map(String::as_str)
    }

    /// How a run ended, and the program's own account of that.
    pub fn describe(&self, finished: &Finished) -> (Text, String) {
        let (seconds, megabytes) =
            (self.program.limits.time.as_secs_f64(), self.program.limits.megabytes);
        let how = match finished.ending {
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
            Ending::OutputLimit => text!(
                "it printed more than {} MB",
                "출력 {} MB 초과",
                super::process::OUTPUT_LIMIT >> 20
            ),
        };
        (how, self.program.in_users_terms(&last_words::select(&finished.stderr)))
    }

    fn in_slot(
        &self,
        input: &[u8],
        supplies_files: bool,
        run: impl FnOnce(&mut Slot) -> io::Result<Finished>,
    ) -> io::Result<Finished> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let taken = idle().pop();
        let mut slot = taken.map_or_else(|| self.new_slot(), Ok)?;
        overwrite(&slot.stdin, input).map_err(context("write", &slot.stdin))?;
        let (files, beside) = (&self.program.files, |name: &String| slot.folder.join(name));
        let (inputs, outputs): (Vec<_>, Vec<_>) =
            (files.inputs.iter().map(beside).collect(), files.outputs.iter().map(beside).collect());
        for path in inputs.iter().chain(&outputs) {
            // A name that cannot be a file here is one that the program cannot open either.
            _ = (path.parent().map(fs::create_dir_all), fs::remove_file(path));
        }
        inputs.iter().filter(|_| supplies_files).for_each(|path| _ = fs::copy(&slot.stdin, path));

        let mut finished = run(&mut slot)?;
        for path in outputs {
            if finished.stdout.trim().is_empty()
                && File::open(path)
                    .and_then(|file| file.take(1 << 16).read_to_string(&mut finished.stdout))
                    .is_ok_and(|length| length > 0)
            {
                self.wrote_file.store(true, Relaxed);
            }
        }
        idle().push(slot);
        Ok(finished)
    }

    fn new_slot(&self) -> io::Result<Slot> {
        let root =
            self.program.scratch.path().join(format!("run{}", self.slots.fetch_add(1, Relaxed)));
        let folder = (0..MAX_PARENTS).fold(root.join("_"), |folder, _| folder.join("_"));
        fs::create_dir_all(&folder).map_err(context("make", &folder))?;
        if let Some((script, name)) =
            self.program.script.as_ref().and_then(|path| Some((path, path.file_name()?)))
        {
            fs::copy(script, folder.join(name)).map_err(context("write to", &folder))?;
        }
        Ok(Slot { stdin: root.join("stdin"), folder, server: None })
    }

    fn command(&self, words: &[std::ffi::OsString], slot: &Slot) -> Command {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).envs(self.program.environment.iter().cloned());
        if self.program.is_confined {
            command.current_dir(&slot.folder);
        }
        command
    }

    fn run_fresh(&self, slot: &Slot, limits: Limits, keeps_all: bool) -> io::Result<Finished> {
        let mut command = self.command(&self.program.command, slot);
        command.stdin(File::open(&slot.stdin).map_err(context("read", &slot.stdin))?);
        Process::start(&mut command, Some(limits.time), keeps_all)?.finish(limits)
    }

    /// `None` if there is no warm runtime, and `Some(None)` if the run in it was not a clean one.
    fn run_warm(&self, slot: &mut Slot) -> Option<Option<Finished>> {
        let recipe = self.program.warm.as_ref().filter(|_| !self.is_cold.load(Relaxed))?;
        let words =
            self.warm_command.get_or_init(|| recipe.command(&self.program.command)).as_ref()?;
        let server = slot
            .server
            .take()
            .or_else(|| Server::start(self.command(words, slot).arg(&slot.stdin)).ok());
        Some(server.and_then(|mut server| {
            let finished = server.run(self.program.limits)?;
            slot.server = Some(server);
            Some(finished)
        }))
    }
}

/// Truncating a file to nothing makes ext4 flush it when it is closed, which takes longer than a
/// small program runs.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
    io::Write::write_all(&mut file, bytes)?;
    file.set_len(bytes.len() as u64)
}
