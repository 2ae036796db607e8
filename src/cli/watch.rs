//! Verifies again whenever a file is saved.
//!
//! It polls. That sees an editor's save by rename, and a save from Windows under WSL, where no
//! notification comes. While nothing changes, it reads no folder and no file: it only asks when
//! each was last changed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::console::Console;
use super::sources::{self, Below, Sources};
use super::status::Status;
use crate::build::Language;
use crate::report::errors::CommandError;
use crate::report::words::commands::Activity;
use crate::run::system::{self, FileStamp};
use crate::source::looks::CandidateKind;

const POLL: Duration = Duration::from_millis(100);

/// So that a large folder takes no more of the processor than a small one.
const POLL_FOR_EACH: Duration = Duration::from_micros(400);

/// About how many files around an engine are watched with it.
const NEIGHBOURHOOD: usize = 1000;

/// Runs until it is interrupted, or can no longer print.
pub fn run(
    console: &Console,
    kind: CandidateKind,
    named: &[PathBuf],
    mut verify: impl FnMut(&[PathBuf]) -> Result<Status, CommandError>,
) -> Result<Status, CommandError> {
    let stamps = |paths: Vec<PathBuf>| {
        paths.into_iter().filter_map(|path| Some((stamps_of(&path, kind)?, path))).collect()
    };
    let list = || Sources::find(named, kind).candidates;
    let paths = list();
    let mut verified: Vec<_> = stamps(paths.clone());
    if verify(&paths)? == Status::Refused && verified.is_empty() {
        return Ok(Status::Refused);
    }
    loop {
        console.remark(Activity::Watching);
        let known: HashMap<_, _> =
            verified.iter().map(|(stamp, path)| (path.clone(), stamp.clone())).collect();
        let mut watched: Vec<(PathBuf, Option<FileStamp>)> = Vec::new();
        let saved = loop {
            std::thread::sleep(POLL.max(POLL_FOR_EACH * watched.len().min(5000) as u32));
            if console.is_unread() {
                return Ok(Status::Passed);
            } else if !watched.is_empty() && watched.iter().all(|(path, last)| stamp(path) == *last)
            {
                continue;
            }
            let paths = named.iter().flat_map(|path| bearing_on(path, kind));
            watched = paths.map(|path| (path.clone(), stamp(&path))).collect();
            let before = std::mem::replace(&mut verified, stamps(list()));
            let changed = verified.iter().filter(|(stamp, path)| known.get(path) != Some(stamp));
            let saved: Vec<PathBuf> = changed.map(|(_, path)| path.clone()).collect();
            // A file that is still being written is left alone.
            if before != verified {
                watched.clear();
            } else if !saved.is_empty() {
                break saved;
            }
        };
        verify(&saved)?;
    }
}

/// Each file and folder by whose change a path may come to give other candidates, or other stamps.
fn bearing_on(path: &Path, kind: CandidateKind) -> Vec<PathBuf> {
    let below = if path.is_dir() { sources::below(path, usize::MAX) } else { around(path, kind) };
    let sources = below.files.into_iter().filter(|path| Language::is_source(path));
    sources.chain(below.folders).chain([path.to_owned()]).collect()
}

fn stamps_of(path: &Path, kind: CandidateKind) -> Option<Vec<FileStamp>> {
    let sources = around(path, kind).files.into_iter().filter(|path| Language::is_source(path));
    Some([stamp(path)?].into_iter().chain(sources.filter_map(|path| stamp(&path))).collect())
}

/// An engine may import any source beside it, or below, and a game may be a whole folder.
fn around(path: &Path, kind: CandidateKind) -> Below {
    let absolute = std::path::absolute(path).ok().filter(|_| matches!(kind, CandidateKind::Engine));
    let folder =
        absolute.as_deref().and_then(|it| if it.is_dir() { Some(it) } else { it.parent() });
    folder.map(|folder| sources::below(folder, NEIGHBOURHOOD)).unwrap_or_default()
}

fn stamp(path: &Path) -> Option<FileStamp> {
    path.metadata().ok().map(|file| system::file_stamp(&file))
}
