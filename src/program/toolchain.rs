//! Finds a language's compiler or interpreter, and learns enough of it to key a cache.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::error::ProgramError;
use super::language::{Identity, Language};
use super::process::{self, Ending};
use crate::text::escape;

pub struct Toolchain {
    pub tool: PathBuf,
    /// Changes whenever the tool does.
    pub fingerprint: String,
}

/// The executable that a shell would run for this name or path.
pub fn find(name: &OsStr) -> Option<PathBuf> {
    which::which(name)
        .and_then(|path| std::path::absolute(path).map_err(|_| which::Error::CannotCanonicalize))
        .ok()
}

impl Toolchain {
    /// The tool that the user `chose`, or else the language's usual one.
    pub fn locate(
        language: &Language,
        chosen: Option<&OsString>,
        scratch: &Path,
    ) -> Result<Self, ProgramError> {
        let usual = language.tools.iter().map(OsStr::new);
        let names: Vec<&OsStr> = chosen.map_or(usual.collect(), |name| vec![name]);
        let (name, install) = (escape(&names[0].to_string_lossy()), language.install);
        let missing =
            || ProgramError::ToolMissing { language: language.name, tool: name.clone(), install };
        let broken =
            || ProgramError::ToolBroken { language: language.name, tool: name.clone(), install };
        let mut tool = names.iter().find_map(|name| find(name)).ok_or_else(missing)?;

        let ask = |command: &mut Command| match process::run_tool(command) {
            Ok(finished) if finished.ending == Ending::Exited(0) => {
                Ok(finished.stdout.trim().to_owned())
            }
            _ => Err(broken()),
        };
        let mut version = String::new();
        match language.identity {
            Identity::File => (),
            Identity::Version(arguments) => {
                let mut command = Command::new(&tool);
                version = ask(command.args(arguments).current_dir(scratch).env("TMPDIR", scratch))?;
            }
            // A shim chooses by the user's working directory.
            Identity::Executable(arguments) => {
                tool = find(ask(Command::new(&tool).args(arguments))?.as_ref()).unwrap_or(tool);
            }
        }
        let file = tool.canonicalize().and_then(|real| Ok((real.metadata()?.modified()?, real)));
        Ok(Self { fingerprint: format!("{tool:?} {:?} {version}", file.ok()), tool })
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
