//! Every run after the first failure. Each case is run once and remembered, so that shrinking
//! gathers evidence for the diagnosis, and diagnosing finds cases to shrink.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use indexmap::IndexMap;

use super::afford::Affordable;
use super::counterexample::Counterexample;
use super::examiner::{Examiner, Halt};
use super::plan::JudgedPlan;
use super::run::{Run, Start};
use super::trial::Trial;
use crate::differential::shrinking::{Shape, shrink_by};
use crate::in_order::{find_in_order, try_in_order};
use crate::problem::{AnswerPosition, Case, Format};
use crate::verify::{Progress, Stage, Verification};

/// A case of more boards than this is neither remembered, nor are its boards shrunk.
pub const FEW_BOARDS: usize = 3;

/// After so many runs of one move that a limit had to stop, no more are spent.
const MOST_COSTLY: usize = 3;

pub struct Session<'a> {
    pub examiner: Examiner<'a>,
    pub plan: &'a JudgedPlan<'a>,
    pub affordable: Affordable,
    trials: IndexMap<Case, Trial>,
    costly: usize,
}

impl<'a> Session<'a> {
    pub fn new(examiner: Examiner<'a>, plan: &'a JudgedPlan) -> Self {
        let (affordable, trials, costly) = <_>::default();
        Self { examiner, plan, affordable, trials, costly }
    }

    pub fn begin(&self, stage: Stage) {
        (self.plan.progress)(Progress::Begins(stage));
    }

    /// Tells of a failure of the `nth` case before its investigation is over.
    pub fn show(&self, nth: usize, trial: &Trial) -> Result<(), Halt> {
        let so_far =
            Verification::of_solution(Some(Counterexample::of(trial.clone())?), nth + 1, None);
        (self.plan.progress)(Progress::Fails(so_far.into()));
        Ok(())
    }

    /// In the order in which they were run.
    pub fn trials(&self) -> impl ExactSizeIterator<Item = &Trial> + Clone {
        self.trials.values()
    }

    pub fn remember(&mut self, trial: Trial) {
        if trial.due.len() <= FEW_BOARDS {
            self.trials.entry(trial.case.clone()).or_insert(trial);
        }
    }

    pub fn recall(&self, case: &Case) -> Option<&Trial> {
        self.trials.get(case)
    }

    pub fn read_answers_at(&mut self, position: AnswerPosition) {
        self.examiner.position = position;
        self.trials.values_mut().for_each(|trial| trial.position = position);
    }

    /// Runs each of these cases that is new, and that can be afforded.
    pub fn try_all(&mut self, cases: impl IntoIterator<Item = Case>) -> Result<(), Halt> {
        self.first(self.examiner, cases, usize::MAX, |_| false).map(drop)
    }

    /// The first of these cases that fails as `like` does.
    pub fn find_like(
        &mut self,
        like: &Trial,
        cases: impl IntoIterator<Item = Case>,
    ) -> Result<Option<Trial>, Halt> {
        let flaw = like.flaw();
        self.find(like, cases, |trial| trial.flaw() == flaw)
    }

    /// The first of these cases that `is_wanted`, where that takes about as long as `like` did.
    pub fn find(
        &mut self,
        like: &Trial,
        cases: impl IntoIterator<Item = Case>,
        is_wanted: impl Fn(&Trial) -> bool + Sync,
    ) -> Result<Option<Trial>, Halt> {
        let found = self.first(self.examiner_for(like), cases, usize::MAX, is_wanted)?;
        Ok(found.map(|(_, trial)| trial))
    }

    /// Makes the `nth` board of a trial smaller while it fails in the same way, on at most `runs`
    /// new cases.
    pub fn shrink(&mut self, mut trial: Trial, nth: usize, runs: usize) -> Result<Trial, Halt> {
        let (limit, flaw) = (self.trials.len().saturating_add(runs), trial.flaw());
        let is_of_one_size = self.plan.suite.task().format().is_some_and(Format::has_one_size);
        let shape = if is_of_one_size { Shape::Fixed } else { Shape::Square };
        let board = |trial: &Trial| trial.case.boards().nth(nth).expect("it has that many").clone();
        shrink_by::<Halt>(board(&trial), shape, |steps| {
            let Some(runs) = limit.checked_sub(self.trials.len()) else { return Ok(None) };
            let cases = steps
                .enumerate()
                .filter_map(|(at, it)| Some((at, trial.case.with_board(nth, it)?)));
            let (places, cases): (Vec<_>, Vec<_>) = cases.unzip();
            let found =
                self.first(self.examiner_for(&trial), cases, runs, |it| it.flaw() == flaw)?;
            Ok(found.map(|(at, smaller)| {
                trial = smaller;
                (places[at], board(&trial))
            }))
        })?;
        Ok(trial)
    }

    /// Runs a trial again in fresh processes. Gives a fresh run that agrees with it if there was
    /// one, and the first that did not. Near a limit, runs end on either side of it, so that is no
    /// disagreement.
    pub fn repeat(&self, mut trial: Trial, times: usize) -> Result<(Trial, Option<Run>), Halt> {
        let mut repeats = Vec::new();
        let run = |_| self.examiner.fresh().ask(trial.case.clone());
        try_in_order(0..times, self.plan.jobs, run, |again| {
            (self.plan.progress)(Progress::Ran);
            repeats.push(again);
            Ok(())
        })?;
        for again in repeats {
            if trial.is_repeated_by(&again) {
                trial = again;
            } else if trial.run.start == Start::Warm {
                return Err(Halt::WarmDiffers);
            } else {
                let varies = !trial.has_met_a_limit() && !again.has_met_a_limit();
                return Ok((trial, varies.then_some(again.run)));
            }
        }
        Ok((trial, None))
    }

    /// A warm run that meets a limit is made again, which would double the wait.
    fn examiner_for(&self, like: &Trial) -> Examiner<'a> {
        if like.is_costly() { self.examiner.fresh() } else { self.examiner }
    }

    /// The first of these cases that `is_wanted`, and its place among them. It gives up after `runs`
    /// new ones. They run on all cores, but those after the one that is found count for nothing, so
    /// the result is that of running them one by one.
    fn first(
        &mut self,
        examiner: Examiner,
        cases: impl IntoIterator<Item = Case>,
        runs: usize,
        is_wanted: impl Fn(&Trial) -> bool + Sync,
    ) -> Result<Option<(usize, Trial)>, Halt> {
        let (mut new, mut known) = (IndexMap::new(), None);
        let runs = if self.costly < MOST_COSTLY { runs } else { 0 };
        for (nth, case) in cases.into_iter().enumerate() {
            match self.recall(&case) {
                Some(trial) if is_wanted(trial) => known = Some((nth, trial.clone())),
                Some(_) => (),
                None if new.len() == runs => break,
                None => _ = new.entry(case).or_insert(nth),
            }
            if known.is_some() {
                break;
            }
        }

        // A search that is slow on one board may be quick on a smaller one. One move is never slow.
        let (new, plan) = (Vec::from_iter(new), self.plan);
        let is_last = |trial: &Trial| is_wanted(trial) || trial.is_costly() && !plan.is_search();
        // The session alone decides which cases count. This only spares the others their runs.
        let largest = AtomicUsize::new(self.affordable.largest());
        let run = |at: usize| -> Result<_, Halt> {
            let (case, nth) = new[at].clone();
            let trial = (case.side() <= largest.load(Relaxed)).then(|| examiner.ask(case));
            Ok(trial.transpose()?.map(|trial| (nth, trial)))
        };
        let ends = |ran: &Option<(usize, Trial)>| ran.as_ref().is_some_and(|it| is_last(&it.1));
        let last = find_in_order(0..new.len(), plan.jobs, run, ends, |ran| {
            let (nth, trial) = ran.filter(|it| it.1.case.side() <= self.affordable.largest())?;
            (plan.progress)(Progress::Ran);
            if trial.has_timed_out() && plan.is_search() {
                self.affordable.lower(trial, true);
                largest.store(self.affordable.largest(), Relaxed);
                return None;
            }
            self.costly += usize::from(trial.is_costly() && !plan.is_search());
            self.remember(trial.clone());
            is_last(&trial).then_some((nth, trial))
        })?;
        Ok(last.filter(|(_, trial)| is_wanted(trial)).or(known))
    }
}
