//! Chooses what of a user's files is copied into a mirror, what is linked, and what is left out.
//!
//! A copy can be written, and takes time. A link takes none, but a write through it is denied, or
//! where the kernel denies nothing, reaches the user's file. So the project's own folders are copied
//! as far as a budget goes, and then whatever its sources name, in them or around them.

use std::collections::{HashSet, VecDeque};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::mem::take;
use std::path::{Path, PathBuf};

use super::mirror::{Mirror, SHARED_IN_HOME};
use crate::run::system::{self, Ruleset};
use crate::run::{LaunchResult, registry};
use crate::source::{Action, encoding, words};

/// What may be copied unasked, and as much again of what is named.
const BUDGET: Allowance = Allowance { entries: 1000, bytes: 32 << 20 };

/// A larger file is data to be read, such as weights.
const LARGEST_FILE: u64 = 8 << 20;

/// The most links to what lies around a project, the nearest first.
const MOST_AROUND: usize = 2000;

/// A crowded folder that is named gets a link for each entry, so that it can take new ones. There
/// are no more of those in all.
const MOST_IN_CROWDS: usize = 5000;

/// Folders of other people's code and of tools' products, beside a virtual environment.
const FOREIGN: [&str; 3] = ["node_modules", "target", ".git"];

/// A small file of one of these kinds may name others, as a source does.
const SETTINGS: [&str; 6] = ["json", "ini", "cfg", "toml", "yaml", "yml"];
const LARGEST_SETTINGS: u64 = 16 << 10;

/// What tools look for in the folders above a source, which does not name it.
const SOUGHT: [&str; 7] =
    [".git", "node_modules", "package.json", "__init__.py", "go.mod", "go.sum", "go.work"];

#[derive(Clone, Copy)]
struct Allowance {
    entries: usize,
    bytes: u64,
}

struct Bringing<'a> {
    mirror: &'a Mirror,
    is_source: fn(&Path) -> bool,
    budget: Allowance,
    /// Each word in the sources that have been copied.
    words: HashSet<String>,
    /// The folders whose entries have been listed.
    opened: HashSet<PathBuf>,
    /// The project's own entries that have not been copied.
    deferred: Vec<PathBuf>,
    /// What lies in the folders above those of the project, and has not been copied.
    around: Vec<PathBuf>,
    /// The user's own links, each with what it leads to.
    links: Vec<(PathBuf, PathBuf)>,
}

pub fn bring(
    mirror: &Mirror,
    source: Option<&Path>,
    folders: &[&Path],
    is_source: fn(&Path) -> bool,
) -> LaunchResult<()> {
    let (words, opened, deferred, around, links) = <_>::default();
    let mut all =
        Bringing { mirror, is_source, budget: BUDGET, words, opened, deferred, around, links };
    folders.iter().try_for_each(|folder| mirror.make_folder(folder))?;
    source.into_iter().try_for_each(|source| all.copy_file(source))?;
    for folder in folders {
        let entries = all.open_project(folder);
        all.copy(entries)?;
    }
    folders.iter().chain([&&*mirror.home]).for_each(|folder| all.look_around(folder));
    all.budget = BUDGET;
    all.copy_named()?;

    all.link_deferred()?;
    let is_linked = |path: &&PathBuf| Ruleset::is_enforced() && !all.is_hidden_in_home(path);
    for path in all.around.iter().filter(is_linked).take(MOST_AROUND) {
        _ = system::link(path, &mirror.of(path));
    }
    for (name, target) in &all.links {
        _ = system::link(&mirror.of(target), &mirror.of(name));
    }
    Ok(())
}

impl Bringing<'_> {
    /// Neither home nor a folder above it is one project.
    fn open_project(&mut self, folder: &Path) -> Vec<PathBuf> {
        let is_one = !self.mirror.home.starts_with(folder);
        is_one.then(|| self.open(folder, usize::MAX)).flatten().unwrap_or_default()
    }

    fn look_around(&mut self, folder: &Path) {
        for above in folder.ancestors() {
            let entries = self.open(above, usize::MAX);
            self.around.extend(entries.into_iter().flatten());
        }
    }

    /// A link of the user's is to lead to a copy, among copies of what lies beside that. Gives what
    /// is to be copied for it.
    fn follow(&mut self, link: PathBuf) -> LaunchResult<Vec<PathBuf>> {
        let Ok(target) = dunce::canonicalize(&link) else { return Ok(Vec::new()) };
        let folder = target.parent().unwrap_or(&target).to_owned();
        self.mirror.make_folder(&folder)?;
        let mut entries = if target.is_file() { self.open_project(&folder) } else { Vec::new() };
        entries.splice(..0, (!self.mirror.home.starts_with(&target)).then(|| target.clone()));
        self.links.push((link, target));
        Ok(entries)
    }

    /// A folder's entries, unless they have been listed before, or are more than `most`.
    fn open(&mut self, folder: &Path, most: usize) -> Option<Vec<PathBuf>> {
        let entries = fs::read_dir(folder).ok().filter(|_| !self.opened.contains(folder))?;
        let entries = entries.flatten().take(most.saturating_add(1));
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        if paths.len() > most {
            return None;
        }
        self.opened.insert(folder.to_owned());
        paths.retain(|path| !self.is_of_no_use(path));
        paths.sort();
        Some(paths)
    }

    /// Copies these entries and what lies below them, the nearest first.
    fn copy(&mut self, entries: Vec<PathBuf>) -> LaunchResult<()> {
        let mut waiting = VecDeque::from(entries);
        while let Some(path) = waiting.pop_front() {
            let room = self.budget.entries.saturating_sub(waiting.len());
            let most = LARGEST_FILE.min(self.budget.bytes);
            match path.symlink_metadata() {
                Ok(file) if file.is_symlink() => waiting.extend(self.follow(path)?),
                Ok(file) if file.is_file() && file.len() <= most && self.budget.entries > 0 => {
                    self.budget.bytes -= file.len();
                    self.copy_file(&path)?;
                }
                Ok(file) if file.is_dir() && !is_foreign(&path) => match self.open(&path, room) {
                    Some(entries) => {
                        self.mirror.make_folder(&path)?;
                        waiting.extend(entries);
                    }
                    None => self.deferred.push(path),
                },
                _ => self.deferred.push(path),
            }
            self.budget.entries = self.budget.entries.saturating_sub(1);
        }
        Ok(())
    }

    /// Copies what the sources name, then what the sources among that name, and so on.
    fn copy_named(&mut self) -> LaunchResult<()> {
        let (mut deferred, mut around) = (take(&mut self.deferred), take(&mut self.around));
        loop {
            let mut named: Vec<_> = deferred.extract_if(.., |it| self.is_named(it)).collect();
            named.extend(around.extract_if(.., |it| self.is_wanted_from_around(it)));
            if named.is_empty() {
                self.deferred.append(&mut deferred);
                self.around = around;
                return Ok(());
            }
            // Such a folder is shared by many programs, so only what is named in it is this one's.
            let is_shared = |it: &PathBuf| it.is_dir() && self.is_shared_in_home(it);
            let (shared, own): (Vec<_>, _) = named.into_iter().partition(is_shared);
            for folder in shared {
                self.mirror.make_folder(&folder)?;
                around.extend(self.open(&folder, BUDGET.entries).into_iter().flatten());
            }
            self.copy(own)?;
        }
    }

    fn link_deferred(&mut self) -> LaunchResult<()> {
        let mut room = MOST_IN_CROWDS;
        while let Some(path) = self.deferred.pop() {
            let (name, is_named) = (self.mirror.of(&path), self.is_named(&path));
            if name.is_symlink() || name.is_file() {
                continue;
            }
            let is_crowd = is_named && path.is_dir() && !is_foreign(&path);
            let mut entries = is_crowd.then(|| self.open(&path, room)).flatten();
            room -= entries.as_ref().map_or(0, Vec::len);
            // Only a copy keeps a large file from being saved over, where the kernel does not.
            let is_at_risk = !Ruleset::is_enforced() && is_named && path.is_file();
            if entries.is_none() && !is_at_risk && system::link(&path, &name).is_ok() {
                continue;
            }
            // Some file systems have no links, and a part of a folder may have been copied.
            entries = entries.or_else(|| self.open(&path, usize::MAX));
            if let Some(entries) = entries {
                self.mirror.make_folder(&path)?;
                self.deferred.extend(entries);
            } else if path.is_file() {
                self.copy_file(&path)?;
            }
        }
        Ok(())
    }

    /// A source is put into UTF-8, which all tools read. What cannot be read here, the program could
    /// not have read either.
    fn copy_file(&mut self, path: &Path) -> LaunchResult<()> {
        let copy = self.mirror.of(path);
        if copy.exists() {
            return Ok(());
        }
        let is_source = (self.is_source)(path);
        let bytes = (is_source || is_settings(path)).then(|| fs::read(path).ok()).flatten();
        let bytes = bytes.unwrap_or_default();
        self.words.extend(words(&String::from_utf8_lossy(&bytes)).map(String::from));
        let copied = match !is_source || encoding::is_read_as_saved(path, &bytes) {
            true => fs::copy(path, &copy).map(drop),
            false => fs::write(&copy, encoding::in_utf8(&bytes)),
        };
        // A program may compare the age of a table that it has saved with that of its source.
        let aged = File::options().write(true).open(&copy);
        _ = aged.and_then(|file| file.set_modified(path.metadata()?.modified()?));
        match copied {
            Err(error) if error.kind() == ErrorKind::StorageFull => {
                Err(Action::Write.within(&copy)(error))
            }
            _ => Ok(()),
        }
    }

    fn is_named(&self, path: &Path) -> bool {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        words(&stem).all(|word| self.words.contains(word))
    }

    fn is_wanted_from_around(&self, path: &Path) -> bool {
        // The folders at the top, such as `var` and `lib`, are named by chance.
        let is_at_the_top = path.ancestors().count() <= 2;
        SOUGHT.iter().any(|name| path.ends_with(name)) || !is_at_the_top && self.is_named(path)
    }

    /// Settings, saves and caches go there, so a program is to make its own.
    fn is_hidden_in_home(&self, path: &Path) -> bool {
        let first = path.strip_prefix(&self.mirror.home).ok().and_then(|rest| rest.iter().next());
        let name = first.unwrap_or_default().to_string_lossy();
        name.starts_with('.') || ["AppData", "Library"].contains(&&*name)
    }

    fn is_shared_in_home(&self, path: &Path) -> bool {
        let rest = path.strip_prefix(&self.mirror.home).ok().filter(|it| it != &Path::new(""));
        rest.is_some_and(|rest| SHARED_IN_HOME.iter().any(|it| Path::new(it).starts_with(rest)))
    }

    fn is_of_no_use(&self, path: &Path) -> bool {
        let is_scratch = || registry::is_scratch(path) && self.mirror.is_beside(path);
        path.ends_with("__pycache__") || is_scratch()
    }
}

fn is_settings(path: &Path) -> bool {
    SETTINGS.iter().any(|&kind| path.extension().is_some_and(|it| it == kind))
        && path.metadata().is_ok_and(|file| file.len() <= LARGEST_SETTINGS)
}

fn is_foreign(folder: &Path) -> bool {
    FOREIGN.iter().any(|name| folder.ends_with(name))
        || ["pyvenv.cfg", "conda-meta"].iter().any(|mark| folder.join(mark).exists())
}
