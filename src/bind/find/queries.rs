//! Finds the functions that tell a game's score or its state, or begin it anew.

use super::holders::{BoardHolder, IT};
use crate::bind::host::{Act, Function, Host};
use crate::bind::vocabulary::{Meaning, last_name, phrase};
use crate::run::LaunchResult;

/// The calls of those that are named so, return something plain, and change nothing.
pub fn queries<'a>(
    host: &mut dyn Host,
    launch: &[Act],
    holder: &BoardHolder,
    functions: impl Iterator<Item = &'a Function>,
) -> LaunchResult<Vec<Act>> {
    let mut found = Vec::new();
    for function in functions {
        let name = last_name(function.origin.as_ref().map_or(&function.id, |it| &it.name));
        let Some(arguments) = arguments(holder, function) else { continue };
        let telling =
            [Meaning::Score, Meaning::Ended, Meaning::Going, Meaning::State, Meaning::Won];
        if !telling.iter().any(|meaning| meaning.is_in(&phrase(name))) {
            continue;
        }
        let slot = format!("{name}()");
        let query = Act::call(&slot, &function.id, &arguments);
        let before = host.run(&[launch, &[Act::look()]].concat())?;
        let mut after = host.run(std::slice::from_ref(&query))?;
        let is_plain = after
            .values
            .shift_remove(&slot)
            .is_some_and(|it| it.is_boolean() || it.is_number() || it.is_string());
        let is_pure = before.values.iter().all(|(place, it)| after.values.get(place) == Some(it));
        found.extend((is_plain && is_pure && after.error().is_none()).then_some(query));
    }
    Ok(found)
}

/// The calls of those that are named for a restart.
pub fn restarts(holder: &BoardHolder, functions: &[Function]) -> Vec<Act> {
    let is_restart = |it: &&Function| {
        crate::text::regex!("^(re ?start|reset|(start )?new game)( game)?$")
            .is_match(&phrase(last_name(&it.id)))
    };
    let call = |it: &Function| Some(Act::call("made", &it.id, &arguments(holder, it)?));
    functions.iter().filter(is_restart).filter_map(call).collect()
}

/// Those of a function that needs nothing but the holder.
fn arguments(holder: &BoardHolder, function: &Function) -> Option<Vec<String>> {
    match &function.parameters[..] {
        [] if holder.sort.is_none() || function.id.starts_with("it.") => Some(Vec::new()),
        [only] if holder.is_taken_by(only, function) => Some(vec![format!("@{IT}")]),
        _ => None,
    }
}
