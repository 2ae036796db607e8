//! One build: a source, its language and its toolchain, in a scratch folder.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use regex_lite::Regex;

use super::{cache, environment};
use crate::program::error::{ProgramError, context};
use crate::program::error_text;
use crate::program::language::{JAVA, JVM_FLAGS, Language, ServerKind};
use crate::program::options::Options;
use crate::program::probe;
use crate::program::process::{self, Ending, Finished};
use crate::program::registry::Scratch;
use crate::program::runnable::{Program, WarmRuntime};
use crate::program::source::{self, Dialect, Source};
use crate::program::toolchain::Toolchain;
use crate::report::{BuildError, Warning};
use crate::text::decode;
use crate::verify::Limits;

const SANITIZERS: [&str; 3] = ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

/// Sanitised programs get this many times the language's time and memory.
const SANITIZER_ALLOWANCE: u64 = 5;

/// A copy that explains a failure gets these, whatever the verdict's limits were.
const COPY_LIMITS: Limits = Limits { time: Duration::from_secs(8), megabytes: 2048 };

/// Headers that some compilers have and others lack. A real one comes first.
const HEADERS: [(&[&str], &str); 2] = [
    (&["bits/stdc++.h"], include_str!("headers/stdc++.h")),
    (&["stdafx.h", "pch.h", "conio.h", "windows.h"], include_str!("headers/windows.h")),
];

/// For a build that is to say what is undefined: it goes on after the first such thing, and checks
/// the standard containers too.
const CHECKS: [&str; 4] = ["-O0", "-g", "-fsanitize=address,undefined", "-D_GLIBCXX_ASSERTIONS"];
const WARNINGS: [&str; 4] = ["-Wreturn-type", "-Wuninitialized", "-Wformat", "-Wsequence-point"];

/// The build product that keeps the compiler's warnings.
const SAID: &str = "compiler-said";

/// What a program is built for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Verdict,
    /// With probes, which slow it.
    Tracing,
    /// With the sanitizers and with warnings.
    Checking,
}

pub struct Job<'a> {
    language: &'a Language,
    options: &'a Options,
    purpose: Purpose,
    toolchain: Toolchain,
    pub source: Source,
    original: PathBuf,
    /// Whether the tools are given the user's own file, and not the copy.
    uses_original: bool,
    scratch: Scratch,
}

impl<'a> Job<'a> {
    pub fn new(
        path: &Path,
        bytes: &[u8],
        language: &'a Language,
        options: &'a Options,
        purpose: Purpose,
    ) -> Result<Self, ProgramError> {
        let (scratch, dialect) = (Scratch::new()?, language.dialect);
        // Only a copy has the name that Java insists on, and the encoding that all insist on.
        let is_utf8 = str::from_utf8(bytes).is_ok_and(|text| !text.contains('\0'));
        Ok(Self {
            language,
            options,
            purpose,
            toolchain: Toolchain::locate(language, options.compiler.as_ref(), scratch.path())?,
            source: source::adapt(
                &decode(bytes),
                dialect,
                language.extensions[0],
                options.in_place,
            ),
            original: std::path::absolute(path)?,
            uses_original: options.in_place && is_utf8 && dialect != Dialect::Java,
            scratch,
        })
    }

    /// The program or the reason why there is none, and the warnings.
    pub fn build(mut self) -> Result<(Result<Program, BuildError>, Vec<Warning>), ProgramError> {
        let mut warnings = std::mem::take(&mut self.source.warnings);
        let absolute_paths = self.source.files.absolute_paths();
        let program = self.compile()?;
        if program.is_err() {
            // There will be no run to show whether it uses them.
            warnings.extend(absolute_paths);
        }
        Ok((program, warnings))
    }

    fn compile(mut self) -> Result<Result<Program, BuildError>, ProgramError> {
        if let Some(error) = self.source.error.take() {
            return Ok(Err(error));
        }
        self.lay_out()?;
        let error = self.compile_or_restore()?;
        let program = self.into_program()?;
        Ok(match error {
            Some(BuildError::Rejected(message)) => {
                Err(BuildError::Rejected(program.in_users_terms(&message)))
            }
            Some(error) => Err(error),
            None => Ok(program),
        })
    }

    /// Runs the preprocessor on the source, but not on its headers. Gives whether that worked.
    pub fn preprocess(&mut self) -> Result<bool, ProgramError> {
        self.source.text = probe::hide_includes(&self.source.text);
        self.lay_out()?;
        let finished =
            self.run_tool(&["{tool}", "{flags}", "-w", "-E", "{source}", "-o", "expanded"])?;
        let Ok(expanded) = fs::read(self.folder().join("expanded")) else { return Ok(false) };
        self.source.text =
            probe::restore_lines(&String::from_utf8_lossy(&expanded), &self.source.name);
        Ok(finished.ending == Ending::Exited(0))
    }

    fn run_tool(&self, template: &[&str]) -> Result<Finished, ProgramError> {
        let words = self.fill(template)?;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).current_dir(self.folder()).envs(self.environment());
        Ok(process::run_tool(&mut command)?)
    }

    /// Where the compiler runs.
    fn folder(&self) -> PathBuf {
        self.scratch.path().join("build")
    }

    fn out(&self) -> PathBuf {
        self.scratch.path().join("out")
    }

    fn copy(&self) -> PathBuf {
        self.folder().join(&self.source.name)
    }

    fn lay_out(&self) -> io::Result<()> {
        let write = |path: PathBuf, text: &str| {
            let parent = path.parent().expect("a scratch file lies in a folder");
            fs::create_dir_all(parent)
                .and_then(|()| fs::write(&path, text))
                .map_err(context("write", &path))
        };
        for (names, text) in HEADERS.iter().filter(|_| self.language.dialect.is_c_or_cpp()) {
            names
                .iter()
                .try_for_each(|name| write(self.folder().join("headers").join(name), text))?;
        }
        for (name, text) in self.source.companions {
            write(self.folder().join(name), text)?;
        }
        write(self.copy(), &self.source.text)?;
        fs::create_dir_all(self.out()).map_err(context("make", &self.out()))
    }

    /// Gives the reason, if the source does not build.
    fn compile_or_restore(&self) -> Result<Option<BuildError>, ProgramError> {
        let Self { language, toolchain, source, .. } = self;
        let recipe =
            (env!("CARGO_PKG_VERSION"), &toolchain.fingerprint, language.build, self.flags());
        let key = format!("{recipe:?} {:?} {:?} {}", source.companions, source.name, source.text);
        let entry = if self.options.in_place { None } else { cache::Entry::new(&key) };
        if entry.as_ref().and_then(|entry| entry.restore(&self.out())).is_some() {
            return Ok(None);
        }

        let finished = self.run_tool(language.build)?;
        let printed = finished.stdout + &finished.stderr;
        match finished.ending {
            Ending::Exited(0) => {
                if self.purpose == Purpose::Checking {
                    fs::write(self.out().join(SAID), printed)
                        .map_err(context("write to", &self.out()))?;
                }
                entry.map(|entry| entry.store(&self.out()));
                Ok(None)
            }
            _ if printed.to_lowercase().contains("no space left on device") => {
                Err(context("build in", &self.folder())(io::ErrorKind::StorageFull.into()).into())
            }
            Ending::Exited(126 | 127) => {
                Err(ProgramError::LauncherFailed(printed.trim().to_owned()))
            }
            Ending::Exited(_) => Ok(Some(BuildError::Rejected(error_text::select(&printed)))),
            _ => Ok(Some(BuildError::CompilerDied)),
        }
    }

    fn into_program(self) -> Result<Program, ProgramError> {
        let in_place = self.options.in_place;
        let companions = self.source.companions.iter().map(|(name, _)| self.folder().join(name));
        let is_script = !in_place && self.language.run.contains(&"{source}");
        Ok(Program {
            command: self.fill(self.language.run)?,
            environment: self.environment(),
            in_place,
            scripts: companions.chain([self.copy()]).filter(|_| is_script).collect(),
            warm: self.warm_runtime(),
            renaming: self.renaming(),
            limits: self.limits(),
            compiler_said: fs::read_to_string(self.out().join(SAID)).unwrap_or_default(),
            name: self.source.name,
            files: self.source.files,
            scratch: self.scratch,
        })
    }

    fn warm_runtime(&self) -> Option<WarmRuntime> {
        match self.language.warm? {
            kind if kind.unfit_words().iter().any(|word| self.source.text.contains(word)) => None,
            ServerKind::Python => Some(WarmRuntime::Python),
            ServerKind::Jvm => Some(WarmRuntime::Jvm { javac: self.toolchain.sibling("javac")? }),
        }
    }

    fn renaming(&self) -> Option<(Regex, String)> {
        let original = self.original.file_name().filter(|_| !self.uses_original)?;
        let scratch = regex_lite::escape(&self.scratch.path().to_string_lossy());
        let copy = format!(r"({scratch}[\w/]*/|\./|\b){}\b", regex_lite::escape(&self.source.name));
        let copy = Regex::new(&copy).expect("the names in it are escaped");
        Some((copy, original.to_string_lossy().into_owned()))
    }

    fn environment(&self) -> Vec<(&'static str, OsString)> {
        let mut all =
            environment::of(&self.toolchain.tool, self.language.caches, self.scratch.path());
        if self.purpose == Purpose::Checking {
            all.extend(environment::CHECKING.map(|(name, value)| (name, value.into())));
        }
        all
    }

    fn sanitizes(&self) -> bool {
        self.options.sanitize
            && self.language.dialect.is_c_or_cpp()
            && self.purpose == Purpose::Verdict
    }

    fn limits(&self) -> Limits {
        let times = if self.sanitizes() { SANITIZER_ALLOWANCE } else { 1 };
        match self.purpose {
            Purpose::Verdict => {
                self.options.limits(times * self.language.seconds, times * self.language.megabytes)
            }
            Purpose::Tracing | Purpose::Checking => COPY_LIMITS,
        }
    }

    fn flags(&self) -> Vec<OsString> {
        let mut flags: Vec<OsString> = match &self.options.flags {
            Some(chosen) => chosen.iter().map(OsString::from).collect(),
            None => self.language.flags.split(' ').map(OsString::from).collect(),
        };
        match (self.language.dialect, self.original.parent()) {
            (Dialect::C | Dialect::Cpp, _) => {
                flags.extend(["-idirafter", "headers"].map(OsString::from));
            }
            (Dialect::Java, Some(beside)) if self.options.in_place => {
                flags.extend(["-sourcepath".into(), beside.into()]);
            }
            _ => (),
        }
        let sanitizers = SANITIZERS.iter().filter(|_| self.sanitizes());
        let checks = CHECKS.iter().filter(|_| self.purpose == Purpose::Checking);
        flags.extend(self.source.flags.iter().chain(sanitizers).chain(checks).map(OsString::from));
        flags
    }

    /// The words of one of the language's templates.
    fn fill(&self, template: &[&str]) -> Result<Vec<OsString>, ProgramError> {
        let no_java = || ProgramError::JavaMissing { install: JAVA.install };
        let mut words: Vec<OsString> = Vec::new();
        for &word in template {
            match word {
                "{tool}" => words.push(self.toolchain.tool.clone().into()),
                "{flags}" => words.extend(self.flags()),
                "{warnings}" if self.purpose == Purpose::Checking => {
                    words.extend(WARNINGS.map(OsString::from));
                }
                "{warnings}" => words.push("-w".into()),
                "{source}" if self.uses_original => words.push(self.original.clone().into()),
                "{source}" if self.options.in_place => words.push(self.copy().into()),
                "{source}" => words.push(self.source.name.clone().into()),
                "{main}" => words.push(self.source.main.clone().into()),
                "{java}" => {
                    words.push(self.toolchain.sibling("java").ok_or_else(no_java)?.into());
                    words.extend(self.fill(&JVM_FLAGS)?);
                    // A copy's runs are too short for the optimising compiler to earn its keep.
                    words.extend(
                        (self.purpose == Purpose::Tracing)
                            .then(|| "-XX:TieredStopAtLevel=1".into()),
                    );
                }
                _ => words.push(match word.strip_prefix("{out}") {
                    Some(rest) => [self.out().as_os_str(), rest.as_ref()].join(OsStr::new("")),
                    None => word.replace("{mb}", &self.limits().megabytes.to_string()).into(),
                }),
            }
        }
        Ok(words)
    }
}
