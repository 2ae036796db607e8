//! The words of a job's commands, and the limits that go into them.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::adapt::Sanitizers;
use super::job::{Job, Purpose};
use super::language::{JVM_FLAGS, PYTHON_CHECK};
use super::layout::PREAMBLE;
use super::{flags, neighbours};
use crate::run::{Limits, system};
use crate::source::Dialect;

const SANITIZERS: [&str; 2] = ["-g", "-fsanitize=address,undefined"];
const FEW_SANITIZERS: [&str; 2] =
    ["-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift,return", "headers/ubsan.c"];
const FEW_IN_GCC: [&str; 2] = ["-fsanitize=bounds", "-Lheaders"];
const FEW_IN_CLANG: [&str; 2] = ["-fsanitize=array-bounds", "-fno-sanitize-link-runtime"];

/// Sanitised programs get this many times the language's time and memory.
const SANITIZER_ALLOWANCE: u64 = 5;

/// What the judge gives Node.
const STACK_KILOBYTES: u64 = 64 << 10;

/// A copy that explains a failure gets these, whatever the verdict's limits were.
const COPY_LIMITS: Limits = Limits { time: Duration::from_secs(8), megabytes: 2048 };

/// For a build that is to say what is undefined: it goes on after the first such thing, and checks
/// the standard containers too.
const CHECKS: [&str; 3] = ["-O0", "-g", "-D_GLIBCXX_ASSERTIONS"];
const WARNINGS: [&str; 4] = ["-Wreturn-type", "-Wuninitialized", "-Wformat", "-Wsequence-point"];

impl Job<'_> {
    pub(super) fn sanitizes(&self) -> bool {
        self.origin.options.sanitize
            && self.origin.language.takes_sanitizers()
            && self.origin.setting.sanitizers != Sanitizers::None
            && matches!(self.purpose, Purpose::Verdict | Purpose::Trial)
    }

    pub(super) fn limits(&self) -> Limits {
        let times = if self.sanitizes() { SANITIZER_ALLOWANCE } else { 1 };
        let language = self.origin.language;
        match self.purpose {
            Purpose::Verdict | Purpose::Trial => {
                self.origin.options.limits(times * language.seconds, times * language.megabytes)
            }
            Purpose::Tracing | Purpose::Sifting | Purpose::Checking => COPY_LIMITS,
        }
    }

    pub(super) fn flags(&self) -> Vec<OsString> {
        let (origin, dialect) = (self.origin, self.origin.language.dialect);
        let mut flags: Vec<OsString> = match &origin.options.flags {
            Some(chosen) => flags::anchored(chosen, |path| self.place(path)).words,
            None => origin.language.flags.split(' ').map(|flag| self.with_stack(flag)).collect(),
        };
        if dialect == Dialect::Java && origin.setting.is_project {
            // The class `a.b.C` lies two folders below the root of its sources.
            let source = self.place(&origin.path);
            let folders = source.ancestors().skip(1);
            let root = folders.clone().nth(self.source.main.matches('.').count());
            let roots = std::env::join_paths(root.into_iter().chain(folders.take(1)));
            flags.extend(roots.into_iter().flat_map(|roots| ["-sourcepath".into(), roots]));
        }
        let (is_checking, has) = (self.purpose == Purpose::Checking, origin.setting.sanitizers);
        let has_few = self.sanitizes() && has == Sanitizers::Few;
        let further: [(bool, &[&str]); 11] = [
            // A switch may hold an index that is plainly out of range.
            (dialect == Dialect::Rust && origin.options.overlay.is_some(), &["--cap-lints=allow"]),
            (dialect.is_c_or_cpp(), &["-idirafter", "headers"]),
            (!self.source.preamble.is_empty(), &["-include", PREAMBLE]),
            (origin.is_held_to_java_11(), &["--release", "11"]),
            (dialect == Dialect::Java && origin.setting.several_files, &["-sourcepath", "."]),
            (true, &self.source.flags),
            ((self.sanitizes() || is_checking) && has == Sanitizers::Whole, &SANITIZERS),
            (has_few, &FEW_SANITIZERS),
            (has_few, if origin.toolchain.is_clang() { &FEW_IN_CLANG } else { &FEW_IN_GCC }),
            (self.sanitizes(), &["-fno-sanitize-recover=all"]),
            (is_checking, &CHECKS),
        ];
        let further = further.into_iter().filter(|(applies, _)| *applies);
        flags.extend(further.flat_map(|(_, words)| words).map(OsString::from));
        flags
    }

    /// A runtime that is told of more stack than it has crashes where it would have thrown.
    fn with_stack(&self, flag: &str) -> OsString {
        let Some(name) = flag.strip_suffix("{stack}") else { return flag.into() };
        let has = system::stack_of(&self.origin.toolchain.tool).unwrap_or(1 << 20) >> 10;
        format!("{name}{}", STACK_KILOBYTES.min(has - has / 8)).into()
    }

    /// The words of one of the language's templates.
    pub(super) fn fill(&self, template: &str) -> Vec<OsString> {
        let origin = self.origin;
        let mut words: Vec<OsString> = Vec::new();
        for word in template.split(' ') {
            match word {
                "{tool}" => words.push(origin.toolchain.tool.clone().into()),
                "{flags}" => words.extend(self.flags()),
                "{warnings}" if self.purpose == Purpose::Checking => {
                    words.extend(WARNINGS.map(OsString::from));
                }
                "{warnings}" => words.push("-w".into()),
                "{source}" => words.extend(self.sources()),
                "{program}" => words.push(self.executable().into()),
                "{check}" => words.push(PYTHON_CHECK.into()),
                "{main}" => words.push(self.source.main.clone().into()),
                "{java}" => {
                    words.extend(origin.toolchain.java.clone().map(OsString::from));
                    words.extend(self.fill(JVM_FLAGS));
                    words.extend(self.folders_for_the_jvm());
                    // A copy's runs are too short for the optimising compiler to earn its keep.
                    words.extend(
                        matches!(self.purpose, Purpose::Tracing | Purpose::Sifting)
                            .then(|| "-XX:TieredStopAtLevel=1".into()),
                    );
                }
                _ => words.push(match word.strip_prefix("{out}") {
                    Some(rest) => [self.out().as_os_str(), rest.as_ref()].join(OsStr::new("")),
                    None => word.replace("{mb}", &self.limits().megabytes.to_string()).into(),
                }),
            }
        }
        words
    }

    /// It takes neither from the environment.
    fn folders_for_the_jvm(&self) -> Vec<OsString> {
        let Some(mirror) = self.mirror.as_ref().filter(|_| !self.origin.options.is_unconfined)
        else {
            return Vec::new();
        };
        let folders =
            [("-Duser.home=", &*mirror.home()), ("-Djava.io.tmpdir=", self.scratch.path())];
        let word = |(flag, folder): (&str, &Path)| {
            [flag.as_ref(), system::path_for_tools(folder).as_os_str()].join(OsStr::new(""))
        };
        folders.map(word).into()
    }

    fn sources(&self) -> Vec<OsString> {
        let origin = self.origin;
        let mut paths = vec![match (self.stays_in_its_project(), origin.setting.is_project) {
            (true, _) => self.place(&origin.path),
            (false, true) => self.copy(),
            (false, false) => self.source.name.clone().into(),
        }];
        if origin.setting.neighbours {
            let place = |path: PathBuf| match origin.setting.is_project {
                true => self.place(&path),
                false => path.file_name().unwrap_or_default().into(),
            };
            paths.extend(neighbours::of(&origin.path, origin.language).into_iter().map(place));
        }
        // The others must keep their names, which say what is in them, and have no need of short ones.
        let is_c = origin.language.dialect.is_c_or_cpp();
        paths
            .iter()
            .map(|path| if is_c { system::path_for_tools(path) } else { path.clone() }.into())
            .collect()
    }
}
