//! A run of cases, and what passing it shows.

use super::scope::Scope;
use crate::board::{Direction, Size};
use crate::protocol::Request;

/// Cases that together establish one claim.
pub struct Series {
    pub claim: Claim,
    case: Box<dyn Fn(usize) -> Request + Send>,
    /// How far it is from one case to the next.
    stride: usize,
}

/// What an engine that passes a series has been checked on.
#[derive(Clone, Debug)]
pub struct Claim {
    /// Rows and columns.
    pub sizes: Vec<Size>,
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
    /// A board with no move left, and with one pair or one gap in it.
    FullBoards,
    Wins,
    /// A move that fills the board, and leaves one pair on it.
    LastPairs,
    RandomBoards,
    RandomGames,
}

impl Series {
    /// A series of `count` cases that move in every direction.
    pub(super) fn new(
        sizes: &[(usize, usize)],
        content: Content,
        count: usize,
        case: impl Fn(usize) -> Request + Send + 'static,
    ) -> Self {
        let (sizes, directions) = (sizes.to_vec(), &Direction::ALL);
        Self {
            claim: Claim { sizes, content, directions, count, needed: count },
            case: Box::new(case),
            stride: 1,
        }
    }

    /// A series of these moves.
    pub(super) fn of(size: Size, content: Content, moves: Vec<Request>) -> Self {
        Self::new(&[size], content, moves.len(), move |nth| moves[nth].clone())
    }

    /// The same, for cases that move in these directions alone.
    pub(super) fn along(self, directions: &'static [Direction]) -> Self {
        Self { claim: Claim { directions, ..self.claim }, ..self }
    }

    /// Those of its cases that move in a direction which the engine has.
    pub(super) fn within(self, scope: &Scope) -> Self {
        if scope.directions.len() == Direction::ALL.len() {
            return self;
        }
        let kept: Vec<_> =
            (0..self.claim.needed).filter(|&it| scope.takes(&self.case(it))).collect();
        let (Claim { sizes, content, .. }, case) = (self.claim, self.case);
        Self::new(&sizes, content, kept.len(), move |nth| case(kept[nth])).along(scope.directions)
    }

    /// The same cases, in an order in which any first few are spread evenly over them all.
    pub(super) fn spread(self) -> Self {
        fn gcd(a: usize, b: usize) -> usize {
            if b == 0 { a } else { gcd(b, a % b) }
        }
        let count = self.claim.needed;
        let golden = (count as f64 * 0.618) as usize;
        let stride = (golden..count).find(|&stride| gcd(stride, count) == 1).unwrap_or(1);
        Self { stride, ..self }
    }

    pub fn case(&self, nth: usize) -> Request {
        (self.case)((nth as u64 * self.stride as u64 % self.claim.needed as u64) as usize)
    }
}

/// Cuts the series down to the cases that are among the first `room` of [`in_turn`].
pub(super) fn share(all: &mut Vec<Series>, mut room: usize) {
    all.iter_mut().for_each(|series| series.claim.count = 0);
    while room > 0 {
        let claims = all.iter_mut().map(|series| &mut series.claim);
        let open: Vec<_> = claims.filter(|claim| claim.count < claim.needed).collect();
        let Some(least) = open.iter().map(|claim| claim.needed - claim.count).min() else { break };
        let each = least.min(room / open.len()).max(1);
        for claim in open {
            claim.count += each.min(room);
            room -= each.min(room);
        }
    }
    all.retain(|series| series.claim.count > 0);
}

/// A case from each series in turn, for as long as it has any.
pub fn in_turn(mut all: Vec<Series>) -> impl Iterator<Item = Request> + Send {
    all.retain(|series| series.claim.count > 0);
    let (mut round, mut next) = (0, 0);
    std::iter::from_fn(move || {
        if next == all.len() {
            (round, next) = (round + 1, 0);
            all.retain(|series| round < series.claim.count);
        }
        next += 1;
        all.get(next - 1).map(|series| series.case(round))
    })
    .fuse()
}
