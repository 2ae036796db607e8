//! Where a solution fails, by some measure of its cases.

use itertools::Itertools;

use super::trial::Trial;
use crate::verify::Observation;

/// Fewer boards than this make no pattern.
pub const FEWEST: usize = 3;

/// Most faults need some room to show, so N ≥ 4 says nothing.
pub fn sizes<'a>(trials: impl Iterator<Item = &'a Trial>) -> Option<Observation> {
    match failing(trials, |trial| trial.case.side() as u64)? {
        (least @ 5.., _, passed) => Some(Observation::OnlyLargeBoards { least, passed }),
        (_, most @ ..=2, passed) => Some(Observation::OnlySmallBoards { most, passed }),
        _ => None,
    }
}

pub fn tiles<'a>(trials: impl Iterator<Item = &'a Trial>) -> Option<Observation> {
    let (least, _, passed) = failing(trials, |trial| trial.tile)?;
    (least > 256).then_some(Observation::OnlyLargeAnswers { least, passed })
}

/// The least and the greatest measure of the failures, and how many trials passed outside them.
fn failing<'a>(
    trials: impl Iterator<Item = &'a Trial>,
    measure: fn(&Trial) -> u64,
) -> Option<(u64, u64, usize)> {
    let (passed, failed): (Vec<&Trial>, Vec<_>) = trials.partition(|it| it.has_right_logic());
    let (least, most) = failed.into_iter().map(measure).minmax().into_option()?;
    let passed = passed.into_iter().filter(|it| !(least..=most).contains(&measure(it))).count();
    (passed >= FEWEST).then_some((least, most, passed))
}
