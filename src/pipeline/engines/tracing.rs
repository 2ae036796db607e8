//! Looks for an engine's faulty lines: builds a copy with switches, and has that followed.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::{batches, gym, keys};
use crate::bind::{self, BindError, BoundGame, Miss, Project};
use crate::build::switches::{self, Overlay, Richness, Switch, Switchboard};
use crate::build::{BuildError, Options, Origin, Unprobed};
use crate::protocol::Mode;
use crate::run::Runner;
use crate::source::{Dialect, SourceFile, encoding, words};
use crate::text::regex;
use crate::trace::engine::{self, EngineCopy};
use crate::trace::{Trace, Unfollowed};
use crate::verify::engine::{Engine, EnginePlan};
use crate::verify::{Progress, Stage, Verification, VerifyError};

/// What a copy holds at each try, until one builds.
const TRIES: [Richness; 4] = [Richness::Full, Richness::Full, Richness::Tokens, Richness::Plain];

/// An engine that has failed.
pub struct FailedEngine<'a> {
    pub verification: &'a Verification,
    pub plan: &'a EnginePlan<'a>,
    pub options: Options,
}

/// Sources, each with its absolute path.
type EngineSources = Vec<(PathBuf, Arc<SourceFile>)>;

/// What came of a copy, or what its compiler said.
type Attempted = Result<Result<Trace, String>, BindError>;

impl FailedEngine<'_> {
    pub fn of_game(&self, project: &Project, game: &mut BoundGame) -> Trace {
        let sources = project
            .sources_in(game.extensions())
            .map(|it| (project.root.join(&it.path), Arc::clone(it)));
        let scope = &game.scope.clone();
        let plan = &EnginePlan { scope, mode: game.mode(), ..*self.plan };
        let trace = self.with_copy(sources.collect(), None, |options, switches| {
            let scratch = match game.rebuild(project, options)? {
                Ok(scratch) => scratch,
                Err(Miss::DoesNotBuild(said)) => return Ok(Err(said)),
                Err(_) => return Ok(Err(String::new())),
            };
            Ok(Ok(game.experiment(plan.seed, |engine| {
                self.follow(engine, plan, switches, (&scratch, None))
            })?))
        });
        Trace { folder: from_here(&project.root), ..trace }
    }

    pub fn of_adapter(&self, origin: Option<&Origin>) -> Trace {
        let Some((origin, sources)) =
            origin.and_then(|it| Some((it, sources_around(&it.file.path)?)))
        else {
            return Trace::unfollowed(Unfollowed::Unprobed(Unprobed::NoProbes));
        };
        let (path, adapter) = sources[0].clone();
        let runtime = (bind::dialect_of(&path) == Dialect::Java)
            .then(|| path.with_file_name(Overlay::JAVA_RUNTIME.0));
        self.with_copy(sources, runtime, |options, switches| {
            let text =
                options.overlay.as_ref().and_then(|it| it.text_of(&path)).unwrap_or(&adapter.text);
            let program = match origin.with_switches(text, options)? {
                Ok(program) => program,
                Err(error) => return Ok(Err(error.complaint().to_owned())),
            };
            let (runner, plan) = (&Runner::new(&program), self.plan);
            let engine: &mut dyn Engine = match plan.mode {
                Mode::Play => &mut keys::copy(runner, plan),
                Mode::Moves | Mode::Games => &mut batches::InOneRun(runner),
            };
            Ok(Ok(self.follow(
                engine,
                plan,
                switches,
                (program.scratch.path(), Some(&adapter.path)),
            )?))
        })
    }

    /// An environment that is named by its module is looked for in the working folder.
    pub fn of_gym(&self, name: &str) -> Trace {
        let conventions = self.verification.engine_coverage().and_then(|it| it.gym.as_ref());
        let Some((conventions, sources)) =
            conventions.zip(gym::source_of(name).and_then(|it| sources_around(&it)))
        else {
            return Trace::unfollowed(Unfollowed::NoOwnCode);
        };
        self.with_copy(sources, None, |options, switches| {
            let Ok(program) = gym::build(name, self.plan.seed, options)?.program else {
                return Ok(Err(String::new()));
            };
            let follow = |engine: &mut dyn Engine, plan: &EnginePlan| {
                self.follow(engine, plan, switches, (program.scratch.path(), None))
            };
            Ok(gym::experiment(&Runner::new(&program), self.plan, conventions, follow)?
                .ok_or(String::new()))
        })
    }

    fn follow(
        &self,
        engine: &mut dyn Engine,
        plan: &EnginePlan,
        switches: &[Switch],
        (scratch, adapter): (&Path, Option<&Path>),
    ) -> Result<Trace, VerifyError> {
        let is_batched = adapter.is_some() && plan.mode != Mode::Play;
        let is_adapters = &|it: &Switch| Some(&*it.span.file.path) == adapter;
        let copy = EngineCopy {
            engine,
            plan,
            switches,
            is_adapters,
            folder: switches::folder(scratch),
            is_batched,
        };
        engine::follow(copy, self.verification.defects())
    }

    /// Whatever goes wrong here, the verdict stands. A change that does not compile is known only by its
    /// line, so that line is kept plain at the next try.
    fn with_copy(
        &self,
        sources: EngineSources,
        java_runtime: Option<PathBuf>,
        mut attempt: impl FnMut(&Options, &[Switch]) -> Attempted,
    ) -> Trace {
        (self.plan.progress)(Progress::Begins(Stage::Tracing));
        let mut blamed: Vec<(String, usize)> = Vec::new();
        for richness in TRIES {
            let (mut board, mut overlay) = (Switchboard::default(), Overlay::default());
            for (path, file) in sources.iter().filter(|it| !bind::is_bundled(&it.1)) {
                let richness = |lines: RangeInclusive<usize>| {
                    let is_blamed = blamed
                        .iter()
                        .any(|(name, line)| path.ends_with(name) && lines.contains(line));
                    if is_blamed { Richness::Plain } else { richness }
                };
                let text = board.wire(file, bind::dialect_of(path), &richness);
                overlay.0.extend(text.map(|it| (path.clone(), encoding::declaring_utf8(&it))));
            }
            overlay
                .0
                .extend(java_runtime.clone().map(|it| (it, Overlay::JAVA_RUNTIME.1.to_owned())));
            // Its switches take it down branches that the engine itself would never take.
            let (overlay, is_unconfined) = (Some(overlay.into()), false);
            let options =
                Options { overlay, is_unconfined, sanitize: false, ..self.options.clone() };
            match attempt(&options, &board.switches) {
                // A script shows only when it runs that it does not compile.
                Ok(Ok(trace)) if richness != Richness::Plain && has_never_run(&trace) => {}
                Ok(Ok(trace)) => return trace,
                Ok(Err(said)) => {
                    let places = regex!(r"([^\s/\\:]+\.\w+):(\d+)").captures_iter(&said);
                    blamed.extend(
                        places.filter_map(|it| Some((it[1].to_owned(), it[2].parse().ok()?))),
                    );
                }
                Err(BindError::Build(error)) => {
                    return Trace::unfollowed(Unfollowed::Failed(error));
                }
                Err(BindError::Verify(VerifyError::Launch(error))) => {
                    return Trace::unfollowed(Unfollowed::Failed(BuildError::from(error)));
                }
                Err(_) => return Trace::unfollowed(Unfollowed::NotRepeated),
            }
        }
        Trace::unfollowed(Unfollowed::Unprobed(Unprobed::DoesNotBuild))
    }
}

fn has_never_run(trace: &Trace) -> bool {
    matches!(trace.unexplained[..], [(_, Unfollowed::NoOwnCode), ..])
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
