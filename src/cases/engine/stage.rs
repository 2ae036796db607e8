//! A run of cases, and what passing it shows.

use crate::board::Direction;
use crate::protocol::Request;

/// Cases that together establish one claim.
pub struct Stage {
    pub claim: Claim,
    pub cases: Box<dyn Iterator<Item = Request> + Send>,
}

/// What an engine that passes a stage has been checked on.
#[derive(Clone, Debug)]
pub struct Claim {
    /// Rows and columns.
    pub sizes: Vec<(usize, usize)>,
    pub content: Content,
    pub directions: &'static [Direction],
    /// The cases that are run, and those that it takes to cover the content.
    pub count: usize,
    pub needed: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Content {
    /// Each tile up to this one, alone and made by a merge.
    EachTile(u64),
    TwoTiles,
    /// Every line of so many small cells, on an otherwise empty board.
    LoneLines(usize),
    /// Every line of tiles up to this one.
    EveryLine(u64),
    /// Every pattern of small tiles in so many cells at either end of a line.
    LineEnds(usize),
    /// Every two lines of so many small cells.
    NeighbouringLines(usize),
    RandomBoards,
    RandomGames,
}

impl Stage {
    /// A stage of `count` cases that move in every direction.
    pub(super) fn new(
        sizes: &[(usize, usize)],
        content: Content,
        count: usize,
        cases: impl Iterator<Item = Request> + Send + 'static,
    ) -> Self {
        let (sizes, directions) = (sizes.to_vec(), &Direction::ALL);
        Self {
            claim: Claim { sizes, content, directions, count, needed: count },
            cases: Box::new(cases),
        }
    }

    /// The same, for cases that move in these directions alone.
    pub(super) fn along(self, directions: &'static [Direction]) -> Self {
        Self { claim: Claim { directions, ..self.claim }, ..self }
    }

    /// As much of the stage as there is `room` for, which it takes.
    pub(super) fn within(self, room: &mut usize) -> Option<Self> {
        let count = self.claim.count.min(*room);
        *room -= count;
        let claim = Claim { count, ..self.claim };
        (count > 0).then(|| Self { claim, cases: Box::new(self.cases.take(count)) })
    }
}
