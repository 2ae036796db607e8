//! Where no fault fits: what the failures have in common, stated as seen and no further.

use rustc_hash::FxHashSet;

use super::session::{Session, Trial};
use crate::verify::{Diagnosis, Observation, Verdict};

/// Fewer boards than this make no pattern.
const FEWEST: usize = 3;

pub fn patterns(session: &Session) -> Diagnosis {
    if let Some(constant) = constant(session) {
        return Diagnosis::observed([constant]);
    }
    Diagnosis::observed([answers(session), sizes(session), tiles(session)].into_iter().flatten())
}

pub fn sizes_alone(session: &Session) -> Diagnosis {
    Diagnosis::observed(sizes(session))
}

fn constant(session: &Session) -> Option<Observation> {
    let trials = session.trials();
    let mut answers = trials.iter().map(|trial| trial.run.output.number(session.position));
    let answer = answers.next()??;
    let due: FxHashSet<u64> = trials.iter().map(|trial| trial.expected).collect();
    let is_constant = due.len() >= FEWEST && answers.all(|each| each == Some(answer));
    is_constant.then_some(Observation::Constant { answer, boards: trials.len() })
}

fn answers(session: &Session) -> Option<Observation> {
    let failed =
        session.trials().iter().filter(|trial| session.verdict(trial) == Verdict::WrongAnswer);
    let is_among_numbers = failed.clone().any(|trial| trial.run.output.has_several_numbers());
    let answers: Vec<_> =
        failed.map(|trial| (trial.run.output.number(session.position), trial.expected)).collect();
    let wrong = Some(answers.len()).filter(|&count| count >= FEWEST)?;
    let all = |holds: fn(u64, u64) -> bool| {
        answers.iter().all(|&(got, expected)| got.is_some_and(|got| holds(got, expected)))
    };
    if is_among_numbers {
        // Which of them is meant for the answer is a guess, so nothing is said of that one.
        Some(Observation::AmongOtherNumbers)
    } else if answers.iter().all(|(got, _)| !got.is_some_and(u64::is_power_of_two)) {
        Some(Observation::NeverATile { wrong })
    } else if all(|got, expected| got < expected) {
        Some(Observation::AlwaysTooLow { wrong })
    } else if all(|got, expected| got > expected) {
        Some(Observation::AlwaysTooHigh { wrong })
    } else {
        None
    }
}

fn sizes(session: &Session) -> Option<Observation> {
    let (least, most, passed) = failing_range(session, |trial| trial.board.rows() as u64)?;
    // Most faults need some room to show, so N ≥ 4 says nothing.
    match (least, most) {
        (5.., _) => Some(Observation::OnlyLargeBoards { least, passed }),
        (_, ..=2) => Some(Observation::OnlySmallBoards { most, passed }),
        _ => None,
    }
}

fn tiles(session: &Session) -> Option<Observation> {
    let (least, _, passed) = failing_range(session, |trial| trial.expected)?;
    (least > 256).then_some(Observation::OnlyLargeAnswers { least, passed })
}

/// The least and the greatest `measure` of the failures, and how many boards passed outside them.
fn failing_range(session: &Session, measure: fn(&Trial) -> u64) -> Option<(u64, u64, usize)> {
    let (passed, failed): (Vec<_>, Vec<_>) =
        session.trials().iter().partition(|trial| session.verdict(trial) == Verdict::Passed);
    let failed = failed.into_iter().map(measure);
    let (least, most) = (failed.clone().min()?, failed.max()?);
    let outside =
        passed.into_iter().filter(|trial| !(least..=most).contains(&measure(trial))).count();
    (outside >= FEWEST).then_some((least, most, outside))
}
