//! Finds the flags that have no effect. They draw a warning only, so that scripts keep working.

use std::path::PathBuf;

use super::args::{CandidateArgs, VerifyEngineArgs};
use crate::build::{Language, Options};
use crate::cases::engine::Scope;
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
    let unused =
        flags.into_iter().filter(|&(_, is_given, affects)| is_given && !languages().any(affects));
    unused.map(|(flag, ..)| Notice::UnusedFlag(flag)).collect()
}

/// Those of `verify-engine` that its kind of engine has no use for.
pub fn of_engines(args: &VerifyEngineArgs, scope: &Scope) -> Vec<Notice> {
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
