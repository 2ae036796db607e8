//! Where the files of a job lie.

use std::fs;
use std::path::{Path, PathBuf};

use super::adapt::Sanitizers;
use super::job::Job;
use super::neighbours;
use crate::run::LaunchResult;
use crate::source::{Action, Dialect, encoding};

/// Stand-ins for headers that some compilers have and others lack. A real one comes first.
const GCC_HEADER: &str = include_str!("headers/stdc++.h");
const VISUAL_STUDIO_HEADER: &str = include_str!("headers/windows.h");
const VISUAL_STUDIO_HEADERS: [&str; 4] = ["stdafx.h", "pch.h", "conio.h", "windows.h"];

/// A stand-in for the sanitizers' library, and an empty one for the linker that asks for it by name.
const SANITIZER_LIBRARY: [(&str, &str); 2] =
    [("headers/ubsan.c", include_str!("headers/ubsan.c")), ("headers/libubsan.a", "!<arch>\n")];

pub const PREAMBLE: &str = "preamble.h";

impl Job<'_> {
    /// Where the compiler runs.
    pub(super) fn folder(&self) -> PathBuf {
        self.scratch.path().join("build")
    }

    pub(super) fn out(&self) -> PathBuf {
        self.scratch.path().join("out")
    }

    pub(super) fn executable(&self) -> PathBuf {
        self.out().join("main").with_extension(std::env::consts::EXE_EXTENSION)
    }

    pub(super) fn copy(&self) -> PathBuf {
        self.folder().join(&self.source.name)
    }

    /// Where the tools find a file of the project's.
    pub(super) fn place(&self, path: &Path) -> PathBuf {
        let mirror = self.mirror.as_ref().filter(|_| self.origin.setting.is_project);
        mirror.and_then(|mirror| mirror.find(path)).unwrap_or_else(|| path.to_owned())
    }

    /// Whether the tools are given the source where it lies in its project. Only a copy has the name
    /// that Java insists on, as Swift does of one file among several.
    pub(super) fn stays_in_its_project(&self) -> bool {
        let (setting, language) = (self.origin.setting, self.origin.language);
        let needs_its_name = language.dialect == Dialect::Java
            || setting.neighbours && language.extensions == ["swift"];
        setting.is_project && !needs_its_name
    }

    /// The other files of a solution, each with its name in the folder of the build.
    pub(super) fn other_files(&self) -> Vec<(PathBuf, PathBuf)> {
        let origin = self.origin;
        let Some(folder) = origin.path.parent().filter(|_| origin.setting.several_files) else {
            return Vec::new();
        };
        let mut paths = neighbours::named(&origin.path, &self.source.text);
        if origin.setting.neighbours {
            paths.extend(neighbours::of(&origin.path, origin.language));
        }
        // The class `a.b.C` is looked for in `a/b`.
        let package = self.source.main.rsplit_once('.').map_or("", |(package, _)| package);
        let root = PathBuf::from(package.replace('.', "/"));
        let named = |path: PathBuf| Some((root.join(path.strip_prefix(folder).ok()?), path));
        paths.into_iter().filter_map(named).collect()
    }

    pub(super) fn lay_out(&self) -> LaunchResult<()> {
        let write = |name: &Path, text: &str| {
            let path = self.folder().join(name);
            let parent = path.parent().expect("a scratch file lies in a folder");
            fs::create_dir_all(parent)
                .and_then(|()| fs::write(&path, text))
                .map_err(Action::Write.within(&path))
        };
        for (name, path) in self.other_files() {
            // The compiler says which one it lacks.
            fs::read(path).map_or(Ok(()), |bytes| write(&name, &encoding::in_utf8(&bytes)))?;
        }
        let write = |name: &str, text: &str| write(name.as_ref(), text);
        if self.origin.language.dialect.is_c_or_cpp() {
            write("headers/bits/stdc++.h", GCC_HEADER)?;
            write(PREAMBLE, &self.source.preamble)?;
        }
        for name in VISUAL_STUDIO_HEADERS.iter().filter(|_| self.origin.setting.visual_studio) {
            write(&format!("headers/{name}"), VISUAL_STUDIO_HEADER)?;
        }
        if self.origin.setting.sanitizers == Sanitizers::Few {
            SANITIZER_LIBRARY.iter().try_for_each(|(name, text)| write(name, text))?;
        }
        self.source.companions.iter().try_for_each(|(name, text)| write(name, text))?;
        write(&self.source.name, &self.source.text)?;
        fs::create_dir_all(self.out()).map_err(Action::MakeFolder.within(&self.out()))
    }
}
