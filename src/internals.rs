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
        AnswerPosition, Case, Format, MAX_N, Move, Output, PROBLEMS, Task, allows, input,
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
        EngineModel, Predictor, SolutionModel, Variant, cut, engine_variants, greedy, look,
        one_move_variants, solution_variants,
    };
}

#[cfg(not(fuzzing))]
pub mod cases {
    pub use crate::cases::Suite;
    pub use crate::cases::edges::EDGE_LINES;
    pub use crate::cases::engine::{Scope, all_series, in_turn};
    pub use crate::cases::one_move;
    pub use crate::cases::search::{SearchSuite, cover, families, force, plant, prepared, tight};
    #[cfg(feature = "proptest")]
    pub use crate::cases::strategy;
}

#[cfg(not(fuzzing))]
pub mod verify {
    pub use crate::in_order::try_in_order;
    pub use crate::verify::{Diagnosis, VerifyError, engine, judged};
}

pub mod text {
    pub use crate::report::words::Describe;
    #[cfg(feature = "_programs")]
    pub use crate::text::decode;
    pub use crate::text::excerpt;
}

#[cfg(feature = "_programs")]
pub mod program {
    #[cfg(feature = "cli")]
    pub use crate::build::{Language, Options, from_source};
    pub use crate::build::{adapt, probe};
    pub use crate::run::MAX_PARENTS;
    pub use crate::run::system::System;
    #[cfg(feature = "cli")]
    pub use crate::run::{Program, Runner};
    pub use crate::source::{Dialect, SourceFile};
}

/// The readers of what tools write.
#[cfg(feature = "_programs")]
pub mod readers {
    pub use crate::build::cache::headers;
    pub use crate::build::probe::restore_lines;
    pub use crate::run::error_text::{select, traceback};
    pub use crate::run::incidents::read as incidents;
    pub use crate::run::system::pe::stack_field;
    pub use crate::run::warm::read_usage;
    pub use crate::trace::locate::Layout;
    pub use crate::trace::record::Log;
}
