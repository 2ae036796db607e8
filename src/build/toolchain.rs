//! Finds a language's compiler or interpreter, and learns enough of it to key a cache.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::error::{BuildError, Tool};
use super::language::{Identity, JAVA, Language};
use super::options::Options;
use super::warning::Unlike;
use crate::run::environment::Environment;
use crate::run::registry::Scratch;
use crate::run::system::{self, System};
use crate::run::{Ending, Finished, error_text, run_tool};
use crate::text::regex;

/// They make a JVM tell its settings and its version, and end.
const JVM_ARGUMENTS: [&str; 5] =
    ["-XX:-UsePerfData", "-XX:+UseSerialGC", "-Xmx32m", "-XshowSettings:properties", "-version"];

#[derive(Clone)]
pub struct Toolchain {
    pub tool: PathBuf,
    /// The JVM that goes with it, in a language that has one.
    pub java: Option<PathBuf>,
    /// Where Python looks for the user's own packages, which a change of home must not hide.
    pub user_base: Option<String>,
    /// What it says of its version, or what that JVM does.
    version: String,
    /// Changes whenever the tool does.
    pub fingerprint: String,
    pub described: Tool,
}

/// The executable that a shell would run for this name or path.
pub fn find(name: &OsStr) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}

/// The executables by any of these names: those on the path, and then those that are installed in
/// a usual place.
fn installed<'a>(names: &'a [&OsStr]) -> impl Iterator<Item = PathBuf> + 'a {
    let on_the_path = names.iter().flat_map(|name| which::which_all(name).into_iter().flatten());
    let folders = std::iter::once_with(system::usual_folders).flatten();
    let elsewhere = folders
        .flat_map(|folder| names.iter().filter_map(move |name| find(folder.join(name).as_ref())));
    on_the_path.filter_map(|path| std::path::absolute(path).ok()).chain(elsewhere)
}

impl Toolchain {
    /// The tool that the user chose, or else the language's usual one.
    pub fn locate(language: &Language, options: &Options) -> Result<Self, BuildError> {
        let usual = language.tools.iter().map(OsStr::new);
        let names: Vec<&OsStr> = options.compiler.as_deref().map_or(usual.collect(), |it| vec![it]);
        let name = names[0].to_string_lossy().into_owned();
        let described = Tool { language: language.name, name, install: language.install };
        let mut lack = BuildError::ToolMissing(described.clone());
        for tool in installed(&names) {
            let (java, user_base, version, fingerprint) = <_>::default();
            let tool = system::path_for_tools(&tool);
            let mut found =
                Self { tool, java, user_base, version, fingerprint, described: described.clone() };
            match found.identify(language.identity, Environment::of_source(options.is_project)) {
                Err(error @ BuildError::ToolIsPlaceholder(_)) => lack = error,
                identified => return identified.map(|()| found.with_fingerprint()),
            }
        }
        Err(lack)
    }

    pub fn is_clang(&self) -> bool {
        self.version.contains("clang")
    }

    fn with_fingerprint(self) -> Self {
        let Self { tool, version, .. } = &self;
        let file = tool.canonicalize().and_then(|real| Ok((real.metadata()?.modified()?, real)));
        Self { fingerprint: format!("{tool:?} {:?} {version}", file.ok()), ..self }
    }

    /// A shim chooses by the user's working directory, so that is where it is asked.
    fn identify(&mut self, how: Identity, mut environment: Environment) -> Result<(), BuildError> {
        let scratch = Scratch::new()?;
        environment.set_temporary_folder(scratch.path());
        environment.add_libraries_of(&self.tool);
        let ask = |tool: &Path, arguments: &[&str], described: Tool| {
            let mut command = environment.command(&[tool.into()]);
            let said = match run_tool(command.args(arguments), None) {
                Ok(finished) if finished.has_ended_well() => return Ok(finished),
                Ok(Finished { ending: Ending::Exited(code), .. })
                    if system::is_placeholder(code) =>
                {
                    return Err(BuildError::ToolIsPlaceholder(described));
                }
                Ok(finished) => error_text::of_run(&finished, ""),
                Err(_) => String::new(),
            };
            Err(BuildError::ToolBroken { tool: described, said, has_own_flags: false })
        };
        match how {
            Identity::Version(arguments) => {
                self.version = ask(&self.tool, arguments, self.described.clone())?.stdout;
            }
            Identity::Executable(arguments) => {
                let Finished { stdout, .. } = ask(&self.tool, arguments, self.described.clone())?;
                let mut lines = stdout.trim().lines();
                self.version = lines.next().unwrap_or_default().to_owned();
                let real = lines.next().and_then(|real| find(real.as_ref()));
                self.tool = real.unwrap_or(self.tool.clone());
                self.user_base = lines.next().map(String::from);
            }
            Identity::Jvm => {
                let jvm = Tool { name: "java".into(), install: JAVA.install, ..self.described };
                let java = self.sibling("java");
                let java = java.ok_or_else(|| BuildError::ToolMissing(jvm.clone()))?;
                let said = ask(&java, &JVM_ARGUMENTS, jvm)?.stderr;
                let settings = regex!(r"(?s)Property settings:.*?\n\r?\n");
                self.version = settings.replace(&said, "").into_owned();
                // A shim may need the user's home to find it.
                let home = regex!(r"(?m)^ +java\.home = (.*\S)").captures(&said);
                let real = home.and_then(|it| find(Path::new(&it[1]).join("bin/java").as_ref()));
                self.java = Some(real.map_or(java, |real| system::path_for_tools(&real)));
            }
        }
        Ok(())
    }

    /// The first two numbers of its version. Java 8 calls itself 1.8.
    pub fn numbers(&self) -> Option<(u32, u32)> {
        let first_line = self.version.lines().next()?;
        let found = regex!(
            r#"(?:version "(?:1\.)?|(?:^|\) |version |Python |Node\.js v))(\d+)(?:\.(\d+))?"#
        )
        .captures(first_line)?;
        Some((found[1].parse().ok()?, found.get(2).map_or(Ok(0), |it| it.as_str().parse()).ok()?))
    }

    /// How it is unlike the judge's, where that can make it refuse what the judge takes: it is
    /// older, or it is another compiler of C, since those grow stricter.
    pub fn unlike_the_judges(&self, language: &Language) -> Option<Unlike> {
        let ((judges, due), here) = (language.judges?, self.numbers()?);
        let is_gcc_on_linux = System::HERE == System::Linux && !self.is_clang();
        let is_other_c = language.dialect.is_c_or_cpp() && (here.0 != due.0 || !is_gcc_on_linux);
        let here_is = self.version.lines().next()?.trim().to_owned();
        (here < due || is_other_c).then_some(Unlike { here: here_is, judges })
    }

    /// Another tool of the same installation, or else any by that name.
    pub fn sibling(&self, name: &str) -> Option<PathBuf> {
        let tools = dunce::canonicalize(&self.tool).into_iter().chain([self.tool.clone()]);
        let mut beside = tools.filter_map(|tool| find(tool.with_file_name(name).as_ref()));
        let found = beside.next().or_else(|| installed(&[name.as_ref()]).next())?;
        Some(system::path_for_tools(&found))
    }
}
