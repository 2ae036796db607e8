//! C and C++: a program at a terminal, or functions behind a driver.

mod glue;
mod types;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::glue::build_what_compiles;
use super::{Hosted, Playable, Toolbox, line_at, workshop};
use crate::bind::binding::{BindError, Entry, Miss};
use crate::bind::host::{Act, AtTerminal, Driver};
use crate::bind::project::{Project, has_extension, name_of};
use crate::build::{C, CPP, Options, Workshop};
use crate::run::system::System;
use crate::run::{Finished, error_text};
use crate::source::syntax::Syntax;
use crate::source::{Dialect, SourceFile};
use crate::text::regex;
use glue::CGlue;
use types::Declarations;

pub const EXTENSIONS: &str = "c cpp cc cxx h hpp hh";
const UNITS: &str = "c cpp cc cxx";

/// No more files than this are compiled.
const MOST_UNITS: usize = 40;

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

struct CTools<'a> {
    project: &'a Project,
    shop: Workshop,
    is_cpp: bool,
    /// The files that have compiled, but for programs; once that has been tried.
    parts: Option<Vec<&'a Arc<SourceFile>>>,
    /// What the compiler said of the first that has not.
    complaint: String,
}

pub fn open<'a>(
    project: &'a Project,
    options: &'a Options,
) -> Result<Box<dyn Toolbox + 'a>, BindError> {
    let is_cpp = project.sources_in(EXTENSIONS).any(|it| is_cpp(it));
    let shop = workshop(if is_cpp { &CPP } else { &C }, project, options)?;
    shop.write_all(&OWN_FILES)?;
    for file in project.sources_in(EXTENSIONS) {
        let text =
            regex!(r"(?m)^(\s*)(void\s+main|int\s+_tmain)\b").replace(&file.text, "${1}int main");
        shop.write(copy(file), &text)?;
    }
    Ok(Box::new(CTools { project, shop, is_cpp, parts: None, complaint: String::new() }))
}

fn is_cpp(file: &SourceFile) -> bool {
    !has_extension(&file.path, "c h")
        || regex!(r"#\s*include\s*<(iostream|vector|cstdio)>").is_match(&file.text)
}

fn copy(file: &SourceFile) -> PathBuf {
    Path::new("src").join(&file.path)
}

fn main_line(file: &SourceFile) -> Option<usize> {
    let found = regex!(r"(?m)^[ \t]*((int|void|auto)\s+)?(_t)?main\s*\(").find(&file.text)?;
    Some(line_at(&file.text, found.start()))
}

impl<'a> CTools<'a> {
    fn run(
        &self,
        words: impl IntoIterator<Item = OsString>,
    ) -> Result<Result<(), String>, BindError> {
        let finished =
            self.shop.run_tool(&words.into_iter().collect_vec(), &self.shop.path(""), &[])?;
        let Finished { stdout, stderr, .. } = &finished;
        Ok(if finished.has_ended_well() { Ok(()) } else { Err(format!("{stdout}{stderr}")) })
    }

    /// `object` is a name without its extension.
    fn compile(
        &self,
        source: &Path,
        is_cpp: bool,
        object: &str,
        flags: &[&str],
    ) -> Result<Result<(), String>, BindError> {
        let folders = self
            .project
            .sources_in(EXTENSIONS)
            .filter_map(|it| Some(copy(it).parent()?.to_owned()))
            .unique();
        let folders = folders
            .chain([self.shop.place(&self.project.root)])
            .flat_map(|it| ["-idirafter".into(), it.into()]);
        let (language, object) = (
            if is_cpp { ["-std=gnu++17", "-xc++"] } else { ["-std=gnu11", "-xc"] },
            format!("-o{object}.o"),
        );
        let own = FLAGS
            .into_iter()
            .chain(language)
            .chain(flags.iter().copied())
            .chain(["-c", &object])
            .map(OsString::from);
        let (tool, users) = self.shop.program.command.split_at(1);
        let words = tool
            .iter()
            .cloned()
            .chain(own)
            .chain(folders)
            .chain(users.iter().cloned())
            .chain([source.into()])
            .collect_vec();
        // Its author's compiler may have had one standard header include another.
        let built = self.run(words.clone())?;
        let lacks_one = built.as_ref().is_err_and(|said| {
            regex!("not declared|undeclared|not a member|not name a").is_match(said)
        });
        let again = (lacks_one && is_cpp && flags.is_empty())
            .then(|| self.run(words.into_iter().chain(["-includeusual.h".into()])));
        Ok(again.transpose()?.filter(Result::is_ok).unwrap_or(built))
    }

    /// Compiles all but the programs into an archive, from which the linker takes only what is needed.
    fn parts(&mut self) -> Result<Vec<&'a Arc<SourceFile>>, BindError> {
        if self.parts.is_none() {
            let (mut parts, mut objects) = (Vec::new(), Vec::new());
            let units = self.project.sources_in(UNITS).filter(|it| main_line(it).is_none());
            // Of two files that define the same, the first is taken.
            let units = units.sorted_by_key(|it| {
                !regex!(r"(?i)std|default|classic|term").is_match(&name_of(&it.path))
            });
            for (nth, file) in units.take(MOST_UNITS).enumerate() {
                // C++ takes the names of C for its own, unless they are declared otherwise.
                let as_cpp = is_cpp(file)
                    || self.is_cpp
                        && !self.project.sources.iter().any(|it| it.text.contains("extern \"C\""));
                match self.compile(&copy(file), as_cpp, &nth.to_string(), &[])? {
                    Ok(()) => (parts.push(file), objects.push(format!("{nth}.o"))).0,
                    Err(said) if self.complaint.is_empty() => self.complaint = said,
                    Err(_) => (),
                }
            }
            let archiver = [
                self.shop.sibling("ar").into(),
                "rcs".into(),
                "parts.a".into(),
                "console.o".into(),
            ];
            _ = self.compile("console.c".as_ref(), false, "console", &[])?;
            _ = self.run(archiver.into_iter().chain(objects.into_iter().map(OsString::from)))?;
            self.parts = Some(parts);
        }
        Ok(self.parts.clone().unwrap_or_default())
    }

    fn link(
        &self,
        objects: &[&str],
        executable: &Path,
        texts: &str,
    ) -> Result<Result<(), String>, BindError> {
        let libraries = LIBRARIES.iter().filter(|it| texts.contains(it.0)).map(|it| it.2);
        let words = objects
            .iter()
            .copied()
            .chain(["parts.a", "-L/opt/homebrew/lib"])
            .chain(libraries)
            .chain(["-lm", "-pthread", "-o"]);
        self.run(
            self.shop
                .program
                .command
                .iter()
                .cloned()
                .chain(words.map(OsString::from))
                .chain([executable.into()]),
        )
    }

    /// The text of some files, and of the project's headers that they include.
    fn with_headers(&self, files: &[&'a Arc<SourceFile>]) -> Vec<&'a Arc<SourceFile>> {
        let (mut all, mut done) = (files.to_vec(), 0);
        while let Some(file) = all.get(done).copied() {
            for name in
                regex!(r#"#\s*include\s*["<](?:.*[/\\])?(.+?)[">]"#).captures_iter(&file.text)
            {
                let header =
                    self.project.sources_in(EXTENSIONS).find(|it| it.path.ends_with(&name[1]));
                all.extend(header.filter(|it| !all.contains(it)));
            }
            done += 1;
        }
        all
    }

    fn refusal(&self, said: &str) -> Result<Hosted, BindError> {
        let said = if said.contains("undefined") && !self.complaint.is_empty() {
            &self.complaint
        } else {
            said
        };
        let lacks = |header: &str| {
            said.lines()
                .any(|it| it.contains(header) && regex!("No such file|not found").is_match(it))
        };
        match LIBRARIES.iter().find(|it| lacks(it.0)) {
            Some(&(_, package, _)) => {
                Err(BindError::Missing { package: package.into(), command: installer(package) })
            }
            None => Ok(Err(Miss::DoesNotBuild(error_text::select(said).replace("src/", "")))),
        }
    }

    /// Builds these files as one, with the driver and the glue.
    fn build_driver(&self, files: &[&'a Arc<SourceFile>]) -> Result<Result<(), Miss>, BindError> {
        let (all, mut declarations) = (self.with_headers(files), Declarations::default());
        for file in all.iter().sorted_by_key(|it| has_extension(&it.path, UNITS)) {
            let syntax =
                Syntax::parse(&file.text, if self.is_cpp { Dialect::Cpp } else { Dialect::C });
            syntax.inspect(|syntax| declarations.add(syntax, &name_of(&file.path)));
        }
        let mut glue = CGlue::new(&declarations, self.is_cpp);
        let includes =
            files.iter().map(|it| format!("#include \"{}\"\n", name_of(&copy(it)))).join("");
        let code = format!(
            "#include <stdint.h>\n#include <stdlib.h>\n#define main oracle2048_main\n{includes}#undef main\n#include \"driver.h\"\n{}\
             int main(int count, char **arguments) {{ return o_serve(arguments); }}\n",
            glue.write()
        );
        self.shop.write("listing", &glue.listing.to_json())?;
        let texts = all.iter().map(|it| &it.text).join("");
        build_what_compiles(vec![code], |code| {
            self.shop.write("glue.c", &code[0])?;
            let flags = ["-O1", "-fwrapv", "-fno-strict-aliasing", "-fno-access-control"];
            let mut built = self.compile("glue.c".as_ref(), self.is_cpp, "glue", &flags)?;
            if built.is_ok() {
                built = self.link(&["glue.o"], &self.executable("driver"), &texts)?;
            }
            let blamed = |said: &str| {
                regex!(r"glue\.c:(\d+):")
                    .captures_iter(said)
                    .filter_map(|it| Some((0, it[1].parse().ok()?)))
                    .collect()
            };
            Ok(built
                .err()
                .map(|said| (error_text::select(&said).replace("src/", ""), blamed(&said))))
        })
    }

    fn executable(&self, name: &str) -> PathBuf {
        self.shop.path(name).with_extension(std::env::consts::EXE_EXTENSION)
    }
}

impl Toolbox for CTools<'_> {
    fn programs(&self) -> Vec<Playable> {
        let reads = regex!(r"scanf|getc|\bcin\b|gets|\bread\s*\(|getline|Event|KeyState|kbhit");
        let has_input = self.project.sources_in(EXTENSIONS).any(|it| reads.is_match(&it.text));
        let playable = |file: &&Arc<SourceFile>| {
            let entry =
                Entry { name: "main".into(), file: name_of(&file.path), line: main_line(file)? };
            Some(Playable { entry, words: Vec::new() })
        };
        self.project
            .candidates_in(UNITS)
            .iter()
            .filter(|_| has_input)
            .filter_map(playable)
            .collect()
    }

    fn host_program(&mut self, Playable { entry, .. }: &Playable) -> Result<Hosted, BindError> {
        let Some(file) = self.project.source(&entry.file) else {
            return Ok(Err(Miss::NoSuchEntry(entry.file.clone())));
        };
        let parts = self.parts()?;
        let text_of = |files: &[&'_ Arc<SourceFile>]| {
            self.with_headers(files).iter().map(|it| &it.text).join("")
        };
        let (own, all) = (text_of(&[file]), text_of(&[&[file], &parts[..]].concat()));
        let has_window = own.contains("SDL.h")
            || all.contains("SDL.h") && !regex!(r"getch|scanf|\bcin\b").is_match(&all);
        let executable = self.executable(&format!(
            "game{}",
            self.project.sources.iter().take_while(|it| *it != file).count()
        ));
        let mut built = self.compile(&copy(file), self.is_cpp, "main", &[])?;
        if built.is_ok() && has_window {
            built = self.compile("window.c".as_ref(), false, "window", &[])?;
        }
        if built.is_ok() {
            built = self.link(
                &["main.o", "console.o", "window.o"][..2 + usize::from(has_window)],
                &executable,
                &all,
            )?;
        }
        if let Err(said) = built {
            return self.refusal(&said);
        }
        let folder = self.shop.place(&self.project.root);
        let echoes = !has_window && !regex!(r"conio\.h|KeyState").is_match(&all);
        let mut host = AtTerminal::new(Rc::clone(&self.shop.program), executable, folder, echoes);
        host.is_a_window = has_window;
        Ok(Ok((Box::new(host), vec![Act::forget(), Act::run([&entry.file])])))
    }

    /// All files as one, so that what is static in any can be reached; or else the likeliest alone.
    fn host_functions(&mut self) -> Result<Hosted, BindError> {
        let parts = self.parts()?;
        let moves = |file: &&Arc<SourceFile>| {
            regex!(r"(?i)left|merge|slide|\*= ?2").find_iter(&file.text).count()
        };
        let candidates = self.project.candidates_in(EXTENSIONS);
        let Some(&best) = candidates.iter().rev().max_by_key(|it| moves(it)) else {
            return Ok(Err(Miss::NoFunctionMoves(0)));
        };
        let is_included = |file| self.with_headers(&[best])[1..].contains(file);
        let others = parts
            .iter()
            .filter(|it| self.project.named.is_none() && **it != best && !is_included(it));
        let together = others.copied().chain([best]).collect_vec();
        let together = if has_extension(&best.path, UNITS) || together.len() == 1 {
            &together[..]
        } else {
            &together[..together.len() - 1]
        };
        let mut built = self.build_driver(together)?;
        if built.is_err() && together.len() > 1 {
            built = self.build_driver(&[best])?;
        }
        let command = vec![self.executable("driver").into(), self.shop.path("listing").into()];
        let driver = Driver::new(Rc::clone(&self.shop.program), command, false);
        Ok(built.map(|()| (Box::new(driver) as _, vec![Act::forget()])))
    }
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
