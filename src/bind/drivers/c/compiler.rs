//! Builds a game's C and C++ as its author would have, with stand-ins for the consoles of DOS and Windows.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::EXTENSIONS;
use crate::bind::binding::BindError;
use crate::bind::project::Project;
use crate::build::Workshop;
use crate::run::Finished;
use crate::run::system::System;
use crate::source::SourceFile;
use crate::text::regex;

const WINDOWS: &str = include_str!("include/windows.h");
const OWN_FILES: [(&str, &str); 13] = [
    ("console.c", include_str!("console.c")),
    ("window.c", include_str!("window.c")),
    ("driver.h", include_str!("driver.h")),
    ("include/conio.h", include_str!("include/conio.h")),
    ("include/windows.h", WINDOWS),
    ("include/Windows.h", WINDOWS),
    ("include/stdafx.h", "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n"),
    ("include/pch.h", ""),
    ("include/tchar.h", ""),
    ("include/mmsystem.h", ""),
    ("include/bits/stdc++.h", include_str!("../../../build/headers/stdc++.h")),
    (
        "usual.h",
        "#include <algorithm>\n#include <cmath>\n#include <cstdlib>\n#include <cstring>\n#include <ctime>\n#include <limits>\n#include <string>\n",
    ),
    ("safe.h", "#define scanf_s scanf\n#define printf_s printf\n#define sprintf_s snprintf\n"),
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
    "safe.h",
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
}

/// Where a source is built from.
pub fn copy(file: &SourceFile) -> PathBuf {
    Path::new("src").join(&file.path)
}

impl CCompiler {
    pub fn new(shop: Workshop, project: &Project) -> Result<Self, BindError> {
        shop.write_all(&OWN_FILES)?;
        for file in project.sources_in(EXTENSIONS) {
            let main = regex!(r"(?m)^(\s*)(void\s+main|int\s+_tmain)\b");
            // A copy of SDL within a project is made for its author's system.
            let sdl = regex!(r#"(#\s*include)\s*"[^"\n]*[/\\](SDL\w*\.h)""#);
            shop.write(
                copy(file),
                &sdl.replace_all(&main.replace(&file.text, "${1}int main"), "$1 <$2>"),
            )?;
        }
        let folders =
            project.sources_in(EXTENSIONS).filter_map(|it| Some(copy(it).parent()?.to_owned()));
        let folders = folders.unique().chain([shop.place(&project.root)]).collect();
        Ok(Self { shop, folders })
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
        // Its author's compiler may have had one standard header include another.
        let built = self.run(words.clone())?;
        let lacks_one = built.as_ref().is_err_and(|said| {
            regex!("not declared|undeclared|not a member|not name a").is_match(said)
        });
        let again = (lacks_one && is_cpp && flags.is_empty())
            .then(|| self.run(words.into_iter().chain(["-includeusual.h".into()])));
        Ok(again.transpose()?.filter(Result::is_ok).unwrap_or(built))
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
