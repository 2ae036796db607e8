//! What this repository's own tests, benchmarks and fuzz targets for parsers need beyond the API.
//! It may change in any release. What is named here gets compiled, so fuzzing leaves most out.

#[cfg(not(fuzzing))]
pub mod board {
    pub use crate::board::{Symmetry, lines, origins, random};
}

#[cfg(not(fuzzing))]
pub mod search {
    pub use crate::implementations::board_after;
    pub use crate::search::fast::Solver;
    pub use crate::search::{levels, plain};
}

#[cfg(not(fuzzing))]
pub mod shrinking {
    pub use crate::differential::shrinking::{Shape, shrink_while, smaller, weight};
}

#[cfg(not(fuzzing))]
pub mod oracle {
    pub use crate::oracle::{answer, confirm, replay};
}

pub use crate::board::read_list;

pub mod problem {
    pub use crate::problem::{
        AnswerPosition, Format, MAX_N, Move, Output, PROBLEMS, allows, input,
    };
}

pub mod protocol {
    pub use crate::protocol::{Game, Mode, Play, Request};
    #[cfg(feature = "_programs")]
    pub use crate::protocol::{script, wire};
}

#[cfg(not(fuzzing))]
pub mod faults {
    pub use crate::faults::catalogue::catalogue;
    pub use crate::faults::{
        EngineModel, Predictor, SolutionModel, Variant, engine_variants, greedy, one_move_variants,
        solution_variants,
    };
}

#[cfg(not(fuzzing))]
pub mod cases {
    pub use crate::cases::edges::EDGE_LINES;
    pub use crate::cases::engine::{Scope, all_series, in_turn};
    pub use crate::cases::one_move;
    pub use crate::cases::solution::{SearchSuite, cover, families, plant, prepared, tight};
    #[cfg(feature = "proptest")]
    pub use crate::cases::strategy;
}

#[cfg(not(fuzzing))]
pub mod verify {
    pub use crate::in_order::try_in_order;
    pub use crate::verify::{Run, Start, engine, one_move};
}

pub mod text {
    pub use crate::report::words::Describe;
    #[cfg(feature = "_programs")]
    pub use crate::text::decode;
    pub use crate::text::excerpt;
}

#[cfg(feature = "_programs")]
pub mod program {
    pub use crate::program::system::System;
    #[cfg(feature = "cli")]
    pub use crate::program::{Language, Options, Program, Runner, build};
    pub use crate::program::{probe, readers, source};
}

#[cfg(feature = "_programs")]
pub mod trace {
    pub use crate::trace::{Layout, Log};
}
