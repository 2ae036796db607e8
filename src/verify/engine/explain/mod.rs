//! Sorts an engine's wrong replies into defects, and explains each.
//!
//! A reply is blamed for its first wrong part, unless it only follows from another. For each part, a
//! model that predicts every reply is sought first. Failing that, a wrong board is taken apart: a
//! mix-up of directions or cells is undone, known faults are sought line by line, and what is left
//! is told by the laws that it breaks.

mod adapter;
mod fit;
mod laws;
mod lines;
mod sequels;

pub use adapter::own_tiles;
pub use laws::{Breach, ReplyLaw};

use super::ask::Survey;
use super::limits::EVERYDAY_TILE;
use super::sample::{Sample, WrongTurn};
use crate::faults::{Detail, FaultKind, engine_variants, one_move_variants};
use crate::protocol::{ReplyPart, TurnKind};
use crate::verify::{Cause, Diagnosis, Observation, Verdict, VerifyError};
use fit::EngineModels;

/// One way in which an engine fails.
#[derive(Clone, Debug)]
pub struct Defect {
    pub verdict: Verdict,
    /// There is none for what only counting shows.
    pub example: Option<WrongTurn>,
    pub diagnosis: Diagnosis,
    /// Whether the example is as it will be once the adapter is mended.
    pub is_behind_adapter: bool,
}

impl Defect {
    pub fn of(example: WrongTurn, diagnosis: Diagnosis) -> Self {
        let verdict = example.verdict();
        Self { verdict, example: Some(example), diagnosis, is_behind_adapter: false }
    }

    pub fn counted(diagnosis: Diagnosis) -> Self {
        Self { verdict: Verdict::WrongAnswer, example: None, diagnosis, is_behind_adapter: false }
    }

    /// Shown by the lightest of these wrong samples, if there is one.
    pub(in crate::verify) fn among<'a>(
        wrong: impl IntoIterator<Item = &'a Sample>,
        diagnosis: Diagnosis,
    ) -> Option<Self> {
        let lightest = wrong.into_iter().min_by_key(|sample| sample.weight())?;
        Some(Self::of(lightest.clone().into(), diagnosis))
    }

    pub fn wrong_part(&self) -> Option<ReplyPart> {
        self.example.as_ref()?.wrong_part()
    }

    /// Whether it is that of a game which stops taking keys with a move left.
    pub fn is_a_stop(&self) -> bool {
        let is_stop = |it: &Observation| matches!(it, Observation::Breaks(it) if it.law == ReplyLaw::StopsTooSoon);
        self.diagnosis.observations.iter().any(is_stop)
    }

    fn is_exotic(&self) -> bool {
        self.example.as_ref().is_some_and(|it| it.turn.after.largest() > EVERYDAY_TILE)
    }

    /// Whether all its causes are those of `other`, which says the same of another part.
    fn repeats(&self, other: &Self) -> bool {
        let (causes, known) = (&self.diagnosis.causes, &other.diagnosis.causes);
        let is_known = |cause: &Cause| known.iter().any(|it| it.kind == cause.kind);
        // Each thing that a reset keeps has to be mended.
        let is_kept = |cause: &Cause| matches!(cause.detail, Some(Detail::Kept(_)));
        !causes.is_empty() && causes.iter().all(|cause| is_known(cause) && !is_kept(cause))
    }
}

/// Every defect that a survey shows, the everyday ones first.
///
/// # Errors
/// If the oracle disagrees with itself.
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
    let mut defects = if part == ReplyPart::Board { lines::take(&mut ground) } else { Vec::new() };

    // The slide's laws go together, since one slip breaks several. Each other law stands alone.
    let (wrong, right): (Vec<&Sample>, Vec<_>) = ground.into_iter().partition(is_wrong);
    let family = |sample: &Sample| ReplyLaw::broken_by(sample).filter(|law| !law.is_of_the_slide());
    let mut families: Vec<_> = wrong.iter().map(|sample| family(sample)).collect();
    families.sort();
    families.dedup();
    for each in families {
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
