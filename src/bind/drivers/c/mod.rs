//! C and C++: a program at a terminal, or functions behind a driver.

mod compiler;
mod glue;
mod portable;
mod types;

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::glue::build_what_compiles;
use super::{Hosted, Opened, Playable, Toolbox, workshop};
use crate::bind::binding::{BindError, Miss};
use crate::bind::host::{Act, AtTerminal, Driver};
use crate::bind::project::{Project, has_extension, name_of};
use crate::build::{C, CPP, Options};
use crate::run::error_text;
use crate::source::syntax::Syntax;
use crate::source::{Dialect, SourceFile, line_at};
use crate::text::regex;
use compiler::{CCompiler, copy, lack};
use glue::CGlue;
use types::Declarations;

pub const EXTENSIONS: &str = "c cpp cc cxx h hpp hh";
const UNITS: &str = "c cpp cc cxx";

/// No more files than this are compiled.
const MOST_UNITS: usize = 120;

struct CTools<'a> {
    project: &'a Project,
    compiler: CCompiler,
    is_cpp: bool,
    /// The files that have compiled, but for programs; once that has been tried.
    parts: Option<Vec<&'a Arc<SourceFile>>>,
    /// What the compiler said of the first that has not.
    complaint: String,
}

pub fn open<'a>(project: &'a Project, options: &'a Options) -> Opened<'a> {
    // Visual Studio leaves empty files of C++ in projects of C.
    let is_cpp = project.sources_in(EXTENSIONS).any(|it| is_cpp(it) && it.text.contains('{'));
    let shop = workshop(if is_cpp { &CPP } else { &C }, project, options)?;
    let compiler = CCompiler::new(shop, project, options)?;
    Ok(Box::new(CTools { project, compiler, is_cpp, parts: None, complaint: String::new() }))
}

fn is_cpp(file: &SourceFile) -> bool {
    !has_extension(&file.path, "c h")
        || regex!(r"#\s*include\s*<(iostream|vector|cstdio)>").is_match(&file.text)
}

fn in_users_terms(said: &str) -> String {
    error_text::select(said).replace("src/", "")
}

fn main_line(file: &SourceFile) -> Option<usize> {
    let found = regex!(r"(?m)^[ \t]*((int|void|auto)\s+)?(_t)?main\s*\(").find(&file.text)?;
    Some(line_at(&file.text, found.start()))
}

impl<'a> CTools<'a> {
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
                match self.compiler.compile(&copy(file), as_cpp, &nth.to_string(), &[])? {
                    Ok(()) => (parts.push(file), objects.push(format!("{nth}.o"))).0,
                    Err(said) if self.complaint.is_empty() => self.complaint = said,
                    Err(_) => (),
                }
            }
            self.compiler.archive(objects)?;
            self.parts = Some(parts);
        }
        Ok(self.parts.clone().unwrap_or_default())
    }

    /// The text of some files, and of the project's headers that they include.
    fn with_headers(&self, files: &[&'a Arc<SourceFile>]) -> Vec<&'a Arc<SourceFile>> {
        let (mut all, mut done) = (files.to_vec(), 0);
        while let Some(file) = all.get(done).copied() {
            for name in
                regex!(r#"#\s*include\s*["<](?:.*[/\\])?(.+?)[">]"#).captures_iter(&file.text)
            {
                let header = self.project.sources_in(EXTENSIONS).find(|it| {
                    it.path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(&name[1]))
                });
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
        lack(said).map_or_else(|| Ok(Err(Miss::DoesNotBuild(in_users_terms(said)))), Err)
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
        self.compiler.shop.write("listing", &glue.listing.to_json())?;
        let texts = all.iter().map(|it| &it.text).join("");
        build_what_compiles(vec![code], |code| {
            self.compiler.shop.write("glue.c", &code[0])?;
            let flags = ["-O1", "-fwrapv", "-fno-strict-aliasing", "-fno-access-control"];
            let mut built =
                self.compiler.compile("glue.c".as_ref(), self.is_cpp, "glue", &flags)?;
            if built.is_ok() {
                built =
                    self.compiler.link(&["glue.o"], &self.compiler.executable("driver"), &texts)?;
            }
            let blamed = |said: &str| {
                regex!(r"glue\.c:(\d+):")
                    .captures_iter(said)
                    .filter_map(|it| Some((0, it[1].parse().ok()?)))
                    .collect()
            };
            Ok(built.err().map(|said| (in_users_terms(&said), blamed(&said))))
        })
    }
}

impl Toolbox for CTools<'_> {
    fn programs(&self) -> Vec<Playable> {
        let reads = regex!(
            r"scanf|getc|\bcin\b|gets|\bread\s*\(|getline|Event|KeyState|kbhit|ReadConsoleInput"
        );
        if !self.project.mentions(EXTENSIONS, reads) {
            return Vec::new();
        }
        let files = self.project.candidates_in(UNITS);
        // Its files may be named from where it lies, or from the top.
        let opens_files =
            self.project.mentions(EXTENSIONS, regex!(r"fopen|fstream|_Load|OpenFont"));
        let playables = |file: &Arc<SourceFile>, line| {
            let own = name_of(file.path.parent().unwrap_or(&file.path));
            let folders = [".".into(), own].into_iter().dedup().take(1 + usize::from(opens_files));
            folders
                .map(|it| Playable { words: vec![it], ..Playable::at("main", file, line) })
                .collect_vec()
        };
        files.iter().filter_map(|it| Some(playables(it, main_line(it)?))).flatten().collect()
    }

    fn host_program(&mut self, Playable { entry, words }: &Playable) -> Result<Hosted, BindError> {
        let Some(file) = self.project.source(&entry.file) else {
            return Ok(Err(Miss::NoSuchEntry(entry.file.clone())));
        };
        let parts = self.parts()?;
        let text_of = |files: &[&'_ Arc<SourceFile>]| {
            self.with_headers(files).iter().map(|it| &it.text).join("")
        };
        let (own, all) = (text_of(&[file]), text_of(&[&[file], &parts[..]].concat()));
        let has_window = own.contains("SDL.h")
            || all.contains("SDL.h") && !regex!(r"getch|\bscanf|\bcin\b").is_match(&all);
        let executable = self.compiler.executable(&format!(
            "game{}",
            self.project.sources.iter().take_while(|it| *it != file).count()
        ));
        let mut built = self.compiler.compile(&copy(file), self.is_cpp, "main", &[])?;
        if built.is_ok() && has_window {
            built = self.compiler.compile("window.c".as_ref(), false, "window", &[])?;
        }
        if built.is_ok() {
            built = self.compiler.link(
                &["main.o", "console.o", "window.o"][..2 + usize::from(has_window)],
                &executable,
                &all,
            )?;
        }
        if let Err(said) = built {
            return self.refusal(&said);
        }
        let folder = self.compiler.shop.place(&self.project.root).join(&words[0]);
        let echoes = !has_window && !regex!(r"conio\.h|KeyState|ReadConsoleInput").is_match(&all);
        let mut host =
            AtTerminal::new(Rc::clone(&self.compiler.shop.program), executable, folder, echoes);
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
        let command = vec![
            self.compiler.executable("driver").into(),
            self.compiler.shop.path("listing").into(),
        ];
        let driver = Driver::new(Rc::clone(&self.compiler.shop.program), command, false);
        Ok(built.map(|()| (Box::new(driver) as _, vec![Act::forget()])))
    }
}
