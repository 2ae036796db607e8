//! The known faults. Each entry says what goes wrong, what to look for, and how to run it.

mod adapter;
mod answer;
mod engine;
mod merge;
mod search;

use super::Fault;

pub const PARTS: [&[Fault]; 5] =
    [merge::FAULTS, search::FAULTS, answer::FAULTS, engine::FAULTS, adapter::FAULTS];
