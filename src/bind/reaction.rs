//! What a game has shown for one key, beside what was due.

use std::collections::BTreeSet;

use super::host::{Act, View};
use super::read::{Sign, board_of, signs};
use super::seat::{Seat, is_right};
use crate::board::{Board, Direction};
use crate::implementations::board_after;
use crate::protocol::is_stuck;
use crate::run::LaunchResult;

pub struct Reaction {
    pub before: Board,
    pub way: Direction,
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

/// All that a game has shown for a key, and for those that were pressed after it.
pub struct Sequel {
    pub signs: BTreeSet<Sign>,
    pub has_ended: bool,
    pub has_failed: bool,
    /// Whether a later key has moved its board.
    pub goes_on: bool,
}

impl Reaction {
    /// Presses a key on `before`, which is written into the game first if it `is_loaded`.
    pub fn to(
        seat: &mut Seat,
        before: &Board,
        is_loaded: bool,
        way: Direction,
    ) -> LaunchResult<Self> {
        let view = seat.press(is_loaded.then_some(before), way)?;
        Ok(Self::read(seat, before, way, view))
    }

    fn read(seat: &Seat, before: &Board, way: Direction, view: View) -> Self {
        let slid = board_after(before, way);
        let cells = seat.cells(&view, |after| is_right(before, &slid, after));
        let board = cells.as_ref().and_then(|it| board_of(it, seat.size()));
        Self { before: before.clone(), way, slid, view, cells, board }
    }

    /// A key that came in the middle of an animation may have been missed, as a player's is. So it
    /// is pressed again if nothing has come of it by then.
    pub fn with_more_time(self, seat: &mut Seat) -> LaunchResult<Self> {
        let Self { before, way, view, .. } = self;
        let view = seat.act(&[Act::wait()])?.after(view);
        let later = Self::read(seat, &before, way, view);
        if !later.is_unchanged() || later.is_idle() || later.view.has_ended {
            return Ok(later);
        }
        let view = seat.press(None, way)?.after(later.view);
        Ok(Self::read(seat, &before, way, view))
    }

    /// Some games notice their end only at the next key, or when every key has been tried. So these
    /// are pressed, for as long as its program runs and more `is_awaited`.
    pub fn sequel(
        &self,
        seat: &mut Seat,
        ways: impl IntoIterator<Item = Direction>,
        is_awaited: impl Fn(&Sequel) -> bool,
    ) -> LaunchResult<Sequel> {
        let (has_ended, has_failed) = (self.view.has_ended, self.view.error().is_some());
        let mut sequel = Sequel { signs: signs(&self.view), has_ended, has_failed, goes_on: false };
        for way in ways {
            if sequel.has_ended || !is_awaited(&sequel) {
                break;
            }
            let later = seat.press(None, way)?;
            sequel.signs.extend(signs(&later));
            sequel.has_ended = later.has_ended;
            sequel.has_failed |= later.error().is_some();
            sequel.goes_on = !later.has_ended && seat.board(&later) != seat.board(&self.view);
        }
        Ok(sequel)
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
