//! The files of a game.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use regex_lite::Regex;

use crate::build::Options;
use crate::source::{Action, Dialect, SourceError, SourceFile};
use crate::text::regex;

/// No more sources than this are read, the nearest first, nor more entries looked at.
const MOST_SOURCES: usize = 300;
const MOST_ENTRIES: usize = 5000;

/// No one writes a longer line.
const LONGEST_LINE: usize = 2000;

const EXTENSIONS: &str = "py pyw js mjs cjs jsx ts mts tsx html htm java c h cpp cc cxx hpp hh rs";

pub struct Project {
    pub root: PathBuf,
    /// Each under its path from the root.
    pub sources: Vec<Arc<SourceFile>>,
    /// The one that the user has named, if not a folder.
    pub named: Option<Arc<SourceFile>>,
}

impl Project {
    pub fn read(path: &Path) -> Result<Self, SourceError> {
        let whole = dunce::canonicalize(path).map_err(Action::Read.on(path));
        let whole = whole.map_err(SourceError::Unreadable)?;
        let root = if whole.is_dir() { whole.clone() } else { root_around(&whole) };
        let read = |path: &Path| -> Result<_, SourceError> {
            let name = path.strip_prefix(&root).unwrap_or(path);
            Ok(SourceFile::new(name, SourceFile::read(path)?.bytes.clone()))
        };
        let named = (!whole.is_dir()).then(|| read(&whole)).transpose()?;
        let others =
            below(&root).into_iter().filter(|it| *it != whole).filter_map(|it| read(&it).ok());
        let sources = named.iter().cloned().chain(others.filter(|it| !is_a_test(it))).collect();
        Ok(Self { root, sources, named })
    }

    /// The same, with the texts that the options put in place of its files.
    pub fn overlaid(mut self, options: &Options) -> Self {
        for file in self.sources.iter_mut().chain(&mut self.named) {
            if let Some(text) =
                options.overlay.as_ref().and_then(|it| it.text_of(&self.root.join(&file.path)))
            {
                *file = SourceFile::new(&file.path, text);
            }
        }
        self
    }

    pub fn takes(path: &Path) -> bool {
        has_extension(path, EXTENSIONS)
    }

    /// Those with one of these extensions.
    pub fn sources_in(&self, extensions: &'static str) -> impl Iterator<Item = &Arc<SourceFile>> {
        self.sources.iter().filter(move |file| has_extension(&file.path, extensions))
    }

    /// The same, the likeliest to be a game first.
    pub fn ranked_in(&self, extensions: &'static str) -> Vec<&Arc<SourceFile>> {
        self.sources_in(extensions).sorted_by_key(|file| std::cmp::Reverse(promise(file))).collect()
    }

    /// The same, but only the named one if there is one.
    pub fn candidates_in(&self, extensions: &'static str) -> Vec<&Arc<SourceFile>> {
        let mut files = self.ranked_in(extensions);
        files.retain(|file| self.named.iter().all(|named| named == *file));
        files
    }

    pub fn mentions(&self, extensions: &'static str, pattern: &Regex) -> bool {
        self.sources_in(extensions).any(|file| pattern.is_match(&file.text))
    }

    pub fn source(&self, name: &str) -> Option<&Arc<SourceFile>> {
        self.sources.iter().find(|file| file.path == Path::new(name))
    }

    /// What is to be built of a source: its text, or that with switches.
    pub fn text_to_build<'a>(&self, file: &'a SourceFile, options: &'a Options) -> &'a str {
        let overlay = options.overlay.as_ref();
        overlay.and_then(|it| it.text_of(&self.root.join(&file.path))).unwrap_or(&file.text)
    }

    /// A small file that is no source, such as a manifest.
    pub fn text_of(&self, name: impl AsRef<Path>) -> Option<String> {
        SourceFile::read(&self.root.join(name)).ok().map(|file| file.text.clone())
    }
}

/// A path from the root, as drivers and reports write it on every system.
pub fn name_of(path: &Path) -> String {
    Some(path.iter().map(|it| it.to_string_lossy()).join("/"))
        .filter(|it| !it.is_empty())
        .unwrap_or(".".into())
}

pub fn has_extension(path: &Path, extensions: &str) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions.split(' ').any(|it| extension.eq_ignore_ascii_case(it))
}

pub fn dialect_of(path: &Path) -> Dialect {
    let dialects = [
        ("py pyw", Dialect::Python),
        ("js mjs cjs jsx", Dialect::JavaScript),
        ("ts mts", Dialect::TypeScript),
        ("tsx", Dialect::Tsx),
        ("java", Dialect::Java),
        ("c", Dialect::C),
        ("h cpp cc cxx hpp hh", Dialect::Cpp),
        ("rs", Dialect::Rust),
    ];
    dialects.into_iter().find(|it| has_extension(path, it.0)).map_or(Dialect::Plain, |it| it.1)
}

/// Whether a script is a library or a bundle, and so is run as it is.
pub fn is_bundled(file: &SourceFile) -> bool {
    file.text.lines().any(|line| line.len() > LONGEST_LINE)
        || regex!(r"\.(d\.ts|min\.js)$").is_match(&name_of(&file.path))
}

/// A program may be called a test only because it was a first try.
fn is_a_test(file: &SourceFile) -> bool {
    regex!(r"(?i)(^|/)test_|[._](test|spec)\.\w+$").is_match(&name_of(&file.path))
        && regex!(r"(?i)assert|expect|\b(def |fn )?test\w*\s*\(").is_match(&file.text)
}

/// How much a file looks like the place to begin.
fn promise(file: &SourceFile) -> i64 {
    let name = name_of(&file.path).to_lowercase();
    let marks = [
        (regex!(r"2048[^/]*$"), 4),
        (regex!(r"(^|/)(_*main_*|index|game|play|app|run)\.\w+$"), 3),
        (
            regex!(
                r"\b(ai|bot|agent|auto\w*|train\w*|solver|old|backup|demo|docs?|dist|server)(\b|_)"
            ),
            -6,
        ),
    ];
    let mark: i64 = marks.iter().filter(|(it, _)| it.is_match(&name)).map(|(_, mark)| mark).sum();
    mark - file.path.components().count() as i64
}

/// A source of a crate, or of a package of Java, is nothing without the rest.
fn root_around(file: &Path) -> PathBuf {
    let folder = file.parent().unwrap_or(file);
    let is_in_crate =
        |above: &&Path| above.join("Cargo.toml").is_file() && file.starts_with(above.join("src"));
    let text = SourceFile::read(file).map(|it| it.text.clone()).unwrap_or_default();
    let package = regex!(r"(?m)^\s*package\s+([\w.]+)\s*;").captures(&text);
    let package =
        package.map(|it| PathBuf::from(it[1].replace('.', "/"))).filter(|it| folder.ends_with(it));
    let above = match package {
        _ if has_extension(file, "rs") => folder.ancestors().find(is_in_crate),
        Some(package) => folder.ancestors().nth(package.components().count()),
        None => None,
    };
    above.unwrap_or(folder).to_owned()
}

fn below(root: &Path) -> Vec<PathBuf> {
    let is_other = regex!(
        r"(?ix) ^( \..* | node_modules | bower_components | target | v?env_\w* | venv | site-packages | __(pycache__|MACOSX)
                 | tests? | androidTest | cypress | benches | examples | coverage | vendor | frameworks | external | third_?party
                 | reports | CMakeFiles | catch\.hpp | doctest\.h | sdl2?[-_.\d][^.]*\.\d[.\d]* | sdl2? | sdl\w*\.h | .*[._]config\.\w+ | (webpack|gulpfile|gruntfile)\..* | setup\.py | setupTests\..* | conftest\.py )$"
    );
    let (mut sources, mut waiting, mut seen) = (Vec::new(), VecDeque::from([root.to_owned()]), 0);
    while let Some(folder) = waiting.pop_front().filter(|_| seen < MOST_ENTRIES) {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let entries = entries.filter(|it| !is_other.is_match(&it.file_name().to_string_lossy()));
        for path in entries.map(|it| it.path()).take(MOST_ENTRIES).sorted() {
            seen += 1;
            if path.is_dir() && !path.is_symlink() && !path.join("pyvenv.cfg").exists() {
                waiting.push_back(path);
            } else if Project::takes(&path) && path.is_file() && sources.len() < MOST_SOURCES {
                sources.push(path);
            }
        }
    }
    sources
}
