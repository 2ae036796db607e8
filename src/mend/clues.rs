//! Puts the edits in the order in which to try them: the plainest, nearest to a suspect, first.

use std::ops::Range;

use itertools::Itertools;

use super::propose::{EditKind, EditPlace, Proposal};
use crate::faults::FaultKind;
use crate::source::Span;
use crate::text::regex;
use crate::trace::{Finding, Role, Seen};
use crate::verify::Cause;

/// So many suspects of a finding count, though a report shows fewer.
const MOST_SUSPECTS: usize = 8;

/// What it takes from an edit's oddness that the finding or the cause calls for its kind.
const CALLED_FOR: f64 = 0.5;

/// What it adds that the edit lies in no function of a suspect's.
const ELSEWHERE: f64 = 1.3;

/// What it adds that the edit is of other clones than those that fail.
const MISFIT: f64 = 1.4;

/// So many bytes are near.
const NEAR: usize = 2500;

/// Each of these is the cure of one fault, and harms no program that lacks it.
const OF_ONE_FAULT: [EditKind; 3] = [EditKind::DeepCopy, EditKind::Marks, EditKind::Max];

/// What is known of a failure before any edit is tried.
pub struct Clues {
    /// Each with what an edit there costs.
    suspects: Vec<(Span, f64)>,
    kinds: Vec<EditKind>,
    /// How many directions were seen to move wrongly, if that is all of those that do, or several.
    directions: Option<usize>,
}

impl Clues {
    pub fn new(findings: &[Finding], causes: &[Cause]) -> Self {
        let of_finding = |(nth, finding): (usize, &Finding)| {
            let cost = move |(rank, role)| {
                if role == Role::Mends { -1.0 } else { 0.07 * rank as f64 + 0.2 * nth as f64 }
            };
            let suspects = finding.suspects.iter().take(MOST_SUSPECTS).enumerate();
            suspects.map(move |(rank, it)| (it.span.clone(), cost((rank, it.role)))).collect_vec()
        };
        let of_causes = causes.iter().flat_map(|it| called_for_by(it.kind));
        let spread = findings.iter().find_map(|it| {
            if let Seen::WrongMove(it) = &it.seen { it.spread.as_ref() } else { None }
        });
        Self {
            directions: spread
                .filter(|it| it.is_all || it.failing.len() > 1)
                .map(|it| it.failing.len()),
            suspects: findings.iter().enumerate().flat_map(of_finding).collect(),
            kinds: findings.iter().flat_map(called_for).chain(of_causes).copied().collect(),
        }
    }

    /// Whether some of these bytes, of a program of one file, lie near a suspect.
    pub fn is_near(&self, range: &Range<usize>) -> bool {
        let mut starts = self.suspects.iter().map(|it| it.0.range.start);
        starts.any(|at| range.start < at + NEAR && at < range.end + NEAR)
    }

    pub fn in_order(&self, proposals: Vec<Proposal>) -> Vec<Proposal> {
        let costed = proposals.into_iter().map(|mut it| {
            it.places.sort_by(|a, b| self.distance(a).total_cmp(&self.distance(b)));
            let is_called_for = self.kinds.contains(&it.kind);
            let distance = if is_called_for && self.declares_a_suspect(&it) {
                0.0
            } else {
                self.distance(&it.places[0])
            };
            it.is_due = is_called_for && distance < ELSEWHERE && OF_ONE_FAULT.contains(&it.kind);
            let called_for = if is_called_for { CALLED_FOR } else { 0.0 };
            (it.oddness + distance + self.misfit(&it) - called_for, it)
        });
        costed.sorted_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1).collect()
    }

    /// A fault of several directions lies in each of their clones, or in what they share. One of a
    /// single direction lies in no other.
    fn misfit(&self, Proposal { places, clones, .. }: &Proposal) -> f64 {
        match (self.directions, places.len()) {
            (Some(1), 2..) => MISFIT,
            (Some(2..), 1) if *clones > 1 => MISFIT,
            (Some(4), 2 | 3) if *clones >= 4 => MISFIT,
            (Some(failing @ 2..), edited) if edited == failing => -CALLED_FOR,
            _ => 0.0,
        }
    }

    /// An array is declared far from where it overflows.
    fn declares_a_suspect(&self, Proposal { kind, places, .. }: &Proposal) -> bool {
        let array =
            regex!(r"\w+\[").find(places[0].span.text()).filter(|_| *kind == EditKind::Declaration);
        array
            .zip(self.suspects.first())
            .is_some_and(|(array, it)| it.0.text().contains(array.as_str()))
    }

    fn distance(&self, place: &EditPlace) -> f64 {
        let from = |(suspect, cost): &(Span, f64)| {
            let lines = suspect
                .distance(&place.span)
                .filter(|_| place.function.contains(&suspect.range.start))?;
            Some(match lines {
                0 => *cost,
                _ => cost.max(0.0) + (0.1 + 0.05 * lines as f64).min(0.8),
            })
        };
        self.suspects.iter().filter_map(from).fold(ELSEWHERE, f64::min)
    }
}

fn called_for(finding: &Finding) -> &'static [EditKind] {
    use EditKind::*;
    match finding.seen {
        _ if finding.suspects.iter().any(|it| it.role == Role::SharesRows) => &[DeepCopy],
        _ if finding.suspects.iter().any(|it| it.role == Role::NeverReturns) => &[Jump, Bound],
        Seen::StaleBoard { .. } => &[DeepCopy, Move, Insertion],
        Seen::StaleState(_) => &[Move, Insertion],
        Seen::AnswerNotRecorded { .. } => &[Max, Move],
        Seen::ExtraMove { .. } => &[Constant, Operator],
        Seen::MoveNotTried { .. } => &[Constant, Jump, Removal],
        Seen::Crash(_) | Seen::UndefinedBehaviour(_) => &[Bound, Declaration],
        Seen::Warned(_) | Seen::Uninitialised => &[Declaration, Jump],
        Seen::Unfinished(_) => &[Name, Insertion],
        Seen::Hang { .. } => &[Insertion, Jump],
        _ => &[],
    }
}

fn called_for_by(cause: FaultKind) -> &'static [EditKind] {
    use EditKind::*;
    use FaultKind::*;
    match cause {
        TooFewMoves | TooManyMoves | TenMoves | FiveMoves | MissingDirection | OtherGoal => {
            &[Constant]
        }
        SkipsEndCell | SkipsEdgeLine | ScanMissesCells | OverSkipsLine | EdgeLineDoesNotSlide => {
            &[Bound, Constant]
        }
        MergesAgain => &[Marks, Insertion, Jump, Condition],
        MergesThroughTiles | SwallowsThirdTile | StaleMergeMarks => &[Insertion, Jump, Condition],
        WrongPair => &[Reversal],
        OneMergePerLine | ReturnsAtIdleMove => &[Jump, Removal],
        NeverRepeatsDirection
        | NeverReverses
        | StopsWithoutMerge
        | StopsWithoutGrowth
        | PrunesBelowBest => &[Removal, Condition],
        SharedBackup | BoardNotRestored => &[DeepCopy, Move, Insertion],
        AnswerOverwritten => &[Max],
        RecordsOnlyAtLastDepth | IgnoresStartingTiles | StateLeftOver => &[Move, Insertion],
        NarrowInteger | SmallArray | TileOverflow => &[Declaration],
        _ => &[],
    }
}
