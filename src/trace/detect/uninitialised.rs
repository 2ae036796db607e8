//! A variable that is read before it has a value. A copy of C or C++ starts each with zeros, and
//! can start those of one declaration with something else.

use rustc_hash::FxHashSet;

use crate::run::LaunchResult;
use crate::trace::record::{LONG_TRAIL, Recorder, Stimulus, Watch};
use crate::trace::{Finding, Seen};

/// The most declarations that are tried.
const MOST_TRIED: usize = 24;

/// The declaration on whose starting value the end of a run depends, if there is one.
pub fn find(recorder: &Recorder, input: &Stimulus) -> LaunchResult<Option<Finding>> {
    let unset: Vec<_> =
        recorder.outline.ids().filter(|&it| recorder.outline.sites[it].leaves_unset).collect();
    if unset.is_empty() {
        return Ok(None);
    }
    let quiet = recorder.watch(input, recorder.pace / 2);
    let (log, with_zeros) =
        recorder.log(input, &Watch { trail: 0..LONG_TRAIL, ..quiet.clone() })?;
    let Some(with_zeros) = with_zeros.output().map(ToString::to_string) else { return Ok(None) };
    let reached: FxHashSet<_> = log.steps.iter().map(|step| step.site).collect();
    let printed = |poisoned| {
        let (_, end) = recorder.log(input, &Watch { poisoned, ..quiet.clone() })?;
        LaunchResult::Ok(end.output().map(ToString::to_string))
    };
    for site in unset.into_iter().filter(|site| reached.contains(site)).take(MOST_TRIED) {
        // A program that varies anyway proves nothing by varying.
        if printed(Some(site))?.as_ref() != Some(&with_zeros) {
            let is_steady = printed(None)?.as_ref() == Some(&with_zeros);
            let finding = Finding::at(Seen::Uninitialised, recorder.outline, [site]);
            return Ok(is_steady.then_some(finding));
        }
    }
    Ok(None)
}
