//! Sorts an engine's wrong replies into defects, and explains each.
//!
//! A reply is blamed for its first wrong part, unless it only follows from another. For each part, a
//! model that predicts every reply is sought first. Failing that, a wrong board is taken apart: a
//! mix-up of directions or cells is undone, known faults are sought line by line, and what is left
//! is told by the laws that it breaks.

mod adapter;
mod fit;
mod laws;
mod line_faults;
mod moved_line;
mod sequels;

pub use adapter::own_tiles;
pub use laws::{Breach, ReplyLaw};

use itertools::Itertools;

use super::ask::Survey;
use super::defect::Defect;
use super::sample::Sample;
use crate::faults::{FaultKind, engine_variants, one_move_variants};
use crate::protocol::{ReplyPart, TurnKind};
use crate::verify::{Diagnosis, Observation, VerifyError};
use fit::EngineModels;

/// Every defect that a survey shows, the everyday ones first.
pub fn all(survey: &Survey) -> Result<Vec<Defect>, VerifyError> {
    if let Some(defect) = own_tiles(&survey.samples) {
        return Ok(vec![defect]);
    }
    let models = EngineModels(engine_variants());
    let (samples, stop) = sequels::set_aside(survey);
    let mut found = Vec::from_iter(stop);
    match adapter::mended(&models, &samples)? {
        Some((defect, mended)) => {
            let behind = of_replies(&models, &mended).into_iter();
            found.insert(0, defect);
            found.extend(behind.map(|defect| Defect { is_behind_adapter: true, ..defect }));
        }
        None => found.extend(of_replies(&models, &samples)),
    }
    let mut errors: Vec<_> = survey.errors.iter().collect();
    errors.sort_by_key(|error| (error.verdict() as u8, error.weight()));
    errors.dedup_by_key(|error| error.verdict());
    found.extend(errors.into_iter().map(|error| Defect::of(error.clone(), Diagnosis::default())));

    // The adapter's table of directions most likely names the legal moves too.
    let is_misled = |defect: &Defect| {
        defect.diagnosis.causes.iter().any(|it| it.kind == FaultKind::AdapterDirections)
    };
    if found.iter().any(is_misled) {
        found.retain(|defect| defect.wrong_part() != Some(ReplyPart::Legal));
    }
    found.sort_by_key(Defect::is_exotic);
    let mut defects: Vec<Defect> = Vec::new();
    for defect in found {
        if !defects.iter().any(|earlier| defect.repeats(earlier)) {
            defects.push(defect);
        }
    }
    Ok(defects)
}

/// The defects of a candidate that has a slide and nothing else: no adapter, and no score.
pub fn of_slides(samples: Vec<&Sample>) -> Vec<Defect> {
    of_part(&EngineModels(one_move_variants()), samples, ReplyPart::Board)
}

fn of_replies(models: &EngineModels, samples: &[Sample]) -> Vec<Defect> {
    let mut defects = Vec::new();
    for part in ReplyPart::ALL {
        // The legal moves are a matter of the board alone, however it came about.
        let start = |sample: &Sample| {
            Some(sample.turn.kind)
                .filter(|_| sample.turn.direction.is_none() && part != ReplyPart::Legal)
        };
        for kind in [None, Some(TurnKind::Reset), Some(TurnKind::Load)] {
            let tests_part = |sample: &&Sample| {
                let is_compared = sample.got.reports(part) && sample.turn.expected.reports(part);
                start(sample) == kind
                    && is_compared
                    && sample.wrong_part().is_none_or(|it| it >= part)
            };
            defects.extend(of_part(models, samples.iter().filter(tests_part).collect(), part));
        }
    }
    defects
}

/// The defects in one part, among the samples in which it can be judged.
fn of_part(models: &EngineModels, mut ground: Vec<&Sample>, part: ReplyPart) -> Vec<Defect> {
    let is_wrong = |sample: &&Sample| sample.wrong_part() == Some(part);
    let whole = |ground: &[&Sample], all| {
        let wrong: Vec<_> = ground.iter().copied().filter(is_wrong).collect();
        let diagnosis = (!wrong.is_empty()).then(|| models.fit(ground, part, all))?;
        Defect::among(wrong, diagnosis).filter(|defect| !defect.diagnosis.causes.is_empty())
    };
    if !ground.iter().any(is_wrong) {
        return Vec::new();
    }
    if let Some(defect) = whole(&ground, true) {
        return vec![defect];
    }
    let mut defects =
        if part == ReplyPart::Board { line_faults::take(&mut ground) } else { Vec::new() };

    // The slide's laws go together, since one slip breaks several. Each other law stands alone.
    let (wrong, right): (Vec<&Sample>, Vec<_>) = ground.into_iter().partition(is_wrong);
    let family = |sample: &Sample| ReplyLaw::broken_by(sample).filter(|law| !law.is_of_the_slide());
    for each in wrong.iter().map(|sample| family(sample)).sorted().dedup() {
        let members: Vec<_> = wrong.iter().copied().filter(|it| family(it) == each).collect();
        if let Some(defect) = whole(&[&members[..], &right].concat(), false) {
            defects.push(defect);
            continue;
        }
        let breaches = laws::breaches(&members).into_iter().map(Observation::Breaks);
        defects.extend(Defect::among(members, Diagnosis::observed(breaches)));
        // A slide that is wrong in an unknown way may pass for any fault of the new tile.
        if each.is_none() {
            break;
        }
    }
    defects
}
