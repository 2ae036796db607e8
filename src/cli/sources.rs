//! Finds the candidates among the paths that a user names.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::files;
use super::looks::{self, Role};
use crate::program::Language;
use crate::report::errors::CommandError;
use crate::text::decode;

/// Folders that hold other people's code, or build products.
const FOREIGN: [&str; 5] = ["node_modules", "target", "venv", "__pycache__", "__MACOSX"];

#[derive(Default)]
pub struct Sources {
    /// The paths, with those below each folder in its place.
    pub candidates: Vec<PathBuf>,
    /// Sources in a folder that do not look like candidates.
    pub passed_over: Vec<PathBuf>,
    pub errors: Vec<CommandError>,
}

impl Sources {
    pub fn find(paths: &[PathBuf], role: Role) -> Self {
        let mut found = Self::default();
        for path in paths {
            if path.is_dir() {
                found.add_folder(path, role);
            } else {
                found.candidates.push(path.clone());
            }
        }
        found
    }

    fn add_folder(&mut self, folder: &Path, role: Role) {
        let (mut sources, errors) = below(folder, usize::MAX);
        sources.retain(|path| Language::of(path, false).is_some());
        sources.sort();
        // Of one that cannot be read, its turn will say why.
        let is_candidate = |path: &PathBuf| {
            let name = path.strip_prefix(folder).unwrap_or(path);
            files::read_source(path).map_or(true, |bytes| looks::like(role, name, &decode(&bytes)))
        };
        let (candidates, others): (Vec<_>, Vec<_>) = sources.into_iter().partition(is_candidate);
        let folder = folder.to_owned();
        match (&candidates[..], &others[..], &errors[..]) {
            ([], [], []) => {
                self.errors
                    .push(CommandError::NoSources { folder, extensions: Language::extensions() });
            }
            ([], _, []) => self.errors.push(CommandError::NoCandidates(folder)),
            _ => self.errors.extend(errors),
        }
        self.candidates.extend(candidates);
        self.passed_over.extend(others);
    }
}

/// The files below a folder, the nearest first, until `enough` entries have been seen; and why
/// some folders could not be read.
pub fn below(folder: &Path, enough: usize) -> (Vec<PathBuf>, Vec<CommandError>) {
    let (mut found, mut errors, mut seen) = (Vec::new(), Vec::new(), 0);
    let mut waiting = VecDeque::from([folder.to_owned()]);
    while let Some(folder) = waiting.pop_front().filter(|_| seen < enough) {
        for path in files::entries(&folder).map_err(|error| errors.push(error)).unwrap_or_default()
        {
            seen += 1;
            if path.is_file() {
                found.push(path);
            } else if path.symlink_metadata().ok().is_none_or(|entry| entry.is_dir())
                && !FOREIGN.iter().any(|it| path.ends_with(it))
            {
                waiting.push_back(path);
            }
        }
    }
    (found, errors)
}
