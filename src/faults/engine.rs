//! A model of an engine or its adapter: how its reply differs from the right one.

use super::detail::Detail;
use super::rule::Rule;
use crate::board::{Board, Direction};
use crate::implementations::board_after;
use crate::protocol::{Reply, Turn};

type Predict = dyn Fn(&Turn, &Reply) -> Reply;

pub struct EngineModel {
    predict: Box<Predict>,
    detail: Option<Detail>,
}

impl EngineModel {
    /// An engine whose reply is the right one after `spoil`.
    pub(super) fn spoiling(spoil: impl Fn(&Turn, &mut Reply) + 'static) -> Self {
        Self::watching(move |turn, _| {
            let mut reply = turn.expected.clone();
            spoil(turn, &mut reply);
            reply
        })
    }

    /// An engine with chance in it, whose model may look at the real reply to learn what fell.
    pub(super) fn watching(predict: impl Fn(&Turn, &Reply) -> Reply + 'static) -> Self {
        Self { predict: Box::new(predict), detail: None }
    }

    /// An engine whose board after a move is `slide` of the turn.
    pub(super) fn sliding(slide: impl Fn(&Turn, Direction) -> Reply + 'static) -> Self {
        Self::spoiling(move |turn, reply| {
            let Some(direction) = turn.direction else { return };
            let mut cells = slide(turn, direction).cells;
            if let Some((at, tile)) = turn.spawn {
                cells[at] = tile as i64;
            }
            // How a wrong move is scored, and what it makes legal, is anyone's guess.
            let is_correct = cells == reply.cells;
            *reply = Reply { over: reply.over.filter(|_| is_correct), ..Reply::new(cells) };
        })
    }

    pub(super) fn moving_by(rule: Rule) -> Self {
        let model = Self::sliding(move |Turn { before, .. }, direction| {
            let (cells, _) = rule.slide(&before.to_exponents(), before.cols(), direction);
            Reply::new(cells.into_iter().map(Board::tile))
        });
        Self { detail: rule.detail(), ..model }
    }

    pub(super) fn described(self, detail: Detail) -> Self {
        Self { detail: Some(detail), ..self }
    }

    pub(super) fn detail(&self) -> Option<Detail> {
        self.detail.clone()
    }

    /// What this engine replies. `seen` is the real engine's reply, or else the right one.
    pub fn reply(&self, turn: &Turn, seen: &Reply) -> Reply {
        (self.predict)(turn, seen)
    }
}

/// A move in which the tiles in the `frozen` cells slide but do not merge.
pub(super) fn slide_frozen(board: &Board, direction: Direction, frozen: &[usize]) -> Board {
    // No game holds tiles this large, and no two of the stand-ins are equal.
    let stand_in = |nth: usize| (1 << 52) + nth as u64;
    let masked =
        (0..).zip(frozen).fold(board.clone(), |masked, (nth, &at)| masked.with(at, stand_in(nth)));
    board_after(&masked, direction).map_tiles(|tile| match tile.checked_sub(stand_in(0)) {
        Some(nth) => board.cells()[frozen[nth as usize]],
        None => tile,
    })
}
