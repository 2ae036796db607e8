//! Proptest strategies whose failures shrink as boards, dimensions included.

use std::ops::RangeInclusive;

use fastrand::Rng;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::engine::Scope;
use crate::board::{Board, Direction, Size, random};
use crate::differential::shrinking::{Shape, smaller};

/// Merge-rich boards of one of `sizes`, with no exponent above `top`.
#[derive(Clone, Debug)]
pub struct Boards {
    pub sizes: Vec<Size>,
    pub top: u8,
    pub shape: Shape,
}

/// Rectangles with both sides in `sides`, which shrink to any size.
pub fn boards(sides: RangeInclusive<usize>) -> Boards {
    let sizes = sides.clone().flat_map(|rows| sides.clone().map(move |cols| (rows, cols)));
    Boards { sizes: sizes.collect(), top: random::MAX_EXPONENT, shape: Shape::Free }
}

pub fn directions() -> impl Strategy<Value = Direction> {
    proptest::sample::select(&Direction::ALL[..])
}

/// Moves that an engine with this scope can hold.
pub fn moves(scope: Scope) -> impl Strategy<Value = (Board, Direction)> {
    let boards = Boards { sizes: scope.sizes.clone(), top: scope.top(), shape: Shape::Fixed };
    (boards, directions())
        .prop_map(move |(board, direction)| (scope.fit(board, direction), direction))
}

impl Strategy for Boards {
    type Tree = BoardTree;
    type Value = Board;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let rng = &mut Rng::with_seed(proptest::num::u64::ANY.new_tree(runner)?.current());
        let size = self.sizes[random::below(rng, self.sizes.len())];
        let board = random::merge_rich(rng, size, self.top);
        Ok(BoardTree { failing: board.clone(), current: board, steps: None, shape: self.shape })
    }
}

pub struct BoardTree {
    current: Board,
    /// The smallest board known to fail, and the steps from it that are still to try.
    failing: Board,
    steps: Option<Box<dyn Iterator<Item = Board>>>,
    shape: Shape,
}

impl BoardTree {
    /// Moves to the next step, or back to the failing board when none is left.
    fn advance(&mut self) -> bool {
        let is_new = |step: &Board| *step != self.current;
        let next = self.steps.as_mut().and_then(|steps| steps.find(is_new));
        let next = next.unwrap_or_else(|| self.failing.clone());
        std::mem::replace(&mut self.current, next) != self.current
    }
}

impl ValueTree for BoardTree {
    type Value = Board;

    fn current(&self) -> Board {
        self.current.clone()
    }

    /// Called when the current board fails.
    fn simplify(&mut self) -> bool {
        if self.steps.is_none() || self.current != self.failing {
            self.failing = self.current();
            self.steps = Some(Box::new(smaller(&self.failing, self.shape)));
        }
        self.advance()
    }

    /// Called when the current board passes.
    fn complicate(&mut self) -> bool {
        self.advance()
    }
}
