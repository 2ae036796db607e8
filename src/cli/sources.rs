//! Finds the candidates among the paths that a user names.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::files;
use crate::bind::Project;
use crate::build::Language;
use crate::report::errors::CommandError;
use crate::source::SourceFile;
use crate::source::looks::{self, CandidateKind};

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
    pub fn find(paths: &[PathBuf], kind: CandidateKind) -> Self {
        let mut found = Self::default();
        for path in paths {
            if path.is_dir() {
                found.add_folder(path, kind);
            } else {
                found.candidates.push(path.clone());
            }
        }
        found
    }

    fn add_folder(&mut self, folder: &Path, kind: CandidateKind) {
        let Below { files: mut sources, errors, .. } = below(folder, usize::MAX);
        let has_sources = sources.iter().any(|path| Project::takes(path));
        sources.retain(|path| Language::of(path, false).is_some());
        sources.sort();
        // Of one that cannot be read, its turn will say why.
        let is_candidate = |path: &PathBuf| {
            let name = path.strip_prefix(folder).unwrap_or(path);
            SourceFile::read(path).map_or(true, |file| looks::like(kind, name, &file.text))
        };
        let (candidates, others): (Vec<_>, Vec<_>) = sources.into_iter().partition(is_candidate);
        let folder = folder.to_owned();
        // Of a folder that holds nothing for it, binding says which languages it takes.
        let is_empty = candidates.is_empty() && others.is_empty() && errors.is_empty();
        if matches!(kind, CandidateKind::Engine)
            && (is_empty || has_sources && is_a_game(&folder, &candidates))
        {
            return self.candidates.push(folder);
        }
        match (&candidates[..], &others[..], &errors[..]) {
            ([], [], []) => self.errors.push(CommandError::NoSources(folder)),
            ([], _, []) => self.errors.push(CommandError::NoCandidates(folder)),
            _ => self.errors.extend(errors),
        }
        self.candidates.extend(candidates);
        self.passed_over.extend(others);
    }
}

/// A part of a game may look like an adapter, by reading its keys. The pipeline then tries it.
fn is_a_game(folder: &Path, adapters: &[PathBuf]) -> bool {
    let says_so = |path: &PathBuf| {
        let name = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
        let text = SourceFile::read(path).map(|it| it.text.clone()).unwrap_or_default();
        looks::says_it_is_an_adapter(&name, &text)
    };
    let text = |project: Project| project.sources.iter().map(|it| &*it.text).collect::<String>();
    adapters.is_empty()
        || !adapters.iter().any(says_so)
            && Project::read(folder).is_ok_and(|it| looks::like_a_game(&text(it)))
}

/// What lies below a folder, the nearest first.
#[derive(Default)]
pub struct Below {
    pub files: Vec<PathBuf>,
    /// Those that were read, and why others could not be.
    pub folders: Vec<PathBuf>,
    pub errors: Vec<CommandError>,
}

/// It reads on until `enough` entries have been seen.
pub fn below(folder: &Path, enough: usize) -> Below {
    let (mut all, mut seen) = (Below::default(), 0);
    let mut waiting = VecDeque::from([folder.to_owned()]);
    while let Some(folder) = waiting.pop_front().filter(|_| seen < enough) {
        for path in files::entries(&folder).map_err(|it| all.errors.push(it)).unwrap_or_default() {
            seen += 1;
            if path.is_file() {
                all.files.push(path);
            } else if path.symlink_metadata().ok().is_none_or(|entry| entry.is_dir())
                && !FOREIGN.iter().any(|it| path.ends_with(it))
            {
                waiting.push_back(path);
            }
        }
        all.folders.push(folder);
    }
    all
}
