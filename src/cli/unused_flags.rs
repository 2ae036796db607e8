//! Finds the flags that have no effect. They draw a warning only, so that scripts keep working.

use std::path::PathBuf;

use super::args::{CandidateArgs, VerifyEngineArgs};
use crate::bind::{BoundBy, Project};
use crate::build::{Language, Options};
use crate::cases::engine::Scope;
use crate::pipeline::Report;
use crate::protocol::Mode;
use crate::report::Notice;

/// Those that affect none of `candidates`.
pub fn of_sources(args: &CandidateArgs, is_cold: bool, candidates: &[PathBuf]) -> Vec<Notice> {
    let languages = || candidates.iter().filter_map(|path| Language::of(path, args.pypy));
    let options = args.options();
    type Affects = fn(&Language) -> bool;
    let flags: [(_, _, Affects); 7] = [
        ("--sanitize", options.sanitize, Language::takes_sanitizers),
        ("--no-sanitize", args.no_sanitize, Language::takes_sanitizers),
        ("--unconfined", options.is_unconfined, |_| true),
        ("--pypy", args.pypy, Language::is_pypy),
        ("--no-warm", is_cold, Language::can_be_warm),
        ("--compiler", options.compiler.is_some(), |_| true),
        ("--flags", options.flags.is_some(), |_| true),
    ];
    // The language of a game's folder, or of its page, is known only once it has been bound.
    let is_game = |path: &PathBuf| {
        path.is_dir() || Project::takes(path) && Language::of(path, false).is_none()
    };
    let is_unused = |affects| !languages().any(affects) && !candidates.iter().any(is_game);
    let unused = flags.into_iter().filter(|&(_, is_given, affects)| is_given && is_unused(affects));
    unused.map(|(flag, ..)| Notice::UnusedFlag(flag)).collect()
}

/// Those of `verify-engine` that its kind of engine has no use for.
pub fn of_engines(args: &VerifyEngineArgs) -> Vec<Notice> {
    let is_log = args.log.is_some();
    let Options { compiler, flags, time, megabytes, is_unconfined, .. } = args.candidates.options();
    let has_no_source = is_log || args.gym.is_some();
    let flags = [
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
    notices(flags)
}

/// Those that show only once a game or an environment has been read.
pub fn of_report(args: &VerifyEngineArgs, report: &Report) -> Vec<Notice> {
    let (met, binding) = (report.verification.engine_coverage(), report.binding.as_ref());
    let of_gym = met.and_then(|it| it.gym.as_ref()).map(|it| (it.reading.rows, it.reading.cols));
    let size = binding.map(|it| it.size).or(of_gym);
    let adds_tiles = met.map_or(args.mode(), |it| it.mode) == Mode::Play;
    notices([
        ("--four-odds", !adds_tiles && args.scope().four_odds != Scope::default().four_odds),
        ("--size", size.is_some_and(|size| args.size.iter().any(|&it| it != size))),
        (
            "--save-adapter",
            args.save_adapter.is_some()
                && binding.is_none_or(|it| !matches!(it.source, BoundBy::Search(_))),
        ),
    ])
}

fn notices(flags: impl IntoIterator<Item = (&'static str, bool)>) -> Vec<Notice> {
    let unused = flags.into_iter().filter(|&(_, is_unused)| is_unused);
    unused.map(|(flag, _)| Notice::UnusedFlag(flag)).collect()
}
