//! Where the harness's files go, and what the system knows of a file.

use std::fs::{DirBuilder, File, Metadata};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

/// The scripts that run without a `#!` line.
pub const SCRIPT_EXTENSIONS: &[&str] = &["sh"];

/// By the path that a program running there will know. On macOS, the usual one is a link.
pub fn temporary_folder() -> io::Result<PathBuf> {
    let folder = std::env::temp_dir();
    folder.canonicalize().or_else(|_| std::path::absolute(folder))
}

pub fn cache_folder() -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(".cache"))
}

/// Creates a folder that other users of the machine cannot look into.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).create(path)
}

/// Makes `name` lead to a file or a folder.
pub fn link(original: &Path, name: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(original, name)
}

/// Creates or empties a file that its owner may run.
pub fn create_executable(path: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(true).mode(0o700).open(path)
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.mode() & 0o111 != 0)
}

/// Changes whenever a file is written, or another is renamed over it.
pub type FileStamp = (u64, u64, i64, i64);

pub fn file_stamp(file: &Metadata) -> FileStamp {
    (file.ino(), file.len(), file.ctime(), file.ctime_nsec())
}
