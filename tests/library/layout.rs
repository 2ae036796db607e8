//! The rules of `docs/architecture.md`, held against the source.

use std::path::{Path, PathBuf};

const SRC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

/// Each Rust file below `folder`: its path from `src/`, and its code without comments or tests.
fn files(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|&line| line != "#[cfg(test)]");
            let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
            found.push((path.strip_prefix(SRC).unwrap().to_owned(), code));
        }
    }
    found
}

/// The files that do not lie below `allowed`, and whose code `offends`.
fn offenders(allowed: &str, offends: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let outside = files(SRC.as_ref()).into_iter().filter(|(path, _)| !path.starts_with(allowed));
    outside.filter(|(_, code)| offends(code)).map(|(path, _)| path).collect()
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    let declared = include_str!("../../src/lib.rs")
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    let modules: Vec<&str> = declared.collect();
    assert!(modules.len() > 10, "{modules:?}");
    for (path, code) in files(SRC.as_ref()) {
        let own = modules.iter().position(|module| path.with_extension("").starts_with(module));
        for below in own.map_or(&[][..], |own| &modules[own + 1..]) {
            assert!(!code.contains(&format!("crate::{below}")), "{path:?} imports {below}");
        }
    }
}

#[test]
fn only_the_report_speaks_korean() {
    let is_hangul = |c| ('가'..='힣').contains(&c);
    // That one reads it, in the remarks between boards.
    assert_eq!(
        offenders("report", |code| code.contains(is_hangul)),
        [Path::new("board/read/list.rs")]
    );
}

#[test]
fn only_one_module_depends_on_the_system() {
    let marks = [
        "std::os::",
        "libc::",
        "rustix::",
        "signal_hook::",
        "windows_sys::",
        "cfg(unix",
        "cfg(windows",
        "unsafe ",
    ];
    let depends = |code: &str| marks.iter().any(|mark| code.contains(mark));
    assert_eq!(offenders("program/system", depends), [""; 0].map(PathBuf::from));
}

#[test]
fn an_implementation_shares_only_the_board_type() {
    for (path, code) in files(&Path::new(SRC).join("implementations")) {
        let rest = code
            .replace("::board::{", "::{")
            .replace("use crate::{Board, Direction, Outcome};", "");
        let shares =
            ["crate::", "super::", ".line(", ".lines("].iter().any(|mark| rest.contains(mark));
        assert!(!shares, "{path:?}");
    }
}
