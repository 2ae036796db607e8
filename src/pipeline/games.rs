//! Tells a game as it is from an adapter, and has it bound.

use std::path::Path;
use std::time::Duration;

use super::engines::{Copier, batches};
use super::report::{Examined, PipelineError, Report};
use super::{Pipeline, Target};
use crate::bind::{
    self, BindError, Binding, BoundBy, Entry, EntryKind, GameRecipe, Project, Wishes,
};
use crate::build::{self, Language, Options};
use crate::protocol::{Input, Mode, wire};
use crate::run::{Runner, batch};
use crate::source::{SourceFile, line_at, looks};
use crate::text::regex;
use crate::verify::Body;
use crate::verify::engine::EnginePlan;

/// An adapter has replied by then. A game may loop for ever once its input has ended.
const FIRST_REPLY: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Likeness {
    Adapter,
    /// It reads its input, and says nothing unasked. If it cannot be bound, it is a broken adapter.
    Either,
    Game,
}

impl Pipeline<'_> {
    /// There is none for what is to be run as an adapter.
    pub(super) fn as_a_game(
        &self,
        path: &Path,
        plan: &EnginePlan,
    ) -> Result<Option<Examined>, PipelineError> {
        let options = &Options { is_project: true, ..self.options.clone() };
        let file = SourceFile::read(path).ok();
        if let Some(recipe) =
            file.as_ref().map_or(Ok(None), |it| GameRecipe::read(path, &it.text))?
        {
            let project = Project::read(&recipe.path).map_err(build::BuildError::from)?;
            let wishes = Wishes { recipe, ..self.wishes.clone() };
            let mut examined = self.bound(path, project, &wishes, plan)?;
            examined.report.binding.iter_mut().for_each(|it| it.source = BoundBy::Adapter);
            return Ok(Some(examined));
        }
        let likeness = match file {
            _ if path.is_dir() => Likeness::Game,
            Some(file) if Project::takes(path) => {
                likeness(path, &file.text, plan, &self.wishes, options)
            }
            _ => Likeness::Adapter,
        };
        if likeness == Likeness::Adapter {
            return Ok(None);
        }
        let project = Project::read(path).map_err(build::BuildError::from)?;
        let like_adapters = project
            .sources
            .iter()
            .filter(|it| path.is_dir() && looks::like_an_adapter("", &it.text));
        if let Some(adapter) = like_adapters
            .map(|it| path.join(&it.path))
            .find(|it| behaviour(it, plan, options) == Likeness::Adapter)
        {
            return self.run_built(Target::File(&adapter)).map(Some);
        }
        if let Some(report) = self.as_an_environment(path, &project)? {
            return Ok(Some(report));
        }
        match self.bound(path, project, &self.wishes, plan) {
            Ok(report) => Ok(Some(report)),
            Err(BindError::Unbound(_)) if likeness == Likeness::Either => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    fn bound(
        &self,
        path: &Path,
        project: Project,
        wishes: &Wishes,
        plan: &EnginePlan,
    ) -> Result<Examined, BindError> {
        let options = &Options { is_project: true, ..self.options.clone() };
        let project = project.overlaid(options);
        let (verification, binding, game) = bind::verify(&project, wishes, options, plan)?;
        let (target, copier) = (Target::File(path), Copier::of_game(project, game, options));
        let bare = Report::bare(target.name(), self.seed, verification);
        let report = Report { binding: Some(binding), ..bare };
        if report.verification.defects().is_empty() {
            return Ok(self.steer_an_engine(target, report.into(), |_| Some(copier)));
        }
        let (trace, ailment) = self.follow_engine(&report.verification, plan, || Ok(copier));
        Ok(Examined { report: Report { trace, ..report }, ailment })
    }

    /// A Gym environment has conventions of its own, which `--gym` knows.
    fn as_an_environment(
        &self,
        path: &Path,
        project: &Project,
    ) -> Result<Option<Examined>, PipelineError> {
        let class = regex!(r"(?m)^class (\w+)\((gym\w*\.)?Env\b[^\x00]*?(def step\b)");
        let mut found = project
            .candidates_in("py")
            .into_iter()
            .filter_map(|file| Some((file, class.captures(&file.text)?)));
        let Some((file, found)) = found.next().filter(|_| self.wishes.recipe.entry.is_none())
        else {
            return Ok(None);
        };
        let name = format!("{}:{}", project.root.join(&file.path).display(), &found[1]);
        let Examined { report, ailment } =
            match self.in_mode(Mode::Play).run(Target::Gym(&name, self.wishes.size)) {
                Ok(examined) => examined,
                Err(error @ PipelineError::Build(_)) => return Err(error),
                Err(_) => return Ok(None),
            };
        if let Body::Unstarted(error) = &report.verification.body {
            let lack = bind::python_lack(project, &self.options, &error.message);
            return lack.map_or(Ok(None), |it| Err(it.into()));
        }
        let line = line_at(&file.text, found.get(3).map_or(0, |it| it.start()));
        let entry =
            Entry { name: format!("{}.step", &found[1]), file: bind::name_of(&file.path), line };
        let gym = report.verification.engine_coverage().and_then(|met| met.gym.as_ref());
        let size = gym.map_or((4, 4), |it| (it.reading.rows, it.reading.cols));
        let binding = Binding::new(EntryKind::Game, entry, size, BoundBy::Gym);
        let report =
            Report { candidate: Target::File(path).name(), binding: Some(binding), ..report };
        Ok(Some(Examined { report, ailment }))
    }
}

fn likeness(
    path: &Path,
    text: &str,
    plan: &EnginePlan,
    wishes: &Wishes,
    options: &Options,
) -> Likeness {
    let is_source = Language::of(path, false).is_some();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if !is_source || wishes.recipe.entry.is_some() {
        return Likeness::Game;
    } else if looks::says_it_is_an_adapter(&name, text) {
        return Likeness::Adapter;
    }
    let is_like_one = looks::like_an_adapter(&name, text);
    let neighbours =
        build::named_neighbours(path, text).into_iter().filter_map(|it| SourceFile::read(&it).ok());
    let reads =
        looks::reads_lines(text) || neighbours.into_iter().any(|it| looks::reads_lines(&it.text));
    if !is_like_one && (!reads || looks::has_a_screen(text)) {
        return Likeness::Game;
    }
    match (behaviour(path, plan, options), is_like_one || plan.mode != Mode::Moves) {
        (Likeness::Either, true) => Likeness::Adapter,
        (Likeness::Game, true) if !looks::like_a_game(text) => Likeness::Either,
        (likeness, _) => likeness,
    }
}

/// An adapter replies to a request. A game shows something before it is asked.
fn behaviour(path: &Path, plan: &EnginePlan, options: &Options) -> Likeness {
    let Ok(Ok(program)) = build::from_path(path, options).map(|built| built.program) else {
        return Likeness::Either;
    };
    let (runner, (rows, cols)) = (Runner::new(&program), plan.scope.sizes[0]);
    let mut request = batches::input(&EnginePlan { own: &[], cases: Some(1), ..*plan }).0;
    if plan.mode == Mode::Play {
        request.clear();
        wire::write_input(&Input::Reset { rows, cols }, &mut request);
    }
    let run = |input: &str| runner.run_briefly(input.as_bytes(), FIRST_REPLY).ok();
    let is_reply = |line: &str| wire::read(line, rows * cols, plan.mode).is_ok();
    if run(&request).is_some_and(|run| batch::replies(&run).any(is_reply)) {
        Likeness::Adapter
    } else if run("").is_some_and(|run| !run.stdout.trim().is_empty()) {
        Likeness::Game
    } else {
        Likeness::Either
    }
}
