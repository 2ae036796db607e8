//! What a command has to say beside a report.

use std::path::PathBuf;

#[derive(Default)]
pub struct Remarks {
    pub notices: Vec<Notice>,
    /// Where the counterexamples were written.
    pub saved: Vec<PathBuf>,
}

/// What is amiss with the command, and not with a candidate.
#[derive(Clone, Debug)]
pub enum Notice {
    UnusedFlag(&'static str),
    /// A failure that was saved in this file.
    NotReplayable(PathBuf, Unreplayable),
    /// A list of boards gives an answer that is not the oracle's.
    DisputedAnswer {
        path: PathBuf,
        line: usize,
        given: u64,
        right: u64,
        moves: usize,
    },
}

/// Why a saved failure does not come again under `--inputs`.
#[derive(Clone, Copy, Debug)]
pub enum Unreplayable {
    NoLoad,
    NewGame,
    OnlyInPlay,
}
