//! The rules of `docs/architecture.md`, held against the source.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};
use walkdir::WalkDir;

const SRC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

/// Each Rust file of the crate but those of tests: its path from `src/`, and its text without its tests.
fn files() -> Vec<(PathBuf, String)> {
    let paths = WalkDir::new(SRC).sort_by_file_name().into_iter().map(|it| it.unwrap().into_path());
    let is_source = |path: &PathBuf| {
        // What lies in these is text, which becomes part of a user's program.
        let is_text = path.iter().any(|it| it == "runtime" || it == "starters");
        path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs") && !is_text
    };
    let read = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap().replace('\r', "");
        let code = match text.split_once("#[cfg(test)]\nmod tests {") {
            Some((code, _)) => format!("{code}mod tests {{}}"),
            None => text,
        };
        (path.strip_prefix(SRC).unwrap().to_owned(), code)
    };
    paths.filter(is_source).map(read).collect()
}

/// The files that do not lie below `allowed`, and that have a line of code which `offends`.
fn offenders(allowed: &str, offends: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let is_offence = |line: &str| !line.trim_start().starts_with("//") && offends(line);
    let outside = files().into_iter().filter(|(path, _)| !path.starts_with(allowed));
    outside.filter(|(_, text)| text.lines().any(is_offence)).map(|(path, _)| path).collect()
}

/// The paths that a file names, in its imports and in its code, and the types that it declares.
#[derive(Default)]
struct Names {
    paths: Vec<Vec<String>>,
    types: Vec<String>,
    /// The path to the part of a `use` that is being read.
    prefix: Vec<String>,
}

impl Names {
    fn of(text: &str) -> Self {
        let mut names = Self::default();
        names.visit_file(&syn::parse_file(text).unwrap());
        names
    }
}

impl Visit<'_> for Names {
    fn visit_use_tree(&mut self, tree: &syn::UseTree) {
        let name = match tree {
            syn::UseTree::Path(it) => Some(&it.ident),
            syn::UseTree::Name(it) => Some(&it.ident),
            syn::UseTree::Rename(it) => Some(&it.ident),
            syn::UseTree::Glob(_) | syn::UseTree::Group(_) => None,
        };
        let outer = self.prefix.len();
        self.prefix.extend(name.map(ToString::to_string));
        self.paths.push(self.prefix.clone());
        visit::visit_use_tree(self, tree);
        self.prefix.truncate(outer);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Struct(syn::ItemStruct { ident, .. })
            | syn::Item::Enum(syn::ItemEnum { ident, .. })
            | syn::Item::Type(syn::ItemType { ident, .. })
            | syn::Item::Trait(syn::ItemTrait { ident, .. }) => self.types.push(ident.to_string()),
            _ => (),
        }
        visit::visit_item(self, item);
    }
}

/// Those of the modules in `folder` that a file uses, though they stand after its own in `order`.
fn forbidden<'a>(folder: &str, order: &[&'a str], file: &Path, text: &str) -> Vec<&'a str> {
    let mut own = file.with_extension("");
    if own.ends_with("mod") {
        own.pop();
    }
    let used = |path: &Vec<String>| -> PathBuf {
        let ups = path.iter().take_while(|&part| part == "super").count();
        match path.split_first() {
            Some((first, rest)) if first == "crate" => rest.iter().collect(),
            _ if ups > 0 => {
                own.ancestors().nth(ups).unwrap().join(PathBuf::from_iter(&path[ups..]))
            }
            _ => own.clone(),
        }
    };
    let used: Vec<PathBuf> = Names::of(text).paths.iter().map(used).collect();
    let holds = |module: &str, path: &Path| path.starts_with(Path::new(folder).join(module));
    let later = order.iter().copied().skip_while(|module| !holds(module, &own)).skip(1);
    later.filter(|module| used.iter().any(|path| holds(module, path))).collect()
}

/// The modules of the crate, in the order in which `lib.rs` declares them.
fn modules() -> Vec<&'static str> {
    let lines = include_str!("../../src/lib.rs").lines().map(|it| it.trim_start_matches("pub "));
    lines.filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect()
}

#[test]
fn a_module_imports_only_from_those_before_it() {
    let stages = [
        "source", "run", "build", "verify", "bind", "trace", "steer", "mend", "pipeline", "report",
        "check", "cli",
    ];
    assert!(modules().windows(stages.len()).any(|declared| declared == stages), "{:?}", modules());
    for (folder, order) in
        [("", &modules()[..]), ("trace", &["record", "locate", "rank", "detect"])]
    {
        for (path, text) in files() {
            assert_eq!(forbidden(folder, order, &path, &text), [""; 0], "{path:?}");
        }
    }
}

#[test]
fn a_planted_import_is_seen_however_it_is_written() {
    for (file, planted) in [
        ("run/slot.rs", "use crate::report::Notice;"),
        ("run/slot.rs", "use crate::{board::Board, report};"),
        ("run/slot.rs", "use crate::{\n    text::{self, list},\n    report as words,\n};"),
        ("run/slot.rs", "use super::super::report::*;"),
        ("run/mod.rs", "pub use super::report::Notice;"),
        ("oracle.rs", "fn f() -> Vec<crate::report::Notice> { Vec::new() }"),
    ] {
        assert_eq!(forbidden("", &modules(), file.as_ref(), planted), ["report"], "{planted}");
    }
    let allowed = "use crate::{board, source}; use super::report; // crate::report";
    assert_eq!(forbidden("", &modules(), "run/slot.rs".as_ref(), allowed), [""; 0]);
}

#[test]
fn the_pipeline_knows_no_flag_and_no_terminal() {
    let marks = ["clap", "anstream", "indicatif", "print!", "println!", "io::stdout", "io::stderr"];
    let knowing = offenders("cli", |line| marks.iter().any(|mark| line.contains(mark)));
    assert_eq!(knowing.iter().find(|path| path.starts_with("pipeline")), None);
}

#[test]
fn no_two_types_have_one_name() {
    let mut declared: BTreeMap<String, PathBuf> = BTreeMap::new();
    // What stands in for `unix/` and `linux/` on another system has their names.
    let is_twin = |path: &Path| path.iter().any(|it| it == "windows" || it == "unenforced.rs");
    for (path, text) in files().into_iter().filter(|(path, _)| !is_twin(path)) {
        for name in Names::of(&text).types {
            assert_eq!(declared.insert(name.clone(), path.clone()), None, "{name} in {path:?}");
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
        "procfs::",
        "rustix::",
        "signal_hook::",
        "windows_sys::",
        "cfg(unix",
        "cfg(windows",
        "unsafe ",
    ];
    let depends = |code: &str| marks.iter().any(|mark| code.contains(mark));
    assert_eq!(offenders("run/system", depends), [""; 0].map(PathBuf::from));
}

#[test]
fn an_implementation_shares_only_the_board_type() {
    for (path, text) in files().into_iter().filter(|it| it.0.starts_with("implementations")) {
        let code: String = text.lines().filter(|it| !it.trim_start().starts_with("//")).collect();
        let rest = code
            .replace("::board::{", "::{")
            .replace("use crate::{Board, Direction, Outcome};", "");
        let shares =
            ["crate::", "super::", ".line(", ".lines("].iter().any(|mark| rest.contains(mark));
        assert!(!shares, "{path:?}");
    }
}
