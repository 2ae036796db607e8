//! Verifies again whenever a file is saved.
//!
//! It polls. That sees an editor's save by rename, and a save from Windows under WSL, where no
//! notification comes.

use std::collections::HashMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::console::Console;
use super::{Error, Status};
use crate::text::text;

const POLL: Duration = Duration::from_millis(100);

/// Runs until it is interrupted, or can no longer print.
pub fn run(
    console: &Console,
    list: impl Fn() -> Result<Vec<PathBuf>, Error>,
    mut verify: impl FnMut(&[PathBuf]) -> Result<Status, Error>,
) -> Result<Status, Error> {
    let stamps = |paths: Vec<PathBuf>| {
        paths.into_iter().filter_map(|path| Some((stamp(&path)?, path))).collect()
    };
    let paths = list()?;
    let mut verified: Vec<_> = stamps(paths.clone());
    if verify(&paths)? == Status::Usage && verified.is_empty() {
        return Ok(Status::Usage);
    }
    loop {
        console.remark(&text!(
            "\nWaiting for a save. Ctrl-C ends.\n",
            "\n저장을 기다립니다. Ctrl-C로 끝냅니다.\n"
        ));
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

fn stamp(path: &Path) -> Option<(u64, u64, i64, i64)> {
    path.metadata().ok().map(|file| (file.ino(), file.len(), file.ctime(), file.ctime_nsec()))
}
