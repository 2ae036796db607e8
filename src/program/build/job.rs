//! One build: a source, its language and its toolchain, in a scratch folder.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use regex_lite::Regex;

use super::{cache, environment};
use crate::program::error::{ProgramError, context};
use crate::program::error_text;
use crate::program::language::{JAVA, JVM_FLAGS, Language, ServerKind};
use crate::program::options::Options;
use crate::program::process::{self, Ending};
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

/// Headers that some compilers have and others lack. A real one comes first.
const HEADERS: [(&[&str], &str); 2] = [
    (&["bits/stdc++.h"], include_str!("headers/stdc++.h")),
    (&["stdafx.h", "pch.h", "conio.h", "windows.h"], include_str!("headers/windows.h")),
];

pub struct Built {
    pub program: Result<Program, BuildError>,
    pub warnings: Vec<Warning>,
}

pub struct Job<'a> {
    language: &'a Language,
    options: &'a Options,
    toolchain: Toolchain,
    source: Source,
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
    ) -> Result<Self, ProgramError> {
        let (scratch, dialect) = (Scratch::new()?, language.dialect);
        // Only a copy has the name that Java insists on, and the encoding that all insist on.
        let is_utf8 = str::from_utf8(bytes).is_ok_and(|text| !text.contains('\0'));
        Ok(Self {
            language,
            options,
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

    pub fn build(mut self) -> Result<Built, ProgramError> {
        let mut warnings = std::mem::take(&mut self.source.warnings);
        let absolute_paths = self.source.files.absolute_paths();
        let program = self.compile()?;
        if program.is_err() {
            // There will be no run to show whether it uses them.
            warnings.extend(absolute_paths);
        }
        Ok(Built { program, warnings })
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
        for (names, text) in HEADERS.iter().filter(|_| self.language.dialect == Dialect::C) {
            names
                .iter()
                .try_for_each(|name| write(self.folder().join("headers").join(name), text))?;
        }
        write(self.copy(), &self.source.text)?;
        fs::create_dir(self.out()).map_err(context("make", &self.out()))
    }

    /// Gives the reason, if the source does not build.
    fn compile_or_restore(&self) -> Result<Option<BuildError>, ProgramError> {
        let Self { language, toolchain, source, .. } = self;
        let recipe =
            (env!("CARGO_PKG_VERSION"), &toolchain.fingerprint, language.build, self.flags());
        let key = format!("{recipe:?} {:?} {}", source.name, source.text);
        let entry = if self.options.in_place { None } else { cache::Entry::new(&key) };
        if entry.as_ref().and_then(|entry| entry.restore(&self.out())).is_some() {
            return Ok(None);
        }

        let words = self.fill(language.build)?;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).current_dir(self.folder()).envs(self.environment());
        let finished = process::run_tool(&mut command)?;
        let printed = finished.stdout + &finished.stderr;
        match finished.ending {
            Ending::Exited(0) => {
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
        Ok(Program {
            command: self.fill(self.language.run)?,
            environment: self.environment(),
            in_place,
            script: (!in_place && self.language.run.contains(&"{source}")).then(|| self.copy()),
            warm: self.warm_runtime(),
            renaming: self.renaming(),
            limits: self.limits(),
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
        environment::of(&self.toolchain.tool, self.language.caches, self.scratch.path())
    }

    fn sanitizes(&self) -> bool {
        self.options.sanitize && self.language.dialect == Dialect::C
    }

    fn limits(&self) -> Limits {
        let times = if self.sanitizes() { SANITIZER_ALLOWANCE } else { 1 };
        self.options.limits(times * self.language.seconds, times * self.language.megabytes)
    }

    fn flags(&self) -> Vec<OsString> {
        let mut flags: Vec<OsString> = match &self.options.flags {
            Some(chosen) => chosen.iter().map(OsString::from).collect(),
            None => self.language.flags.split(' ').map(OsString::from).collect(),
        };
        match (self.language.dialect, self.original.parent()) {
            (Dialect::C, _) => flags.extend(["-idirafter", "headers"].map(OsString::from)),
            (Dialect::Java, Some(beside)) if self.options.in_place => {
                flags.extend(["-sourcepath".into(), beside.into()]);
            }
            _ => (),
        }
        let sanitizers = SANITIZERS.iter().filter(|_| self.sanitizes());
        flags.extend(self.source.flags.iter().chain(sanitizers).map(OsString::from));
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
                "{source}" if self.uses_original => words.push(self.original.clone().into()),
                "{source}" if self.options.in_place => words.push(self.copy().into()),
                "{source}" => words.push(self.source.name.clone().into()),
                "{main}" => words.push(self.source.main.clone().into()),
                "{java}" => {
                    words.push(self.toolchain.sibling("java").ok_or_else(no_java)?.into());
                    words.extend(self.fill(&JVM_FLAGS)?);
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
