//! How the `differential` module's data prints.

use std::fmt;

use super::panels;
use crate::board::draw::Columns;
use crate::board::{Board, Direction, Outcome};
use crate::differential::{Differential, Discrepancy, Law};
use crate::text::Locale::En;
use crate::text::{Text, list};

impl Differential {
    /// The board, and beside it what each implementation makes of it: text for a snapshot.
    pub fn table(&self, board: &Board, direction: Direction) -> String {
        let implementations = self.implementations().iter();
        table(
            board,
            direction,
            implementations.map(|each| (each.name(), each.slide(board, direction))),
        )
    }
}

fn table<'a>(
    board: &Board,
    direction: Direction,
    outcomes: impl Iterator<Item = (&'a str, Outcome)>,
) -> String {
    let mut panels = vec![panels::before(board, Some(direction), En)];
    for (name, outcome) in outcomes {
        let cols = outcome.board.cols();
        panels.push(panels::reply(&Text::verbatim(name), &outcome.into(), cols, En));
    }
    Columns::PLAIN.side_by_side(&panels)
}

impl fmt::Display for Discrepancy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "board: {}", self.board())?;
        if let Some(direction) = self.direction() {
            let outcomes = self.outcomes().map(|(name, outcome)| (name, outcome.clone()));
            write!(f, "\n\n{}", table(self.board(), direction, outcomes).trim_end())?;
        }
        if let Some(moves) = self.moves() {
            write!(f, "\nmoves: {moves}\n")?;
        }
        for (name, best) in self.answers() {
            write!(f, "\n{name:>9}: {} by [{}]", best.tile, list(&best.moves, " "))?;
        }
        self.broken_laws().iter().try_for_each(|law| write!(f, "\nThis breaks a law: {law}"))
    }
}

impl fmt::Debug for Discrepancy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}\n")
    }
}

/// Prints what the law says.
impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Conservation => "the total is conserved",
            Self::Legality => "a move is legal when it changes the board",
            Self::Score => "the score is the sum of the tiles made",
            Self::NoGap => "no gap is left between a tile and the wall",
            Self::Symmetry => "moves commute with the eight symmetries",
            Self::IndependentLines => "lines are independent",
        })
    }
}
