//! Turns the models that predicted a candidate into causes. A wrong cause is worse than none.

use super::engine::Breach;
use crate::board::Size;
use crate::faults::{Detail, FaultKind, Variant};

/// A model must predict at least this many wrong answers exactly.
pub(super) const FEWEST_WRONG: usize = 3;

/// What is known of why a candidate fails.
#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    /// Faults whose models predict every answer. More than one means that no board that was tried
    /// tells them apart.
    pub causes: Vec<Cause>,
    /// How strong the case for them is.
    pub evidence: Option<Evidence>,
    /// Where no fault fits: what was seen, and no more.
    pub observations: Vec<Observation>,
}

/// A fault of the catalogue that predicts a candidate's answers.
#[derive(Clone, Debug)]
pub struct Cause {
    pub kind: FaultKind,
    pub detail: Option<Detail>,
}

/// What a candidate's failures have in common. `passed` counts the boards of the other sort.
#[derive(Clone, Debug)]
pub enum Observation {
    /// The same board gives different results.
    Varies,
    Constant {
        answer: u64,
        boards: usize,
    },
    /// It is right once a line with 1 stands before its input.
    ReadsTestCount,
    /// It answers the problem of this name.
    OtherProblem(&'static str),
    /// The output has no answer for the board with this index, which takes this label.
    NoAnswer {
        nth: usize,
        label: String,
    },
    /// An answer is not just the cells of a board, which has so many.
    CellCount(usize),
    /// It fails only where an input holds so many boards.
    NeedsBoards(usize),
    AmongOtherNumbers,
    NeverATile {
        wrong: usize,
    },
    AlwaysTooLow {
        wrong: usize,
    },
    AlwaysTooHigh {
        wrong: usize,
    },
    OnlyLargeBoards {
        least: u64,
        passed: usize,
    },
    OnlySmallBoards {
        most: u64,
        passed: usize,
    },
    OnlyLargeAnswers {
        least: u64,
        passed: usize,
    },
    /// An engine's failure does not shrink below this tile, which it may be known to hold.
    NeedsTile {
        tile: u64,
        is_held: bool,
    },
    /// It comes with the score of a move, whatever tiles make that up.
    NeedsScore {
        passed: u64,
        failed: u64,
    },
    /// An engine gives no board of one size, and is right on another.
    OtherSize {
        asked: Size,
        works: Size,
    },
    Breaks(Breach),
    /// Asked alone, an engine is right.
    DependsOnEarlierRequests,
    /// A game is right until it has begun another by its own restart.
    OnlyAfterRestart,
}

/// The answers that a model predicted, and how many of those were wrong ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Evidence {
    pub wrong: usize,
    pub boards: usize,
}

impl Cause {
    /// Whether the answer is always the largest tile of the input.
    pub fn is_starting_maximum(&self) -> bool {
        matches!(self.detail, Some(Detail::MoveCount { made: 0, .. }))
    }
}

impl Evidence {
    pub(super) fn count(&mut self, is_wrong: bool) {
        self.boards += 1;
        self.wrong += usize::from(is_wrong);
    }
}

impl Diagnosis {
    /// The causes among `survivors`, which no answer has refuted. They are in catalogue order.
    pub(super) fn of<'a, M: 'a>(
        survivors: impl IntoIterator<Item = (&'a Variant<M>, Evidence)>,
    ) -> Self {
        let proven = survivors.into_iter().filter(|(_, evidence)| evidence.wrong >= FEWEST_WRONG);
        let (variants, evidence): (Vec<_>, Vec<_>) = proven.unzip();
        Self {
            causes: variants.chunk_by(|a, b| a.fault.kind == b.fault.kind).map(cause).collect(),
            evidence: evidence.into_iter().min(),
            observations: Vec::new(),
        }
    }

    /// Whether it is written for another input than the one that it was given.
    pub fn is_of_the_input(&self) -> bool {
        matches!(
            self.observations[..],
            [Observation::ReadsTestCount | Observation::OtherProblem(_)]
        )
    }

    /// The other problem that it answers, if it is known to.
    pub fn other_problem(&self) -> Option<&'static str> {
        if let [Observation::OtherProblem(name)] = self.observations[..] {
            Some(name)
        } else {
            None
        }
    }

    /// All that is known of several faults. Every fault under which nothing merges gives the same
    /// answers. Those are then all that is known, so they are stated once, and none is guessed at.
    pub fn merged(faults: &[Self]) -> Self {
        let mut causes: Vec<Cause> = faults.iter().flat_map(|it| it.causes.clone()).collect();
        if causes.iter().any(Cause::is_starting_maximum) {
            causes.retain(Cause::is_starting_maximum);
        }
        let observations = faults.iter().flat_map(|it| it.observations.clone()).collect();
        Self { causes, evidence: faults.iter().find_map(|it| it.evidence), observations }
    }

    /// One fault, found by other means than a model that predicts every answer.
    pub(super) fn naming(kind: FaultKind, detail: Option<Detail>) -> Self {
        Self { causes: vec![Cause { kind, detail }], ..Self::default() }
    }

    pub fn observed(observations: impl IntoIterator<Item = Observation>) -> Self {
        Self { observations: observations.into_iter().collect(), ..Self::default() }
    }
}

/// One fault, with the detail of its variants if they have it in common.
fn cause<M>(variants: &[&Variant<M>]) -> Cause {
    let Variant { fault, detail, .. } = variants[0];
    let is_shared = variants.iter().all(|variant| variant.detail == *detail);
    Cause { kind: fault.kind, detail: detail.clone().filter(|_| is_shared) }
}
