//! One build of a source, in a scratch folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use regex_lite::Regex;

use super::adapt::{Adapted, adapt};
use super::error::{BuildError, CompileError};
use super::language::{JAVA, Language, ServerKind};
use super::options::Options;
use super::origin::Origin;
use super::switches::Overlay;
use super::warning::Warning;
use super::{cache, flags, probe};
use crate::run::confinement::Mirror;
use crate::run::environment::{self, Environment};
use crate::run::registry::Scratch;
use crate::run::system::{self, Ruleset};
use crate::run::warm::JVM_SERVER;
use crate::run::{
    Ending, Finished, LaunchResult, Program, WarmRuntime, WorkingFolder, error_text, run_tool,
};
use crate::source::{Action, Dialect, SourceFile, encoding};
use crate::text::regex;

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
    /// With many edits in it. All that its compiler says is kept, since that names those it refuses.
    Sifting,
    /// With the sanitizers and with warnings.
    Checking,
}

pub struct Job<'a> {
    pub origin: &'a Origin,
    pub purpose: Purpose,
    pub source: Adapted,
    pub scratch: Scratch,
    /// There is one unless it is unconfined, and the tools can read its own file.
    pub mirror: Option<Mirror>,
}

impl<'a> Job<'a> {
    pub fn new(origin: &'a Origin, purpose: Purpose) -> Result<Self, BuildError> {
        let Origin { file, language, setting, .. } = origin;
        let source = adapt(&file.text, language.dialect, language.extensions[0], *setting);
        let (scratch, is_project) = (Scratch::new()?, origin.setting.is_project);
        let is_mirrored = !origin.options.is_unconfined || !encoding::is_utf8(&file.bytes);
        let mirror = is_mirrored.then(|| Mirror::new(scratch.path())).transpose()?;
        if let Some(mirror) = mirror.as_ref().filter(|_| is_project) {
            mirror.bring(Some(&origin.path), Language::is_source)?;
            origin.options.overlay.iter().try_for_each(|it| it.lay(mirror, scratch.path()))?;
        }
        Ok(Self { origin, purpose, source, scratch, mirror })
    }

    /// The program or the reason why there is none, and the warnings.
    pub fn build(mut self) -> Result<(Result<Program, CompileError>, Vec<Warning>), BuildError> {
        let mut warnings = std::mem::take(&mut self.source.warnings);
        let absolute_paths = Warning::of_absolute_paths(&self.source.files);
        let program = self.compile()?;
        if program.is_err() {
            // There will be no run to show whether it uses them.
            warnings.extend(absolute_paths);
        }
        Ok((program, warnings))
    }

    fn compile(mut self) -> Result<Result<Program, CompileError>, BuildError> {
        if let Some(error) = self.source.error.take() {
            return Ok(Err(error));
        }
        self.lay_out()?;
        let error = self.compile_or_restore()?;
        if let Some(error) = error.clone().filter(|_| self.purpose == Purpose::Sifting) {
            return Ok(Err(error));
        }
        let program = self.into_program()?;
        Ok(match error {
            Some(CompileError::Rejected(message)) => {
                Err(CompileError::Rejected(program.in_users_terms(&message)))
            }
            Some(error) => Err(error),
            None => Ok(program),
        })
    }

    /// Runs the preprocessor on the source, but not on its headers. Gives whether that worked.
    pub fn preprocess(&mut self) -> Result<bool, BuildError> {
        self.source.text = probe::hide_includes(&self.source.text);
        self.lay_out()?;
        let finished = self.run_tool("{tool} {flags} -w -E {source} -o expanded")?;
        let Ok(expanded) = fs::read(self.folder().join("expanded")) else { return Ok(false) };
        self.source.text =
            probe::restore_lines(&String::from_utf8_lossy(&expanded), &self.source.name);
        Ok(finished.has_ended_well())
    }

    /// Takes out of a probed copy of Rust what its compiler refuses. That checks names, then types, and
    /// then borrows, and stops after the first of them that fails.
    pub fn take_out_refused(&mut self) -> Result<(), BuildError> {
        for _ in 0..6 {
            self.lay_out()?;
            let finished =
                self.run_tool("{tool} {flags} --error-format=short --emit=metadata {source}")?;
            let Some(text) = probe::without_refused(&self.source.text, &finished.stderr) else {
                break;
            };
            self.source.text = text;
        }
        Ok(())
    }

    fn run_tool(&self, template: &str) -> LaunchResult<Finished> {
        // Go finds its module by its working directory.
        let is_in_a_module =
            self.origin.language.dialect == Dialect::Go && self.stays_in_its_project();
        let source = self.place(&self.origin.path);
        let beside = source.parent().filter(|_| is_in_a_module);
        let caches = self.origin.language.caches.iter().filter_map(|name| cache::folder(name));
        let rules = self.rules(caches.collect())?;
        let (mut environment, overlay) = (self.environment(), &self.origin.options.overlay);
        overlay.iter().for_each(|_| Overlay::point(&mut environment, self.scratch.path()));
        let mut command = environment.command(&self.fill(template));
        let finished =
            run_tool(command.current_dir(beside.unwrap_or(&self.folder())), rules.as_ref())?;
        overlay.iter().for_each(|it| it.hear(&finished));
        Ok(finished)
    }

    /// What lets it write in its scratch folder and in these, and nowhere else.
    fn rules(&self, mut writable: Vec<PathBuf>) -> io::Result<Option<Ruleset>> {
        writable.push(self.scratch.path().to_owned());
        (!self.origin.options.is_unconfined).then(|| Ruleset::new(&writable)).transpose()
    }

    /// A build that takes in files of the user's is not kept, but for those that its compiler lists.
    fn cache_entry(&self) -> Option<cache::CacheEntry> {
        let Origin { language, toolchain, options, setting, .. } = self.origin;
        let flags = options.flags.as_deref().unwrap_or_default();
        let names_files = flags::anchored(flags, Path::to_owned).names_files;
        if setting.is_project
            || setting.several_files
            || names_files
            || matches!(self.purpose, Purpose::Trial | Purpose::Sifting)
        {
            return None;
        }
        let searched = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"].map(std::env::var_os);
        let tool = (env!("CARGO_PKG_VERSION"), &toolchain.fingerprint, language.build, searched);
        let Adapted { companions, name, preamble, text, .. } = &self.source;
        cache::CacheEntry::new(&format!(
            "{:?} {text}",
            (tool, self.flags(), companions, name, preamble)
        ))
    }

    /// Gives the reason, if the source does not build.
    fn compile_or_restore(&self) -> Result<Option<CompileError>, BuildError> {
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
                let included =
                    fs::read_to_string(self.folder().join("included")).unwrap_or_default();
                // Rust may take in a variable of the environment too.
                let entry = entry.filter(|_| !included.contains("# env-dep:"));
                entry.map(|entry| entry.store(&self.out(), &included));
                Ok(None)
            }
            _ if printed.to_lowercase().contains("no space left on device") => {
                Err(Action::Write.within(&self.folder())(io::ErrorKind::StorageFull.into()).into())
            }
            _ if lacks_main.is_match(&printed) => Ok(Some(CompileError::NoMain("int main()"))),
            Ending::Exited(_) if self.purpose == Purpose::Sifting => {
                Ok(Some(CompileError::Rejected(printed)))
            }
            Ending::Exited(_) => Ok(Some(CompileError::Rejected(error_text::select(&printed)))),
            _ => Ok(Some(CompileError::CompilerDied)),
        }
    }

    fn into_program(self) -> LaunchResult<Program> {
        let Origin { language, options, setting, toolchain, .. } = self.origin;
        let (mut environment, rules) = (self.environment(), self.rules(Vec::new())?);
        let confining = self.mirror.as_ref().filter(|_| !options.is_unconfined);
        confining
            .inspect(|mirror| mirror.move_home(&mut environment, toolchain.user_base.as_deref()));
        options.overlay.iter().for_each(|_| Overlay::point(&mut environment, self.scratch.path()));
        let folder = match confining {
            _ if !setting.is_project => WorkingFolder::Slot { scripts: self.scripts() },
            Some(mirror) => WorkingFolder::Mirrored(mirror.working_folder()?),
            None => WorkingFolder::Users,
        };
        Ok(Program {
            command: self.fill(language.run),
            environment,
            folder,
            rules,
            warm: self.warm_runtime(),
            is_childless: self.is_childless(),
            is_node: language.dialect == Dialect::JavaScript,
            renaming: self.renaming(),
            limits: self.limits(),
            compiler_said: fs::read_to_string(self.out().join(SAID)).unwrap_or_default(),
            name: self.source.name,
            files: self.source.files,
            mirror: self.mirror,
            scratch: self.scratch,
        })
    }

    /// Each file of a script, by its name beside the script, and where it lies now.
    fn scripts(&self) -> Vec<(PathBuf, PathBuf)> {
        let others = self.other_files().into_iter().map(|(name, _)| name);
        let own = self.source.companions.iter().map(|&(name, _)| name).chain([&*self.source.name]);
        let names = others.chain(own.map(PathBuf::from));
        let names = names.filter(|_| self.origin.language.is_interpreted());
        names.map(|name| (name.clone(), self.folder().join(name))).collect()
    }

    fn warm_runtime(&self) -> Option<WarmRuntime> {
        match self.origin.language.warm? {
            kind if kind.unfit_words().iter().any(|word| self.source.text.contains(word)) => None,
            ServerKind::Python => Some(WarmRuntime::Python),
            ServerKind::Node => Some(WarmRuntime::Node),
            ServerKind::Jvm => {
                let javac = self.origin.toolchain.sibling("javac")?;
                Some(WarmRuntime::Jvm(Box::new(move || jvm_server(&javac))))
            }
        }
    }

    fn is_childless(&self) -> bool {
        let may_start_one =
            regex!(r#"fork|clone|spawn|system|popen|daemon|syscall|exec|include\s*""#);
        let has_others = self.origin.setting.is_project || self.origin.setting.several_files;
        // A sanitizer starts a program to look its lines up.
        let may_start = has_others || self.sanitizes() || may_start_one.is_match(&self.source.text);
        self.origin.language.dialect.is_c_or_cpp() && !may_start
    }

    fn renaming(&self) -> Option<(Regex, String)> {
        let original = self.origin.path.file_name().filter(|_| !self.stays_in_its_project())?;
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
        let mut environment = Environment::of_source(origin.setting.is_project);
        environment.set_temporary_folder(scratch);
        environment.add_libraries_of(&origin.toolchain.tool);
        for &name in origin.language.caches {
            environment.set(name, cache::folder(name).unwrap_or_else(|| scratch.join(name)));
        }
        // With no network, Go can take a module only from those that its user has.
        let is_confined_go =
            origin.language.dialect == Dialect::Go && !origin.options.is_unconfined;
        go_modules().filter(|_| is_confined_go).inspect(|it| environment.set("GOMODCACHE", it));
        // Else Microsoft's linker starts a server that others share, and that ends with this build.
        environment.set("_MSPDBSRV_ENDPOINT_", scratch.file_name().unwrap_or_default());
        // Conda's launcher for Kotlin works only in an environment that has been activated.
        let prefix = origin.toolchain.tool.ancestors().nth(2);
        if let Some(prefix) = prefix.filter(|prefix| prefix.join("conda-meta").is_dir()) {
            environment.set("CONDA_PREFIX", prefix);
        }
        if self.sanitizes() {
            environment::SANITIZING.iter().for_each(|(name, value)| environment.set(name, value));
        }
        if self.purpose == Purpose::Checking {
            environment::CHECKING.iter().for_each(|(name, value)| environment.set(name, value));
        }
        environment
    }
}

fn jvm_server(javac: &Path) -> Option<Program> {
    let options =
        Options { compiler: Some(javac.into()), flags: Some(Vec::new()), ..Options::default() };
    let built = super::from_source(&SourceFile::new("Server.java", JVM_SERVER), &JAVA, &options);
    built.ok()?.program.ok()
}

/// Where the user's Go keeps what it has downloaded.
fn go_modules() -> Option<PathBuf> {
    let first = std::env::var_os("GOPATH").and_then(|all| std::env::split_paths(&all).next());
    let usual =
        || Some(first.or(std::env::home_dir().map(|home| home.join("go")))?.join("pkg/mod"));
    std::env::var_os("GOMODCACHE").map(PathBuf::from).or_else(usual).filter(|it| it.is_dir())
}
