//! Known mistakes as runnable models.
//!
//! A fault is one entry in `catalogue/`. Its models are put together from parts: a way to slide a
//! line, the directions that it spoils, a way to search, the order in which directions are tried.
//! Its explanation is in `report/words/faults.rs`, under its [`FaultKind`].

pub mod catalogue;
pub mod cut;
mod detail;
mod engine;
mod fault;
mod graph;
#[cfg(all(feature = "_internals", not(fuzzing)))]
pub mod greedy;
mod kind;
pub mod look;
mod recursion;
mod rule;
mod solution;

pub use catalogue::{engine_variants, line_variants, one_move_variants, solution_variants};
pub use detail::{Detail, Side};
pub use engine::EngineModel;
pub use fault::{Fault, Variant};
pub use kind::FaultKind;
pub use rule::{LineModel, orders};
pub use solution::{Predictor, SolutionModel};
