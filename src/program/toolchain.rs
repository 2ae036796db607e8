//! Finds a language's compiler or interpreter, and learns enough of it to key a cache.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::environment::Environment;
use super::error_text;
use super::language::{Identity, JAVA, Language};
use super::options::Options;
use super::process::{self, Finished};
use super::regex::regex;
use super::registry::Scratch;
use crate::report::Unlike;
use crate::report::errors::{ProgramError, Tool};

#[derive(Clone)]
pub struct Toolchain {
    pub tool: PathBuf,
    /// The JVM that goes with it, in a language that has one.
    pub java: Option<PathBuf>,
    /// What it says of its version, or what that JVM does.
    version: String,
    /// Changes whenever the tool does.
    pub fingerprint: String,
    pub described: Tool,
}

/// The executable that a shell would run for this name or path.
pub fn find(name: &OsStr) -> Option<PathBuf> {
    which::which(name)
        .and_then(|path| std::path::absolute(path).map_err(|_| which::Error::CannotCanonicalize))
        .ok()
}

impl Toolchain {
    /// The tool that the user chose, or else the language's usual one.
    pub fn locate(language: &Language, options: &Options) -> Result<Self, ProgramError> {
        let usual = language.tools.iter().map(OsStr::new);
        let names: Vec<&OsStr> = options.compiler.as_deref().map_or(usual.collect(), |it| vec![it]);
        let name = names[0].to_string_lossy().into_owned();
        let described = Tool { language: language.name, name, install: language.install };
        let tool = names.iter().find_map(|name| find(name));
        let tool = tool.ok_or_else(|| ProgramError::ToolMissing(described.clone()))?;

        let (java, version, fingerprint) = <_>::default();
        let mut found = Self { tool, java, version, fingerprint, described };
        found.identify(language.identity, Environment::of_source(options.in_place))?;
        let Self { tool, version, .. } = &found;
        let file = tool.canonicalize().and_then(|real| Ok((real.metadata()?.modified()?, real)));
        Ok(Self { fingerprint: format!("{tool:?} {:?} {version}", file.ok()), ..found })
    }

    /// A shim chooses by the user's working directory, so that is where it is asked.
    fn identify(
        &mut self,
        how: Identity,
        mut environment: Environment,
    ) -> Result<(), ProgramError> {
        let scratch = Scratch::new()?;
        environment.set("TMPDIR", scratch.path());
        let ask = |tool: &Path, arguments: &[&str], described: Tool| {
            let said = match process::run_tool(environment.command(&[tool.into()]).args(arguments))
            {
                Ok(finished) if finished.has_ended_well() => return Ok(finished),
                Ok(finished) => error_text::of_run(&finished, ""),
                Err(_) => String::new(),
            };
            Err(ProgramError::ToolBroken { tool: described, said, has_own_flags: false })
        };
        match how {
            Identity::Version(arguments) => {
                self.version = ask(&self.tool, arguments, self.described.clone())?.stdout;
            }
            Identity::Executable(arguments) => {
                let Finished { stdout, .. } = ask(&self.tool, arguments, self.described.clone())?;
                let (version, real) = stdout.trim().split_once('\n').unwrap_or_default();
                self.tool = find(real.as_ref()).unwrap_or(self.tool.clone());
                self.version = version.to_owned();
            }
            Identity::Jvm => {
                let jvm = Tool { name: "java".into(), install: JAVA.install, ..self.described };
                let java = self.sibling("java");
                let java = java.ok_or_else(|| ProgramError::ToolMissing(jvm.clone()))?;
                let arguments = ["-XX:-UsePerfData", "-XX:+UseSerialGC", "-Xmx32m", "-version"];
                self.version = ask(&java, &arguments, jvm)?.stderr;
                self.java = Some(java);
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
        let is_other_c =
            language.dialect.is_c_or_cpp() && (here.0 != due.0 || self.version.contains("clang"));
        let here_is = self.version.lines().next()?.trim().to_owned();
        (here < due || is_other_c).then_some(Unlike { here: here_is, judges })
    }

    /// Another tool of the same installation, or else whichever the path has.
    pub fn sibling(&self, name: &str) -> Option<PathBuf> {
        let beside = [self.tool.canonicalize().ok(), Some(self.tool.clone())].into_iter().flatten();
        beside
            .map(|tool| tool.with_file_name(name))
            .find(|path| path.is_file())
            .or_else(|| find(name.as_ref()))
    }
}
