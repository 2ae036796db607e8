//! Runtimes that stay up between runs: a fork server for Python, one Node process that is tidied
//! after each run, and one JVM with a fresh class loader for each.
//!
//! A server gets a line on standard input for each run. The program reads its input from a file
//! and prints to the server's standard output; then the server says on standard error what the run
//! took. A server that sees anything but a clean end exits, and the run is made again, fresh.

use std::ffi::OsString;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::error::LaunchResult;
use super::finished::{Ending, Finished};
use super::limits::{Limits, Usage};
use super::process::{Process, passed_limit};
use super::program::{Program, WarmRuntime};
use super::system::Launch;

pub const JVM_SERVER: &str = include_str!("Server.java");

/// Begins a server's last line, which goes on with microseconds and kilobytes.
const DONE: &str = "oracle2048-done ";

/// How to start the server for one program.
pub struct ServerCommand {
    /// The input file is added as a last argument.
    pub words: Vec<OsString>,
    /// A server that had to be built, whose files last as long as this does.
    _built: Option<Program>,
}

impl ServerCommand {
    pub fn new(program: &Program) -> Option<Self> {
        let interpreted = |server: &[OsString]| {
            let (interpreter, script) = program.command.split_at(program.command.len() - 1);
            Some(Self { words: [interpreter, server, script].concat(), _built: None })
        };
        match program.warm.as_ref()? {
            WarmRuntime::Python => interpreted(&["-c".into(), include_str!("server.py").into()]),
            WarmRuntime::Node => {
                // With `-e`, Node would give the script its modules unasked.
                let server = program.scratch.path().join("server.cjs");
                std::fs::write(&server, include_str!("server.cjs")).ok()?;
                interpreted(&[server.into()])
            }
            WarmRuntime::Jvm(build_server) => {
                let server = build_server()?;
                let ((jvm, classes), (_, server_classes)) =
                    (split_java(program)?, split_java(&server)?);
                // Each run's classes are new, so the optimising compiler would never earn its keep.
                let quick = ["-XX:TieredStopAtLevel=1".into()];
                let words = [jvm, &quick, server_classes, classes].concat();
                Some(Self { words, _built: Some(server) })
            }
        }
    }
}

/// The JVM with its flags, and what it is to run.
fn split_java(program: &Program) -> Option<(&[OsString], &[OsString])> {
    let classes = program.command.iter().position(|word| word == "-cp" || word == "-jar")?;
    Some(program.command.split_at(classes))
}

pub struct Server(Process);

impl Server {
    pub fn start(command: &mut Command, launch: Launch, keeps_all: bool) -> LaunchResult<Self> {
        Process::start(command.stdin(Stdio::piped()), launch, keeps_all).map(Self)
    }

    /// One run, if it ends cleanly and within the limits. Otherwise the server is of no more use.
    pub fn run(&mut self, limits: Limits) -> Option<Finished> {
        let Self(process) = self;
        process.stdin.as_mut()?.write_all(b"\n").ok()?;
        let has_reported = |process: &Process| {
            read_usage(&String::from_utf8_lossy(process.stderr.bytes())).is_some()
        };
        if process.watch(limits, None, has_reported).is_some() {
            return None;
        }
        let usage = read_usage(&process.stderr.take())
            .filter(|&usage| passed_limit(usage, limits).is_none())?;
        let (stdout, stderr) = (process.stdout.take(), String::new());
        Some(Finished { ending: Ending::Exited(0), stdout, stderr, usage, was_warm: true })
    }
}

/// What a server says that its last run has taken.
pub fn read_usage(stderr: &str) -> Option<Usage> {
    let (microseconds, kilobytes) =
        stderr.rsplit_once(DONE)?.1.split_once('\n')?.0.trim_end().split_once(' ')?;
    let memory = kilobytes.parse::<u64>().ok()?.saturating_mul(1024);
    Some(Usage { cpu: Duration::from_micros(microseconds.parse().ok()?), memory })
}
