//! Java: a console, Swing, Processing, or methods.

mod probes;

use std::ffi::OsString;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;
use walkdir::WalkDir;

use super::{Hosted, Opened, Playable, Toolbox, workshop};
use crate::bind::binding::{BindError, Entry, Miss};
use crate::bind::host::{Act, Driver};
use crate::bind::project::{Project, name_of};
use crate::build::switches::Overlay;
use crate::build::{JAVA, Options, Workshop};
use crate::run::error_text;
use crate::source::syntax::{Syntax, children};
use crate::source::{Dialect, SourceFile, line_at};
use crate::text::regex;

pub const EXTENSIONS: &str = "java";

const DRIVER: [(&str, &str); 9] = [
    ("oracle2048/Host.java", include_str!("Host.java")),
    ("oracle2048/Functions.java", include_str!("Functions.java")),
    ("oracle2048/JFrame.java", include_str!("JFrame.java")),
    ("oracle2048/Json.java", include_str!("Json.java")),
    ("oracle2048/Places.java", include_str!("Places.java")),
    ("oracle2048/Processing.java", include_str!("Processing.java")),
    ("oracle2048/Screen.java", include_str!("Screen.java")),
    ("oracle2048/Stage.java", include_str!("Stage.java")),
    ("oracle2048/Timer.java", include_str!("Timer.java")),
];

const COMPILER_FLAGS: &str = "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC \
    -encoding UTF-8 -proc:none -nowarn -g -parameters -Xmaxerrs 2000 -d classes";
const JVM_FLAGS: &str = "-XX:-UsePerfData -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx700m \
    -XX:+DisplayVMOutputToStderr -Djava.awt.headless=true -Dfile.encoding=UTF-8";

/// What is left out may be needed by others, which are then left out too.
const MOST_BUILDS: usize = 5;

struct JavaTools<'a> {
    project: &'a Project,
    shop: Workshop,
    /// The files that have compiled, and what the compiler said of the others.
    built: Vec<&'a Arc<SourceFile>>,
    complaint: String,
}

pub fn open<'a>(project: &'a Project, options: &'a Options) -> Opened<'a> {
    let shop = workshop(&JAVA, project, options)?;
    // Of two copies of a class, the likelier is taken. What is written for a toolkit that is not
    // part of Java cannot be built.
    let files =
        project.named.iter().chain(project.ranked_in(EXTENSIONS)).unique_by(|it| class_name(it));
    let foreign = regex!(r"import (javafx|android|org\.junit)\S*");
    let (left_out, built): (Vec<_>, _) = files.partition(|it| foreign.is_match(&it.text));
    let complaint = left_out
        .iter()
        .filter_map(|it| foreign.find(&it.text))
        .take(1)
        .map(|it| it.as_str().to_owned() + "\n")
        .collect();
    let mut tools = JavaTools { project, shop, built, complaint };
    tools.build(options)?;
    Ok(Box::new(tools))
}

/// With its package. A public class gives its file its name, whatever that was saved as.
fn class_name(file: &SourceFile) -> String {
    let package = regex!(r"(?m)^\s*package\s+([\w.]+)")
        .captures(&file.text)
        .map_or(String::new(), |it| format!("{}.", &it[1]));
    let public =
        regex!(r"(?m)^(?:public |final |abstract )+(?:class|enum|interface|record)\s+(\w+)")
            .captures_iter(&file.text)
            .find(|it| it[0].contains("public"));
    package
        + &public.map_or_else(
            || file.path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            |it| it[1].to_owned(),
        )
}

/// A file may hold several classes, of which none need have its name.
fn class_around(file: &SourceFile, offset: usize) -> String {
    let own = class_name(file);
    let syntax = Syntax::parse(&file.text, Dialect::Java);
    let name = syntax.as_ref().and_then(|syntax| {
        let class =
            children(syntax.root()).into_iter().find(|it| it.byte_range().contains(&offset))?;
        Some(syntax.field(class, "name")).filter(|it| !it.is_empty())
    });
    let package = &own[..own.rfind('.').map_or(0, |at| at + 1)];
    name.map_or(own.clone(), |name| format!("{package}{name}"))
}

fn copy(file: &SourceFile) -> String {
    format!("src/{}.java", class_name(file).replace('.', "/"))
}

impl JavaTools<'_> {
    /// Builds all that can be built.
    fn build(&mut self, options: &Options) -> Result<(), BindError> {
        let runtime = options.overlay.as_ref().map(|_| Overlay::JAVA_RUNTIME);
        let driver = DRIVER.into_iter().chain(runtime).collect_vec();
        self.shop.write_all(&driver)?;
        self.shop.write("classes/empty", "")?;
        let classes =
            self.built.iter().flat_map(|it| regex!(r"\bclass\s+(\w+)").captures_iter(&it.text));
        let classes = classes.filter_map(|it| Some(it.get(1)?.as_str())).collect_vec();
        for file in &self.built {
            self.shop.write(
                copy(file),
                &probes::probed(self.project.text_to_build(file, options), &classes),
            )?;
        }
        self.built.retain(|it| !it.path.ends_with("module-info.java"));
        for _ in 0..MOST_BUILDS {
            let sources =
                driver.iter().map(|it| it.0.to_owned()).chain(self.built.iter().map(|it| copy(it)));
            let words = COMPILER_FLAGS
                .split_whitespace()
                .map(String::from)
                .chain(sources)
                .map(OsString::from);
            let finished = self.shop.run_tool(
                &self.shop.program.command.iter().cloned().chain(words).collect_vec(),
                &self.shop.path(""),
                &[],
            )?;
            if finished.has_ended_well() {
                // The driver's classes stay loaded, and the game's are loaded anew for each game.
                self.shop.write("driver/empty", "")?;
                return Ok(std::fs::rename(
                    self.shop.path("classes/oracle2048"),
                    self.shop.path("driver/oracle2048"),
                )
                .map_err(crate::run::LaunchError::from)?);
            }
            let said = finished.stderr.replace('\\', "/");
            self.built.retain(|it| !said.contains(&format!("{}:", copy(it))));
            self.complaint += &error_text::select(&said).replace("src/", "");
        }
        self.built.clear();
        Ok(())
    }

    fn host(&self, acts: impl Iterator<Item = Act>) -> Hosted {
        let root = self.shop.place(&self.project.root);
        let home = self
            .shop
            .program
            .mirror
            .iter()
            .map(|it| format!("-Duser.home={}", it.home().display()));
        let flags = JVM_FLAGS
            .split_whitespace()
            .map(String::from)
            .chain(home)
            .chain(["-cp".into()])
            .map(OsString::from);
        // A picture may be looked for beside its class, or at the top of its resources.
        let beside = self
            .built
            .iter()
            .filter_map(|it| it.path.ancestors().nth(class_name(it).split('.').count()));
        let folders = beside
            .chain([Path::new("src/main/resources"), Path::new("")])
            .unique()
            .map(|it| root.join(it));
        let places =
            [self.shop.path("driver"), "oracle2048.Host".into(), self.shop.path("classes")]
                .into_iter()
                .chain(folders);
        let command = [self.shop.sibling("java").into()]
            .into_iter()
            .chain(flags)
            .chain(places.map(OsString::from));
        let driver =
            Driver::new(Rc::clone(&self.shop.program), command.collect(), true).working_in(root);
        Ok((Box::new(driver), [Act::forget()].into_iter().chain(acts).collect()))
    }
}

impl Toolbox for JavaTools<'_> {
    fn programs(&self) -> Vec<Playable> {
        let reads = regex!(r"System\.(in|console)|Key(Event|Stroke|Code)|PApplet");
        let has_input = self.project.mentions(EXTENSIONS, reads);
        let playable = |file: &&Arc<SourceFile>| {
            let main =
                regex!(r"(?m)^[^/\n]*\bvoid\s+main\s*\(").find(&file.text).filter(|_| has_input)?;
            let (class, line) = (class_around(file, main.end()), line_at(&file.text, main.end()));
            let name = format!("{}.main", class.rsplit('.').next()?);
            Some(Playable { words: vec![class], ..Playable::at(&name, file, line) })
        };
        self.project.candidates_in(EXTENSIONS).iter().filter_map(playable).collect()
    }

    fn host_program(&mut self, Playable { entry, words }: &Playable) -> Result<Hosted, BindError> {
        if self.built.iter().all(|it| name_of(&it.path) != entry.file) {
            return Ok(Err(Miss::DoesNotBuild(self.complaint.clone())));
        }
        Ok(self.host([Act::run(words)].into_iter()))
    }

    fn host_functions(&mut self) -> Result<Hosted, BindError> {
        if self.built.is_empty() {
            return Ok(Err(Miss::DoesNotBuild(self.complaint.clone())));
        }
        let folder = self.shop.path("classes");
        let files = WalkDir::new(&folder).sort_by_file_name().into_iter().flatten();
        let names = files.filter_map(|it| {
            Some(
                name_of(it.path().strip_prefix(&folder).ok()?)
                    .strip_suffix(".class")?
                    .replace('/', "."),
            )
        });
        Ok(self.host(names.filter(|it| !regex!(r"\$\d").is_match(it)).map(|it| Act::import(&it))))
    }

    /// Reflection knows a method's class and its name, and no more.
    fn locate(&self, entry: &mut Entry) {
        let Some((class, method)) = entry.name.split_once('.').filter(|_| entry.file.is_empty())
        else {
            return;
        };
        let find = |file: &&Arc<SourceFile>| {
            let start = regex!(r"\b(?:class|enum)\s+(\w+)")
                .captures_iter(&file.text)
                .find(|it| &it[1] == class)?
                .get(0)?
                .start();
            let mut headings =
                regex!(r"(\w+)\s*\([^(){};]*\)[\w\s,]*\{").captures_iter(&file.text[start..]);
            let at = headings
                .find(|it| &it[1] == method)
                .and_then(|it| it.get(0))
                .map_or(0, |it| it.start());
            Some((name_of(&file.path), line_at(&file.text, start + at)))
        };
        if let Some((file, line)) = self.built.iter().find_map(find) {
            (entry.file, entry.line) = (file, if entry.line > 0 { entry.line } else { line });
        }
    }
}
