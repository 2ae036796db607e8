//! Verifies again whenever a file is saved.
//!
//! It polls. That sees an editor's save by rename, and a save from Windows under WSL, where no
//! notification comes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::console::Console;
use super::error::{CommandError, Status};
use crate::program::system::{self, FileStamp};
use crate::report::words::commands::Activity;

const POLL: Duration = Duration::from_millis(100);

/// Runs until it is interrupted, or can no longer print.
pub fn run(
    console: &Console,
    list: impl Fn() -> Result<Vec<PathBuf>, CommandError>,
    mut verify: impl FnMut(&[PathBuf]) -> Result<Status, CommandError>,
) -> Result<Status, CommandError> {
    let stamps = |paths: Vec<PathBuf>| {
        paths.into_iter().filter_map(|path| Some((stamp(&path)?, path))).collect()
    };
    let paths = list()?;
    let mut verified: Vec<_> = stamps(paths.clone());
    if verify(&paths)? == Status::Refused && verified.is_empty() {
        return Ok(Status::Refused);
    }
    loop {
        console.remark(Activity::Watching);
        let known: HashMap<_, _> =
            verified.iter().map(|(stamp, path)| (path.clone(), *stamp)).collect();
        let saved = loop {
            std::thread::sleep(POLL);
            if console.is_unread() {
                return Ok(Status::Passed);
            }
            let before = std::mem::replace(&mut verified, stamps(list().unwrap_or_default()));
            let changed = verified.iter().filter(|(stamp, path)| known.get(path) != Some(stamp));
            let saved: Vec<PathBuf> = changed.map(|(_, path)| path.clone()).collect();
            // A file that is still being written is left alone.
            if before == verified && !saved.is_empty() {
                break saved;
            }
        };
        verify(&saved)?;
    }
}

fn stamp(path: &Path) -> Option<FileStamp> {
    path.metadata().ok().map(|file| system::file_stamp(&file))
}
