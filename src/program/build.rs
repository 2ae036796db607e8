//! Turns a source file into a program. The user's file is only ever read.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::language::{self, JVM_FLAGS, Language};
use super::source::{self, Dialect, Source};
use super::toolchain::Toolchain;
use super::{Ending, Error, Limits, Program, Scratch, cache, context, last_words, process, warm};
use crate::text::{Note, decode, text};

const SANITIZERS: [&str; 3] = ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

/// Sanitised programs get this many times the language's time and memory.
const SANITIZER_ALLOWANCE: u64 = 5;

/// Headers that some compilers have and others lack. A real one comes first.
const HEADERS: [(&str, &str); 5] = [
    ("bits/stdc++.h", include_str!("headers/stdc++.h")),
    ("stdafx.h", include_str!("headers/windows.h")),
    ("pch.h", include_str!("headers/windows.h")),
    ("conio.h", include_str!("headers/windows.h")),
    ("windows.h", include_str!("headers/windows.h")),
];

/// What the user has chosen in place of a language's defaults.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub compiler: Option<OsString>,
    pub flags: Option<Vec<String>>,
    pub sanitize: bool,
    pub time: Option<Duration>,
    pub megabytes: Option<u64>,
    /// Whether the source may use the files beside it. It is then built and run where it lies, as
    /// it is, and never cached. A judge takes one file alone.
    pub in_place: bool,
}

impl Options {
    pub(super) fn limits(&self, seconds: u64, megabytes: u64) -> Limits {
        Limits {
            time: self.time.unwrap_or(Duration::from_secs(seconds)),
            megabytes: self.megabytes.unwrap_or(megabytes),
        }
    }
}

pub struct Built {
    /// The program, or the compiler's reasons for rejecting it.
    pub program: Result<Program, String>,
    /// What a judge would reject, though it has been worked around here.
    pub warnings: Vec<Note>,
}

/// Builds the source that was read from `path`.
///
/// # Errors
/// If the toolchain is missing, or scratch files cannot be written.
pub fn build(
    path: &Path,
    bytes: &[u8],
    language: &'static Language,
    options: &Options,
) -> Result<Built, Error> {
    let built = build_as(path, bytes, language, options)?;
    if built.program.is_ok() || language.name != language::C.name {
        return Ok(built);
    }
    let Ok(mut cpp) = build_as(path, bytes, &language::CPP, options) else { return Ok(built) };
    let message = text!(
        "This is C++ in a .c file: submit it as C++.",
        ".c 파일이지만 C++ 코드입니다. C++로 제출하세요."
    );
    cpp.warnings.push(Note { id: "cpp-in-c-file", message });
    Ok(if cpp.program.is_ok() || source::looks_like_cpp(&decode(bytes)) { cpp } else { built })
}

fn build_as(
    path: &Path,
    bytes: &[u8],
    language: &'static Language,
    options: &Options,
) -> Result<Built, Error> {
    let scratch = Scratch::new()?;
    let toolchain = Toolchain::locate(language, options.compiler.as_ref(), scratch.path())?;
    let mut source =
        Source::adapt(&decode(bytes), language.dialect, language.extensions[0], !options.in_place);
    let warnings = std::mem::take(&mut source.warnings);
    if let Some(reason) = source.fatal {
        return Ok(Built { program: Err(reason.to_owned()), warnings });
    }
    let (folder, out) = (scratch.path().join("build"), scratch.path().join("out"));
    write(&folder.join(&source.name), &source.text)?;
    fs::create_dir(&out).map_err(context("make", &out))?;

    // Only a copy has the name that Java insists on, and the encoding that all insist on.
    let uses_original = options.in_place
        && language.dialect != Dialect::Java
        && str::from_utf8(bytes).is_ok_and(|text| !text.contains('\0'));
    let sanitizes = options.sanitize && language.dialect == Dialect::C;
    let allowance = if sanitizes { SANITIZER_ALLOWANCE } else { 1 };
    let original = std::path::absolute(path)?;
    let mut blanks = Blanks {
        toolchain: &toolchain,
        flags: options
            .flags
            .clone()
            .unwrap_or_else(|| language.flags.split(' ').map(str::to_owned).collect()),
        source: match (uses_original, options.in_place) {
            (true, _) => original.clone(),
            (false, true) => folder.join(&source.name),
            (false, false) => source.name.clone().into(),
        },
        out: &out,
        main: &source.main,
        limits: options.limits(language.seconds * allowance, language.megabytes * allowance),
    };
    if language.dialect == Dialect::C {
        HEADERS
            .iter()
            .try_for_each(|(name, text)| write(&folder.join("headers").join(name), text))?;
        blanks.flags.extend(
            ["-idirafter", "headers"].iter().chain(source.flags).map(|&flag| flag.to_owned()),
        );
        blanks.flags.extend(SANITIZERS.iter().filter(|_| sanitizes).map(|&flag| flag.to_owned()));
    }
    let key = format!(
        "{:?}",
        (
            env!("CARGO_PKG_VERSION"),
            &toolchain.fingerprint,
            language.build,
            &blanks.flags,
            &source.name,
            &source.text
        )
    );
    if let (true, Dialect::Java, Some(beside)) =
        (options.in_place, language.dialect, original.parent())
    {
        blanks.flags.extend(["-sourcepath".to_owned(), beside.to_string_lossy().into_owned()]);
    }

    let command = blanks.fill(language.run)?;
    let program = Program {
        environment: environment(scratch.path(), language.dialect, &toolchain),
        is_confined: !options.in_place,
        script: (!options.in_place && language.run.contains(&"{source}"))
            .then(|| folder.join(&source.name)),
        warm: language.warm.and_then(|runtime| warm::Recipe::new(runtime, &source, &toolchain)),
        names: path
            .file_name()
            .filter(|_| !uses_original)
            .map(|name| (source.name.clone(), name.to_string_lossy().into_owned())),
        files: source.files.clone(),
        limits: blanks.limits,
        command,
        scratch,
    };
    let entry = if options.in_place { None } else { cache::Entry::new(&key) };
    if entry.as_ref().and_then(|entry| entry.restore(&out)).is_none() {
        if let Some(complaint) =
            compile(&blanks.fill(language.build)?, &folder, &program.environment)?
        {
            return Ok(Built { program: Err(program.in_users_terms(&complaint)), warnings });
        }
        entry.map(|entry| entry.store(&out));
    }
    Ok(Built { program: Ok(program), warnings })
}

/// Gives the compiler's complaint, if it has one.
fn compile(
    words: &[OsString],
    folder: &Path,
    environment: &[(&str, OsString)],
) -> Result<Option<String>, Error> {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).current_dir(folder).envs(environment.iter().cloned());
    let finished = process::finish(&mut command, process::TOOL_LIMITS, None)?;
    let printed = finished.stdout + &finished.stderr;
    match finished.ending {
        Ending::Exited(0) => Ok(None),
        _ if printed.to_lowercase().contains("no space left on device") => {
            Err(context("build in", folder)(io::ErrorKind::StorageFull.into()).into())
        }
        // A launcher script has not found what it launches.
        Ending::Exited(126 | 127) => {
            Err(Error::Usage(format!("the compiler does not run: {}", printed.trim())))
        }
        Ending::Exited(_) => Ok(Some(last_words::select(&printed))),
        _ => Ok(Some("the compiler crashed, or passed its limit of time or memory".to_owned())),
    }
}

/// Keeps tools from writing outside the harness's folders, and from depending on the locale.
fn environment(
    scratch: &Path,
    dialect: Dialect,
    toolchain: &Toolchain,
) -> Vec<(&'static str, OsString)> {
    let settings = [
        ("LC_ALL", "C.UTF-8"),
        ("PYTHONDONTWRITEBYTECODE", "1"),
        ("PYTHONUNBUFFERED", ""),
        ("RUST_BACKTRACE", "0"),
        ("ASAN_OPTIONS", "detect_leaks=0"),
        ("GOTOOLCHAIN", "local"),
    ];
    let mut environment: Vec<_> = settings.map(|(name, value)| (name, value.into())).into();
    environment.push(("TMPDIR", scratch.into()));
    // Conda's launcher for Kotlin works only in an environment that has been activated.
    let prefix =
        toolchain.tool.ancestors().nth(2).filter(|prefix| prefix.join("conda-meta").is_dir());
    environment.extend(prefix.map(|prefix| ("CONDA_PREFIX", prefix.into())));
    let shared = matches!(dialect, Dialect::Go | Dialect::Plain).then(|| cache::folder("tools"));
    if let Some(shared) = shared {
        let shared = shared.unwrap_or_else(|| scratch.join("tools"));
        let names = ["GOCACHE", "GOPATH", "XDG_CONFIG_HOME", "CLANG_MODULE_CACHE_PATH"];
        environment.extend(names.map(|name| (name, shared.join(name).into())));
    }
    environment
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    let parent = path.parent().expect("a scratch file lies in a folder");
    fs::create_dir_all(parent).and_then(|()| fs::write(path, text)).map_err(context("write", path))
}

/// What fills in a language's templates.
struct Blanks<'a> {
    toolchain: &'a Toolchain,
    flags: Vec<String>,
    source: PathBuf,
    out: &'a Path,
    main: &'a str,
    limits: Limits,
}

impl Blanks<'_> {
    fn fill(&self, template: &[&str]) -> Result<Vec<OsString>, Error> {
        let mut words: Vec<OsString> = Vec::new();
        for &word in template {
            match (word, word.strip_prefix("{out}")) {
                ("{tool}", _) => words.push(self.toolchain.tool.clone().into()),
                ("{flags}", _) => words.extend(self.flags.iter().map(OsString::from)),
                ("{source}", _) => words.push(self.source.clone().into()),
                ("{main}", _) => words.push(self.main.into()),
                ("{java}", _) => {
                    let missing = || {
                        Error::Usage(format!(
                            "`java` was not found. Install {}",
                            language::JAVA.install
                        ))
                    };
                    words.push(self.toolchain.sibling("java").ok_or_else(missing)?.into());
                    words.extend(self.fill(&JVM_FLAGS)?);
                }
                (_, Some(rest)) => {
                    words.push([self.out.as_os_str(), rest.as_ref()].join(OsStr::new("")))
                }
                _ => words.push(word.replace("{mb}", &self.limits.megabytes.to_string()).into()),
            }
        }
        Ok(words)
    }
}
