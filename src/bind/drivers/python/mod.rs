//! Python: a console, tkinter, pygame, or functions.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::rc::Rc;

use itertools::Itertools;

use super::{Hosted, Opened, Playable, Toolbox, workshop};
use crate::bind::binding::BindError;
use crate::bind::host::{Act, Driver};
use crate::bind::project::{Project, name_of};
use crate::build::{Language, Options, PYTHON};
use crate::run::Program;
use crate::source::{SourceFile, words};
use crate::text::regex;

pub const EXTENSIONS: &str = "py pyw";

/// Their names keep them apart from the user's own modules.
const DRIVER: [(&str, &str); 9] = [
    ("oracle2048_host.py", include_str!("oracle2048_host.py")),
    ("oracle2048_console.py", include_str!("oracle2048_console.py")),
    ("oracle2048_functions.py", include_str!("oracle2048_functions.py")),
    ("oracle2048_places.py", include_str!("oracle2048_places.py")),
    ("oracle2048_pygame.py", include_str!("oracle2048_pygame.py")),
    ("oracle2048_stage.py", include_str!("oracle2048_stage.py")),
    ("oracle2048_stand_ins.py", include_str!("oracle2048_stand_ins.py")),
    ("oracle2048_tkinter.py", include_str!("oracle2048_tkinter.py")),
    ("oracle2048_turtle.py", include_str!("oracle2048_turtle.py")),
];

/// Modules whose packages have other names.
const PACKAGES: [(&str, &str); 5] = [
    ("PIL", "pillow"),
    ("cv2", "opencv-python"),
    ("yaml", "pyyaml"),
    ("sklearn", "scikit-learn"),
    ("_curses", "windows-curses"),
];

/// The words of the command that gives a Python a module, unless that is the project's own.
pub fn installer(project: &Project, python: &OsStr, module: &str) -> Option<Vec<String>> {
    let mut parts = project.sources.iter().map(|file| file.path.with_extension(""));
    let package = PACKAGES.iter().find(|it| it.0 == module).map_or(module, |it| it.1);
    let words = [&python.to_string_lossy(), "-m", "pip", "install", package].map(String::from);
    (!parts.any(|path| path.iter().contains(OsStr::new(module)))).then(|| words.into())
}

/// What a Python program lacks, if it has died of that with these words.
pub fn lack(project: &Project, options: &Options, said: &str) -> Option<BindError> {
    let package = regex!(r"No module named '(\w+)").captures(said)?[1].to_owned();
    let shop = workshop(&PYTHON, project, options).ok()?;
    let command = installer(project, &shop.program.command[0], &package)?;
    Some(BindError::Missing { package, command })
}

struct PythonTools<'a> {
    project: &'a Project,
    program: Rc<Program>,
    command: Vec<OsString>,
}

pub fn open<'a>(project: &'a Project, options: &'a Options) -> Opened<'a> {
    let language = Language::of("a.py".as_ref(), options.pypy).unwrap_or(&PYTHON);
    let shop = workshop(language, project, options)?;
    let mut command = shop.program.command.clone();
    command.extend([shop.write_all(&DRIVER)?.into(), shop.place(&project.root).into()]);
    Ok(Box::new(PythonTools { project, program: shop.program, command }))
}

impl PythonTools<'_> {
    fn host(&self, acts: impl Iterator<Item = Act>) -> Result<Hosted, BindError> {
        let driver = Driver::new(Rc::clone(&self.program), self.command.clone(), true);
        Ok(Ok((Box::new(driver), [Act::forget()].into_iter().chain(acts).collect())))
    }

    /// Whether it waits for a player, or names a module beside it that does.
    fn is_interactive(&self, file: &SourceFile) -> bool {
        let waits = regex!(
            r"input\s*\(|stdin|mainloop|pygame|tkinter|Tkinter|curses|getch|msvcrt|keyboard|readchar|getchar|turtle|kivy|PyQt|PySide|pyglet|arcade"
        );
        self.reached_from(file).iter().any(|it| waits.is_match(&it.text))
    }

    /// A file, the modules that it imports, those that they import, and so on.
    fn reached_from<'b>(&'b self, file: &'b SourceFile) -> Vec<&'b SourceFile> {
        let (mut reached, mut done) = (vec![file], 0);
        while let Some(file) = reached.get(done) {
            let imports = regex!(r"(?m)^\s*(from|import)\s.*").find_iter(&file.text);
            let names: Vec<&str> = imports.flat_map(|line| words(line.as_str())).collect();
            let (file_folder, has_dot) = (file.path.parent(), file.text.contains("from . import"));
            let is_named = |path: Option<&Path>| {
                path.and_then(Path::file_stem)
                    .is_some_and(|stem| names.iter().any(|it| stem == *it))
            };
            for other in self.project.sources_in(EXTENSIONS) {
                let is_its_own = other.path.parent() == file_folder && has_dot;
                let is_package = other.path.ends_with("__init__.py")
                    && (is_its_own || is_named(other.path.parent()));
                if (is_package || is_named(Some(&other.path))) && !reached.contains(&&**other) {
                    reached.push(other);
                }
            }
            done += 1;
        }
        reached
    }

    /// A package says which function its command runs.
    fn console_script(&self, file: &SourceFile) -> Option<String> {
        let manifests = ["setup.py", "setup.cfg", "pyproject.toml"];
        let text = manifests.into_iter().filter_map(|name| self.project.text_of(name)).join("\n");
        let mut scripts = regex!(r#"=\s*["']?([\w.]+):(\w+)"#).captures_iter(&text);
        let is_this = |module: &str| file.path.ends_with(module.replace('.', "/") + ".py");
        scripts.find(|it| is_this(&it[1])).map(|it| it[2].to_owned())
    }
}

impl Toolbox for PythonTools<'_> {
    fn programs(&self) -> Vec<Playable> {
        let mut files = self.project.candidates_in(EXTENSIONS);
        files.retain(|file| self.is_interactive(file));
        let is_imported = |file: &SourceFile| {
            files.iter().any(|other| self.reached_from(other)[1..].contains(&file))
        };
        let mut programs = Vec::new();
        for file in files.iter().sorted_by_key(|file| is_imported(file)) {
            let acts_at_top =
                regex!(r"(?m)^(if __name__|while\b|try:|with |[\w.]+\(|\w+ = [A-Z][\w.]*\(\))");
            let function = self.console_script(file);
            if function.is_none() && !acts_at_top.is_match(&file.text) {
                continue;
            }
            // Its pictures may be named from where it lies, or from the top.
            let folders = [name_of(file.path.parent().unwrap_or(&file.path)), ".".into()];
            programs.extend(folders.into_iter().dedup().map(|folder| Playable {
                words: [folder].into_iter().chain(function.clone()).collect(),
                ..Playable::at("__main__", file, 1)
            }));
        }
        programs
    }

    fn host_program(&mut self, Playable { entry, words }: &Playable) -> Result<Hosted, BindError> {
        self.host([Act::run([&entry.file].into_iter().chain(words))].into_iter())
    }

    /// A file with no function is a script, and is not run for nothing.
    fn host_functions(&mut self) -> Result<Hosted, BindError> {
        let files = self.project.candidates_in(EXTENSIONS).into_iter();
        let files = files.filter(|file| regex!(r"(?m)^\s*def |lambda").is_match(&file.text));
        self.host(files.map(|file| Act::import(&name_of(&file.path))))
    }

    fn installs(&self, module: &str) -> Option<Vec<String>> {
        installer(self.project, &self.command[0], module)
    }

    fn forms(&self) -> &'static [&'static str] {
        &["grid", "array", "list", "bits"]
    }
}
