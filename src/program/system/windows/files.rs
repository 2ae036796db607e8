//! Where the harness's files go, and what the system knows of a file.

use std::fs::{File, Metadata};
use std::io;
use std::os::windows::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::tools::path_for_tools;

/// The scripts that run as they are.
pub const SCRIPT_EXTENSIONS: &[&str] = &["bat", "cmd"];

/// By a path in ASCII, since MinGW's linker may open no other. Where the user's name is in Hangul,
/// even the short name of their own folder may not be one.
pub fn temporary_folder() -> io::Result<PathBuf> {
    let own = path_for_tools(&std::path::absolute(std::env::temp_dir())?);
    let shared = std::env::var_os("ProgramData").filter(|_| !own.as_os_str().is_ascii());
    Ok(shared.map_or(own, PathBuf::from))
}

pub fn cache_folder() -> Option<PathBuf> {
    std::env::var_os("LOCALAPPDATA").map(PathBuf::from)
}

/// Creates or empties a file that its owner may run.
pub fn create_executable(path: &Path) -> io::Result<File> {
    File::create(path)
}

pub fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["exe"].iter().chain(SCRIPT_EXTENSIONS).any(|known| extension.eq_ignore_ascii_case(known))
}

/// Changes whenever a file is written, or another is renamed over it.
pub type FileStamp = (u64, u64, u64);

pub fn file_stamp(file: &Metadata) -> FileStamp {
    (file.len(), file.creation_time(), file.last_write_time())
}
