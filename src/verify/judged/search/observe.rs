//! Where no fault fits: what the failures have in common, stated as seen and no further.

use itertools::Itertools;

use crate::verify::judged::Trial;
use crate::verify::judged::range::{self, FEWEST};
use crate::verify::judged::session::Session;
use crate::verify::{Diagnosis, Observation, Verdict};

pub fn patterns(session: &Session) -> Diagnosis {
    if let Some(constant) = constant(session) {
        return Diagnosis::observed([constant]);
    }
    let seen = [answers(session), range::sizes(session.trials()), range::tiles(session.trials())];
    Diagnosis::observed(seen.into_iter().flatten())
}

fn constant(session: &Session) -> Option<Observation> {
    let answer = session.trials().map(Trial::number).all_equal_value().ok()??;
    let is_telling = session.trials().map(|trial| trial.tile).unique().count() >= FEWEST;
    is_telling.then_some(Observation::Constant { answer, boards: session.trials().len() })
}

fn answers(session: &Session) -> Option<Observation> {
    let failed = session.trials().filter(|trial| trial.verdict() == Verdict::WrongAnswer);
    let is_among_numbers = failed.clone().any(|trial| trial.run.output.has_several_numbers());
    let answers: Vec<_> = failed.map(|trial| (trial.number(), trial.tile)).collect();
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
