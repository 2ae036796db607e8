//! Reads a view: its board, its numbers, and its signs of an end.

mod gauges;
pub mod held;
mod shown;
mod signs;

pub use gauges::Gauge;
pub use held::{Held, Lay};
pub use shown::Shown;
pub use signs::{Sign, signs};

use itertools::Itertools;

use super::host::{Act, View};
use crate::board::{Board, Size, Symmetry};

/// One way to read a game's board, as its player sees it.
#[derive(Clone, Debug)]
pub struct Lens {
    pub source: BoardSource,
    pub turn: Symmetry,
}

#[derive(Clone, Debug)]
pub enum BoardSource {
    Held(Held),
    Shown(Shown),
}

impl From<Held> for Lens {
    fn from(held: Held) -> Self {
        Self { source: BoardSource::Held(held), turn: Symmetry::default() }
    }
}

impl Lens {
    /// Every way in which these views could hold a board. `starts` are those of new games.
    pub fn propose(views: &[&View], starts: &[&View]) -> Vec<Self> {
        let shown = Shown::propose(views).into_iter().map(BoardSource::Shown);
        let mut all: Vec<_> = shown.map(|source| Self { source, turn: <_>::default() }).collect();
        for place in views.iter().flat_map(|view| view.values.keys()).unique() {
            let [samples, starts] = [views, starts].map(|views| {
                views.iter().filter_map(|it| it.values.get(place)).collect::<Vec<_>>()
            });
            if !samples.iter().all_equal() {
                all.extend(Held::propose(place, &samples, &starts).into_iter().map(Self::from));
            }
        }
        all
    }

    pub fn held(&self) -> Option<&Held> {
        if let BoardSource::Held(held) = &self.source { Some(held) } else { None }
    }

    /// Whether it reads the texts of a page's cells.
    pub fn is_page(&self) -> bool {
        self.place().is_some_and(|it| it.starts_with("page:"))
    }

    /// How many it reads, if it reads lines of text.
    pub fn columns_of_text(&self) -> Option<usize> {
        if let BoardSource::Shown(Shown::Lines { size, .. }) = self.source {
            Some(size.1)
        } else {
            None
        }
    }

    pub fn place(&self) -> Option<&str> {
        self.held().map(|held| &*held.place)
    }

    pub fn turned(&self, turn: Symmetry) -> Self {
        Self { turn, ..self.clone() }
    }

    pub fn size(&self) -> Size {
        self.turn.size(self.stored_size())
    }

    fn stored_size(&self) -> Size {
        match &self.source {
            BoardSource::Held(held) => held.size,
            BoardSource::Shown(shown) => shown.size(),
        }
    }

    /// For each cell as it is seen, its index as it is stored.
    fn order(&self) -> impl Iterator<Item = usize> {
        let (size, stored_cols) = (self.size(), self.stored_size().1);
        let sources =
            (0..size.0 * size.1).map(move |at| self.turn.source(at / size.1, at % size.1, size));
        sources.map(move |(row, col)| row * stored_cols + col)
    }

    /// They may be no tiles.
    pub fn cells(&self, view: &View) -> Option<Vec<i64>> {
        let stored = match &self.source {
            BoardSource::Held(held) => held.cells(view.values.get(&held.place)?)?,
            BoardSource::Shown(shown) => shown.cells(view)?,
        };
        Some(self.order().map(|at| stored[at]).collect())
    }

    pub fn board(&self, view: &View) -> Option<Board> {
        board_of(&self.cells(view)?, self.size())
    }

    /// What writes a board where this reads one, if anything can.
    pub fn put(&self, board: &Board) -> Option<Act> {
        let mut stored = vec![0; board.cells().len()];
        self.order().zip(board.cells()).for_each(|(at, &cell)| stored[at] = cell);
        self.held()?.put(&Board::unchecked(self.stored_size().1, stored))
    }
}

pub fn board_of(cells: &[i64], (rows, cols): Size) -> Option<Board> {
    let cells: Result<Vec<u64>, _> = cells.iter().map(|&cell| cell.try_into()).collect();
    Board::new(rows, cols, cells.ok()?).ok()
}
