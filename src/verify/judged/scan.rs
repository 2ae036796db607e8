//! Runs the cases in their order, on all cores, until one fails. After a time-out, a search goes on
//! with those that it can afford.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::coverage::{Assurance, JudgedCoverage};
use super::examiner::{Examiner, Halt};
use super::plan::JudgedPlan;
use super::run::Start;
use super::session::Session;
use super::trial::Trial;
use crate::cases::Suite;
use crate::in_order::find_in_order;
use crate::problem::AnswerPosition;
use crate::verify::Progress;

/// This many of the first cases are kept as evidence: of a search, and of one move.
const REMEMBERED: usize = 64;
const REMEMBERED_MOVES: usize = 1000;

/// This many cases decide where a noisy search puts its answer.
const POSITION_SAMPLE: usize = 12;

/// One warm case in this many is run in a fresh process too.
const BOTH_WAYS_EVERY: usize = 100;

pub enum Scan {
    /// Every answer was right. `noisy` is the first that stood among other text.
    Passed {
        coverage: JudgedCoverage,
        noisy: Option<Trial>,
    },
    /// So was every answer that came in time. `passed` counts those, and gives their largest N.
    Slow {
        nth: usize,
        passed: (usize, usize),
    },
    Failed {
        nth: usize,
        trial: Trial,
    },
}

/// A trial, and its place in the order.
type Numbered = (usize, Trial);

/// What the cases have shown so far.
#[derive(Default)]
struct Scanned {
    coverage: JudgedCoverage,
    first_time_out: Option<usize>,
    /// Whether a slow solution has had all the cases that it can afford.
    is_spent: bool,
    noisy: Option<Trial>,
    /// The first case that fails if the answer stands first, and the first if it stands last.
    failures: [Option<Numbered>; 2],
    /// The warm cases that took the most time and the most memory.
    slowest: Option<Numbered>,
    most_memory: Option<Numbered>,
}

pub fn run(session: &mut Session) -> Result<Scan, Halt> {
    let (examiner, plan, total) = (session.examiner, session.plan, session.plan.total());
    let mut scanned = Scanned::default();

    // What has been scanned alone decides which cases count. This only spares the others their runs.
    let affordable = AtomicUsize::new(usize::MAX);
    let run = |nth: usize| {
        let is_spared = plan.is_search() && plan.side(nth) > affordable.load(Relaxed);
        Ok::<_, Halt>((nth, (!is_spared).then(|| run_case(examiner, plan, nth)).transpose()?))
    };
    let is_last = |(_, trial): &(usize, Option<Trial>)| {
        !plan.is_search() && trial.as_ref().is_some_and(|it| !it.has_right_logic())
    };
    let mut consume = |(nth, trial): (usize, Option<Trial>)| {
        if let Some(trial) = trial.filter(|it| it.case.side() <= scanned.largest(session)) {
            if !trial.has_timed_out() {
                scanned.coverage.add_case(&trial);
            }
            let is_charged = nth >= plan.own.len() + REMEMBERED;
            scanned.is_spent = is_charged && session.affordable.charge(trial.board());
            scanned.add(session, nth, trial);
        }
        affordable.store(scanned.largest(session), Relaxed);
        let announced = scanned.announce(session, nth);
        (announced.is_err() || scanned.has_failed()).then_some(announced)
    };
    (plan.progress)(Progress::Cases { done: 0, passed: 0, total });
    // The first case runs alone, so that a solution that always hangs does so on one core.
    for (cases, jobs) in [(0..total.min(1), 1), (1..total, plan.jobs)] {
        if find_in_order(cases, jobs, run, is_last, &mut consume)?.transpose()?.is_some() {
            break;
        }
    }
    if scanned.is_passing() {
        scanned.refresh_dearest(session)?;
    }
    scanned.conclude(session)
}

/// The first case and the longest are run as a judge would run them, and so are timed.
fn run_case(examiner: Examiner, plan: &JudgedPlan, nth: usize) -> Result<Trial, Halt> {
    let trial = match nth {
        _ if plan.is_longest(nth) => examiner.fresh().patient().ask(plan.case(nth))?,
        0 => examiner.fresh().ask(plan.case(nth))?,
        _ => examiner.ask(plan.case(nth))?,
    };
    let is_checked = trial.run.start == Start::Warm && nth % BOTH_WAYS_EVERY == 2;
    if is_checked { refresh(examiner, trial) } else { Ok(trial) }
}

/// The same trial from a fresh process, which must give the same answer or none.
fn refresh(examiner: Examiner, warm: Trial) -> Result<Trial, Halt> {
    let reading = |it: &Trial| (AnswerPosition::BOTH.map(|at| it.is_right_at(at)), it.flaw());
    let (due, fresh) = (reading(&warm), examiner.fresh().ask(warm.case)?);
    if fresh.has_timed_out() || reading(&fresh) == due { Ok(fresh) } else { Err(Halt::WarmDiffers) }
}

impl Scanned {
    fn add(&mut self, session: &mut Session, nth: usize, trial: Trial) {
        let is_search = session.plan.is_search();
        if trial.has_timed_out() && is_search {
            self.first_time_out.get_or_insert(nth);
            return session.affordable.lower(trial, false);
        }
        let (run, numbered) = (&trial.run, || (nth, trial.clone()));
        for (failure, position) in self.failures.iter_mut().zip(AnswerPosition::BOTH) {
            if !trial.is_right_at(position) {
                failure.get_or_insert_with(numbered);
            }
        }
        if trial.answers.is_noisy {
            self.noisy.get_or_insert_with(|| trial.clone());
        }
        self.coverage.add_run(&trial);
        if run.start == Start::Warm {
            self.slowest.take_if(|(_, slowest)| slowest.run.cpu < run.cpu);
            self.slowest.get_or_insert_with(numbered);
            self.most_memory.take_if(|(_, most_memory)| most_memory.run.memory < run.memory);
            self.most_memory.get_or_insert_with(numbered);
        }
        if nth < if is_search { REMEMBERED } else { REMEMBERED_MOVES } || self.has_failed() {
            session.remember(trial);
        }
    }

    /// Runs the slowest and the largest warm case in fresh processes, for their time and memory.
    fn refresh_dearest(&mut self, session: &mut Session) -> Result<(), Halt> {
        let mut dearest =
            Vec::from_iter(self.slowest.take().into_iter().chain(self.most_memory.take()));
        dearest.dedup_by_key(|(nth, _)| *nth);
        let (examiner, jobs) = (session.examiner.patient(), session.plan.jobs);
        let run = |at: usize| {
            let (nth, warm) = dearest[at].clone();
            Ok((nth, refresh(examiner, warm)?))
        };
        let consume = |(nth, fresh)| {
            self.add(session, nth, fresh);
            (!self.is_passing()).then_some(())
        };
        find_in_order(0..dearest.len(), jobs, run, |_| false, consume).map(drop)
    }

    fn is_passing(&self) -> bool {
        self.first_time_out.is_none() && !self.has_failed()
    }

    /// The largest N of a case that still counts.
    fn largest(&self, session: &Session) -> usize {
        if self.is_spent { 0 } else { session.affordable.largest() }
    }

    /// Tells how things stand after this case.
    fn announce(&self, session: &Session, nth: usize) -> Result<(), Halt> {
        let (done, total) = (nth + 1, session.plan.total());
        let passed = self.first_time_out.unwrap_or(if self.has_failed() { nth } else { done });
        (session.plan.progress)(Progress::Cases { done, passed, total });
        match &session.affordable.time_out {
            Some(trial) if self.first_time_out == Some(nth) => session.show(nth, trial),
            _ => Ok(()),
        }
    }

    /// Whether no position has held the right answer every time.
    fn has_failed(&self) -> bool {
        self.failures.iter().all(Option::is_some)
    }

    fn conclude(self, session: &mut Session) -> Result<Scan, Halt> {
        let Self { coverage, noisy, failures, first_time_out, .. } = self;
        let plan = session.plan;
        if let [Some(first), Some(last)] = failures {
            if noisy.is_some() && plan.is_search() {
                session.try_all((0..POSITION_SAMPLE).map(|nth| plan.case(nth)))?;
            }
            let position = likeliest_position(session);
            session.read_answers_at(position);
            let (nth, trial) = if position == AnswerPosition::First { first } else { last };
            return Ok(Scan::Failed { nth, trial: Trial { position, ..trial } });
        }
        if let Some(nth) = first_time_out {
            // Only a search goes on after a time-out, and each of its cases is one board.
            let largest = coverage.sides.last().copied().unwrap_or(0);
            return Ok(Scan::Slow { nth, passed: (coverage.boards, largest) });
        }
        let assurance = match plan.suite {
            Suite::Largest(suite) => Some(Assurance::Sequences {
                moves: suite.moves(),
                forced_classes: suite.forced_classes(plan.cases),
            }),
            Suite::OneMove(suite) => {
                suite.is_exhaustive(plan.cases).then_some(Assurance::EveryPattern)
            }
        };
        // The other position may have held other text.
        let position = AnswerPosition::BOTH[usize::from(failures[1].is_none())];
        let noisy = noisy.map(|trial| Trial { position, ..trial });
        Ok(Scan::Passed { coverage: JudgedCoverage { assurance, ..coverage }, noisy })
    }
}

/// Where the solution most often has the right answer, or at least a number.
fn likeliest_position(session: &Session) -> AnswerPosition {
    let rank = |&position: &AnswerPosition| {
        let right = session.trials().filter(|trial| trial.is_right_at(position));
        (right.count(), session.trials().filter_map(|it| it.run.output.number(position)).count())
    };
    std::cmp::max_by_key(AnswerPosition::First, AnswerPosition::Last, rank)
}
