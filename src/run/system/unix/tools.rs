//! Compilers, runtimes and what they build. Here they need little help.

use std::io;
use std::path::{Path, PathBuf};

use rustix::process::Resource;

use super::tree::soft_limit;
use crate::run::system::STACK_BYTES;

/// Where tools are installed without being put on the path.
pub fn usual_folders() -> Vec<PathBuf> {
    Vec::new()
}

/// Whether a tool that exits with this code only stands in for one that is not installed.
pub fn is_placeholder(_exit_code: i32) -> bool {
    false
}

/// A name for this file or folder that any tool can open.
pub fn path_for_tools(path: &Path) -> PathBuf {
    path.to_owned()
}

/// The bytes of stack that an executable runs with. macOS allows just under 64 MiB.
pub fn stack_of(_executable: &Path) -> Option<u64> {
    soft_limit(Resource::Stack, STACK_BYTES.into()).current
}

/// Every program has a large stack from how it is started.
pub fn enlarge_stack(_executable: &Path) -> io::Result<()> {
    Ok(())
}
