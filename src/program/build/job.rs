//! One build of a source, in a scratch folder.

use std::path::PathBuf;
use std::{fs, io};

use regex_lite::Regex;

use super::origin::Origin;
use super::{cache, flags};
use crate::program::environment::{self, Environment};
use crate::program::language::ServerKind;
use crate::program::process::{self, Ending, Finished};
use crate::program::regex::regex;
use crate::program::registry::Scratch;
use crate::program::runnable::{Program, WarmRuntime};
use crate::program::source::{self, Dialect, Source};
use crate::program::{error_text, probe, system};
use crate::report::errors::{Action, ProgramError};
use crate::report::{BuildError, Warning};
use crate::text::decode;

/// Stand-ins for headers that some compilers have and others lack. A real one comes first.
const GCC_HEADER: &str = include_str!("headers/stdc++.h");
const VISUAL_STUDIO_HEADER: &str = include_str!("headers/windows.h");
const VISUAL_STUDIO_HEADERS: [&str; 4] = ["stdafx.h", "pch.h", "conio.h", "windows.h"];

pub const PREAMBLE: &str = "preamble.h";

/// The build product that keeps the compiler's warnings.
const SAID: &str = "compiler-said";

/// What a program is built for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Verdict,
    /// To see whether the toolchain works now, so never from the cache.
    Trial,
    /// With probes, which slow it.
    Tracing,
    /// With the sanitizers and with warnings.
    Checking,
}

pub struct Job<'a> {
    pub origin: &'a Origin,
    pub purpose: Purpose,
    pub source: Source,
    scratch: Scratch,
}

impl<'a> Job<'a> {
    pub fn new(origin: &'a Origin, purpose: Purpose) -> Result<Self, ProgramError> {
        let (language, text) = (origin.language, decode(&origin.bytes));
        let source = source::adapt(&text, language.dialect, language.extensions[0], origin.setting);
        Ok(Self { origin, purpose, source, scratch: Scratch::new()? })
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
        let program = self.into_program();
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
        Ok(finished.has_ended_well())
    }

    fn run_tool(&self, template: &[&str]) -> io::Result<Finished> {
        // Go finds its module by its working directory.
        let is_in_a_module = self.origin.language.dialect == Dialect::Go && self.uses_original();
        let beside = self.origin.path.parent().filter(|_| is_in_a_module);
        let mut command = self.environment().command(&self.fill(template));
        process::run_tool(command.current_dir(beside.unwrap_or(&self.folder())))
    }

    /// Where the compiler runs.
    fn folder(&self) -> PathBuf {
        self.scratch.path().join("build")
    }

    pub(super) fn out(&self) -> PathBuf {
        self.scratch.path().join("out")
    }

    pub(super) fn executable(&self) -> PathBuf {
        self.out().join("main").with_extension(std::env::consts::EXE_EXTENSION)
    }

    pub(super) fn copy(&self) -> PathBuf {
        self.folder().join(&self.source.name)
    }

    /// Whether the tools are given the user's own file. Only a copy has the name that Java insists
    /// on, as Swift does of one file among several, and the encoding that all insist on.
    pub(super) fn uses_original(&self) -> bool {
        let Origin { setting, language, bytes, .. } = self.origin;
        let needs_its_name = language.dialect == Dialect::Java
            || setting.neighbours && language.extensions == ["swift"];
        let is_utf8 = str::from_utf8(bytes).is_ok_and(|text| !text.contains('\0'));
        setting.in_place && is_utf8 && !needs_its_name
    }

    fn lay_out(&self) -> io::Result<()> {
        let write = |name: &str, text: &str| {
            let path = self.folder().join(name);
            let parent = path.parent().expect("a scratch file lies in a folder");
            fs::create_dir_all(parent)
                .and_then(|()| fs::write(&path, text))
                .map_err(Action::Write.within(&path))
        };
        if self.origin.language.dialect.is_c_or_cpp() {
            write("headers/bits/stdc++.h", GCC_HEADER)?;
            write(PREAMBLE, &self.source.preamble)?;
        }
        for name in VISUAL_STUDIO_HEADERS.iter().filter(|_| self.origin.setting.visual_studio) {
            write(&format!("headers/{name}"), VISUAL_STUDIO_HEADER)?;
        }
        self.source.companions.iter().try_for_each(|(name, text)| write(name, text))?;
        write(&self.source.name, &self.source.text)?;
        fs::create_dir_all(self.out()).map_err(Action::MakeFolder.within(&self.out()))
    }

    /// A build that takes in files of the user's is not kept, but for the headers of C.
    fn cache_entry(&self) -> Option<cache::Entry> {
        let Origin { language, toolchain, options, .. } = self.origin;
        let names_files = options.flags.as_ref().is_some_and(|it| flags::anchored(it).names_files);
        if options.in_place || names_files || self.purpose == Purpose::Trial {
            return None;
        }
        let searched = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"].map(std::env::var_os);
        let tool = (env!("CARGO_PKG_VERSION"), &toolchain.fingerprint, language.build, searched);
        let Source { companions, name, preamble, text, .. } = &self.source;
        cache::Entry::new(&format!("{:?} {text}", (tool, self.flags(), companions, name, preamble)))
    }

    /// Gives the reason, if the source does not build.
    fn compile_or_restore(&self) -> Result<Option<BuildError>, ProgramError> {
        let entry = self.cache_entry();
        if entry.as_ref().and_then(|entry| entry.restore(&self.out())).is_some() {
            return Ok(None);
        }

        let finished = self.run_tool(self.origin.language.build)?;
        let printed = finished.stdout + &finished.stderr;
        let lacks_main =
            regex!(r#"undefined (reference to .|symbol: )(Win)?[mM]ain\b|"_main", ref"#);
        match finished.ending {
            Ending::Exited(0) => {
                if let executable = self.executable()
                    && executable.exists()
                {
                    system::enlarge_stack(&executable)
                        .map_err(Action::Write.within(&executable))?;
                }
                if self.purpose == Purpose::Checking {
                    let path = self.out().join(SAID);
                    fs::write(&path, printed).map_err(Action::Write.within(&path))?;
                }
                let included = fs::read_to_string(self.folder().join("included"));
                entry.map(|entry| entry.store(&self.out(), &included.unwrap_or_default()));
                Ok(None)
            }
            _ if printed.to_lowercase().contains("no space left on device") => {
                Err(Action::Write.within(&self.folder())(io::ErrorKind::StorageFull.into()).into())
            }
            _ if lacks_main.is_match(&printed) => Ok(Some(BuildError::NoMain("int main()"))),
            Ending::Exited(_) => Ok(Some(BuildError::Rejected(error_text::select(&printed)))),
            _ => Ok(Some(BuildError::CompilerDied)),
        }
    }

    fn into_program(self) -> Program {
        let (in_place, run) = (self.origin.setting.in_place, self.origin.language.run);
        let companions = self.source.companions.iter().map(|(name, _)| self.folder().join(name));
        let is_script = !in_place && self.origin.language.is_interpreted();
        Program {
            command: self.fill(run),
            environment: self.environment(),
            in_place,
            scripts: companions.chain([self.copy()]).filter(|_| is_script).collect(),
            warm: self.warm_runtime(),
            is_childless: self.is_childless(),
            renaming: self.renaming(),
            limits: self.limits(),
            compiler_said: fs::read_to_string(self.out().join(SAID)).unwrap_or_default(),
            name: self.source.name,
            files: self.source.files,
            scratch: self.scratch,
        }
    }

    fn warm_runtime(&self) -> Option<WarmRuntime> {
        let javac = || self.origin.toolchain.sibling("javac");
        match self.origin.language.warm? {
            kind if kind.unfit_words().iter().any(|word| self.source.text.contains(word)) => None,
            ServerKind::Python => Some(WarmRuntime::Python),
            ServerKind::Node => Some(WarmRuntime::Node),
            ServerKind::Jvm => Some(WarmRuntime::Jvm { javac: javac()? }),
        }
    }

    fn is_childless(&self) -> bool {
        let may_start_one =
            regex!(r#"fork|clone|spawn|system|popen|daemon|syscall|exec|include\s*""#);
        self.origin.language.dialect.is_c_or_cpp()
            && !self.origin.setting.in_place
            && !may_start_one.is_match(&self.source.text)
    }

    fn renaming(&self) -> Option<(Regex, String)> {
        let original = self.origin.path.file_name().filter(|_| !self.uses_original())?;
        let scratch = regex_lite::escape(&self.scratch.path().to_string_lossy());
        let copy = format!(
            r"({scratch}[\w/\\]*[/\\]|\.[/\\]|\b){}\b",
            regex_lite::escape(&self.source.name)
        );
        let copy = Regex::new(&copy).expect("the names in it are escaped");
        Some((copy, original.to_string_lossy().into_owned()))
    }

    /// Keeps the tool from writing outside the harness's folders.
    fn environment(&self) -> Environment {
        let (origin, scratch) = (self.origin, self.scratch.path());
        let mut environment = Environment::of_source(origin.setting.in_place);
        environment.set_temporary_folder(scratch);
        environment.add_libraries_of(&origin.toolchain.tool);
        for &name in origin.language.caches {
            environment.set(name, cache::folder(name).unwrap_or_else(|| scratch.join(name)));
        }
        // Else Microsoft's linker starts a server that others share, and that ends with this build.
        environment.set("_MSPDBSRV_ENDPOINT_", scratch.file_name().unwrap_or_default());
        // Conda's launcher for Kotlin works only in an environment that has been activated.
        let prefix = origin.toolchain.tool.ancestors().nth(2);
        if let Some(prefix) = prefix.filter(|prefix| prefix.join("conda-meta").is_dir()) {
            environment.set("CONDA_PREFIX", prefix);
        }
        if self.purpose == Purpose::Checking {
            environment::CHECKING.iter().for_each(|(name, value)| environment.set(name, value));
        }
        environment
    }
}
