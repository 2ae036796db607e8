//! The known faults. Each entry has a kind, and says how to run the fault.

mod adapter;
mod answer;
mod ending;
mod engine;
mod merge;
mod one_move;
mod play;
mod search;

use super::engine::EngineModel;
use super::fault::{Fault, Variant};
use super::rule::LineModel;
use super::solution::SolutionModel;

/// Every fault.
pub fn catalogue() -> impl Iterator<Item = &'static Fault> {
    let of_solutions = [merge::FAULTS, search::FAULTS, answer::FAULTS, one_move::FAULTS];
    of_solutions
        .into_iter()
        .chain([engine::FAULTS, ending::FAULTS, play::FAULTS, adapter::FAULTS])
        .flatten()
}

/// Every way that the catalogue knows to get a problem of `moves` moves wrong.
pub fn solution_variants(moves: usize) -> Vec<Variant<SolutionModel>> {
    catalogue().flat_map(|fault| fault.in_solutions(moves)).collect()
}

/// Every way that the catalogue knows to get an engine or its adapter wrong.
pub fn engine_variants() -> Vec<Variant<EngineModel>> {
    catalogue().flat_map(Fault::in_engines).collect()
}

/// Every way that the catalogue knows to get the slide of a one-move problem wrong.
pub fn one_move_variants() -> Vec<Variant<EngineModel>> {
    catalogue().flat_map(Fault::in_one_move).collect()
}

/// Every way that the catalogue knows to slide one line of an engine wrongly.
pub fn line_variants() -> Vec<Variant<LineModel>> {
    catalogue().flat_map(Fault::in_lines).collect()
}
