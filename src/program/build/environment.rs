//! The environment in which a source is built and run.

use std::ffi::OsString;
use std::path::Path;

use super::cache;

const SETTINGS: [(&str, &str); 6] = [
    ("LC_ALL", "C.UTF-8"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("PYTHONUNBUFFERED", ""),
    ("RUST_BACKTRACE", "0"),
    ("ASAN_OPTIONS", "detect_leaks=0"),
    ("GOTOOLCHAIN", "local"),
];

/// Makes the sanitizers say where each thing happened, an abort included.
pub const CHECKING: [(&str, &str); 2] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:handle_abort=1:handle_sigill=1:allow_addr2line=1:print_legend=0",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// Keeps a tool from writing outside the harness's folders, and from depending on the locale.
/// `caches` are the variables that say where it keeps things between builds.
pub fn of(tool: &Path, caches: &[&'static str], scratch: &Path) -> Vec<(&'static str, OsString)> {
    let mut environment: Vec<_> = SETTINGS.map(|(name, value)| (name, value.into())).into();
    environment.push(("TMPDIR", scratch.into()));
    for &name in caches {
        environment.push((name, cache::folder(name).unwrap_or_else(|| scratch.join(name)).into()));
    }
    // Conda's launcher for Kotlin works only in an environment that has been activated.
    let prefix = tool.ancestors().nth(2).filter(|prefix| prefix.join("conda-meta").is_dir());
    environment.extend(prefix.map(|prefix| ("CONDA_PREFIX", prefix.into())));
    environment
}
