//! `verify-engine`: a program that speaks the engine protocol, a Gym environment, or a log.

use std::path::Path;

use crate::cases::engine::Scope;
use crate::cli::args::VerifyEngineArgs;
use crate::cli::candidates::{self, Candidate, Verified, Verifier};
use crate::cli::console::Console;
use crate::cli::engines::{batches, gym, keys, log, saved};
use crate::cli::looks::Role;
use crate::cli::sanitizing::{self, Sample};
use crate::cli::status::Status;
use crate::program::Options;
use crate::protocol::Mode;
use crate::report::errors::CommandError;
use crate::report::{Notice, Report};
use crate::verify::Listener;
use crate::verify::engine::EnginePlan;

/// How much of an engine in C or C++ is run again under the sanitizers.
const SANITIZED_REQUESTS: usize = 5000;
const SANITIZED_GAMES: usize = 20;

pub fn run(args: &VerifyEngineArgs, console: &Console) -> Result<Status, CommandError> {
    let (scope, mode, seed) = (&args.scope(), args.mode(), args.seed.value);
    scope.validate(mode)?;
    let own = &saved::read(&args.inputs, mode, scope.bounds())?;
    if args.cases == Some(0) && own.is_empty() {
        return Err(CommandError::NoCasesOrInputs);
    }
    let plan = EnginePlan { scope, mode, own, cases: args.cases, seed, progress: &|_| () };
    let notices = unused_flags(args, scope);

    if let Some(path) = &args.log {
        notices.iter().for_each(|notice| console.warn(notice));
        let candidate = path.to_string_lossy().into_owned();
        let report = Report { candidate, seed, notices, ..log::verify(path, &plan)? };
        let verified = save(report, args.save.as_deref(), mode);
        return candidates::print_alone(console, &args.candidates, verified);
    }
    let verify = &mut |candidate: &Candidate, progress: Listener| {
        let plan = &EnginePlan { progress, ..plan };
        let report = match args.gym {
            Some(_) => note_size(gym::verify(candidate, plan)?, args, console),
            None => sanitize(candidate, verify(candidate, plan)?, plan)?,
        };
        Ok(save(report, args.save.as_deref(), mode))
    };
    let options = Options { is_project: true, ..args.candidates.options() };
    let role = Role::Engine;
    let verifier =
        Verifier { args: &args.candidates, role, notices, options, seed, console, verify };
    match &args.gym {
        Some(target) => {
            let size = args.size.first().copied();
            verifier.run_built(target, |options| gym::build(target, seed, size, options))
        }
        None => verifier.run(),
    }
}

fn verify(Candidate { runner, .. }: &Candidate, plan: &EnginePlan) -> Result<Report, CommandError> {
    match plan.mode {
        Mode::Play => keys::verify(runner, plan),
        Mode::Moves | Mode::Games => batches::verify(runner, plan),
    }
}

fn sanitize(
    candidate: &Candidate,
    report: Report,
    plan: &EnginePlan,
) -> Result<Report, CommandError> {
    let most = if plan.mode == Mode::Games { SANITIZED_GAMES } else { SANITIZED_REQUESTS };
    let few = EnginePlan { cases: Some(plan.cases.map_or(most, |cases| cases.min(most))), ..*plan };
    let sample = || {
        let (input, cases_each) = match plan.mode {
            Mode::Play => keys::first_told(&candidate.runner, most),
            Mode::Moves | Mode::Games => batches::input(&few),
        };
        Sample { inputs: vec![input], cases_each, jobs: 1, progress: plan.progress }
    };
    let again = if plan.mode == Mode::Play { plan } else { &few };
    sanitizing::check(candidate, report, sample, |sanitized, _| verify(sanitized, again))
}

fn unused_flags(args: &VerifyEngineArgs, scope: &Scope) -> Vec<Notice> {
    let (usual, is_log) = (Scope::default(), args.log.is_some());
    let Options { compiler, flags, time, megabytes, is_unconfined, .. } = args.candidates.options();
    let has_no_source = is_log || args.gym.is_some();
    let flags = [
        ("--four-odds", args.mode() != Mode::Play && scope.four_odds != usual.four_odds),
        // A log has one size, and nothing is run for it or chosen by chance.
        ("--size", is_log && args.size.len() > 1),
        ("--cases", is_log && args.cases.is_some()),
        ("--seed", is_log && args.seed.value != 0),
        ("--time-limit", is_log && time.is_some()),
        ("--memory-limit", is_log && megabytes.is_some()),
        ("--compiler", is_log && compiler.is_some()),
        ("--flags", is_log && flags.is_some()),
        ("--unconfined", is_log && is_unconfined),
        ("--no-sanitize", has_no_source && args.candidates.no_sanitize),
    ];
    let unused = flags.into_iter().filter(|&(_, is_unused)| is_unused);
    unused.map(|(flag, _)| Notice::UnusedFlag(flag)).collect()
}

/// Only once an environment has been read is it known whether its size is the one that was stated.
fn note_size(mut report: Report, args: &VerifyEngineArgs, console: &Console) -> Report {
    let read = report.gym.as_ref().map(|it| (it.reading.rows, it.reading.cols));
    if read.is_some_and(|read| args.size.iter().any(|&size| size != read)) {
        let notice = Notice::UnusedFlag("--size");
        console.warn(&notice);
        report.notices.push(notice);
    }
    report
}

fn save(mut report: Report, folder: Option<&Path>, mode: Mode) -> Verified {
    let Some(folder) = folder else { return Verified { report, error: None } };
    let (mut paths, mut notices) = (Vec::new(), Vec::new());
    let mut examples = report.defects().iter().filter_map(|defect| defect.example.as_ref());
    let written = examples.try_for_each(|found| {
        let path = saved::write(folder, found, mode)?;
        let reason = saved::obstacle(found, report.has_loaded());
        notices.extend(reason.map(|reason| Notice::NotReplayable(path.clone(), reason)));
        paths.push(path);
        Ok(())
    });
    report.saved = paths;
    report.notices.extend(notices);
    Verified { report, error: written.err() }
}
