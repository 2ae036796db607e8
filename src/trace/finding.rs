//! What a program was seen to do, and where.

use std::path::PathBuf;

use itertools::Itertools;

use super::Grid;
use super::engine::Misstep;
use super::rank::{self, Role, Suspect};
use super::wrong_move::WrongMove;
use crate::board::Direction;
use crate::build::{BuildError, Unprobed};
use crate::source::{Outline, SiteId, Span};

/// A report shows no more suspects of a finding than this.
const MOST_SHOWN: usize = 3;

/// What came of following a program.
#[derive(Debug, Default)]
pub struct Trace {
    /// The most important first.
    pub findings: Vec<Finding>,
    /// How many of its moves were checked in one run, if any were.
    pub moves: Option<usize>,
    /// Whether every move in every run was right.
    pub moves_are_right: bool,
    /// Why its boards were not followed.
    pub unfollowed: Option<Unfollowed>,
    /// For each defect of an engine that has no finding, its index and why.
    pub unexplained: Vec<(usize, Unfollowed)>,
    /// Where the value came from that it has died of.
    pub origin: Option<Suspect>,
    /// The folder from which the files of its findings are named, as its user would write it.
    pub folder: PathBuf,
}

#[derive(Debug)]
pub enum Unfollowed {
    Unprobed(Unprobed),
    /// The harness itself has met this error.
    Failed(BuildError),
    CopyDiffers,
    /// No array behaves as a board does.
    NoBoard,
    /// The rest are of engines. In its copy, the failure does not come each time that it is asked for.
    NotRepeated,
    /// No one turn is wrong, but only their odds.
    OnlyCounted,
    /// The failing turn runs none of the sources that were found.
    NoOwnCode,
    /// It comes out the same whatever is changed.
    NoLineMatters,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub seen: Seen,
    /// The likeliest first, and no two on one line.
    pub suspects: Vec<Suspect>,
}

#[derive(Clone, Debug)]
pub enum Seen {
    InputMisread {
        input: Grid,
        got: Grid,
    },
    WrongMove(WrongMove),
    /// A branch was to begin from `due`. What it began from is given if that is certain: a copy
    /// that `is_miscopied`, or else what an earlier branch left behind.
    StaleBoard {
        due: Grid,
        began_from: Option<Grid>,
        is_miscopied: bool,
    },
    /// From `before`, reached in `made` moves, only `direction` and its like lead to `tile`.
    MoveNotTried {
        before: Grid,
        direction: Direction,
        expected: Grid,
        made: usize,
        tile: u64,
        /// If not, a move that way may as well be wrong, and dropped for that.
        is_ever_seen: bool,
    },
    /// It took `made` moves to reach the `tile` that was printed.
    ExtraMove {
        made: usize,
        allowed: usize,
        tile: u64,
    },
    AnswerNotRecorded {
        tile: u64,
        /// Whether what it printed is no number at all.
        is_printed_oddly: bool,
    },
    /// The right board of a one-move problem was in a variable, and another was printed.
    BoardNotPrinted,
    /// These variables still held something of one board as the next was being answered. Their
    /// names are not yet escaped.
    StaleState(Vec<String>),
    /// What the runtime said, not yet escaped.
    Crash(String),
    /// It went round one loop so many times, and was still in it when it was stopped.
    Hang {
        rounds: usize,
    },
    /// What a sanitizer said, not yet escaped.
    UndefinedBehaviour(String),
    /// What the compiler said of a line that may never run, not yet escaped.
    Warned(String),
    /// The answer changes with what a variable holds before it is given a value.
    Uninitialised,
    Unfinished(Vec<Lack>),
    /// Nothing was seen, but its cause is known, and lies in a constant or a type.
    OfCause,
    /// Nothing else was seen, but edits to its lines put failures right.
    Editable,
    Misstep(Box<Misstep>),
}

/// What a draft is without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack {
    /// It has ended, and no board was ever anything but the input.
    Move,
    /// It has ended after a few moves, with no recursion.
    Search,
    /// It makes right moves, and each call of its search begins from the input.
    WriteBack,
    /// No statement prints.
    Output,
}

/// The boards of a finding, as far as it has them.
#[derive(Default)]
pub struct FindingBoards<'a> {
    pub direction: Option<Direction>,
    pub before: Option<&'a Grid>,
    pub expected: Option<&'a Grid>,
    pub got: Option<&'a Grid>,
}

impl Seen {
    /// Whether it is a fault in what is done with the moves.
    pub fn is_of_search(&self) -> bool {
        matches!(
            self,
            Self::StaleBoard { .. }
                | Self::MoveNotTried { .. }
                | Self::ExtraMove { .. }
                | Self::AnswerNotRecorded { .. }
        )
    }

    /// Whether it was found by following boards.
    pub fn is_of_boards(&self) -> bool {
        self.is_of_search() || matches!(self, Self::InputMisread { .. } | Self::WrongMove(_))
    }

    pub fn boards(&self) -> FindingBoards<'_> {
        let none = FindingBoards::default();
        match self {
            Self::InputMisread { input, got } => {
                FindingBoards { expected: Some(input), got: Some(got), ..none }
            }
            Self::WrongMove(WrongMove { before, got, due, .. }) => FindingBoards {
                direction: due.as_ref().map(|&(direction, _)| direction),
                before: Some(before),
                expected: due.as_ref().map(|(_, expected)| expected),
                got: Some(got),
            },
            Self::StaleBoard { due, began_from, .. } => {
                FindingBoards { expected: Some(due), got: began_from.as_ref(), ..none }
            }
            Self::MoveNotTried { before, direction, expected, .. } => FindingBoards {
                direction: Some(*direction),
                before: Some(before),
                expected: Some(expected),
                ..none
            },
            Self::Misstep(it) => FindingBoards {
                direction: it.direction,
                before: Some(&it.before),
                expected: Some(&it.expected),
                got: it.got.as_ref(),
            },
            _ => none,
        }
    }
}

impl Trace {
    pub fn unfollowed(reason: Unfollowed) -> Self {
        Self { unfollowed: Some(reason), ..Self::default() }
    }

    pub fn of(findings: impl IntoIterator<Item = Finding>) -> Self {
        Self { findings: findings.into_iter().collect(), ..Self::default() }
    }

    /// That of a program whose every move was right.
    pub fn all_right(moves: usize) -> Self {
        match moves {
            0 => Self::unfollowed(Unfollowed::NoBoard),
            _ => Self { moves: Some(moves), moves_are_right: true, ..Self::default() },
        }
    }

    /// Adds what a draft lacks. Without a search, it is no news that some move is not tried.
    pub(super) fn tell_of(&mut self, unfinished: Option<Finding>) {
        let Some(unfinished) = unfinished else { return };
        let is_of_the_boards =
            !matches!(&unfinished.seen, Seen::Unfinished(lacks) if lacks == &[Lack::Output]);
        let is_no_news = |it: &Seen| {
            matches!(it, Seen::AnswerNotRecorded { .. }) || is_of_the_boards && it.is_of_search()
        };
        self.findings.retain(|it| !is_no_news(&it.seen));
        self.findings.push(unfinished);
        self.unfollowed = None;
    }

    /// Puts the places of edits before all other suspects. One edit answers for the first finding, and of
    /// several, each for the finding that it lies nearest to.
    pub fn lead_with(&mut self, edits: &[Vec<Span>], role: Role) {
        if self.findings.is_empty() && edits.iter().any(|it| !it.is_empty()) {
            self.findings.push(Finding::new(Seen::Editable, []));
        }
        let owner = |places: &[Span]| {
            let distance = |finding: &Finding| {
                let pairs = finding.shown().iter().cartesian_product(places);
                pairs.filter_map(|(it, place)| it.span.distance(place)).min().unwrap_or(usize::MAX)
            };
            self.findings
                .iter()
                .map(distance)
                .position_min()
                .filter(|_| edits.len() > 1)
                .unwrap_or(0)
        };
        let owned = edits.iter().flat_map(|places| {
            let owner = owner(places);
            places.iter().enumerate().map(move |(nth, span)| (nth, owner, span))
        });
        // Each edit has a line before any has a second.
        for (_, owner, span) in owned.sorted_by_key(|it| it.0).rev() {
            self.findings[owner].lead_with(span, role);
        }
    }

    pub fn copy_differs(&self) -> bool {
        matches!(self.unfollowed, Some(Unfollowed::CopyDiffers))
    }
}

impl Finding {
    /// Of suspects with one score, the first stays first.
    pub fn new(seen: Seen, suspects: impl IntoIterator<Item = Suspect>) -> Self {
        let ranked = suspects.into_iter().sorted_by(|a, b| b.score.total_cmp(&a.score));
        Self {
            seen,
            suspects: ranked.unique_by(|it| (it.span.file.path.clone(), it.span.line)).collect(),
        }
    }

    /// One whose statements are known only in their order.
    pub fn at(seen: Seen, outline: &Outline, sites: impl IntoIterator<Item = SiteId>) -> Self {
        let spans = sites.into_iter().map(|site| outline.span(site).clone());
        Self::new(seen, rank::in_order(spans, Role::Involved))
    }

    pub fn lead_with(&mut self, span: &Span, role: Role) {
        self.suspects.retain(|other| other.span.distance(span) != Some(0));
        self.suspects.insert(0, Suspect { span: span.clone(), role, score: 1.0 });
    }

    pub fn shown(&self) -> &[Suspect] {
        &self.suspects[..self.suspects.len().min(MOST_SHOWN)]
    }
}
