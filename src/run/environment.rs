//! The environment in which a program is built and run: the user's, less what would change that.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use super::system::System;
use crate::text::regex;

const SETTINGS: [(&str, &str); 7] = [
    ("LC_ALL", "C.UTF-8"),
    ("PYTHONIOENCODING", "utf-8:surrogateescape"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("RUST_BACKTRACE", "0"),
    ("ASAN_OPTIONS", "detect_leaks=0"),
    ("GOTOOLCHAIN", "local"),
    ("CCACHE_DISABLE", "1"),
];

/// Makes the sanitizers say where each thing happened.
pub const SANITIZING: [(&str, &str); 2] =
    [("ASAN_OPTIONS", "detect_leaks=0:allow_addr2line=1"), ("UBSAN_OPTIONS", "print_stacktrace=1")];

/// The same, for an abort too.
pub const CHECKING: [(&str, &str); 2] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:handle_abort=1:handle_sigill=1:allow_addr2line=1:print_legend=0",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// Later entries prevail, and one without a value removes its variable.
#[derive(Clone)]
pub struct Environment(Vec<(OsString, Option<OsString>)>);

impl Environment {
    /// A command is the user's own affair, but for what would colour its answers.
    pub fn of_command() -> Self {
        Self::without(|name| ["FORCE_COLOR", "CLICOLOR_FORCE"].contains(&name))
    }

    /// A source that `is_project` may need what tells its tools where things are, and how to
    /// load them. One that is meant for a judge can need none of it.
    pub fn of_source(is_project: bool) -> Self {
        let harmful = regex!(
            r"(?x) ^( (FORCE_|PYTHON_|GCC_)COLORS? | CLICOLOR_FORCE | PYTHON(INSPECT|UNBUFFERED|VERBOSE)
                    | (JAVA_TOOL|_JAVA|JDK_JAVAC?)_OPTIONS | (JAVA|KOTLIN)_OPTS | GO(OS|ARCH) )$"
        );
        let needless = regex!(
            r"(?x) ^( PYTHON.* | NODE_.* | CLASSPATH | GO(FLAGS|111MODULE|DEBUG|EXPERIMENT|GC|MEMLIMIT|WORK)
                    | CCC_OVERRIDE_OPTIONS | RUST_MIN_STACK | (UB|L)SAN_OPTIONS )$"
        );
        let finds_python = |name: &str| ["PYTHONHOME", "PYTHONPATH"].contains(&name);
        let mut environment = Self::without(|name| {
            harmful.is_match(name) || !is_project && needless.is_match(name) && !finds_python(name)
        });
        SETTINGS.iter().for_each(|(name, value)| environment.set(name, value));
        environment
    }

    fn without(is_unwanted: impl Fn(&str) -> bool) -> Self {
        let names = std::env::vars_os().map(|(name, _)| name);
        let unwanted = names.filter(|name| name.to_str().is_some_and(&is_unwanted));
        Self(unwanted.map(|name| (name, None)).collect())
    }

    pub fn set(&mut self, name: &str, value: impl Into<OsString>) {
        self.0.push((name.into(), Some(value.into())));
    }

    /// Adds a folder to the end of a list of paths.
    pub fn add_path(&mut self, name: &str, folder: &Path) {
        let own = self.0.iter().rfind(|(changed, _)| changed == name);
        let paths = own.map_or_else(|| std::env::var_os(name), |(_, value)| value.clone());
        let paths = paths.iter().flat_map(std::env::split_paths).chain([folder.to_owned()]);
        std::env::join_paths(paths).into_iter().for_each(|paths| self.set(name, paths));
    }

    /// Whether a variable is left as the user has it.
    pub fn keeps(&self, name: &str) -> bool {
        self.0.iter().all(|(changed, _)| changed != name)
    }

    pub fn set_temporary_folder(&mut self, folder: &Path) {
        ["TMPDIR", "TMP", "TEMP"].iter().for_each(|name| self.set(name, folder));
    }

    /// Whatever a program keeps in its user's home then goes to this folder.
    pub fn set_home(&mut self, home: &Path) {
        ["HOME", "USERPROFILE"].iter().for_each(|name| self.set(name, home));
        for kind in ["CACHE", "CONFIG", "DATA", "STATE"] {
            self.0.push((format!("XDG_{kind}_HOME").into(), None));
        }
        for (name, part) in [("APPDATA", "Roaming"), ("LOCALAPPDATA", "Local")] {
            let folder = home.join("AppData").join(part);
            if System::HERE == System::Windows && std::fs::create_dir_all(&folder).is_ok() {
                self.set(name, folder);
            }
        }
    }

    /// Windows looks for libraries along the path. MinGW's lie beside its compiler, which may not be
    /// on the path, or may come after another program that has other versions of them.
    pub fn add_libraries_of(&mut self, tool: &Path) {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let own = tool.parent().map(Path::to_owned);
        if System::HERE == System::Windows
            && let Ok(path) =
                std::env::join_paths(own.into_iter().chain(std::env::split_paths(&path)))
        {
            self.set("PATH", path);
        }
    }

    /// A command of these words that runs in this environment.
    pub fn command(&self, words: &[OsString]) -> Command {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        for (name, value) in &self.0 {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command
    }
}
