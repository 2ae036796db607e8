//! What a program was built from, and the copies of it that explain a failure.

use std::path::PathBuf;
use std::sync::Arc;

use super::adapt::{self, Sanitizers, Setting};
use super::error::{BuildError, CompileError};
use super::job::{Job, Purpose};
use super::language::Language;
use super::options::Options;
use super::toolchain::Toolchain;
use super::warning::{Unlike, Warning};
use super::{Built, neighbours, probe};
use crate::run::system::System;
use crate::run::{Denial, Denied, LaunchError, LaunchResult, Program, Runner};
use crate::source::{Dialect, Outline, SourceFile};
use crate::text::regex;

/// Takes away the names by which a source knows that it is on Windows.
const NOT_ON_WINDOWS: [&str; 7] =
    ["-U_WIN32", "-U_WIN64", "-UWIN32", "-UWIN64", "-U__WIN32__", "-U__MINGW32__", "-U__MINGW64__"];

#[derive(Clone)]
pub struct Origin {
    pub file: Arc<SourceFile>,
    /// The file's, made absolute.
    pub(super) path: PathBuf,
    pub language: &'static Language,
    pub(super) options: Options,
    pub(super) toolchain: Toolchain,
    pub(super) setting: Setting,
}

/// A copy with probes.
pub struct Probed {
    pub program: Program,
    pub outline: Outline,
    pub pace: u64,
}

/// Why there is no copy with probes.
#[derive(Debug)]
pub enum Unprobed {
    /// Its language has none, or there is no source.
    NoProbes,
    /// The source is too long or too deep for them.
    TooLarge,
    DoesNotBuild,
}

impl Origin {
    pub(super) fn new(
        file: &Arc<SourceFile>,
        language: &'static Language,
        options: &Options,
    ) -> Result<Self, BuildError> {
        Ok(Self {
            path: std::path::absolute(&file.path)?,
            file: Arc::clone(file),
            language,
            options: options.clone(),
            toolchain: Toolchain::locate(language, options)?,
            setting: Setting {
                is_project: options.is_project,
                judge: options.judge,
                system: System::HERE,
                ..Setting::default()
            },
        })
    }

    /// Builds it, with one more repair each time that it is rejected.
    pub fn build(mut self) -> Result<Built, BuildError> {
        let mut first_complaint = None;
        self.setting.visual_studio = self.leans_on_mingw()?;
        loop {
            let (program, mut warnings) = self.job(Purpose::Verdict)?.build()?;
            if let Ok(program) = &program
                && self.lacks_its_modules(program)?
            {
                self.setting.several_files = true;
                continue;
            }
            if let Err(error) = &program
                && let Some(setting) = self.repair(error)
            {
                self.setting = setting;
                first_complaint =
                    first_complaint.or(error.complaint().lines().next().map(String::from));
                continue;
            }
            if self.setting.newer_java && program.is_ok() {
                warnings.retain(|warning| !matches!(warning, Warning::NewerJava(_)));
                warnings.push(Warning::NewerJava(first_complaint));
            }
            let Setting { sanitizers, .. } = self.setting;
            let has_few = sanitizers == Sanitizers::Few;
            let warning = Warning::NoSanitizers { has_few };
            warnings.extend((sanitizers != Sanitizers::Whole).then_some(warning));
            return Ok(Built { program, warnings, origin: Some(self) });
        }
    }

    /// The setting with the next repair that may help, if there is one.
    fn repair(&self, error: &CompileError) -> Option<Setting> {
        let (now, is_c) = (self.setting, self.language.dialect.is_c_or_cpp());
        let is_rejected = matches!(error, CompileError::Rejected(_));
        let is_lacking = is_c && self.options.sanitize && lacks_sanitizers(error);
        if is_lacking && now.sanitizers == Sanitizers::Whole {
            Some(Setting { sanitizers: Sanitizers::Few, ..now })
        } else if is_lacking && now.sanitizers == Sanitizers::Few {
            Some(Setting { sanitizers: Sanitizers::None, ..now })
        } else if is_c && !now.visual_studio && self.wants_visual_studio(error) {
            Some(Setting { visual_studio: true, ..now })
        } else if is_rejected
            && is_c
            && !now.old_gcc
            && self.toolchain.unlike_the_judges(self.language).is_some()
        {
            Some(Setting { old_gcc: true, ..now })
        } else if is_rejected && self.is_held_to_java_11() {
            Some(Setting { newer_java: true, ..now })
        } else if is_rejected && self.may_have_other_files() {
            Some(Setting { several_files: true, ..now })
        } else if is_rejected && self.may_have_neighbours() {
            Some(Setting { neighbours: true, several_files: !now.is_project, ..now })
        } else {
            None
        }
    }

    fn may_have_other_files(&self) -> bool {
        self.setting.judge.takes_several_files
            && !self.setting.several_files
            && !neighbours::named(&self.path, &self.file.text).is_empty()
    }

    fn may_have_neighbours(&self) -> bool {
        let Setting { is_project, judge, neighbours, .. } = self.setting;
        // Beside a solution in Java lie other solutions, and `javac` has found those that it names.
        let is_one_of_several = judge.takes_several_files && self.language.dialect != Dialect::Java;
        (is_project || is_one_of_several)
            && !neighbours
            && !neighbours::of(&self.path, self.language).is_empty()
    }

    /// A script shows only when it runs that it is not the whole solution.
    fn lacks_its_modules(&self, program: &Program) -> LaunchResult<bool> {
        if !self.language.is_interpreted() || !self.may_have_other_files() {
            return Ok(false);
        }
        let said = Runner::new(program).run_briefly(b"", program.limits.time)?.stderr;
        Ok(regex!("ModuleNotFoundError|ImportError|MODULE_NOT_FOUND").is_match(&said))
    }

    fn wants_visual_studio(&self, error: &CompileError) -> bool {
        match error {
            CompileError::NoMain(_) => self.file.text.contains("_tmain"),
            _ => adapt::names_visual_studio(error.complaint()),
        }
    }

    /// MinGW takes much of what only Visual Studio has, so no failed build would show that the
    /// judge's GCC does not. The code that the judge's preprocessor keeps shows it.
    fn leans_on_mingw(&self) -> Result<bool, BuildError> {
        let Setting { system, is_project, .. } = self.setting;
        let is_c_for_a_judge = self.language.dialect.is_c_or_cpp() && !is_project;
        if system != System::Windows
            || !is_c_for_a_judge
            || !adapt::names_visual_studio(&self.file.text)
        {
            return Ok(false);
        }
        let mut job = self.job(Purpose::Verdict)?;
        job.source.flags.extend(NOT_ON_WINDOWS);
        Ok(job.preprocess()? && adapt::names_visual_studio(&job.source.text))
    }

    pub(super) fn is_held_to_java_11(&self) -> bool {
        self.language.dialect == Dialect::Java
            && !(self.setting.is_project || self.setting.newer_java)
            && self.setting.judge.has_known_toolchains
            && self.options.flags.is_none()
            && self.toolchain.numbers().is_some_and(|(major, _)| major > 11)
    }

    /// How its toolchain is unlike the judge's, if that could be why it fails.
    pub fn unlike_the_judges(&self) -> Option<Unlike> {
        self.toolchain
            .unlike_the_judges(self.language)
            .filter(|_| self.setting.judge.has_known_toolchains)
    }

    /// Builds and runs a program that does nothing.
    ///
    /// # Errors
    /// If that fails, for which no source is to blame.
    pub fn try_toolchain(&self) -> Result<(), BuildError> {
        let Some(said) = self.complaint_of_nothing(self.options.is_unconfined)? else {
            return Ok(());
        };
        // One from a snap needs a privilege, and a wrapper may keep files of its own.
        if !self.options.is_unconfined && self.complaint_of_nothing(true)?.is_none() {
            return Err(LaunchError::Confined(Denial { denied: Denied::Unknown, said }).into());
        }
        let (tool, has_own_flags) =
            (self.toolchain.described.clone(), self.options.flags.is_some());
        Err(BuildError::ToolBroken { tool, said, has_own_flags })
    }

    /// What is said of a program that does nothing, if that fails.
    fn complaint_of_nothing(&self, is_unconfined: bool) -> Result<Option<String>, BuildError> {
        let empty = self.of_nothing(is_unconfined);
        Ok(match empty.job(Purpose::Trial)?.build()?.0 {
            Err(error) => Some(error.complaint().to_owned()),
            Ok(program) => {
                let runner = Runner::new(&program);
                let finished = runner.run(b"", false)?;
                (!finished.has_ended_well()).then(|| runner.error_text(&finished))
            }
        })
    }

    /// That of a program that does nothing, with the same tools.
    fn of_nothing(&self, is_unconfined: bool) -> Self {
        let options = Options {
            time: None,
            megabytes: None,
            is_project: false,
            is_unconfined,
            ..self.options.clone()
        };
        let setting = Setting { sanitizers: self.setting.sanitizers, ..Setting::default() };
        let path = self.path.with_file_name("empty");
        Self {
            file: SourceFile::new(&path, self.language.empty),
            path,
            options,
            setting,
            ..self.clone()
        }
    }

    fn job(&self, purpose: Purpose) -> Result<Job<'_>, BuildError> {
        Job::new(self, purpose)
    }

    pub fn has_probes(&self) -> bool {
        probe::pace(self.language.dialect).is_some()
    }

    pub fn probed(&self) -> Result<Result<Probed, Unprobed>, BuildError> {
        let dialect = self.language.dialect;
        let Some(pace) = probe::pace(dialect) else { return Ok(Err(Unprobed::NoProbes)) };
        let mut job = self.job(Purpose::Tracing)?;
        if dialect.is_c_or_cpp() && !job.preprocess()? {
            return Ok(Err(Unprobed::DoesNotBuild));
        }
        let Some(outline) = probe::insert(&mut job.source, &self.file, dialect) else {
            return Ok(Err(Unprobed::TooLarge));
        };
        if dialect == Dialect::Rust {
            job.take_out_refused()?;
        }
        let (program, _) = job.build()?;
        Ok(program.map(|program| Probed { program, outline, pace }).or(Err(Unprobed::DoesNotBuild)))
    }

    /// That of another text in the same place, which is built with the same repairs. It does what its
    /// user never wrote, so it is always confined.
    pub fn with_file(&self, file: Arc<SourceFile>) -> Self {
        Self {
            file,
            options: Options { is_unconfined: false, ..self.options.clone() },
            ..self.clone()
        }
    }

    /// The same program of a project, with this text, and with the overlay of these options.
    pub fn with_switches(
        &self,
        text: &str,
        options: &Options,
    ) -> Result<Result<Program, CompileError>, BuildError> {
        let (file, options) = (SourceFile::new(&self.file.path, text), options.clone());
        Ok(Self { file, options, ..self.clone() }.job(Purpose::Verdict)?.build()?.0)
    }

    /// Whether it could be built with the sanitizers, and has not been.
    pub fn is_unsanitized(&self) -> bool {
        self.language.takes_sanitizers() && !self.options.sanitize
    }

    /// What `--sanitize` would build, unless that would check nothing, or does not build.
    pub fn sanitized(&self) -> Result<Option<(Program, Sanitizers)>, BuildError> {
        let mut copy = self.clone();
        copy.options.sanitize = true;
        // A build that fails is never cached, so the one that shows what is lacking is a small one.
        let tried = copy.of_nothing(self.options.is_unconfined).build()?.origin;
        let sanitizers = tried.map_or(Sanitizers::None, |it| it.setting.sanitizers);
        if sanitizers == Sanitizers::None {
            return Ok(None);
        }
        copy.setting.sanitizers = sanitizers;
        Ok(copy.job(Purpose::Verdict)?.build()?.0.ok().map(|program| (program, sanitizers)))
    }

    /// A copy of C or C++ with all the checks that its compiler has.
    pub fn checked(&self) -> Result<Option<Program>, BuildError> {
        if !self.language.dialect.is_c_or_cpp() {
            return Ok(None);
        }
        match self.job(Purpose::Checking)?.build()?.0 {
            Err(error)
                if lacks_sanitizers(&error) && self.setting.sanitizers == Sanitizers::Whole =>
            {
                let setting = Setting { sanitizers: Sanitizers::None, ..self.setting };
                Self { setting, ..self.clone() }.checked()
            }
            built => Ok(built.ok()),
        }
    }
}

fn lacks_sanitizers(error: &CompileError) -> bool {
    regex!(r"(-l|lib|clang_rt\.)(a|ub)san|-fsanitize|libsanitizer|__ubsan_")
        .is_match(error.complaint())
}
