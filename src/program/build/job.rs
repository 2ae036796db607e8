//! One build: a source, its language and its toolchain, in a scratch folder.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use super::{Built, Options, cache, environment};
use crate::program::language::{JAVA, JVM_FLAGS, Language};
use crate::program::source::{Dialect, Source};
use crate::program::toolchain::Toolchain;
use crate::program::{Ending, Error, Limits, Program, Scratch, context, last_words, process, warm};
use crate::text::decode;

const SANITIZERS: [&str; 3] = ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

/// Sanitised programs get this many times the language's time and memory.
const SANITIZER_ALLOWANCE: u64 = 5;

/// Headers that some compilers have and others lack. A real one comes first.
const HEADERS: [(&[&str], &str); 2] = [
    (&["bits/stdc++.h"], include_str!("headers/stdc++.h")),
    (&["stdafx.h", "pch.h", "conio.h", "windows.h"], include_str!("headers/windows.h")),
];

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
    ) -> Result<Self, Error> {
        let (scratch, dialect) = (Scratch::new()?, language.dialect);
        // Only a copy has the name that Java insists on, and the encoding that all insist on.
        let is_utf8 = str::from_utf8(bytes).is_ok_and(|text| !text.contains('\0'));
        Ok(Self {
            language,
            options,
            toolchain: Toolchain::locate(language, options.compiler.as_ref(), scratch.path())?,
            source: Source::adapt(
                &decode(bytes),
                dialect,
                language.extensions[0],
                !options.in_place,
            ),
            original: std::path::absolute(path)?,
            uses_original: options.in_place && is_utf8 && dialect != Dialect::Java,
            scratch,
        })
    }

    pub fn build(mut self) -> Result<Built, Error> {
        let warnings = std::mem::take(&mut self.source.warnings);
        if let Some(reason) = self.source.fatal {
            return Ok(Built { program: Err(reason.to_owned()), warnings });
        }
        self.lay_out()?;
        let complaint = self.compile_or_restore()?;
        let program = self.into_program()?;
        let complaint = complaint.map(|words| program.in_users_terms(&words));
        Ok(Built { program: complaint.map_or(Ok(program), Err), warnings })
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

    /// Gives the compiler's complaint, if it has one.
    fn compile_or_restore(&self) -> Result<Option<String>, Error> {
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
            // A launcher script has not found what it launches.
            Ending::Exited(126 | 127) => {
                Err(Error::Usage(format!("the compiler does not run: {}", printed.trim())))
            }
            Ending::Exited(_) => Ok(Some(last_words::select(&printed))),
            _ => Ok(Some("the compiler crashed, or passed its limit of time or memory".to_owned())),
        }
    }

    fn into_program(self) -> Result<Program, Error> {
        let Self { language, source, toolchain, .. } = &self;
        let is_confined = !self.options.in_place;
        let own_name = self.original.file_name().filter(|_| !self.uses_original);
        Ok(Program {
            command: self.fill(language.run)?,
            environment: self.environment(),
            is_confined,
            script: (is_confined && language.run.contains(&"{source}")).then(|| self.copy()),
            warm: language.warm.and_then(|runtime| warm::Recipe::new(runtime, source, toolchain)),
            names: own_name.map(|name| (source.name.clone(), name.to_string_lossy().into_owned())),
            limits: self.limits(),
            files: self.source.files,
            scratch: self.scratch,
        })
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
    fn fill(&self, template: &[&str]) -> Result<Vec<OsString>, Error> {
        let no_java = || Error::Usage(format!("`java` was not found. Install {}", JAVA.install));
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
