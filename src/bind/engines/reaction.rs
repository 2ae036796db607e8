//! What a game has shown for one key, beside what was due.

use crate::bind::host::View;
use crate::bind::read::board_of;
use crate::bind::seat::{Seat, is_right};
use crate::board::{Board, Direction};
use crate::implementations::board_after;
use crate::protocol::is_stuck;

pub struct Reaction {
    pub before: Board,
    /// The board that is due, before its new tile.
    pub slid: Board,
    pub view: View,
    /// There are none where no board is shown, and they are no board unless all are tiles.
    pub cells: Option<Vec<i64>>,
    pub board: Option<Board>,
}

/// What is known of a game's end after a key.
#[derive(Clone, Copy)]
pub struct Claims {
    pub says_lost: bool,
    pub says_won: bool,
    /// Whether the move has made its winning tile.
    pub wins: bool,
}

impl Reaction {
    pub fn read(seat: &Seat, before: &Board, way: Direction, view: View) -> Self {
        let slid = board_after(before, way);
        let cells = seat.cells(&view, |after| is_right(before, &slid, after));
        let board = cells.as_ref().and_then(|it| board_of(it, seat.size()));
        Self { before: before.clone(), slid, view, cells, board }
    }

    pub fn is_right(&self) -> bool {
        self.board.as_ref().is_some_and(|after| is_right(&self.before, &self.slid, after))
    }

    pub fn is_idle(&self) -> bool {
        self.slid == self.before
    }

    pub fn is_unchanged(&self) -> bool {
        self.board.as_ref() == Some(&self.before)
    }

    /// Whether its program has ended of its own will.
    pub fn has_stopped(&self) -> bool {
        self.view.has_ended && self.view.error().is_none()
    }

    /// Whether the new tile takes the last empty cell.
    pub fn fills_up(&self) -> bool {
        self.slid.tiles().count() + 1 >= self.slid.cells().len()
    }

    /// Whether it shows another game, which may begin with so many tiles.
    pub fn has_restarted(&self, most_tiles: usize) -> bool {
        let is_new =
            |it: &Board| it.total() < self.before.total() && it.tiles().count() <= most_tiles;
        self.board.as_ref().is_some_and(is_new)
    }

    pub fn could_end(&self, claims: Claims) -> bool {
        claims.wins || is_stuck(&unseen(&self.before, &self.slid))
    }

    /// A game that ends need not show its last board, and may have begun the next by now.
    pub fn hides_its_end(&self, claims: Claims, has_restarted: bool) -> bool {
        let (Claims { says_lost, says_won, wins }, has_ended) = (claims, self.view.has_ended);
        let is_stale = self.board.as_ref().is_none_or(|it| *it == self.before || *it == self.slid);
        match () {
            _ if self.is_right() => false,
            _ if wins => has_restarted || is_stale || has_ended || says_won,
            _ if has_restarted => says_lost || self.could_end(claims),
            _ => {
                is_stale
                    && (says_lost
                        || says_won
                        || self.has_stopped()
                        || has_ended && self.could_end(claims))
            }
        }
    }
}

/// What a move may have led to where that was not shown: the end of the game, if any new tile brings it.
pub fn unseen(before: &Board, slid: &Board) -> Board {
    let Some(at) = slid.cells().iter().position(|&it| it == 0).filter(|_| slid != before) else {
        return slid.clone();
    };
    Some(slid.with(at, 4)).filter(is_stuck).unwrap_or_else(|| slid.with(at, 2))
}
