//! Runtimes that stay up between runs: a fork server for Python, and one JVM with a fresh class
//! loader for each run.
//!
//! A server gets a line on standard input for each run. The program reads its input from a file
//! and prints to the server's standard output; then the server says on standard error what the run
//! took. A server that sees anything but a clean end exits, and the run is made again, fresh.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;

use super::process::Process;
use super::source::Source;
use super::system::Usage;
use super::toolchain::Toolchain;
use super::{Ending, Finished, Limits, Options, Program, build, language};

/// Begins a server's report, which goes on with microseconds and kilobytes.
const DONE: &str = "oracle2048-done ";

#[derive(Clone, Copy)]
pub enum Runtime {
    Python,
    Jvm,
}

impl Runtime {
    /// Words that may reach state which the server cannot renew, or the server's own streams.
    fn unfit_words(self) -> &'static [&'static str] {
        match self {
            Self::Python => &["multiprocessing", "resource", "os.fork", "__del__"],
            Self::Jvm => &[
                "FileDescriptor",
                "/dev/",
                "ShutdownHook",
                "setDefault",
                "setSecurityManager",
                "SystemClassLoader",
                "java.util.logging",
                "java.util.prefs",
                "loadLibrary",
            ],
        }
    }
}

/// How to start the server for one program.
pub enum Recipe {
    Python,
    /// The server is a Java program itself, built when it is first wanted.
    Jvm {
        javac: PathBuf,
        server: OnceLock<Option<Box<Program>>>,
    },
}

impl Recipe {
    pub fn new(runtime: Runtime, source: &Source, toolchain: &Toolchain) -> Option<Self> {
        match runtime {
            _ if runtime.unfit_words().iter().any(|word| source.text.contains(word)) => None,
            Runtime::Python => Some(Self::Python),
            Runtime::Jvm => {
                Some(Self::Jvm { javac: toolchain.sibling("javac")?, server: OnceLock::new() })
            }
        }
    }

    /// The server's command, given the `fresh` one. The input file is added as a last argument.
    pub fn command(&self, fresh: &[OsString]) -> Option<Vec<OsString>> {
        match self {
            Self::Python => {
                let (interpreter, script) = fresh.split_at(fresh.len() - 1);
                Some(
                    [interpreter, &["-c".into(), include_str!("server.py").into()], script]
                        .concat(),
                )
            }
            Self::Jvm { javac, server } => {
                let server = server.get_or_init(|| build_server(javac)).as_ref()?;
                let split = |words: &[OsString]| {
                    words.iter().position(|word| word == "-cp" || word == "-jar")
                };
                let (jvm, program) = fresh.split_at(split(fresh)?);
                // Each run's classes are new, so the optimising compiler would never earn its keep.
                let quick = ["-XX:TieredStopAtLevel=1".into()];
                Some([jvm, &quick, &server.command[split(&server.command)?..], program].concat())
            }
        }
    }
}

fn build_server(javac: &Path) -> Option<Box<Program>> {
    let options = Options { compiler: Some(javac.into()), ..Options::default() };
    let built =
        build("Server.java".as_ref(), include_bytes!("Server.java"), &language::JAVA, &options);
    built.ok()?.program.ok().map(Box::new)
}

pub struct Server(Process);

impl Server {
    pub fn start(command: &mut Command) -> std::io::Result<Self> {
        Process::start(command.stdin(Stdio::piped()), None, false).map(Self)
    }

    /// One run, if it ends cleanly and within the limits. Otherwise the server is of no more use.
    pub fn run(&mut self, limits: Limits) -> Option<Finished> {
        let Self(process) = self;
        process.stdin.as_mut()?.write_all(b"\n").ok()?;
        let has_reported =
            |process: &Process| report(&String::from_utf8_lossy(process.stderr.bytes())).is_some();
        if process.watch(limits, None, has_reported).is_some() {
            return None;
        }
        let Usage { cpu, memory } =
            report(&process.stderr.take()).filter(|&usage| limits.passed_by(usage).is_none())?;
        let (stdout, stderr) = (process.stdout.take(), String::new());
        Some(Finished { ending: Ending::Exited(0), stdout, stderr, cpu, memory, was_warm: true })
    }
}

fn report(stderr: &str) -> Option<Usage> {
    let (microseconds, kilobytes) =
        stderr.rsplit_once(DONE)?.1.split_once('\n')?.0.split_once(' ')?;
    let memory = kilobytes.parse::<u64>().ok()?.saturating_mul(1024);
    Some(Usage { cpu: Duration::from_micros(microseconds.parse().ok()?), memory })
}
