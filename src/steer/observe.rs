//! Runs the probed copy of a solution on a few cases, to see which statements it runs and which moves it skips.

use itertools::Itertools;

use super::skips::Habits;
use crate::cases::{Suite, search::telling};
use crate::in_order::try_in_order;
use crate::problem::{Case, SHALLOW};
use crate::run::LaunchResult;
use crate::source::SiteKind;
use crate::trace::locate::{Ground, Link, Locator, Positions, Tracer, boards};
use crate::trace::record::{Log, Recorder, Thinning, Watch};

/// How many visits to each site show where the board is.
const LOCATING_VISITS: u32 = 64;

/// So many cases are probed where no board is followed.
const FEW_CASES: usize = 4;

/// What a run may log: the first some thousands of boards, or all that a thinned search comes to.
const BYTES: usize = 600 << 10;
const THINNED_BYTES: usize = 4 << 20;

/// A deep search is thinned on a board with a larger N, but not within its first moves.
const WHOLE_SIDE: usize = 4;
const SPARED_MOVES: usize = 2;

pub struct Observed {
    /// For each site, whether some run has come to it.
    pub has_run: Vec<bool>,
    pub habits: Habits,
    pub cases: usize,
}

/// What follows a search, and the calls that are under way as that begins, if it can be thinned.
type Follower<'a> = (Tracer<'a>, Option<usize>);

pub fn observe(
    recorder: &Recorder,
    suite: &Suite,
    seed: u64,
    jobs: usize,
) -> LaunchResult<Observed> {
    let has_run = vec![false; recorder.outline.sites.len()];
    let mut observed = Observed { has_run, habits: Habits::default(), cases: 0 };
    let (mut cases, mut follower) = match suite {
        Suite::Largest(suite) => {
            let (moves, boards) = (suite.moves(), telling::boards(suite.moves(), seed));
            let cases = boards.into_iter().map(|board| Case::Largest { board, moves });
            (cases.collect_vec(), locate(recorder, moves, &mut observed)?)
        }
        Suite::OneMove(_) => ((0..FEW_CASES).map(|nth| suite.case(nth)).collect(), None),
    };
    cases.truncate(if follower.is_some() { usize::MAX } else { FEW_CASES });

    // The smallest boards show no cut, and are there so that some run comes to its end.
    let is_followed = |case: &Case| case.side() > 2;
    let watch = |case| watch(recorder, case, follower.as_ref().filter(|_| is_followed(case)));
    let (watches, mut recordings) = (cases.iter().map(watch).collect_vec(), Vec::new());
    let record = |nth: usize| (recorder.run)(&cases[nth].input(), &watches[nth]);
    try_in_order(0..cases.len(), jobs, record, |it| {
        recordings.push(it);
        Ok(())
    })?;

    for ((case, watch), recording) in cases.iter().zip(watches).zip(recordings) {
        let (log, end) = recorder.read(recording);
        observed.note(&log);
        if let Some((tracer, _)) = follower.as_mut().filter(|_| is_followed(case)) {
            let run = tracer.grow(case.board(), log, end);
            let search = (tracer.checkpoint.link, tracer.allowed);
            observed.habits.note(&run, search, watch.thinning, &mut tracer.positions);
        }
    }
    Ok(observed)
}

impl Observed {
    fn note(&mut self, log: &Log) {
        log.steps.iter().for_each(|step| self.has_run[step.site] = true);
        self.cases += 1;
    }
}

fn locate<'a>(
    recorder: &'a Recorder,
    allowed: usize,
    observed: &mut Observed,
) -> LaunchResult<Option<Follower<'a>>> {
    let (outline, mut positions) = (recorder.outline, Positions::default());
    let locator =
        Locator::survey(recorder, &boards::lively(), (allowed, LOCATING_VISITS), &mut positions)?;
    observed.note(locator.log());
    let Some(checkpoint) = locator.checkpoint(Ground::Boards, &mut positions) else {
        return Ok(None);
    };
    let site = checkpoint.place.site;
    let is_a_recursion = checkpoint.link == Link::Nested && outline.kind(site) == SiteKind::Entry;
    let first = locator.log().steps.iter().find(|it| it.site == site).filter(|_| is_a_recursion);
    Ok(Some((
        Tracer { recorder, outline, checkpoint, positions, allowed },
        first.map(|it| it.depth),
    )))
}

/// One that logs the first visit to each site, and each board that a search comes to.
fn watch(recorder: &Recorder, case: &Case, follower: Option<&Follower>) -> Watch {
    let steps = recorder.pace / if follower.is_some() { 3 } else { 10 };
    let (quotas, variable) = (vec![1; recorder.outline.sites.len()], Some("-".into()));
    let watch = Watch { quotas, variable, ..recorder.watch(&case.into(), steps) };
    let Some((tracer, calls)) = follower else { return watch };

    let calls = calls.filter(|_| tracer.allowed > SHALLOW && case.side() > WHOLE_SIDE);
    // A search goes on by three moves or so, and on a large board little more than one is kept.
    let odds = if case.side() <= 10 { 52 } else { 61 };
    let site = tracer.checkpoint.place.site;
    let thinning = calls.map(|it| Thinning { site, spared: it + SPARED_MOVES, odds });
    let bytes = Some(if thinning.is_some() { THINNED_BYTES } else { BYTES });
    tracer.at_the_checkpoint(Watch { thinning, bytes, ..watch })
}
