//! A program that is ready to run.

use std::ffi::OsString;
use std::path::PathBuf;

use regex_lite::{NoExpand, Regex};

use super::confinement::Mirror;
use super::environment::Environment;
use super::limits::Limits;
use super::registry::Scratch;
use super::system::Ruleset;

pub struct Program {
    /// The executable, then its arguments.
    pub command: Vec<OsString>,
    pub environment: Environment,
    pub folder: WorkingFolder,
    /// Where the copies of its user's files are, and what keeps it from writing elsewhere.
    pub mirror: Option<Mirror>,
    pub rules: Option<Ruleset>,
    pub files: NamedFiles,
    pub warm: Option<WarmRuntime>,
    /// Whether its source shows that it starts no other process.
    pub is_childless: bool,
    /// Node drops what a full pipe has not taken when a script exits, so it prints to a file.
    pub is_node: bool,
    /// Finds the name of the copy that was built, and holds that of the user's own file.
    pub renaming: Option<(Regex, String)>,
    /// The name of the copy, and what the compiler said of it if warnings were asked for.
    pub name: String,
    pub compiler_said: String,
    pub scratch: Scratch,
    pub limits: Limits,
}

/// The most `..` that a name may have and still be supplied where it points.
pub const MAX_PARENTS: usize = 4;

/// The files that a source names.
#[derive(Clone, Debug, Default)]
pub struct NamedFiles {
    /// Names relative to the working directory, none of which leaves the scratch folder.
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    /// The paths that could not be supplied, and that one of those names stands in for.
    pub replaced: Vec<String>,
    /// Whether it has no words by which to read standard input.
    pub ignores_stdin: bool,
}

pub enum WorkingFolder {
    Users,
    /// The mirror's copy of the user's.
    Mirrored(PathBuf),
    /// An empty one for each run at a time, as on a judge. Each file of a script is copied there,
    /// under its name and from its path, so that it finds its input beside itself.
    Slot {
        scripts: Vec<(PathBuf, PathBuf)>,
    },
}

/// A runtime that can stay up between this program's runs.
pub enum WarmRuntime {
    Python,
    Node,
    /// Its server is a Java program itself, which this builds when it is first wanted.
    Jvm(Box<dyn Fn() -> Option<Program> + Send + Sync>),
}

impl Program {
    /// What a compiler or a runtime said, with the user's file in place of the scratch copy.
    pub fn in_users_terms(&self, message: &str) -> String {
        let message = self.mirror.as_ref().map_or(message.into(), |it| it.in_users_terms(message));
        match &self.renaming {
            Some((copy, original)) => copy.replace_all(&message, NoExpand(original)).into_owned(),
            None => message,
        }
    }
}
