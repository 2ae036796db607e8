//! The other sources that a program may be made of.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::language::Language;
use crate::source::{Dialect, words};
use crate::text::regex;

/// No more files than this are one program.
const MOST: usize = 200;

/// What stands for its folder where that is imported.
const OF_A_FOLDER: &str = "__init__ index mod";

/// The sources beside and below a solution that its text names, those that they name, and so on.
pub fn named(source: &Path, text: &str) -> Vec<PathBuf> {
    let mut known: HashSet<String> =
        words(text).chain(words(OF_A_FOLDER)).map(From::from).collect();
    let (mut found, mut others) = (Vec::new(), source.parent().map(entries).unwrap_or_default());
    let is_named = |path: &Path, known: &HashSet<String>| {
        words(&path.file_stem().unwrap_or_default().to_string_lossy()).all(|it| known.contains(it))
    };
    while let Some(at) = others.iter().position(|path| is_named(path, &known))
        && found.len() < MOST
    {
        let path = others.swap_remove(at);
        if path.is_dir() && !path.is_symlink() {
            others.extend(entries(&path));
        } else if Language::is_source(&path) && is_small(&path) && path != source {
            let text = fs::read(&path).unwrap_or_default();
            known.extend(words(&String::from_utf8_lossy(&text)).map(From::from));
            found.push(path);
        }
    }
    found
}

/// For a compiler that does not look for them itself: the sources beside one that are of its
/// language, and neither tests nor programs of their own.
pub fn of(source: &Path, language: &Language) -> Vec<PathBuf> {
    let finds_its_own = matches!(language.dialect, Dialect::Python | Dialect::JavaScript)
        || language.extensions == ["rs"];
    let folder = source.parent().filter(|_| !finds_its_own);
    let mut paths = folder.map(entries).unwrap_or_default();
    paths.retain(|path| path != source && path.extension() == source.extension());
    paths.truncate(MOST);
    paths.retain(|path| is_part(path, language.dialect));
    paths
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn is_small(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() <= 1 << 20)
}

fn is_part(path: &Path, dialect: Dialect) -> bool {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let has_main = || {
        let text = fs::read(path).unwrap_or_default();
        regex!(r"(?m)^\s*(func|fun|int|void)\s+main\s*\(|@main\b")
            .is_match(&String::from_utf8_lossy(&text))
    };
    // Any class in Java may have a `main`.
    is_small(path)
        && !regex!(r"^(\.|main$)|(_test|Tests?)$").is_match(&name)
        && (dialect == Dialect::Java || !has_main())
}
