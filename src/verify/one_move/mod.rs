//! Verifies a solution of a one-move problem. It is run as any solution is, and since it prints
//! whole boards, it is explained as an engine is.

mod diagnose;
mod frames;
mod scan;
mod session;
mod shrink;
mod trial;

pub use scan::Coverage;
pub use trial::Trial;

use super::run::{Halt, Run, Start};
use super::{
    Diagnosis, Listener, Observation, Progress, Stage, Verdict, Verification, VerifyError,
};
use crate::cases::one_move::MoveSuite;
use crate::faults::FaultKind;
use crate::problem::Move;
use crate::trace::{Finding, Seen, Trace};
use scan::Scan;
use session::Session;

/// A solution under test.
type Solution<'a> = &'a (dyn Fn(&[Move], Start) -> std::io::Result<Run> + Sync);

/// What to check.
pub struct Plan<'a> {
    pub suite: &'a MoveSuite,
    /// The user's own inputs, which go first.
    pub own: &'a [Vec<Move>],
    /// How many of the suite's cases follow them.
    pub cases: usize,
    pub jobs: usize,
    pub progress: Listener<'a>,
}

#[derive(Clone, Debug)]
pub struct Counterexample {
    pub trial: Trial,
    /// For a flaky solution, a run on the same input that went another way.
    pub other_run: Option<Run>,
    /// What is known of each of its faults. The first is the one that the trial shows.
    pub faults: Vec<Diagnosis>,
    /// Other moves that it was asked alone, and whether it fails each in the same way.
    pub others: Vec<(Move, bool)>,
}

pub type MoveVerification = Verification<Counterexample, Coverage>;

/// Runs the cases until one fails, then shrinks and diagnoses that one.
///
/// `hasty` runs the solution with a fraction of its time. One move takes next to none, so a hang is
/// found and shrunk that way, and only the smallest is waited for to the end.
///
/// # Errors
/// If the solution cannot be started, or the oracle disagrees with itself.
pub fn verify(
    solution: Solution,
    hasty: Option<Solution>,
    plan: &Plan,
) -> Result<MoveVerification, VerifyError> {
    match attempt(&mut Session::new(solution, plan), hasty) {
        Ok(Some(verification)) => Ok(verification),
        Ok(None) => verify(solution, None, plan),
        Err(Halt::Error(error)) => Err(error),
        Err(Halt::WarmDiffers) => verify(&|moves, _| solution(moves, Start::Fresh), None, plan),
    }
}

/// There is no verification where haste alone has made it fail.
fn attempt<'a>(
    session: &mut Session<'a>,
    hasty: Option<Solution<'a>>,
) -> Result<Option<MoveVerification>, Halt> {
    let progress = session.plan.progress;
    let (nth, first) = match scan::run(session, hasty.unwrap_or(session.solution))? {
        Scan::Failed { nth, trial } => (nth, trial),
        Scan::Passed { coverage, noisy } => {
            let counterexample = noisy.map(|trial| of_noise(session, trial)).transpose()?;
            let cases_run = session.plan.total();
            let coverage = Some(coverage);
            return Ok(Some(Verification { coverage, ..conclude(counterexample, cases_run) }));
        }
    };
    if let Some(hasty) = hasty.filter(|_| first.verdict() == Verdict::TimeLimit) {
        return Ok(of_hang(session, hasty, first)?.map(|found| conclude(Some(found), nth + 1)));
    }
    let show = |trial: &Trial| {
        let so_far = conclude(Some(Counterexample::unexplained(trial.clone())), nth + 1);
        progress(Progress::MoveFails(so_far.into()));
    };
    show(&first);
    progress(Progress::Begins(Stage::Shrinking));
    let smallest = shrink::smallest(session, first)?;
    show(&smallest);

    progress(Progress::Begins(Stage::Diagnosing));
    let (example, mut faults) = diagnose::faults(session, smallest)?;
    progress(Progress::Begins(Stage::Confirming));
    let (trial, other_run) = session.repeat(example)?;
    if other_run.is_some() {
        faults = vec![Diagnosis::observed([Observation::Varies])];
    }
    let others = session.like_or_right(&trial);
    Ok(Some(conclude(Some(Counterexample { trial, other_run, faults, others }), nth + 1)))
}

/// The smallest input that it does not end on, unless it does when it has all its time.
fn of_hang<'a>(
    session: &mut Session<'a>,
    hasty: Solution<'a>,
    first: Trial,
) -> Result<Option<Counterexample>, Halt> {
    let (patient, progress) =
        (std::mem::replace(&mut session.solution, hasty), session.plan.progress);
    progress(Progress::Begins(Stage::Shrinking));
    let smallest = shrink::smallest(session, first)?;
    let (example, faults) = diagnose::faults(session, smallest)?;
    progress(Progress::Begins(Stage::Confirming));
    let others = session.like_or_right(&example);
    let trial = Trial::new(patient, session.format, example.moves, Start::Fresh)?;
    Ok(trial.is_costly().then_some(Counterexample { trial, other_run: None, faults, others }))
}

/// Other text may itself be left over, as in a buffer that is printed after each board.
fn of_noise(session: &mut Session, first: Trial) -> Result<Counterexample, Halt> {
    let smallest = shrink::smallest(session, first)?;
    let (trial, faults) = diagnose::faults(session, smallest)?;
    Ok(Counterexample { faults, ..Counterexample::unexplained(trial) })
}

/// Drops the faults of the slide, where the program was seen to make the right one.
pub fn reconcile(verified: &mut MoveVerification, trace: &Trace) {
    let is_at_an_end =
        |it: &Finding| matches!(it.seen, Seen::InputMisread { .. } | Seen::BoardNotPrinted);
    if let Some(found) = &mut verified.counterexample
        && trace.findings.iter().any(is_at_an_end)
    {
        found
            .faults
            .retain(|fault| fault.causes.iter().all(|it| it.kind == FaultKind::WrongOrientation));
        verified.diagnosis = Diagnosis::merged(found.faults.iter());
    }
}

fn conclude(counterexample: Option<Counterexample>, cases_run: usize) -> MoveVerification {
    let verdict = match &counterexample {
        Some(Counterexample { other_run: Some(_), .. }) => Verdict::Flaky,
        Some(found) => found.trial.verdict(),
        None => Verdict::Passed,
    };
    let diagnosis = Diagnosis::merged(counterexample.iter().flat_map(|found| &found.faults));
    Verification { verdict, cases_run, counterexample, coverage: None, diagnosis }
}

impl Plan<'_> {
    fn total(&self) -> usize {
        self.own.len() + self.cases
    }

    /// A few of the cases, for a dearer check: the user's own, some of each kind, and the longest.
    pub fn few(&self) -> Vec<usize> {
        let is_chosen =
            |nth: usize| nth.is_multiple_of(self.cases.div_ceil(12)) || self.suite.is_longest(nth);
        let chosen = (0..self.cases).filter(|&nth| is_chosen(nth)).map(|nth| nth + self.own.len());
        (0..self.own.len()).chain(chosen).collect()
    }

    pub fn case(&self, nth: usize) -> Vec<Move> {
        self.own.get(nth).cloned().unwrap_or_else(|| self.suite.case(nth - self.own.len()))
    }
}

impl Counterexample {
    fn unexplained(trial: Trial) -> Self {
        Self { trial, other_run: None, faults: Vec::new(), others: Vec::new() }
    }

    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        std::iter::once(&self.trial.run).chain(&self.other_run)
    }
}
