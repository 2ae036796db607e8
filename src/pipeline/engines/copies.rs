//! Builds copies of an engine with other texts in its files, however that engine is driven.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::{batches, gym, keys};
use crate::bind::{self, BindError, BoundGame, Miss, Project};
use crate::build::switches::{self, Overlay, Richness, Switch, Switchboard};
use crate::build::{Options, Origin};
use crate::protocol::Mode;
use crate::run::Runner;
use crate::source::{Dialect, SourceFile, words};
use crate::trace::engine::EngineCopy;
use crate::verify::VerifyError;
use crate::verify::engine::play::gym::Conventions;
use crate::verify::engine::{Engine, EnginePlan};

/// Sources, each with its absolute path.
pub type EngineSources = Vec<(PathBuf, Arc<SourceFile>)>;

pub struct Copier {
    /// An adapter comes first.
    pub sources: EngineSources,
    /// The folder from which they are named, as its user would write it.
    pub folder: PathBuf,
    options: Options,
    driving: Driving,
}

enum Driving {
    Bound(Project, Box<BoundGame>),
    Adapter(Box<Origin>),
    Gym(String, Box<Conventions>),
}

impl Copier {
    pub fn of_game(project: Project, game: BoundGame, options: &Options) -> Self {
        let sources = project
            .sources_in(game.extensions())
            .map(|it| (project.root.join(&it.path), Arc::clone(it)));
        let (sources, folder) = (sources.collect(), from_here(&project.root));
        Self { folder, ..Self::new(sources, options, Driving::Bound(project, game.into())) }
    }

    pub fn of_adapter(origin: &Origin, options: &Options) -> Option<Self> {
        Some(Self::new(
            sources_around(&origin.file.path)?,
            options,
            Driving::Adapter(origin.clone().into()),
        ))
    }

    /// An environment that is named by its module is looked for in the working folder.
    pub fn of_gym(name: &str, conventions: &Conventions, options: &Options) -> Option<Self> {
        let driving = Driving::Gym(name.to_owned(), conventions.clone().into());
        Some(Self::new(sources_around(&gym::source_of(name)?)?, options, driving))
    }

    /// The sources are as the options' overlay has them.
    fn new(mut sources: EngineSources, options: &Options, driving: Driving) -> Self {
        for (path, file) in &mut sources {
            if let Some(text) = options.overlay.as_ref().and_then(|it| it.text_of(path)) {
                *file = SourceFile::new(&file.path, text);
            }
        }
        Self { sources, folder: PathBuf::new(), options: options.clone(), driving }
    }

    /// The options of a copy with these texts. Its changes take it down branches that the engine itself
    /// would never take, so it is always confined.
    pub fn options_with(&self, texts: impl IntoIterator<Item = (PathBuf, String)>) -> Options {
        let adapter = &self.sources[0].0;
        let is_in_java = matches!(self.driving, Driving::Adapter(_))
            && bind::dialect_of(adapter) == Dialect::Java;
        let (name, runtime) = Overlay::JAVA_RUNTIME;
        let runtime = is_in_java.then(|| (adapter.with_file_name(name), runtime.to_owned()));
        let earlier = self.options.overlay.iter().flat_map(|it| it.files.clone());
        let overlay = Overlay::new(
            texts.into_iter().chain(earlier).chain(runtime).unique_by(|it| it.0.clone()),
        );
        Options {
            overlay: Some(overlay.into()),
            is_project: true,
            is_unconfined: false,
            ..self.options.clone()
        }
    }

    /// The options of a copy with switches, and those. `richness` is asked about some lines of a source.
    pub fn wired(
        &self,
        richness: impl Fn(&Path, RangeInclusive<usize>) -> Richness,
    ) -> (Options, Vec<Switch>) {
        let mut board = Switchboard::default();
        let own = self.sources.iter().filter(|it| !bind::is_bundled(&it.1));
        let options = self.options_with(own.filter_map(|(path, file)| {
            let text = board.wire(file, bind::dialect_of(path), &|lines| richness(path, lines))?;
            Some((path.clone(), text))
        }));
        (options, board.switches)
    }

    /// Builds a copy with these options, and lends it to `work`. Gives what its compiler has said, if
    /// that has refused it.
    pub fn lend<T>(
        &mut self,
        (options, switches): (&Options, &[Switch]),
        plan: &EnginePlan,
        work: impl FnOnce(EngineCopy) -> Result<T, VerifyError>,
    ) -> Result<Result<T, String>, BindError> {
        let options = &Options { sanitize: false, ..options.clone() };
        let lend =
            |engine: &mut dyn Engine, plan: &EnginePlan, scratch: &Path, adapter: Option<&Path>| {
                let is_batched = adapter.is_some() && plan.mode != Mode::Play;
                let is_adapters = &|it: &Switch| Some(&*it.span.file.path) == adapter;
                work(EngineCopy {
                    engine,
                    plan,
                    switches,
                    is_adapters,
                    folder: switches::folder(scratch),
                    is_batched,
                })
            };
        Ok(match &mut self.driving {
            Driving::Bound(project, game) => {
                let scope = &game.scope.clone();
                let plan = &EnginePlan { scope, mode: game.mode(), ..*plan };
                match game.rebuild(project, options)? {
                    Ok(scratch) => {
                        Ok(game
                            .experiment(plan.seed, |engine| lend(engine, plan, &scratch, None))?)
                    }
                    Err(Miss::DoesNotBuild(said)) => Err(said),
                    Err(_) => Err(String::new()),
                }
            }
            Driving::Adapter(origin) => {
                let (path, adapter) = &self.sources[0];
                let text = options
                    .overlay
                    .as_ref()
                    .and_then(|it| it.text_of(path))
                    .unwrap_or(&adapter.text);
                let program = match origin.with_switches(text, options)? {
                    Ok(program) => program,
                    Err(error) => return Ok(Err(error.complaint().to_owned())),
                };
                let runner = &Runner::new(&program);
                let engine: &mut dyn Engine = match plan.mode {
                    Mode::Play => &mut keys::copy(runner, plan),
                    Mode::Moves | Mode::Games => &mut batches::InOneRun(runner),
                };
                Ok(lend(engine, plan, program.scratch.path(), Some(&adapter.path))?)
            }
            Driving::Gym(name, conventions) => {
                let Ok(program) = gym::build(name, plan.seed, options)?.program else {
                    return Ok(Err(String::new()));
                };
                let lend = |engine: &mut dyn Engine, plan: &EnginePlan| {
                    lend(engine, plan, program.scratch.path(), None)
                };
                gym::experiment(&Runner::new(&program), plan, conventions, lend)?
                    .ok_or(String::new())
            }
        })
    }
}

/// A file first, and then the sources in its language that lie around it or in the working folder.
fn sources_around(file: &Path) -> Option<EngineSources> {
    let (extensions, own) = (bind::extensions_like(file)?, Project::read(file).ok()?);
    let here = dunce::canonicalize(".")
        .ok()
        .filter(|here| own.root.starts_with(here) && *here != own.root);
    let projects = [own].into_iter().chain(here.and_then(|it| Project::read(&it).ok()));
    let all = projects.flat_map(|it| {
        it.sources_in(extensions)
            .map(|file| (it.root.join(&file.path), Arc::clone(file)))
            .collect_vec()
    });
    let named = |(path, file): (PathBuf, Arc<SourceFile>)| {
        (path.clone(), SourceFile::new(from_here(&path), file.bytes.clone()))
    };
    Some(named_by_the_first(all.unique_by(|it| it.0.clone()).map(named).collect()))
}

/// The first source, those whose names it has among its words, those that they name, and so on. A
/// compiler may also be given a source that nothing names.
fn named_by_the_first(mut others: EngineSources) -> EngineSources {
    let (mut named, mut done) = (Vec::from_iter(others.drain(..others.len().min(1))), 0);
    while let Some((path, file)) = named.get(done).cloned() {
        let known: HashSet<&str> = words(&file.text).chain(["__init__", "index", "mod"]).collect();
        let is_named = |(other, _): &mut (PathBuf, _)| {
            let is_beside =
                other.parent() == path.parent() && bind::dialect_of(other).is_c_or_cpp();
            is_beside
                || words(&other.file_stem().unwrap_or_default().to_string_lossy())
                    .all(|it| known.contains(it))
        };
        named.extend(others.extract_if(.., is_named));
        done += 1;
    }
    named
}

/// An absolute path as its user would write it.
fn from_here(path: &Path) -> PathBuf {
    let here = dunce::canonicalize(".").unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).to_owned()
}
