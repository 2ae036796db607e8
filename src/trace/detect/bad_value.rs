//! Where the value came from that a program has died of.

use itertools::Itertools;
use serde_json::Value;

use crate::run::LaunchResult;
use crate::source::{Outline, SiteId, SiteKind};
use crate::text::regex;
use crate::trace::Role;
use crate::trace::rank::Suspect;
use crate::trace::record::{LONG_TRAIL, LogStep, Recorder, Stimulus, Watch, source_name};

/// So many of its last steps are looked at.
const LAST_STEPS: u64 = 3000;

/// No search of ten moves has so many calls under way, whatever else it does by recursion.
const BOTTOMLESS: usize = 100;

/// There is none unless the value is plainly bad: nothing, a board with a short row, or the depth of a
/// recursion. `said` is what the runtime has said.
pub fn origin(
    recorder: &Recorder,
    stimulus: &Stimulus,
    said: &str,
) -> LaunchResult<Option<Suspect>> {
    let (outline, (trail, _)) = (recorder.outline, recorder.read(recorder.trail(stimulus)?));
    let suspect = |(site, role)| Suspect { span: outline.span(site).clone(), role, score: 1.0 };
    if let Some(site) = endless_recursion(outline, &trail.steps) {
        return Ok(Some(suspect((site, Role::NeverReturns))));
    }
    let Some(end) = trail.steps.last().map(|it| it.number + 1).filter(|&it| it < LONG_TRAIL) else {
        return Ok(None);
    };
    let last = end.saturating_sub(LAST_STEPS)..end;
    let (log, _) = recorder
        .log(stimulus, &Watch { close_ups: vec![last], ..recorder.watch(stimulus, LONG_TRAIL) })?;
    let found = match () {
        _ if regex!(r"NoneType|of undefined|undefined is not|not iterable").is_match(said)
            && let Some(site) = without_a_result(outline, &log.steps) =>
        {
            Some((site, Role::ReturnsNothing))
        }
        _ if regex!(r"(?i)index|bounds|undefined").is_match(said) => {
            short_row(outline, &log.steps, stimulus.side).map(|it| (it, Role::LeavesShort))
        }
        _ => None,
    };
    Ok(found.map(suspect))
}

/// Where calls go deeper and deeper: the end of a recursion's first test, if that does not return.
fn endless_recursion(outline: &Outline, steps: &[LogStep]) -> Option<SiteId> {
    steps.iter().find(|it| it.depth > BOTTOMLESS)?;
    let is_a_test = |&it: &SiteId| {
        outline.kind(it) == SiteKind::Branch
            && outline.sites[it].parent.is_none()
            && outline.is_recursive(it)
    };
    let decides = |site: SiteId| {
        outline.kind(site) == SiteKind::Return
            || outline.callees(site).any(|it| outline.is_recursive(it))
    };
    let tests = outline.ids().filter(is_a_test).unique_by(|&it| outline.sites[it].function);
    let bodies = tests.map(|test| {
        outline.ids().filter(move |&it| outline.lies_in(it, test) && outline.is_statement(it))
    });
    bodies.filter(|body| !body.clone().any(decides)).find_map(Iterator::last)
}

/// The last statement of the last function that has come to its end, though its caller takes its result.
fn without_a_result(outline: &Outline, steps: &[LogStep]) -> Option<SiteId> {
    let is_taken = |&at: &usize| {
        let end = &steps[at];
        let is_of_a_function =
            outline.kind(end.site) == SiteKind::End && outline.sites[end.site].parent.is_none();
        let name = outline
            .function_name(end.site)
            .filter(|it| is_of_a_function && !["", "__init__", "constructor"].contains(it));
        let caller = steps[..at]
            .iter()
            .rfind(|it| it.depth < end.depth)
            .map(|it| outline.span(it.site).text());
        let before =
            name.zip(caller).and_then(|(name, code)| Some(code.split_once(&format!("{name}("))?.0));
        before.is_some_and(|it| it.contains(['=', '(', ' ']))
    };
    let function = outline.sites[steps[(0..steps.len()).rfind(is_taken)?].site].function;
    outline.ids().rfind(|&it| outline.sites[it].function == function && outline.is_statement(it))
}

/// The statement that first made a board which the last step names, if that has a short row.
fn short_row(outline: &Outline, steps: &[LogStep], side: usize) -> Option<SiteId> {
    let last = steps.last()?;
    let is_ragged = |value: Value| {
        let rows = value.as_array().into_iter().flatten().map(|it| it.as_array().map(Vec::len));
        rows.collect::<Option<Vec<_>>>()
            .is_some_and(|rows| rows.len() == side && rows.iter().any(|&it| it < side))
    };
    let named = last.variables.iter().filter(|it| {
        outline.sites[last.site].mentions.iter().any(|name| name == source_name(&it.name))
    });
    let bad = named.into_iter().find(|it| is_ragged(it.parsed()))?;
    let first =
        steps.iter().position(|step| step.variables.iter().any(|it| it.value == bad.value))?;
    let maker = steps[..first]
        .iter()
        .map(|it| it.site)
        .rfind(|&it| matches!(outline.kind(it), SiteKind::Plain | SiteKind::Return));
    maker.filter(|&it| it != last.site)
}
