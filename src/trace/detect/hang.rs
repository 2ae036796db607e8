//! Where a program is when it does not end.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::Value;

use crate::run::LaunchResult;
use crate::source::{Outline, Site, SiteId, SiteKind};
use crate::trace::record::{LogStep, Recorder, Stimulus, Variable, Watch, source_name};
use crate::trace::{Finding, Seen};

/// The last steps that are watched.
const WATCHED: u64 = 100_000;

/// Of those, the ones that log every variable.
const CLOSE_UP: u64 = 2000;

/// By these, a loop may end though no variable has changed.
const OUTSIDE: [&str; 9] =
    ["time", "clock", "now", "counter", "rand", "next", "read", "input", "repeat"];

/// What a condition may ask of a variable, and be told nothing that the log does not show.
const MEASURES: [&str; 8] = ["len", "size", "length", "empty", "isEmpty", "abs", "min", "max"];

/// The loop that the copy can never leave. One that is merely long is none.
pub fn find(recorder: &Recorder, input: &Stimulus) -> LaunchResult<Option<Finding>> {
    let (outline, last_step) = (recorder.outline, recorder.pace / 2);
    let (trail, close_up) = (last_step - WATCHED..last_step, last_step - CLOSE_UP..last_step);
    let watch =
        Watch { trail, close_ups: vec![close_up.clone()], ..recorder.watch(input, last_step) };
    let (log, _) = recorder.log(input, &watch)?;
    let Some(steps) = log.trail(&watch.trail) else { return Ok(None) };
    let Some((stuck, rounds)) = endless_loop(outline, steps) else { return Ok(None) };
    if !comes_back(outline, stuck, log.within(&close_up), &watch) {
        return Ok(None);
    }
    // The statements that it repeats, from the last: one of them was to end the loop.
    let is_inside = |&site: &SiteId| outline.is_statement(site) && outline.lies_in(site, stuck);
    let repeated =
        Vec::from_iter(steps.iter().map(|it| it.site).filter(is_inside).sorted().dedup());
    let ends = [repeated.last(), repeated.get(repeated.len() / 2)].into_iter().flatten().copied();
    Ok(Some(Finding::at(Seen::Hang { rounds }, outline, [stuck].into_iter().chain(ends))))
}

/// Whether, at the start of two rounds, all that steers the loop was seen to be the same.
fn comes_back(outline: &Outline, stuck: SiteId, steps: &[LogStep], watch: &Watch) -> bool {
    let sites = BTreeSet::from_iter(steps.iter().map(|step| step.site).chain([stuck]));
    let names = steering(outline, &sites);
    let logged = || steps.iter().flat_map(|step| &step.variables);
    let is_logged = |name: &str| logged().any(|it| source_name(&it.name) == name);
    let is_unseen = |name: &&str| {
        let is_set = sites.iter().any(|&it| outline.sites[it].assigns.as_deref() == Some(name));
        let is_outside = OUTSIDE.iter().any(|word| name.to_lowercase().contains(word));
        (is_set || is_outside) && !is_logged(name)
    };
    let is_known = |name: &String| is_logged(name) || MEASURES.contains(&&**name);
    if !outline.sites[stuck].mentions.iter().all(is_known) || names.iter().any(is_unseen) {
        return false;
    }
    let depth = steps.iter().map(|step| step.depth).min();
    let starts = steps
        .iter()
        .filter(|it| it.site == outline.start_of_round(stuck) && Some(it.depth) == depth);
    let mut states = starts.map(|step| {
        Vec::from_iter(step.variables.iter().filter(|it| names.contains(source_name(&it.name))))
    });
    let Some(first) = states.next() else { return false };
    // Only the start of a long list is logged, and the rest may be running out. Or it is a pointer's,
    // and has other memory behind its board.
    let is_cut = |it: &Value| it.as_array().is_some_and(|it| it.len() >= watch.longest_list());
    let may_shrink = names.iter().any(|name| name.starts_with("pop") || name.starts_with("remove"));
    let value = |variable: &&Variable| match variable.parsed() {
        Value::Array(list) if list.len() >= watch.longest_list() => {
            list[..watch.side.pow(2)].into()
        }
        whole => whole,
    };
    let values = |state: &[&Variable]| Vec::from_iter(state.iter().map(value));
    !(may_shrink && first.iter().any(|it| is_cut(&it.parsed())))
        && states.any(|it| values(&it) == values(&first))
}

/// The names that conditions read, and all in any statement that may change one of those.
fn steering<'a>(outline: &'a Outline, sites: &BTreeSet<SiteId>) -> BTreeSet<&'a str> {
    let mut names: BTreeSet<&str> = BTreeSet::new();
    loop {
        let known = names.len();
        for Site { kind, assigns, mentions, .. } in sites.iter().map(|&it| &outline.sites[it]) {
            let decides = [SiteKind::Loop, SiteKind::Branch, SiteKind::Return].contains(kind);
            let target = assigns.as_ref().or(mentions.first());
            if decides || target.is_some_and(|name| names.contains(&**name)) {
                names.extend(mentions.iter().map(String::as_str));
            }
        }
        if names.len() == known {
            return names;
        }
    }
}

/// The innermost loop that all of `steps` lie in, and how often it went round.
fn endless_loop(outline: &Outline, steps: &[LogStep]) -> Option<(SiteId, usize)> {
    let depth = steps.iter().map(|step| step.depth).min()?;
    let own: Vec<SiteId> = steps.iter().filter(|it| it.depth == depth).map(|it| it.site).collect();
    let stuck = outline
        .loops_around(own[0])
        .find(|&around| own.iter().all(|&site| outline.lies_in(site, around)))?;
    let rounds = own.iter().filter(|&&site| site == outline.start_of_round(stuck)).count();
    (rounds > 1 && outline.kind(own[0]) != SiteKind::Entry).then_some((stuck, rounds))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::tests::outline;

    #[test]
    fn a_loop_is_endless_only_if_it_comes_round_and_is_not_left() {
        let endless = |sites: &[SiteId]| {
            let step = |(number, &site)| LogStep { number, site, depth: 1, variables: Vec::new() };
            endless_loop(&outline(), &(1..).zip(sites).map(step).collect::<Vec<_>>())
        };
        assert_eq!(endless(&[9, 8, 9, 8, 9, 8]), Some((7, 3)));
        assert_eq!(endless(&[9, 8, 9]), None);
        assert_eq!(endless(&[8, 9, 8, 9, 4]), None);
    }
}
