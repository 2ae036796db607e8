//! A folder in scratch that stands for the user's whole disk: `/a/b` is `disk/a/b` there. So a
//! relative path, with `..` or without, means in the mirror what it means outside.

use std::fs;
use std::io::Write;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use regex_lite::Captures;

use super::project;
use crate::run::LaunchResult;
use crate::run::environment::Environment;
use crate::run::system::System;
use crate::source::Action;
use crate::text::regex;

/// The folders in which programs keep their settings, saves and caches, and which they count on.
pub(super) const SHARED_IN_HOME: [&str; 9] = [
    ".cache",
    ".config",
    ".local/share",
    ".local/state",
    "AppData/Local",
    "AppData/Roaming",
    "Library/Application Support",
    "Library/Caches",
    "Library/Preferences",
];

pub struct Mirror {
    root: PathBuf,
    /// The user's own, with no link in it.
    pub(super) home: PathBuf,
}

impl Mirror {
    /// One that holds nothing but a home with no file in it.
    pub fn new(scratch: &Path) -> LaunchResult<Self> {
        let home = std::env::home_dir().and_then(|home| dunce::canonicalize(home).ok());
        let mirror = Self { root: scratch.join("disk"), home: home.unwrap_or("/home".into()) };
        let shared = SHARED_IN_HOME.into_iter().map(|name| mirror.home.join(name));
        for folder in shared.filter(|folder| folder.is_dir()).chain([mirror.home.clone()]) {
            mirror.make_folder(&folder)?;
        }
        Ok(mirror)
    }

    /// Brings in what lies in and around the working folder, and a source or a folder of them.
    pub fn bring(&self, source: Option<&Path>, is_source: fn(&Path) -> bool) -> LaunchResult<()> {
        let source = source.and_then(|source| dunce::canonicalize(source).ok());
        let (source, working) = (source.as_deref(), dunce::canonicalize(".")?);
        let file = source.filter(|source| !source.is_dir());
        let folders = file.and_then(Path::parent).or(source).into_iter().chain([&*working]);
        project::bring(self, file, &Vec::from_iter(folders), is_source)
    }

    pub fn working_folder(&self) -> LaunchResult<PathBuf> {
        Ok(self.of(&dunce::canonicalize(".")?))
    }

    /// Gives a program the mirror's home, and the copies of what it imports. It keeps the packages
    /// in the user's home, which for Python is its `user_base`.
    pub fn move_home(&self, environment: &mut Environment, user_base: Option<&str>) {
        environment.set_home(&self.home());
        for name in ["PYTHONPATH", "NODE_PATH"] {
            let Some(paths) = std::env::var_os(name).filter(|_| environment.keeps(name)) else {
                continue;
            };
            let copies = std::env::split_paths(&paths).map(|it| self.find(&it).unwrap_or(it));
            std::env::join_paths(copies).into_iter().for_each(|paths| environment.set(name, paths));
        }
        user_base.iter().for_each(|base| environment.set("PYTHONUSERBASE", base));
    }

    /// Where an absolute path of the user's is in the mirror.
    pub fn of(&self, path: &Path) -> PathBuf {
        let mut mirrored = self.root.clone();
        for part in path.components() {
            match part {
                Component::RootDir => (),
                // `C:` becomes `C`, and `\\host\share` becomes `hostshare`.
                Component::Prefix(drive) => {
                    let name = drive.as_os_str().to_string_lossy();
                    mirrored.push(name.replace(|c: char| !c.is_alphanumeric(), ""));
                }
                _ => mirrored.push(part),
            }
        }
        mirrored
    }

    /// The copy of a file of the user's, if the mirror has one.
    pub fn find(&self, path: &Path) -> Option<PathBuf> {
        Some(self.of(&dunce::canonicalize(path).ok()?)).filter(|copy| copy.exists())
    }

    /// Gives the copy of a file another text. One that lies behind a link is the user's own, and stays.
    pub fn replace(&self, path: &Path, text: &str) -> LaunchResult<()> {
        let copy = self.of(path);
        let mut folders = copy.ancestors().skip(1).take_while(|it| *it != self.root);
        if folders.any(Path::is_symlink) || path.components().any(|it| it == Component::ParentDir) {
            return Ok(());
        }
        path.parent().map_or(Ok(()), |folder| self.make_folder(folder))?;
        _ = fs::remove_file(&copy);
        fs::File::create_new(&copy)
            .and_then(|mut it| it.write_all(text.as_bytes()))
            .map_err(Action::Write.within(&copy))
    }

    pub fn home(&self) -> PathBuf {
        self.of(&self.home)
    }

    /// Whether a path lies in the same folder as the mirror's scratch.
    pub(super) fn is_beside(&self, path: &Path) -> bool {
        self.root.ancestors().nth(2) == path.parent()
    }

    pub(super) fn make_folder(&self, folder: &Path) -> LaunchResult<()> {
        let folder = self.of(folder);
        fs::create_dir_all(&folder).map_err(Action::MakeFolder.within(&folder))
    }

    /// The text, with the user's own paths in place of the mirror's.
    pub fn in_users_terms(&self, text: &str) -> String {
        let root = self.root.to_string_lossy();
        if System::HERE != System::Windows {
            return text.replace(&*root, "");
        }
        let marked = text.replace(&format!("{root}{MAIN_SEPARATOR}"), "\0");
        let drive = |found: &Captures| format!("{}:", &found[1]);
        regex!(r"\x00(\w+)").replace_all(&marked, drive).into_owned()
    }

    /// A file of the user's that a program's last words call missing, and that the mirror lacks.
    pub fn left_out(&self, said: &str) -> Option<PathBuf> {
        let tells_of_one = regex!(r"(?i)no such file|not ?found|cannot find|ENOENT").is_match(said);
        let paths = regex!(r#"(\b[A-Za-z]:|\.\.)?[/\\][^\s'"`:,()]+"#).find_iter(said);
        let paths = paths.filter(|_| tells_of_one).map(|path| Path::new(path.as_str()));
        // An absolute path may be the program's own, which never led into the mirror.
        let is_mirrored = |path: &&Path| path.is_relative() || path.starts_with(&self.home);
        let is_lacking = |path: &&Path| path.exists() && self.find(path).is_none();
        paths.filter(is_mirrored).filter(is_lacking).last().map(Path::to_owned)
    }
}
