//! Rust: a program at a terminal, or the functions of a crate behind a driver.

mod glue;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value;

use super::glue::build_what_compiles;
use super::{Hosted, Opened, Playable, Toolbox, workshop};
use crate::bind::binding::{BindError, Miss};
use crate::bind::host::{Act, AtTerminal, Driver};
use crate::bind::project::{Project, name_of};
use crate::build::{Options, RUST, Workshop, cache};
use crate::source::syntax::Syntax;
use crate::source::{Dialect, SourceFile, line_at};
use crate::text::regex;
use glue::RustGlue;

pub const EXTENSIONS: &str = "rs";

/// The name under which the harness's own program is added to the crate.
const PROGRAM: &str = "oracle2048_game";

struct RustTools<'a> {
    project: &'a Project,
    options: &'a Options,
    shop: Workshop,
    /// A copy of the project, which is changed.
    copy: PathBuf,
    built: usize,
}

/// The executable, or what the compiler said, with each file and line that it blamed.
type CargoBuild = Result<PathBuf, (String, Vec<(PathBuf, usize)>)>;

pub fn open<'a>(project: &'a Project, options: &'a Options) -> Opened<'a> {
    let shop = workshop(&RUST, project, options)?;
    let copy = shop.copy_of(&project.root)?;
    // A stable Rust builds what any earlier one did, so the one that a project pins need not be there.
    for name in ["rust-toolchain", "rust-toolchain.toml"] {
        if project.text_of(name).is_some_and(|pinned| !pinned.contains("nightly")) {
            _ = std::fs::remove_file(copy.join(name));
        }
    }
    Ok(Box::new(RustTools { project, options, copy, shop, built: 0 }))
}

fn main_line(file: &SourceFile) -> Option<usize> {
    Some(line_at(
        &file.text,
        regex!(r"(?m)^(pub )?(async )?fn main\s*\(").find(&file.text)?.start(),
    ))
}

impl RustTools<'_> {
    /// The folder of the manifest above a file, and its text. A lone file is given one.
    fn manifest_of(&self, file: &Path) -> (PathBuf, String) {
        let found = file
            .ancestors()
            .skip(1)
            .find_map(|it| Some((it.to_owned(), self.project.text_of(it.join("Cargo.toml"))?)));
        found.unwrap_or((PathBuf::new(), "[package]\nname = \"game\"\nversion = \"0.0.0\"\nedition = \"2021\"\nautobins = false\n".into()))
    }

    /// Builds the crate with `root` for a program. Its dependencies are only taken from those at hand.
    fn build(&mut self, root: &Path, is_optimised: bool) -> Result<CargoBuild, BindError> {
        let (folder, text) = self.manifest_of(root);
        let mut manifest: toml::Table = match text.parse() {
            Ok(manifest) => manifest,
            Err(error) => return Ok(Err((format!("Cargo.toml: {error}"), Vec::new()))),
        };
        let path = name_of(root.strip_prefix(&folder).unwrap_or(root));
        manifest.insert("bin".into(), vec![toml::toml! { name = PROGRAM path = path }].into());
        // Tests and benchmarks may need what is not at hand, and the copy belongs to no workspace above it.
        manifest.retain(|key, _| !["dev-dependencies", "bench", "test", "example"].contains(&key));
        if let Some(package) = manifest.get_mut("package").and_then(toml::Value::as_table_mut) {
            package.remove("default-run");
            package.insert("autobins".into(), false.into());
        }
        if folder.as_os_str().is_empty() {
            manifest.entry("workspace").or_insert(toml::Table::new().into());
        }
        let folder = self.copy.join(folder);
        self.shop.write(folder.join("Cargo.toml"), &manifest.to_string())?;

        let target = cache::folder("cargo").unwrap_or_else(|| self.shop.path("target"));
        let home = std::env::var_os("CARGO_HOME")
            .map(PathBuf::from)
            .or_else(|| Some(std::env::home_dir()?.join(".cargo")));
        self.built += 1;
        let executable = self
            .shop
            .path(format!("game{}", self.built))
            .with_extension(std::env::consts::EXE_EXTENSION);
        let (mut emit, level) =
            (OsString::from("--emit=link="), format!("-Copt-level={}", u8::from(is_optimised)));
        emit.push(&executable);
        let words = [
            "rustc",
            "--offline",
            "--bin",
            PROGRAM,
            "--message-format=json-diagnostic-short",
            "--config=profile.dev.debug=false",
            "--config=build.incremental=false",
            "--target-dir",
        ];
        let words =
            [self.shop.sibling("cargo").into()].into_iter().chain(words.map(OsString::from));
        let words = words.chain([
            target.clone().into(),
            "--".into(),
            "--cap-lints=allow".into(),
            level.into(),
            emit,
        ]);
        let finished = self.shop.run_tool(
            &words.collect_vec(),
            &folder,
            &home.into_iter().chain([target]).collect_vec(),
        )?;
        if executable.exists() {
            return Ok(Ok(executable));
        }
        if regex!(r"--offline|offline mode").is_match(&finished.stderr) {
            let manifest = self.project.root.join(self.manifest_of(root).0).join("Cargo.toml");
            let command = ["cargo", "fetch", "--manifest-path", &manifest.to_string_lossy()]
                .map(String::from);
            return Err(BindError::Missing { package: "a crate".into(), command: command.into() });
        }
        let messages =
            finished.stdout.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        let errors = messages
            .map(|it| it["message"].clone())
            .filter(|it| it["level"] == "error")
            .collect_vec();
        let spans = errors.iter().flat_map(|it| it["spans"].as_array()).flatten();
        let blamed = spans.filter_map(|it| {
            Some((it["file_name"].as_str()?.into(), it["line_start"].as_u64()? as usize))
        });
        let own_errors = &finished.stderr[finished.stderr.find("error").unwrap_or(0)..];
        let said = errors.iter().filter_map(|it| it["rendered"].as_str()).join("");
        Ok(Err((if said.is_empty() { own_errors.into() } else { said }, blamed.collect())))
    }

    /// That of its library if it has one.
    fn root(&self) -> Option<&Arc<SourceFile>> {
        let all = self.project.ranked_in(EXTENSIONS);
        let named = |name: &str| all.iter().copied().find(|it| it.path.ends_with(name));
        let in_a_crate = || named("src/lib.rs").or(named("src/main.rs"));
        let lone = self.project.named.as_ref().filter(|it| it.path.components().count() == 1);
        lone.or_else(in_a_crate).or(all.first().copied())
    }
}

impl Toolbox for RustTools<'_> {
    fn programs(&self) -> Vec<Playable> {
        let reads = regex!(r"stdin|crossterm|termion|curses|\bconsole::|getch");
        if !self.project.mentions(EXTENSIONS, reads) {
            return Vec::new();
        }
        let mut files = self.project.candidates_in(EXTENSIONS);
        files.retain(|it| !it.path.ends_with("build.rs"));
        files.iter().filter_map(|it| Some(Playable::at("main", it, main_line(it)?))).collect()
    }

    fn host_program(&mut self, Playable { entry, .. }: &Playable) -> Result<Hosted, BindError> {
        let Some(file) = self.project.source(&entry.file) else {
            return Ok(Err(Miss::NoSuchEntry(entry.file.clone())));
        };
        let text = self.project.text_to_build(file, self.options);
        self.shop.write(
            self.copy.join(&file.path),
            &format!("{text}\n{}", include_str!("runtime/sleepless.rs")),
        )?;
        let built = self.build(&file.path, false)?;
        self.shop.write(self.copy.join(&file.path), text)?;
        let host = |executable| {
            let (program, folder) =
                (Rc::clone(&self.shop.program), self.shop.place(&self.project.root));
            let mut host = AtTerminal::new(program, executable, folder, true);
            host.hears_releases =
                self.project.mentions(EXTENSIONS, regex!("KeyEventKind::Release"));
            host
        };
        let launch = vec![Act::forget(), Act::run([&entry.file])];
        Ok(built
            .map(|it| (Box::new(host(it)) as _, launch))
            .map_err(|(said, _)| Miss::DoesNotBuild(said)))
    }

    fn host_functions(&mut self) -> Result<Hosted, BindError> {
        let Some(root) = self.root().cloned() else { return Ok(Err(Miss::NoFunctionMoves(0))) };
        let is_part = |file: &&Arc<SourceFile>| {
            let is_beside = root.path.parent().is_some_and(|it| file.path.starts_with(it))
                && main_line(file).is_none();
            let is_declared = |name: &str| {
                self.project.sources.iter().any(|it| it.text.contains(&format!("mod {name};")))
            };
            **file == root
                || is_beside
                    && file
                        .path
                        .with_extension("")
                        .iter()
                        .any(|it| is_declared(&it.to_string_lossy()))
        };
        let files = self.project.sources_in(EXTENSIONS).filter(is_part);
        let parsed = files
            .filter_map(|file| {
                Some((
                    file,
                    Syntax::parse(self.project.text_to_build(file, self.options), Dialect::Rust)?,
                ))
            })
            .collect_vec();
        let mut glue = RustGlue::default();
        parsed.iter().for_each(|(_, syntax)| glue.declare(syntax, syntax.root()));
        let mut texts = Vec::new();
        for (file, syntax) in &parsed {
            let mut text = syntax.text[..syntax.root().start_byte()].to_owned()
                + &glue.with_glue(syntax, syntax.root(), &name_of(&file.path));
            if **file == root {
                let driver = self.shop.write("driver.rs", include_str!("runtime/driver.rs"))?;
                text = regex!(r"\bfn main\s*\(")
                    .replace(&text.replace("#![no_std]", ""), "fn oracle2048_main(")
                    .into_owned();
                text += &format!(
                    "#[path = {driver:?}] pub mod oracle2048_driver;\n\
                     fn main() {{ let mut host = oracle2048_driver::Host::default(); oracle2048_glue::register(&mut host); host.serve() }}\n"
                );
            }
            texts.push(text);
        }
        let listing = self.shop.write("listing", &glue.listing.to_json())?;
        let mut executable = PathBuf::new();
        let built = build_what_compiles(texts, |texts| {
            for ((file, _), text) in parsed.iter().zip(texts) {
                self.shop.write(self.copy.join(&file.path), text)?;
            }
            let number = |(path, line): (PathBuf, usize)| {
                Some((
                    parsed.iter().position(|(file, _)| {
                        file.path.ends_with(&path) || path.ends_with(&file.path)
                    })?,
                    line,
                ))
            };
            let built = self.build(&root.path, true)?.map(|path| executable = path);
            Ok(built
                .err()
                .map(|(said, blamed)| (said, blamed.into_iter().filter_map(number).collect())))
        })?;
        let driver = Driver::new(
            Rc::clone(&self.shop.program),
            vec![executable.into(), listing.into()],
            false,
        );
        Ok(built.map(|()| (Box::new(driver) as _, vec![Act::forget()])))
    }
}
