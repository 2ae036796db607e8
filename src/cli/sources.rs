//! Finds the candidates among the paths that a user names.

use std::path::{Path, PathBuf};

use super::error::CommandError;
use super::files;
use crate::program::Language;

/// Folders that hold other people's code, or build products.
const PASSED_OVER: [&str; 5] = ["node_modules", "target", "venv", "__pycache__", "__MACOSX"];

/// The paths, with the sources below each folder in its place.
pub fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>, CommandError> {
    let mut expanded = Vec::new();
    for path in paths {
        let found = if path.is_dir() { below(path)? } else { vec![path.clone()] };
        if found.is_empty() {
            return Err(CommandError::NoSources(path.clone()));
        }
        expanded.extend(found);
    }
    Ok(expanded)
}

fn below(folder: &Path) -> Result<Vec<PathBuf>, CommandError> {
    let mut found = Vec::new();
    for path in files::entries(folder)? {
        if path.is_dir()
            && !path.is_symlink()
            && !PASSED_OVER.iter().any(|name| path.ends_with(name))
        {
            found.extend(below(&path)?);
        } else if path.is_file() && Language::of(&path, false).is_some() {
            found.push(path);
        }
    }
    Ok(found)
}
