//! A model of an engine or its adapter: how its reply differs from the right one.

use super::detail::Detail;
use super::rule::Rule;
use crate::board::{Board, Direction};
use crate::implementations::board_after;
use crate::protocol::{Reply, Turn, TurnKind};

type Predict = dyn Fn(&Turn, &Reply) -> Reply;

pub struct EngineModel {
    predict: Box<Predict>,
    detail: Option<Detail>,
    /// It allows so many replies that it counts only where no other model fits.
    pub is_loose: bool,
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
        Self { predict: Box::new(predict), detail: None, is_loose: false }
    }

    /// An engine whose board after a move is `slide` of the turn.
    pub(super) fn sliding(slide: impl Fn(&Turn, Direction) -> Reply + 'static) -> Self {
        Self::watching(move |turn, seen| {
            let Some(direction) = turn.direction else { return turn.expected.clone() };
            let mut cells = slide(turn, direction).cells;
            if turn.kind == TurnKind::Play {
                turn.spawn.iter().for_each(|&(at, tile)| cells[at] = tile as i64);
            } else if turn.kind == TurnKind::Key {
                // An engine that slides wrongly may also be wrong about whether it has moved.
                if cells == turn.slid().signed_cells() {
                    cells.clone_from(&turn.expected.cells);
                } else if cells != seen.cells {
                    add_tile_as_in(seen, &mut cells);
                }
            }
            // How a wrong move is scored, and what it makes legal, is anyone's guess.
            let is_correct = cells == turn.expected.cells;
            Reply { over: turn.expected.over.filter(|_| is_correct), ..Reply::new(cells) }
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

    pub(super) fn loose(self) -> Self {
        Self { is_loose: true, ..self }
    }

    pub(super) fn detail(&self) -> Option<Detail> {
        self.detail.clone()
    }

    /// What this engine replies. `seen` is the real engine's reply, or else the right one.
    pub fn reply(&self, turn: &Turn, seen: &Reply) -> Reply {
        (self.predict)(turn, seen)
    }
}

/// Adds a tile where `seen` has one more, or else anywhere.
pub(super) fn add_tile_as_in(seen: &Reply, cells: &mut [i64]) {
    if let Some((at, tile)) = seen.new_tile_beside(cells) {
        cells[at] = tile;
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
