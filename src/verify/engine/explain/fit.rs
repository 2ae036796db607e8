//! Finds the catalogue's faults whose models give exactly an engine's replies.

use crate::faults::{EngineModel, Variant};
use crate::protocol::{ReplyPart, TurnKind};
use crate::verify::engine::sample::Sample;
use crate::verify::{Diagnosis, Evidence};

pub struct EngineModels(pub Vec<Variant<EngineModel>>);

impl EngineModels {
    /// The faults that predict this part of every sample. A loose model fits a few chosen samples
    /// too easily, so it counts only if these are `all` there are.
    pub fn fit(&self, samples: &[&Sample], part: ReplyPart, all: bool) -> Diagnosis {
        let is_wrong = |sample: &&Sample| sample.wrong_part() == Some(part);
        // The wrong ones go first, because they refute most models at once.
        let (wrong, right): (Vec<&Sample>, Vec<_>) = samples.iter().partition(|it| is_wrong(it));
        // No model knows what a loaded game had scored before.
        let is_left_over = part == ReplyPart::Score
            && wrong.iter().any(|sample| sample.turn.kind == TurnKind::Load);
        let fits = |variant: &&Variant<EngineModel>| {
            wrong.iter().chain(&right).all(|sample| {
                let predicted = variant.model.reply(&sample.turn, &sample.got);
                // A model that is silent on the part that is wrong has not explained it.
                !predicted.differs_in(&sample.got, part)
                    && (predicted.reports(part) || !is_wrong(sample))
            })
        };
        let mut fitting: Vec<_> = self.0.iter().filter(|_| !is_left_over).filter(fits).collect();
        if !all || fitting.iter().any(|variant| !variant.model.is_loose) {
            fitting.retain(|variant| !variant.model.is_loose);
        }
        let evidence = Evidence { wrong: wrong.len(), boards: samples.len() };
        Diagnosis::of(fitting.into_iter().map(|variant| (variant, evidence)))
    }
}
