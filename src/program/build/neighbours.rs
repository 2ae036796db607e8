//! The sources beside an engine's, for a language whose compiler does not look for them itself.

use std::fs;
use std::path::{Path, PathBuf};

use crate::program::language::Language;
use crate::program::regex::regex;
use crate::program::source::Dialect;

/// No more files than this are one program.
const MOST: usize = 200;

/// Those of its language that are neither tests nor programs of their own.
pub fn of(source: &Path, language: &Language) -> Vec<PathBuf> {
    let finds_its_own = matches!(language.dialect, Dialect::Python | Dialect::JavaScript)
        || language.extensions == ["rs"];
    let folder = source.parent().filter(|_| !finds_its_own);
    let entries = folder.and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten();
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path != source && path.extension() == source.extension());
    paths.sort();
    paths.truncate(MOST);
    paths.retain(|path| is_part(path, language.dialect));
    paths
}

fn is_part(path: &Path, dialect: Dialect) -> bool {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_small = path.metadata().is_ok_and(|file| file.is_file() && file.len() <= 1 << 20);
    let has_main = || {
        let text = fs::read(path).unwrap_or_default();
        regex!(r"(?m)^\s*(func|fun|int|void)\s+main\s*\(|@main\b")
            .is_match(&String::from_utf8_lossy(&text))
    };
    // Any class in Java may have a `main`.
    is_small
        && !regex!(r"^(\.|main$)|(_test|Tests?)$").is_match(&name)
        && (dialect == Dialect::Java || !has_main())
}
