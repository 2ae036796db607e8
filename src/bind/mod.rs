//! Verifies a game as it is, by finding how to make it move.
//!
//! A `driver` of its language hosts it, and only calls and dumps. All the rest is learned here, from
//! how it behaves: `find` what moves and where the board is, `study` its score, its ends and its
//! restart, put it to the `exam` as one of the `engines`, and `replay` each failure afresh.

mod binding;
mod bots;
mod drivers;
mod engines;
mod exam;
mod find;
mod game;
mod host;
mod project;
mod reaction;
pub mod read;
mod recipe;
mod replay;
mod seat;
mod study;
mod vocabulary;

pub use binding::{
    BindError, Binding, BoundBy, Difference, Entry, EntryKind, Miss, Scoring, Unreached,
};
pub use drivers::{extensions_like, python_lack};
pub use game::BoundGame;
pub use project::{Project, dialect_of, is_bundled, name_of};
pub use recipe::{GameRecipe, adapter};

use std::cmp::Reverse;

use itertools::Itertools;

use crate::board::Size;
use crate::build::Options;
use crate::verify::Verification;
use crate::verify::engine::EnginePlan;
use drivers::{Playable, TONGUES, Tongue, Toolbox};
use engines::Slider;
use find::{BoundMoves, Discovery, Library, Newcomer};
use game::Workings;
use host::{Act, Host};
use seat::Seat;
use study::{Hints, Promises};
use vocabulary::last_name;

/// No more of a project's programs are played.
const MOST_PROGRAMS: usize = 6;

/// A program that lacks one of these is a game that could be played with it. One that lacks another
/// package may be a bot.
const FOR_PLAY: [&str; 12] = [
    "a crate",
    "pygame",
    "numpy",
    "_curses",
    "PIL",
    "jsdom",
    "jquery",
    "lodash",
    "react",
    "react-dom",
    "ncurses",
    "SDL2",
];

/// What the user has stated, and so is not learned.
#[derive(Clone, Default)]
pub struct Wishes {
    pub recipe: GameRecipe,
    pub size: Option<Size>,
    pub max_tile: Option<u64>,
    pub win_tile: Option<u64>,
    /// The odds that are due, or that any will do.
    pub four_odds: Option<Option<f64>>,
}

/// Something that makes moves.
struct Bound {
    host: Box<dyn Host>,
    entry: Entry,
    recipe: GameRecipe,
    moves: BoundMoves,
    program: Option<Playable>,
}

struct Binder<'a> {
    project: &'a Project,
    wishes: &'a Wishes,
    /// What has been tried, each with its file.
    misses: Vec<(String, Miss)>,
    /// The first program that waits for a player, and could not be played.
    unplayed: Option<(String, Miss)>,
    lack: Option<BindError>,
}

pub fn verify(
    project: &Project,
    wishes: &Wishes,
    options: &Options,
    plan: &EnginePlan,
) -> Result<(Verification, Binding, BoundGame), BindError> {
    let mut binder = Binder { project, wishes, misses: Vec::new(), unplayed: None, lack: None };
    let (tongue, Bound { host, entry, recipe, moves, program }) = binder.bind(options)?;
    let mut binding = Binding {
        unreached: Vec::from_iter(
            binder.unplayed.map(|(file, miss)| Unreached::Program(file, miss)),
        ),
        ..Binding::new(EntryKind::Game, entry, (4, 4), BoundBy::Search(recipe))
    };
    let (verification, scope, workings) = match moves {
        BoundMoves::Game(found, hints) => {
            if found.is_at_a_console(&*host) {
                binding.kind = EntryKind::Keys;
            }
            let Discovery { controls, lenses, views, is_upside_down, .. } = *found;
            binding.keys = controls.keys();
            binding.differences.extend(is_upside_down.then_some(Difference::UpsideDown));
            let mut seat = Seat::new(host, controls, lenses);
            binding.size = seat.size();
            let mut lore = study::study(&mut seat, &views, hints)?;
            let (verification, scope) =
                exam::of_game(&mut seat, &mut lore, wishes, plan, &mut binding)?;
            let miss = match verification.defects().is_empty() {
                true => (verification.cases_run == 0).then_some(Miss::BoardNotShown),
                false => (binding.keys.is_some() && bots::is_a_bot(&mut seat)?)
                    .then_some(Miss::PlaysItself),
            };
            if let Some(miss) = miss {
                return Err(BindError::Unbound(vec![(binding.entry.file, miss)]));
            }
            (verification, scope, Workings::Played((seat, lore).into()))
        }
        BoundMoves::Slides(slides) => {
            binding.size = slides.source.size();
            binding.kind = if binding.size.0 == 1 { EntryKind::Line } else { EntryKind::Board };
            let mut slider = Slider::study(host, *slides)?;
            let (verification, scope) = exam::of_slides(&mut slider, wishes, plan, &mut binding)?;
            (verification, scope, Workings::Slid(slider.into()))
        }
    };
    Ok((verification, binding, BoundGame { tongue, program, workings, scope }))
}

impl Binder<'_> {
    /// A whole program is the outermost entry, so every language's programs go before any functions.
    fn bind(&mut self, options: &Options) -> Result<(&'static Tongue, Bound), BindError> {
        let project = self.project;
        let bytes = |extensions| {
            project
                .candidates_in(extensions)
                .iter()
                .map(|it| it.text.len().min(20_000))
                .sum::<usize>()
        };
        let tongues = TONGUES.iter().filter(|it| !project.candidates_in(it.extensions).is_empty());
        let mut boxes = Vec::new();
        for tongue in tongues.sorted_by_key(|it| Reverse(bytes(it.extensions))) {
            let source = project.sources_in(tongue.extensions).map(|it| &it.text).join("\n");
            match (tongue.open)(project, options) {
                Ok(tools) => boxes.push((tongue, tools, source)),
                Err(error) => _ = self.lack.get_or_insert(error),
            }
            let Some(&mut (tongue, ref mut tools, ref source)) = boxes.last_mut() else { continue };
            let GameRecipe { program: named, .. } = &self.wishes.recipe;
            let is_named = |it: &Playable| named.iter().all(|file| *file == it.entry.file);
            let programs = tools.programs();
            for program in programs.iter().filter(|it| is_named(it)).take(MOST_PROGRAMS) {
                if let Some(mut bound) = self.play(&mut **tools, program, source)? {
                    // The words may be another program's.
                    if let BoundMoves::Game(found, hints) = &mut bound.moves
                        && programs.iter().map(|it| &it.entry.file).all_equal()
                    {
                        let files = project.sources_in(tongue.extensions).map(|it| &**it);
                        hints.promises = Promises::read(files, found.is_at_a_console(&*bound.host));
                    }
                    self.unplayed = None;
                    return Ok((tongue, bound));
                }
            }
        }
        // Its functions alone would leave out what the program does, for want of one command.
        if let Some(lack) = self.lack.take_if(|it| {
            matches!(it, BindError::Missing { package, .. } if FOR_PLAY.contains(&&**package))
                && self.wishes.recipe.entry.is_none()
        }) {
            return Err(lack);
        }
        if let Some(program) = &self.wishes.recipe.program {
            boxes.clear();
            self.misses
                .extend(self.misses.is_empty().then(|| (program.clone(), Miss::NoSuchProgram)));
        }
        for (tongue, tools, source) in &mut boxes {
            if let Some(bound) = self.call(&mut **tools, source)? {
                return Ok((tongue, bound));
            }
        }
        Err(self.lack.take().unwrap_or(BindError::Unbound(std::mem::take(&mut self.misses))))
    }

    fn note_missing(&mut self, tools: &dyn Toolbox, package: Option<String>) {
        let lack = package.and_then(|package| {
            Some(BindError::Missing { command: tools.installs(&package)?, package })
        });
        self.lack = self.lack.take().or(lack);
    }

    fn play(
        &mut self,
        tools: &mut dyn Toolbox,
        program: &Playable,
        source: &str,
    ) -> Result<Option<Bound>, BindError> {
        let file = &program.entry.file;
        let miss = match tools.host_program(program) {
            Ok(Ok((mut host, launch))) => {
                let mut newcomer = Newcomer::new(&mut *host, launch, source);
                let found = newcomer.follow(&self.wishes.recipe)?;
                let Newcomer { miss, missing, .. } = newcomer;
                if let Some(found) = found {
                    let mut entry = found
                        .views
                        .iter()
                        .rev()
                        .find_map(|it| it.entry.clone())
                        .unwrap_or(program.entry.clone());
                    tools.locate(&mut entry);
                    let is_wanted = self.wishes.recipe.entry.iter().all(|it| {
                        [&entry.name, &entry.file, last_name(&entry.name)].contains(&&**it)
                            || it == file
                    });
                    return Ok(is_wanted.then(|| Bound {
                        host,
                        entry,
                        recipe: GameRecipe::of_program(file, &found.controls),
                        moves: BoundMoves::Game(found.into(), Hints::default()),
                        program: Some(program.clone()),
                    }));
                }
                self.note_missing(tools, missing);
                miss
            }
            Ok(Err(miss)) => miss,
            Err(lack @ BindError::Missing { .. }) => {
                self.lack.get_or_insert(lack);
                return Ok(None);
            }
            Err(error) => return Err(error),
        };
        self.unplayed.get_or_insert((file.clone(), miss.clone()));
        if self.misses.iter().all(|(tried, _)| tried != file) {
            self.misses.push((file.clone(), miss));
        }
        Ok(None)
    }

    fn call(&mut self, tools: &mut dyn Toolbox, source: &str) -> Result<Option<Bound>, BindError> {
        let name =
            self.project.named.as_ref().map_or(String::new(), |it| project::name_of(&it.path));
        let (mut host, imports) = match tools.host_functions()? {
            Ok(hosted) => hosted,
            Err(miss) => {
                self.misses.push((name, miss));
                return Ok(None);
            }
        };
        let (imports, first_error) = importable(&mut *host, imports)?;
        let mut listing =
            host.run(&[&imports[..], &[Act::watch([""; 0]), Act::list()]].concat())?;
        listing.functions.iter_mut().flat_map(|it| &mut it.origin).for_each(|it| tools.locate(it));
        let (entry, size) = (self.wishes.recipe.entry.as_deref(), self.wishes.size);
        let (project, forms, has_unplayed_caller) =
            (self.project, tools.forms(), self.unplayed.is_some());
        let mut library = Library {
            host: &mut *host,
            imports,
            forms,
            project,
            source,
            entry,
            size,
            has_unplayed_caller,
            hanging: Vec::new(),
            began: std::time::Instant::now(),
        };
        let (entry, moves) = match library.search(&listing)? {
            Ok(found) => found,
            Err(miss) => {
                self.note_missing(tools, first_error.missing.clone());
                let error = first_error.error().filter(|_| self.misses.is_empty());
                self.misses.extend(
                    error.map(Miss::Fails).into_iter().chain([miss]).map(|it| (name.clone(), it)),
                );
                return Ok(None);
            }
        };
        let recipe = GameRecipe { entry: Some(entry.name.clone()), ..GameRecipe::default() };
        Ok(Some(Bound { host, entry, recipe, moves, program: None }))
    }
}

/// The imports without those that end the process, and the view of the first that fails.
fn importable(host: &mut dyn Host, all: Vec<Act>) -> Result<(Vec<Act>, host::View), BindError> {
    let (mut kept, mut first_error) = (Vec::new(), host::View::default());
    for act in all {
        let view = host.run(&[act.clone(), Act::watch([""; 0])])?;
        if view.death.is_some() && !kept.is_empty() {
            host.run(&kept)?;
        } else {
            kept.push(act);
        }
        if first_error.error().is_none() {
            first_error = view;
        }
    }
    Ok((kept, first_error))
}
