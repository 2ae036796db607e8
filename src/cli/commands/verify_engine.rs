//! `verify-engine`: a program that speaks the engine protocol, a Gym environment, or a log.

use crate::cli::args::VerifyEngineArgs;
use crate::cli::candidates::{Verified, Verifier};
use crate::cli::console::Console;
use crate::cli::status::Status;
use crate::cli::{files, saved, unused_flags};
use crate::pipeline::{Exam, Pipeline, Target, check_log};
use crate::report::errors::CommandError;
use crate::report::{Notice, Remarks};
use crate::source::looks::CandidateKind;
use crate::verify::engine::EnginePlan;
use crate::verify::engine::play::gym::Reading;
use crate::verify::{Listener, Verification};

pub fn run(args: &VerifyEngineArgs, console: &Console) -> Result<Status, CommandError> {
    let (scope, mode, seed) = (&args.scope(), args.mode(), args.seed.value);
    scope.validate(mode)?;
    let own = &saved::read(&args.inputs, mode, scope.bounds())?;
    if args.cases == Some(0) && own.is_empty() {
        return Err(CommandError::NoCasesOrInputs);
    }
    let log = args.log.as_deref().map(files::read_log).transpose()?;

    let verify = &mut |target: Target, progress: Listener| {
        let plan = EnginePlan { scope, mode, own, cases: args.cases, seed, progress };
        let report = match &log {
            Some(text) => check_log(target.name(), text, &plan)?,
            None => Pipeline {
                wishes: args.wishes(),
                ..args.candidates.pipeline(Exam::Engine(plan), seed)
            }
            .run(target)?,
        };
        let mut remarks = Remarks::default();
        remarks
            .notices
            .extend(unused_size(args, &report.verification).inspect(|it| console.warn(it)));
        let mode = report.verification.engine_coverage().map_or(mode, |met| met.mode);
        let save = |folder| saved::write_all(folder, &report.verification, mode, &mut remarks);
        let error = args.save.as_deref().map(save).and_then(Result::err);
        Ok(Verified { report, remarks, error })
    };
    let (kind, notices) = (CandidateKind::Engine, unused_flags::of_engines(args, scope));
    let verifier = Verifier { args: &args.candidates, kind, notices, console, verify };
    match (&args.log, &args.gym) {
        (Some(path), _) => verifier.run_alone(Target::File(path)),
        (_, Some(name)) => verifier.run_alone(Target::Gym(name, args.size.first().copied())),
        _ => verifier.run(false),
    }
}

/// Only once an environment has been read is it known whether its size is the one that was stated.
fn unused_size(args: &VerifyEngineArgs, verification: &Verification) -> Option<Notice> {
    let Reading { rows, cols, .. } = verification.engine_coverage()?.gym.as_ref()?.reading;
    args.size.iter().any(|&size| size != (rows, cols)).then_some(Notice::UnusedFlag("--size"))
}
