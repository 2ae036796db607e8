//! Puts the files that have switches or edits in place of a mirror's own, and brings their runtimes.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::run::confinement::Mirror;
use crate::run::environment::Environment;
use crate::run::{Finished, LaunchResult};
use crate::source::{Action, encoding};

const RUNTIMES: [(&str, &str); 4] = [
    ("oracle2048_switches.py", include_str!("runtime/oracle2048_switches.py")),
    ("oracle2048_switches.h", include_str!("runtime/oracle2048_switches.h")),
    ("switches.cjs", include_str!("runtime/switches.cjs")),
    ("switches.rs", include_str!("runtime/switches.rs")),
];

/// Texts that take the place of the user's files, each under its absolute path.
#[derive(Debug, Default)]
pub struct Overlay {
    pub files: Vec<(PathBuf, String)>,
    /// All that compilers have said in refusing them.
    complaints: Mutex<String>,
}

/// Where a copy has its runtime, its orders and its log.
pub fn folder(scratch: &Path) -> PathBuf {
    scratch.join("switches")
}

impl Overlay {
    /// Java's is compiled with the sources, so it is to lie among them.
    pub const JAVA_RUNTIME: (&str, &str) =
        ("oracle2048/Switches.java", include_str!("runtime/Switches.java"));

    pub fn new(files: impl IntoIterator<Item = (PathBuf, String)>) -> Self {
        let files = files.into_iter().map(|(path, text)| (path, encoding::declaring_utf8(&text)));
        Self { files: files.collect(), ..Self::default() }
    }

    pub fn complaints(&self) -> String {
        self.complaints.lock().map(|it| it.clone()).unwrap_or_default()
    }

    pub(in crate::build) fn hear(&self, tool: &Finished) {
        if let Some(mut complaints) = self.complaints.lock().ok().filter(|_| !tool.has_ended_well())
        {
            complaints.extend([&*tool.stdout, &tool.stderr]);
        }
    }

    pub fn text_of(&self, path: &Path) -> Option<&str> {
        self.files.iter().find(|it| it.0 == path).map(|it| &*it.1)
    }

    pub(in crate::build) fn lay(&self, mirror: &Mirror, scratch: &Path) -> LaunchResult<()> {
        let folder = folder(scratch);
        fs::create_dir_all(&folder).map_err(Action::MakeFolder.within(&folder))?;
        for (name, text) in RUNTIMES.into_iter().chain([("orders", ""), ("log", "")]) {
            fs::write(folder.join(name), text).map_err(Action::Write.within(&folder))?;
        }
        self.files.iter().try_for_each(|(path, text)| mirror.replace(path, text))
    }

    /// Tells every compiler and interpreter where its runtime is.
    pub(in crate::build) fn point(environment: &mut Environment, scratch: &Path) {
        let folder = folder(scratch);
        ["PYTHONPATH", "NODE_PATH", "CPATH"]
            .iter()
            .for_each(|name| environment.add_path(name, &folder));
        let mut for_node = OsString::from("--require=switches.cjs ");
        for_node.push(std::env::var_os("NODE_OPTIONS").unwrap_or_default());
        environment.set("NODE_OPTIONS", for_node);
        environment.set("ORACLE2048_SWITCHES", folder);
    }
}
