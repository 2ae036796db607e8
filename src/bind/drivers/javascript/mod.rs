//! JavaScript and TypeScript: a page, a console, or functions.

mod jsx;
mod modules;
mod scopes;
mod typescript;

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use itertools::Itertools;
use serde_json::Value;

use super::{Hosted, Opened, Playable, Toolbox, workshop};
use crate::bind::binding::BindError;
use crate::bind::host::{Act, Driver};
use crate::bind::project::{Project, dialect_of, is_bundled, name_of};
use crate::build::{JAVASCRIPT, Options, cache};
use crate::run::Program;
use crate::source::syntax::Syntax;
use crate::source::{Dialect, SourceFile, edited, line_at};
use crate::text::regex;

pub const EXTENSIONS: &str = "js mjs cjs jsx ts mts tsx html htm";
const SCRIPTS: &str = "js mjs cjs jsx ts mts tsx";
const PAGES: &str = "html htm";

const DRIVER: [(&str, &str); 10] = [
    ("host.cjs", include_str!("host.cjs")),
    ("browser.cjs", include_str!("browser.cjs")),
    ("functions.cjs", include_str!("functions.cjs")),
    ("libraries.cjs", include_str!("libraries.cjs")),
    ("loader.cjs", include_str!("loader.cjs")),
    ("page.cjs", include_str!("page.cjs")),
    ("places.cjs", include_str!("places.cjs")),
    ("react.cjs", include_str!("react.cjs")),
    ("stage.cjs", include_str!("stage.cjs")),
    ("terminal.cjs", include_str!("terminal.cjs")),
];

struct JavaScriptTools<'a> {
    project: &'a Project,
    program: Rc<Program>,
    command: Vec<OsString>,
    /// Where the user is told to install what is missing, so that the project stays as it is.
    packages: PathBuf,
}

pub fn open<'a>(project: &'a Project, options: &'a Options) -> Opened<'a> {
    let shop = workshop(&JAVASCRIPT, project, options)?;
    for file in project.sources_in(SCRIPTS).filter(|it| !is_bundled(it)) {
        shop.write(
            Path::new("probed").join(&file.path),
            &probed(project.text_to_build(file, options), &file.path),
        )?;
    }
    for page in project.sources_in(PAGES) {
        for (nth, (_, code)) in
            script_tags(project.text_to_build(page, options)).into_iter().enumerate()
        {
            let name = format!("{}#{nth}", name_of(&page.path));
            shop.write(Path::new("probed").join(name), &probed(&code, &page.path))?;
        }
    }
    let packages = cache::folder("node").unwrap_or_else(|| project.root.clone());
    let mut command = shop.program.command.clone();
    command.extend(
        [shop.write_all(&DRIVER)?, shop.place(&project.root), packages.clone()].map(OsString::from),
    );
    Ok(Box::new(JavaScriptTools { project, program: shop.program, command, packages }))
}

/// Plain JavaScript whose closures can be reached. Every line stays where it was.
fn probed(text: &str, path: &Path) -> String {
    let text = match dialect_of(path) {
        dialect @ (Dialect::TypeScript | Dialect::Tsx) => typescript::erased(text, dialect),
        _ => text.to_owned(),
    };
    let text = if text.contains("</") || text.contains("/>") { jsx::lowered(&text) } else { text };
    let Some(syntax) = Syntax::parse(&text, Dialect::JavaScript) else { return text };
    let name = regex!(r"[^\w/]").replace_all(&name_of(&path.with_extension("")), "_").into_owned();
    let mut edits = scopes::edits(&syntax, &name);
    edits.extend(modules::edits(&syntax));
    edited(&text, edits)
}

/// Of each script on a page: the file that it names, or its code, on the lines where that stands.
fn script_tags(page: &str) -> Vec<(Option<String>, String)> {
    let tags = crate::source::page::script_tags().captures_iter(page);
    let is_data =
        regex!(r#"(?i)type=["']?(text/(html|template|x-)|application/(ld\+)?json|importmap)"#);
    let script = |tag: regex_lite::Captures| {
        let (attributes, code) =
            (tag.get(1).filter(|it| !is_data.is_match(it.as_str()))?, tag.get(2)?);
        let source = regex!(r#"(?i)\bsrc\s*=\s*["']?([^"'?#>]+)"#).captures(attributes.as_str());
        let lines = "\n".repeat(line_at(page, code.start()) - 1);
        Some((source.map(|it| it[1].trim().to_owned()), lines + code.as_str()))
    };
    tags.filter_map(script).collect()
}

impl JavaScriptTools<'_> {
    fn host(&self, acts: impl Iterator<Item = Act>) -> Result<Hosted, BindError> {
        let driver = Driver::new(Rc::clone(&self.program), self.command.clone(), true);
        Ok(Ok((Box::new(driver), [Act::forget()].into_iter().chain(acts).collect())))
    }

    /// Where the page names a bundle that has not been built, the bundler's entry takes its place.
    fn scripts_of(&self, page: &SourceFile) -> Vec<String> {
        let (mut scripts, mut lacks_one) = (Vec::new(), false);
        // A game's rules may rest on these, so nothing stands in for them.
        let package = regex!(r"(jquery|lodash|underscore)([-.][\d.]+)?(\.slim)?([-.]min)?\.js");
        for (nth, (source, _)) in script_tags(&page.text).into_iter().enumerate() {
            let Some(source) = source else {
                scripts.push(format!("{}#{nth}", name_of(&page.path)));
                continue;
            };
            let path = without_dots(&page.path.with_file_name(source.trim_start_matches('/')));
            if !source.contains("//") && self.project.root.join(&path).is_file() {
                scripts.push(name_of(&path));
            } else if let Some(package) = package.captures(&source.to_lowercase()) {
                scripts.push(format!("package:{}", &package[1]));
            } else if source.contains("//") {
                scripts.push(format!("network:{source}"));
            } else {
                lacks_one |= !source.contains("polyfill");
            }
        }
        let top =
            page.path.ancestors().skip(1).find(|it| {
                !it.ends_with("public") && !it.ends_with("src") && !it.ends_with("dist")
            });
        let is_entry = |file: &&std::sync::Arc<SourceFile>| {
            let name = file.path.strip_prefix(top.unwrap_or(&page.path)).map(name_of);
            name.is_ok_and(|it| {
                regex!(r"^(src/)?(js/|ts/|scripts/)?(index|main|app)\.\w+$").is_match(&it)
            })
        };
        let entry = self
            .project
            .sources_in(SCRIPTS)
            .find(is_entry)
            .filter(|_| lacks_one || scripts.iter().all(|it| is_foreign(it)));
        scripts.extend(entry.map(|it| name_of(&it.path)));
        scripts.into_iter().unique().collect()
    }
}

impl Toolbox for JavaScriptTools<'_> {
    fn programs(&self) -> Vec<Playable> {
        let named = self.project.named.as_ref().map(|it| name_of(&it.path));
        let pages = self
            .project
            .ranked_in(PAGES)
            .into_iter()
            .filter(|page| !regex!(r"(?i)generated by (javadoc|doxygen)").is_match(&page.text))
            .map(|page| Playable {
                words: self.scripts_of(page),
                ..Playable::at("the page", page, 1)
            });
        let is_wanted = |it: &Playable| {
            named.iter().all(|named| *named == it.entry.file || it.words.contains(named))
        };
        let mut programs = pages
            .filter(|it| !it.words.iter().all(|it| is_foreign(it)) && is_wanted(it))
            .collect_vec();

        let reads_keys = regex!(r"process\.stdin|prompt-sync|readline|\bstdin\b");
        let has_console = self
            .project
            .sources_in(SCRIPTS)
            .any(|it| reads_keys.is_match(&it.text) && !is_bundled(it));
        let consoles = self.project.candidates_in(SCRIPTS).into_iter().filter(|_| has_console);
        let consoles = consoles.filter(|it| {
            reads_keys.is_match(&it.text)
                || regex!(r"(index|main|cli|app|2048)\.\w+$").is_match(&name_of(&it.path))
        });
        programs.extend(consoles.map(|file| Playable::at("main", file, 1)));
        programs
    }

    fn host_program(&mut self, Playable { entry, words }: &Playable) -> Result<Hosted, BindError> {
        self.host([Act::run([&entry.file].into_iter().chain(words))].into_iter())
    }

    /// Files that need no page come first, since the others may need them.
    fn host_functions(&mut self) -> Result<Hosted, BindError> {
        let files = self.project.candidates_in(SCRIPTS).into_iter().filter(|it| !is_bundled(it));
        let files = files.sorted_by_key(|it| it.text.contains("document."));
        self.host(files.map(|file| Act::import(&name_of(&file.path))))
    }

    /// One command installs all that the project's manifest names and its scripts import.
    fn installs(&self, package: &str) -> Option<Vec<String>> {
        let manifest: Value =
            serde_json::from_str(&self.project.text_of("package.json").unwrap_or_default())
                .unwrap_or_default();
        let is_imported = |name: &str| {
            let quoted = [format!("'{name}'"), format!("\"{name}\""), format!("{name}/")];
            self.project
                .sources_in(SCRIPTS)
                .any(|file| quoted.iter().any(|it| file.text.contains(it)))
        };
        let named = manifest["dependencies"].as_object().filter(|it| it.contains_key(package));
        let wanted =
            named.into_iter().flatten().filter(|(name, _)| *name == package || is_imported(name));
        let with_major = |(name, version): (&String, &Value)| {
            let major = version.as_str().and_then(|it| regex!(r"^[\^~]?([1-9]\d*)\.").captures(it));
            major.map_or(name.clone(), |it| format!("{name}@{}", &it[1]))
        };
        let packages = wanted.map(with_major).chain(named.is_none().then(|| package.into()));
        let words =
            ["npm", "install", "--prefix", &self.packages.to_string_lossy()].map(String::from);
        (!package.is_empty() && !package.starts_with('.'))
            .then(|| words.into_iter().chain(packages).collect())
    }

    fn forms(&self) -> &'static [&'static str] {
        &["grid", "list", "bits"]
    }
}

/// What stands for text that is taken out, so that every line stays where it was.
fn line_breaks(text: &str) -> String {
    text.matches('\n').collect()
}

fn is_foreign(script: &str) -> bool {
    script.starts_with("package:") || script.starts_with("network:")
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components().filter(|it| *it != Component::CurDir) {
        if part != Component::ParentDir || !plain.pop() {
            plain.push(part);
        }
    }
    plain
}
