//! Builds a game's C and C++ as its author would have, with stand-ins for the consoles of DOS and Windows.

use std::cell::Cell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::EXTENSIONS;
use super::portable::portable;
use crate::bind::binding::BindError;
use crate::bind::project::Project;
use crate::build::{Options, Workshop};
use crate::run::Finished;
use crate::run::system::System;
use crate::source::SourceFile;
use crate::text::regex;

const OWN_FILES: [(&str, &str); 11] = [
    ("console.c", include_str!("console.c")),
    ("window.c", include_str!("window.c")),
    ("driver.h", include_str!("driver.h")),
    ("include/conio.h", include_str!("include/conio.h")),
    ("include/usual.h", include_str!("include/usual.h")),
    ("include/visual.h", include_str!("include/visual.h")),
    ("include/windows.h", include_str!("include/windows.h")),
    ("include/bits/stdc++.h", include_str!("../../../build/headers/stdc++.h")),
    ("include/mmsystem.h", ""),
    ("include/tchar.h", ""),
    ("include/winuser.h", ""),
];

/// These are found only where neither the project nor the system has one of that name.
const LAST_RESORTS: [(&str, &str); 5] = [
    ("last/direct.h", include_str!("include/direct.h")),
    ("last/io.h", include_str!("include/direct.h")),
    ("last/process.h", ""),
    ("last/pch.h", ""),
    ("last/stdafx.h", "#include <usual.h>\n"),
];

/// As a game's author builds it: with no optimisation, and whatever the warnings.
const FLAGS: [&str; 11] = [
    "-O0",
    "-w",
    "-fpermissive",
    "-fcommon",
    "-DSDL_MAIN_HANDLED",
    "-I/usr/include/SDL2",
    "-I/opt/homebrew/include",
    "-I/opt/homebrew/include/SDL2",
    "-Iinclude",
    "-include",
    "visual.h",
];

/// What a source includes, the package that has that, and its library.
const LIBRARIES: [(&str, &str, &str); 7] = [
    (
        "curses.h",
        "ncurses",
        if matches!(System::HERE, System::Linux) { "-lncursesw" } else { "-lncurses" },
    ),
    ("menu.h>", "ncurses", "-lmenu"),
    ("SDL.h", "SDL2", "-lSDL2"),
    ("SDL_ttf.h", "SDL2", "-lSDL2_ttf"),
    ("SDL_image.h", "SDL2", "-lSDL2_image"),
    ("SDL_mixer.h", "SDL2", "-lSDL2_mixer"),
    ("sqlite3.h", "sqlite3", "-lsqlite3"),
];

/// What a tool said, if it failed.
pub type ToolRun = Result<(), String>;

pub struct CCompiler {
    pub shop: Workshop,
    /// Where a header of the project's may lie.
    folders: Vec<PathBuf>,
    /// Whether a source has lacked a standard header, which its author's compiler brought with another.
    lacks_headers: Cell<bool>,
}

/// Where a source is built from.
pub fn copy(file: &SourceFile) -> PathBuf {
    Path::new("src").join(&file.path)
}

impl CCompiler {
    pub fn new(shop: Workshop, project: &Project, options: &Options) -> Result<Self, BindError> {
        shop.write_all(&OWN_FILES)?;
        shop.write_all(&LAST_RESORTS)?;
        for file in project.sources_in(EXTENSIONS) {
            shop.write(copy(file), &portable(project.text_to_build(file, options), project))?;
        }
        let folders =
            project.sources_in(EXTENSIONS).filter_map(|it| Some(copy(it).parent()?.to_owned()));
        let folders = folders.unique().chain([shop.place(&project.root), "last".into()]).collect();
        Ok(Self { shop, folders, lacks_headers: false.into() })
    }

    fn run(&self, words: impl IntoIterator<Item = OsString>) -> Result<ToolRun, BindError> {
        let finished =
            self.shop.run_tool(&words.into_iter().collect_vec(), &self.shop.path(""), &[])?;
        let Finished { stdout, stderr, .. } = &finished;
        Ok(if finished.has_ended_well() { Ok(()) } else { Err(format!("{stdout}{stderr}")) })
    }

    /// `object` is a name without its extension.
    pub fn compile(
        &self,
        source: &Path,
        is_cpp: bool,
        object: &str,
        flags: &[&str],
    ) -> Result<ToolRun, BindError> {
        let language = if is_cpp { ["-std=gnu++17", "-xc++"] } else { ["-std=gnu11", "-xc"] };
        let object = format!("-o{object}.o");
        let own = [&FLAGS[..], &language, flags, &["-c", &object]]
            .concat()
            .into_iter()
            .map(OsString::from);
        let folders = self.folders.iter().flat_map(|it| ["-idirafter".into(), it.into()]);
        let (tool, users) = self.shop.program.command.split_at(1);
        let words = [tool, &own.chain(folders).collect_vec(), users, &[source.into()]].concat();
        let with_usual = || self.run(words.iter().cloned().chain(["-includeusual.h".into()]));
        if self.lacks_headers.get() && with_usual()?.is_ok() {
            return Ok(Ok(()));
        }
        let built = self.run(words.clone())?;
        let is_unknown =
            regex!("not declared|undeclared|not a member|not name a|unknown type|isn.t known");
        let may_lack_one = built.as_ref().is_err_and(|said| is_unknown.is_match(said));
        if may_lack_one && flags.is_empty() && !self.lacks_headers.get() && with_usual()?.is_ok() {
            self.lacks_headers.set(true);
            return Ok(Ok(()));
        }
        Ok(built)
    }

    /// Gathers objects and the console, of which the linker then takes only what is needed.
    pub fn archive(&self, objects: Vec<String>) -> Result<(), BindError> {
        _ = self.compile("console.c".as_ref(), false, "console", &[])?;
        let words = ["rcs", "parts.a", "console.o"].map(String::from).into_iter().chain(objects);
        self.run([self.shop.sibling("ar").into()].into_iter().chain(words.map(OsString::from)))
            .map(drop)
    }

    /// `texts` are those of its sources, which say what libraries it needs.
    pub fn link(
        &self,
        objects: &[&str],
        executable: &Path,
        texts: &str,
    ) -> Result<ToolRun, BindError> {
        let libraries =
            LIBRARIES.iter().filter(|it| texts.contains(it.0)).map(|it| it.2).collect_vec();
        let words =
            [objects, &["parts.a", "-L/opt/homebrew/lib"], &libraries, &["-lm", "-pthread", "-o"]];
        let words = words.concat().into_iter().map(OsString::from).chain([executable.into()]);
        self.run(self.shop.program.command.iter().cloned().chain(words))
    }

    pub fn executable(&self, name: &str) -> PathBuf {
        self.shop.path(name).with_extension(std::env::consts::EXE_EXTENSION)
    }
}

/// The library for want of which a compiler has said this, if any.
pub fn lack(said: &str) -> Option<BindError> {
    let lacks = |header: &str| {
        said.lines().any(|it| it.contains(header) && regex!("No such file|not found").is_match(it))
    };
    let &(_, package, _) = LIBRARIES.iter().find(|it| lacks(it.0))?;
    Some(BindError::Missing { package: package.into(), command: installer(package) })
}

fn installer(package: &str) -> Vec<String> {
    let command = match (System::HERE, package) {
        (System::Linux, "SDL2") => {
            "apt install libsdl2-dev libsdl2-ttf-dev libsdl2-image-dev libsdl2-mixer-dev".into()
        }
        (System::MacOs, "SDL2") => "brew install sdl2 sdl2_ttf sdl2_image sdl2_mixer".into(),
        (System::Linux, _) => format!("apt install lib{package}-dev"),
        (System::MacOs, _) => format!("brew install {package}"),
        (System::Windows, _) => format!("pacman -S mingw-w64-ucrt-x86_64-{package}"),
    };
    command.split(' ').map(String::from).collect()
}
