//! `verify-engine`: a game, a program that speaks the engine protocol, a Gym environment, or a log.

use std::io::ErrorKind;

use crate::bind::{self, BindError, Binding, BoundBy};
use crate::cli::args::VerifyEngineArgs;
use crate::cli::candidates::{Audience, Verified, Verifier};
use crate::cli::console::Console;
use crate::cli::status::Status;
use crate::cli::{files, saved, unused_flags};
use crate::pipeline::{Exam, Examined, Pipeline, PipelineError, Report, Target, check_log};
use crate::report::Remarks;
use crate::report::errors::CommandError;
use crate::report::words::commands::adapter_saved;
use crate::run::system;
use crate::source::Action;
use crate::source::looks::CandidateKind;
use crate::text::escape;
use crate::verify::Listener;
use crate::verify::engine::EnginePlan;

pub fn run(args: &VerifyEngineArgs, console: &Console) -> Result<Status, CommandError> {
    let (scope, mode, seed) = (&args.scope(), args.mode(), args.seed.value);
    scope.validate(mode)?;
    let own = &saved::read(&args.inputs, mode, scope.bounds())?;
    if args.cases == Some(0) && own.is_empty() {
        return Err(CommandError::NoCasesOrInputs);
    }
    match &args.save_adapter {
        Some(_) if args.candidates.paths.len() > 1 => return Err(CommandError::OnlyOneGame),
        Some(file) if file.symlink_metadata().is_ok() => {
            return Err(Action::Write.on(file)(ErrorKind::AlreadyExists.into()).into());
        }
        _ => (),
    }
    let log = args.log.as_deref().map(files::read_log).transpose()?;

    let verify = &mut |target: Target, progress: Listener, audience: &mut Audience| {
        let plan = EnginePlan { scope, mode, own, cases: args.cases, seed, progress };
        let pipeline = args.candidates.pipeline(Exam::Engine(plan), seed);
        let pipeline =
            Pipeline { wishes: args.wishes(), traces_engines: !args.no_trace, ..pipeline };
        let outcome = match &log {
            Some(text) => check_log(target.name(), text, &plan).map(Examined::from),
            None => pipeline.run(target),
        };
        let unsaved = save_adapter(args, outcome.as_ref().map(|it| &it.report), console).err();
        let Examined { report, ailment } =
            outcome.inspect_err(|_| unsaved.iter().for_each(|it| _ = console.error(it)))?;
        let notices = unused_flags::of_report(args, &report);
        notices.iter().for_each(|it| console.warn(it));
        let mut remarks = Remarks { notices, ..Remarks::default() };
        let mode = report.verification.engine_coverage().map_or(mode, |met| met.mode);
        let save = |folder| saved::write_all(folder, &report.verification, mode, &mut remarks);
        let error = args.save.as_deref().map(save).and_then(Result::err).or(unsaved);
        Ok(audience.mend((&pipeline, target), Verified { report, remarks, error }, ailment))
    };
    let (kind, notices) = (CandidateKind::Engine, unused_flags::of_engines(args));
    let verifier = Verifier { args: &args.candidates, kind, notices, console, verify };
    match (&args.log, &args.gym) {
        (Some(path), _) => verifier.run_alone(Target::File(path)),
        (_, Some(name)) => verifier.run_alone(Target::Gym(name, args.size.first().copied())),
        _ => verifier.run(false),
    }
}

/// A game that could not be bound gets one to finish.
fn save_adapter(
    args: &VerifyEngineArgs,
    outcome: Result<&Report, &PipelineError>,
    console: &Console,
) -> Result<(), CommandError> {
    let Some(file) = &args.save_adapter else { return Ok(()) };
    let recipe = match outcome {
        Ok(Report { binding: Some(Binding { source: BoundBy::Search(recipe), .. }), .. }) => {
            Some(recipe)
        }
        Err(PipelineError::Bind(BindError::Unbound(_))) => None,
        _ => return Ok(()),
    };
    let command =
        format!("oracle2048 verify-engine {}", system::quote(&escape(&file.to_string_lossy())));
    files::write_new(file, &bind::adapter(file, &args.candidates.paths[0], recipe, &command))?;
    console.tell(&adapter_saved(file, recipe.is_some()));
    Ok(())
}
