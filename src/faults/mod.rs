//! Known mistakes as runnable models, each with its explanation.
//!
//! A fault is one entry in `catalogue/`. Its models are put together from parts: a way to tilt a
//! line, the directions that it spoils, a way to search, the order in which directions are tried.

mod catalogue;
pub mod engine;
mod graph;
mod rule;
pub mod solution;
mod walks;

use crate::text::Text;
use engine::EngineModel;
use rule::Tilt;
use solution::SolutionModel;

/// A known mistake.
pub struct Fault {
    /// Its name in JSON, which never changes.
    pub id: &'static str,
    /// What goes wrong, and what to look for in the code.
    en: &'static str,
    ko: &'static str,
    models: Models,
}

enum Models {
    /// Wrong ways to tilt a line, which engines and solutions both have.
    Tilts(&'static [Tilt]),
    /// Variants of the right solution, which is the argument.
    Solutions(fn(SolutionModel) -> Vec<SolutionModel>),
    Engines(fn() -> Vec<EngineModel>),
}

/// One runnable form of a fault.
pub struct Variant<M> {
    pub fault: &'static Fault,
    /// What sets it apart from the fault's other variants, where a user would care.
    pub detail: Text,
    pub model: M,
}

impl Fault {
    pub fn explanation(&self) -> Text {
        Text { en: self.en.into(), ko: self.ko.into() }
    }
}

/// Every fault.
pub fn catalogue() -> impl Iterator<Item = &'static Fault> {
    catalogue::PARTS.into_iter().flatten()
}

/// Every way that the catalogue knows to get a problem of `moves` moves wrong.
pub fn solution_variants(moves: usize) -> Vec<Variant<SolutionModel>> {
    let right = || SolutionModel::right(moves);
    variants(SolutionModel::detail, |models| match models {
        Models::Tilts(tilts) => rule::spread(tilts).map(|rule| right().tilting(rule)).collect(),
        Models::Solutions(vary) => vary(right()),
        Models::Engines(_) => Vec::new(),
    })
}

/// Every way that the catalogue knows to get an engine or its adapter wrong.
pub fn engine_variants() -> Vec<Variant<EngineModel>> {
    variants(EngineModel::detail, |models| match models {
        Models::Tilts(tilts) => rule::spread(tilts).map(EngineModel::tilting).collect(),
        Models::Solutions(_) => Vec::new(),
        Models::Engines(list) => list(),
    })
}

fn variants<M>(detail: fn(&M) -> Text, expand: impl Fn(&Models) -> Vec<M>) -> Vec<Variant<M>> {
    let of = |fault: &'static Fault| {
        let models = expand(&fault.models).into_iter();
        models.map(move |model| Variant { fault, detail: detail(&model), model })
    };
    catalogue().flat_map(of).collect()
}
