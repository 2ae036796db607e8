//! Right runs and wrong ones, from which the lines are ranked.

use super::spectrum::Spectrum;
use crate::differential::shrinking::weight;
use crate::in_order::try_in_order;
use crate::problem::Move;
use crate::run::{LaunchError, LaunchResult};
use crate::trace::locate::Mover;

/// The most runs: wrong ones, right ones in the failure's direction, and in others.
const WRONG_RUNS: usize = 8;
const RIGHT_RUNS: usize = 12;
const RIGHT_RUNS_ELSEWHERE: usize = 4;

/// The moves whose runs are compared: the failure, the lightest like it, and right ones of all
/// weights. On a light board, little runs that has nothing to do with the fault.
pub fn choose<'a>(asked: &'a Move, others: &'a [(Move, bool)]) -> Vec<(&'a Move, bool)> {
    let mut others: Vec<_> =
        others.iter().filter(|(it, _)| it != asked && it.board.cells().len() > 1).collect();
    others.sort_by_key(|(it, _)| (it.board.tiles().count(), weight(&it.board)));
    let those = |is_wrong: bool, is_along: fn(bool) -> bool| -> Vec<(&Move, bool)> {
        let chosen = others
            .iter()
            .filter(|(it, fails)| *fails == is_wrong && is_along(it.direction == asked.direction));
        chosen.map(|(it, fails)| (it, *fails)).collect()
    };
    let spread = |all: Vec<_>, count: usize| {
        let step = all.len().div_ceil(count).max(1);
        all.into_iter().step_by(step)
    };
    let wrong = [(asked, true)].into_iter().chain(those(true, |is| is)).take(WRONG_RUNS / 2);
    let wrong = wrong.chain(spread(those(true, |_| true), WRONG_RUNS / 2));
    let right = spread(those(false, |is| is), RIGHT_RUNS);
    wrong.chain(right).chain(spread(those(false, |is| !is), RIGHT_RUNS_ELSEWHERE)).collect()
}

pub fn spectrum(mover: &Mover, runs: &[(&Move, bool)]) -> LaunchResult<Spectrum> {
    let run = |nth: usize| Ok((mover.recorder.trail(&mover.stimulus(runs[nth].0))?, runs[nth].1));
    let mut spectrum = Spectrum::default();
    try_in_order::<_, LaunchError>(0..runs.len(), mover.jobs, run, |(recording, is_wrong)| {
        spectrum.add(&mover.recorder.read(recording).0.steps, is_wrong);
        Ok(())
    })?;
    Ok(spectrum)
}
