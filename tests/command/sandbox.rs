//! A folder of its own for each test, and the command run in it.

use std::collections::HashMap;
use std::env::consts::EXE_SUFFIX;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use serde_json::Value;

pub const ORACLE: &str = env!("CARGO_BIN_EXE_oracle2048");

/// Builds Rust in a third of the time, for a test of something other than running it.
pub const UNOPTIMISED: &str = "--flags=--edition 2021";

/// How a report names a bad access to memory.
pub const SEGFAULT: &str = if cfg!(windows) { "STATUS_ACCESS_VIOLATION" } else { "SIGSEGV" };

/// Where a system looks for its temporary folder.
pub const TMP: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };

/// The path of a file in this repository.
pub fn repo(path: &str) -> String {
    within(env!("CARGO_MANIFEST_DIR"), path)
}

/// Under Wine, a folder that Cargo names has no drive at first.
fn within(folder: &str, path: &str) -> String {
    format!("{}/{path}", std::path::absolute(folder).unwrap().display())
}

/// The text of a model solution, with each pair's first part replaced by its second.
#[track_caller]
pub fn model(name: &str, changes: &[(&str, &str)]) -> String {
    edited(&format!("reference/solutions/{name}"), changes)
}

/// The same for any file of this repository.
#[track_caller]
pub fn edited(path: &str, changes: &[(&str, &str)]) -> String {
    let mut text = std::fs::read_to_string(repo(path)).unwrap();
    for (from, to) in changes {
        assert!(text.contains(from), "{path} has no `{from}`");
        text = text.replace(from, to);
    }
    text
}

/// The line of a file of this repository on which `words` first stand.
pub fn line_of(path: &str, words: &str) -> usize {
    edited(path, &[]).split(words).next().unwrap().matches('\n').count() + 1
}

/// The executable of a program in `tests/fixtures/`.
pub fn fixture(name: &'static str) -> String {
    static BUILT: LazyLock<Mutex<HashMap<&str, String>>> = LazyLock::new(Mutex::default);
    let build = || {
        let path = within(env!("CARGO_TARGET_TMPDIR"), &format!("{name}{EXE_SUFFIX}"));
        let draft = format!("{path}-{}", std::process::id());
        std::fs::create_dir_all(&draft).unwrap();
        let source = repo(&format!("tests/fixtures/{name}.rs"));
        let built = Command::new("rustc")
            .args(["--edition=2021", "-O", &source, "--out-dir", &draft])
            .status();
        assert!(built.unwrap().success());
        std::fs::rename(format!("{draft}/{name}{EXE_SUFFIX}"), &path).unwrap();
        std::fs::remove_dir_all(draft).unwrap();
        path
    };
    BUILT.lock().unwrap().entry(name).or_insert_with(build).clone()
}

/// The path of a tool that the scripts in `.ci/` have put beside the usual ones.
pub fn other(tool: &str) -> String {
    let folder = std::env::var("TOOLCHAINS").expect("TOOLCHAINS is set");
    // Under Wine it lacks its drive.
    format!("{}/{tool}", std::path::absolute(folder).unwrap().display())
}

/// Waits until `holds`. The deadline only keeps a broken build from hanging.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Ends a command as its user would, where a test can: on Windows, Ctrl-C would reach the test too.
pub fn stop(mut child: Child) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process};
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }
    #[cfg(windows)]
    child.kill().and_then(|()| child.wait()).unwrap();
}

/// The search for an edit takes longer than all that comes before it, so its commands leave that out,
/// unless it is [`Sandbox::mending`].
pub struct Sandbox(tempfile::TempDir, bool);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap(), false);
        ["", "../tmp"].iter().for_each(|name| std::fs::create_dir_all(sandbox.path(name)).unwrap());
        sandbox
    }

    pub fn mending(self) -> Self {
        Self(self.0, true)
    }

    /// A path in the working directory. Scratch folders go to `../tmp`, and the cache to `../cache`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("work").join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    /// Writes a shell script that may be run.
    #[cfg(unix)]
    pub fn script(&self, name: &str, body: &str) -> &Self {
        // A file that this process has written may still be open in another test's child.
        self.write("../draft", format!("#!/bin/sh\n{body}\n")).write(name, "");
        assert!(self.program("install", &["../draft", name]).status().unwrap().success());
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// The names in a folder, in order.
    pub fn list(&self, folder: impl AsRef<Path>) -> Vec<String> {
        let entries = std::fs::read_dir(self.path("").join(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn program(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.path("")).stdin(Stdio::null());
        command
            .env("LANG", "C")
            .env(TMP, self.0.path().join("tmp"))
            .env("XDG_CACHE_HOME", self.0.path().join("cache"));
        for name in [
            "LC_ALL",
            "LC_MESSAGES",
            "LANGUAGE",
            "COLUMNS",
            "NO_COLOR",
            "CLICOLOR_FORCE",
            "RUST_BACKTRACE",
        ] {
            command.env_remove(name);
        }
        command
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let verifies = args.first().is_some_and(|it| it.starts_with("verify")) && !self.1;
        match args.split_first().filter(|_| verifies && !args.contains(&"--no-mend")) {
            Some((name, rest)) => self.program(ORACLE, &[&[name, "--no-mend"], rest].concat()),
            None => self.program(ORACLE, args),
        }
    }

    /// Runs a command to its end, which must leave no scratch folder.
    pub fn finish(&self, command: &mut Command, input: &[u8]) -> Ran {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        _ = child.stdin.take().unwrap().write_all(input);
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(self.list("../tmp"), [""; 0]);
        let stdout = regex_lite::Regex::new(r"(oracle2048 verify\S*) --no-mend")
            .unwrap()
            .replace(&stdout, "$1")
            .into_owned();
        Ran { code: output.status.code().unwrap(), stdout, stderr }
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        self.finish(&mut self.command(args), b"")
    }

    /// The one JSON object that a command prints. The exit code must fit its verdict.
    #[track_caller]
    pub fn json(&self, command: &str, args: &[&str]) -> Value {
        self.report(&mut self.command(&[&[command, "--json"], args].concat()))
    }

    /// The same, of a command that has `--json` already.
    #[track_caller]
    pub fn report(&self, command: &mut Command) -> Value {
        let ran = self.finish(command, b"");
        let report: Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"));
        assert_eq!(ran.code, i32::from(report["verdict"] != "passed"), "{ran:?}");
        report
    }

    #[track_caller]
    pub fn verify(&self, args: &[&str]) -> Value {
        self.json("verify", args)
    }
}

impl Ran {
    /// Asserts an exit code, words on standard error, and nothing on standard output.
    #[track_caller]
    pub fn refused(&self, code: i32, words: &str) {
        assert!(
            self.code == code && self.stderr.contains(words) && self.stdout.is_empty(),
            "{self:?}"
        );
    }
}

/// The ids of a report's causes, warnings or observations.
pub fn ids<'a>(report: &'a Value, field: &str) -> Vec<&'a str> {
    report[field].as_array().unwrap().iter().map(|note| note["id"].as_str().unwrap()).collect()
}

#[track_caller]
pub fn assert_passed(report: &Value, warnings: &[&str]) {
    assert!(report["verdict"] == "passed" && ids(report, "warnings") == warnings, "{report}");
}

/// Asserts a verdict, and words in the account of how the candidate ended.
#[track_caller]
pub fn assert_ended(report: &Value, verdict: &str, words: &str) {
    assert!(
        report["verdict"] == verdict && report["detail"].as_str().unwrap_or("").contains(words),
        "{report}"
    );
}
