//! What a program was seen to do, and where.

use super::grid::Grid;
use crate::board::Direction;
use crate::oracle;
use crate::problem::Move;
use crate::text::Text;

/// A finding points at no more lines than this.
const MOST_LINES: usize = 3;

/// What came of following a program.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// The most important first.
    pub findings: Vec<Finding>,
    /// How many of its moves were checked in one run, if any were.
    pub moves: Option<usize>,
    /// Whether every move in every run was right.
    pub moves_are_right: bool,
    /// Why its boards were not followed.
    pub gap: Option<Gap>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gap {
    /// Its language has no probes, or there is no source.
    NoProbes,
    /// The source is too long or too deep for probes.
    TooLarge,
    CopyDoesNotBuild,
    /// The harness itself has met this error.
    Failed(Text),
    CopyDiffers,
    /// No array behaves as a board does.
    NoBoard,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub seen: Seen,
    /// The likeliest first.
    pub lines: Vec<Line>,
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
}

/// Its boards are just as the program held them.
#[derive(Clone, Debug)]
pub struct WrongMove {
    pub before: Grid,
    pub got: Grid,
    /// The direction and what it ought to make, if that is known.
    pub due: Option<(Direction, Grid)>,
    /// Whether `got` may lie turned against `before`, where the direction is not known.
    pub may_lie_turned: bool,
    pub call: Option<Call>,
    pub spread: Option<Spread>,
}

/// The directions in which wrong moves were seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spread {
    pub failing: Vec<Direction>,
    /// Whether none was seen whose direction could not be told.
    pub is_all: bool,
}

/// The call in which a move was made. Its texts are not yet escaped.
#[derive(Clone, Debug)]
pub struct Call {
    pub function: String,
    pub line: usize,
    /// The name and the value of each argument that is no array.
    pub arguments: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub number: usize,
    pub role: Role,
}

/// Why a line is pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It was the last to write a wrong cell.
    Wrote,
    /// It ran in the move, and does so in wrong moves more than in right ones.
    Suspect,
    /// It made a board whose rows are all one list.
    SharesRows,
    /// It does what the finding is about: it reads, copies, decides, records or fails.
    Involved,
}

/// What a runtime, a sanitizer or a compiler has said of the user's own lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Incident {
    /// Not yet escaped.
    pub message: String,
    /// The innermost first.
    pub lines: Vec<usize>,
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
            _ => none,
        }
    }
}

impl WrongMove {
    /// There is none unless the oracle finds it wrong: in its direction, or else in all four.
    pub fn new(before: Grid, direction: Option<Direction>, got: Grid) -> Option<Self> {
        let board = before.to_board()?;
        let slide = |way| Some((way, Grid::from(&oracle::slide(&board, way).ok()?.board)));
        let mut ways =
            Direction::ALL.into_iter().filter(|&it| direction.is_none_or(|way| way == it));
        let is_wrong = ways.all(|way| slide(way).is_some_and(|(_, right)| right != got));
        let (due, (may_lie_turned, call, spread)) = (direction.and_then(slide), <_>::default());
        is_wrong.then_some(Self { before, got, due, may_lie_turned, call, spread })
    }

    /// The directions in which it may have gone.
    pub fn directions(&self) -> impl Iterator<Item = Direction> {
        let is_possible = |way: &Direction| self.due.as_ref().is_none_or(|(known, _)| known == way);
        Direction::ALL.into_iter().filter(is_possible)
    }

    /// Whether `got` is known to lie as `before` does.
    pub fn is_upright(&self) -> bool {
        self.due.is_some() || !self.may_lie_turned
    }

    /// That of a solution which was asked for one move, unless what it `got` is right.
    pub fn of(Move { board, direction }: &Move, got: Grid) -> Option<Self> {
        Self::new(board.into(), Some(*direction), got)
    }
}

impl Trace {
    pub fn unfollowed(gap: Gap) -> Self {
        Self { gap: Some(gap), ..Self::default() }
    }
}

impl Finding {
    /// A finding with the first few lines that differ.
    pub fn new(seen: Seen, candidates: impl IntoIterator<Item = Line>) -> Self {
        let mut lines: Vec<Line> = Vec::new();
        for line in candidates {
            if lines.len() < MOST_LINES && lines.iter().all(|each| each.number != line.number) {
                lines.push(line);
            }
        }
        Self { seen, lines }
    }

    pub fn lead_with(&mut self, line: Line) {
        self.lines.retain(|each| each.number != line.number);
        self.lines.insert(0, line);
        self.lines.truncate(MOST_LINES);
    }

    pub fn at(seen: Seen, numbers: impl IntoIterator<Item = usize>) -> Self {
        Self::new(seen, numbers.into_iter().map(|number| Line { number, role: Role::Involved }))
    }
}
