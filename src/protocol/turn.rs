//! One reply that is due, and what the oracle says of it.

use super::known_lines::{is_legal, slide};
use super::{Input, Reply};
use crate::board::{Board, Direction, each_index, origins};
use crate::oracle::OracleError;

/// Everything about one reply that is due. Part of it depends on the reply itself, and is filled
/// in by [`settled`](Self::settled).
#[derive(Clone, Debug)]
pub struct Turn {
    pub kind: TurnKind,
    /// Before a reset, this is what the last game left.
    pub before: Board,
    /// `None` at the start of a game.
    pub direction: Option<Direction>,
    /// The new tile's cell and value.
    pub spawn: Option<(usize, u64)>,
    /// The board after the move and the new tile.
    pub after: Board,
    /// The score of this move alone.
    pub gain: u64,
    pub past: Past,
    pub bounds: Bounds,
    /// What it leaves out is not checked.
    pub expected: Reply,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TurnKind {
    /// A move with no new tile.
    Move,
    /// A move, then a tile that the harness has chosen.
    Play,
    /// A move, then a tile that the engine chooses.
    Key,
    /// A new game, with tiles that the engine chooses.
    Reset,
    /// A new game on a given board.
    Load,
}

/// What earlier turns have left behind.
#[derive(Clone, Debug, Default)]
pub struct Past {
    /// The cells that the previous move merged into.
    pub merged: Vec<usize>,
    /// The total, as the engine last gave it, so that one wrong score is blamed once.
    pub score: Option<i64>,
    pub said_over: bool,
    pub said_won: bool,
    /// Engines differ on whether a game that was loaded with the winning tile is won.
    pub is_won: Option<bool>,
    pub has_moved: bool,
}

/// The tiles at which right engines begin to differ.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    pub win_tile: u64,
    pub max_tile: u64,
    pub dealing: Dealing,
}

/// The tiles that a game gives its player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dealing {
    /// The fewest and the most that it begins with.
    pub starting: (usize, usize),
    pub largest: u64,
}

impl Default for Dealing {
    fn default() -> Self {
        Self { starting: (2, 2), largest: 4 }
    }
}

impl TurnKind {
    /// Whether the engine chooses tiles in it.
    pub fn has_chance(self) -> bool {
        matches!(self, Self::Key | Self::Reset)
    }
}

impl Past {
    /// Of a game that has just begun on this board.
    pub fn fresh(board: &Board, bounds: Bounds) -> Self {
        let is_won = (board.largest() < bounds.win_tile).then_some(false);
        Self { score: Some(0), is_won, ..Self::default() }
    }
}

impl Turn {
    /// A turn of any kind. Without a direction, nothing moves.
    pub fn new(
        kind: TurnKind,
        before: Board,
        direction: Option<Direction>,
        past: Past,
        bounds: Bounds,
    ) -> Result<Self, OracleError> {
        let (after, gain, moved) = match direction {
            Some(direction) => {
                slide(&before, direction).map(|it| (it.board, it.score, it.moved))?
            }
            None => (before.clone(), 0, false),
        };
        let mut expected = Reply::showing(&after);
        expected.score = match kind {
            TurnKind::Move => Some(gain as i64),
            TurnKind::Play | TurnKind::Key => past.score.map(|it| it.saturating_add(gain as i64)),
            TurnKind::Reset | TurnKind::Load => Some(0),
        };
        expected.moved = matches!(kind, TurnKind::Move | TurnKind::Key).then_some(moved);
        Ok(Self { kind, before, direction, spawn: None, after, gain, past, bounds, expected })
    }

    /// What an engine that plays by itself has been told, as far as the turn shows it.
    pub fn input(&self) -> Input {
        match (self.kind, self.direction) {
            (_, Some(direction)) => Input::Key(direction),
            (TurnKind::Reset, _) => {
                Input::Reset { rows: self.before.rows(), cols: self.before.cols() }
            }
            _ => Input::Load(self.before.clone()),
        }
    }

    pub fn has_moved(&self) -> bool {
        self.spawn.is_some() || self.direction.is_some() && self.before != self.after
    }

    pub fn is_idle(&self) -> bool {
        self.direction.is_some() && !self.has_moved()
    }

    /// Whether the board has come about by a move. Most engines look for the end only then.
    pub fn has_been_played(&self) -> bool {
        let has_moved_before = self.direction.is_some() && self.past.has_moved;
        self.kind == TurnKind::Move || self.has_moved() || has_moved_before
    }

    /// The board after the move, without the new tile.
    pub fn slid(&self) -> Board {
        self.spawn.map_or_else(|| self.after.clone(), |(at, _)| self.after.with(at, 0))
    }

    /// The cells that this move merges into.
    pub fn merged(&self) -> Vec<usize> {
        let merged = |direction| origins::merged_cells(&self.before, direction, &self.after);
        self.direction.map(merged).unwrap_or_default()
    }

    /// Whether this move makes the winning tile, for the first time in its game.
    pub fn wins(&self) -> bool {
        let has_it = |board: &Board| board.largest() >= self.bounds.win_tile;
        self.kind == TurnKind::Key && has_it(&self.after) && !has_it(&self.before)
    }

    /// Whether the game is won after this turn, where all right engines agree.
    pub fn is_won(&self) -> Option<bool> {
        match self.past.is_won {
            _ if self.direction.is_none() => Past::fresh(&self.after, self.bounds).is_won,
            Some(false) if self.wins() => Some(true),
            Some(false) if self.after.largest() >= self.bounds.win_tile => None,
            known => known,
        }
    }

    /// Whether a key has done nothing in a game that is won, where many engines take no more.
    pub fn may_have_stopped(&self, got: &Reply) -> bool {
        let is_won = self.kind == TurnKind::Key && self.before.largest() >= self.bounds.win_tile;
        is_won && self.has_moved() && got.cells == self.before.signed_cells()
    }

    /// Whether [`settled`](Self::settled) has anything to add for this reply.
    pub fn depends_on(&self, got: &Reply) -> bool {
        self.kind == TurnKind::Key
            || self.kind == TurnKind::Move && (got.legal.is_some() || got.over.is_some())
    }

    /// The turn with its new tiles where the engine put them, and with the state of the game as
    /// far as the engine reports it. A tile that is missing is put in the first empty cell.
    pub fn settled(mut self, got: &Reply) -> Result<Self, OracleError> {
        // An engine that ends the game at a win need not add a tile first.
        let may_win =
            self.after.largest() >= self.bounds.win_tile && self.past.is_won != Some(true);
        let stops_short = may_win && got.cells == self.expected.cells;
        if self.kind == TurnKind::Reset {
            self.after = self.after.cleared();
            let (fewest, most) = self.bounds.dealing.starting;
            let count = got.cells.iter().filter(|&&cell| cell != 0).count().clamp(fewest, most);
            (0..count).for_each(|_| _ = self.add_tile_as_in(got));
        } else if self.kind == TurnKind::Key && self.has_moved() && !stops_short {
            self.spawn = self.add_tile_as_in(got);
        }
        if self.kind != TurnKind::Move {
            let was_blamed = self.past.said_won && self.direction.is_some();
            self.expected.won = self.is_won().filter(|&is_won| is_won || !was_blamed);
        }
        if got.legal.is_some() || got.over.is_some() {
            self.expect_moves_left()?;
        }
        if self.after.largest() >= self.bounds.win_tile && got.get_legal() == Some(&[]) {
            self.expected.legal = None;
        }
        if !self.has_been_played() && self.expected.over == Some(true) {
            self.expected.over = None;
        }
        Ok(self)
    }

    fn add_tile_as_in(&mut self, got: &Reply) -> Option<(usize, u64)> {
        let (at, tile) =
            got.new_tile_up_to(self.bounds.dealing.largest, &self.after.signed_cells())?;
        self.add_tile(at, tile as u64);
        Some((at, tile as u64))
    }

    pub(super) fn add_tile(&mut self, at: usize, tile: u64) {
        self.after = self.after.with(at, tile);
        self.expected.cells = self.after.signed_cells();
    }

    /// Expects the legal moves and the end of the game, where all right engines agree on them.
    pub(super) fn expect_moves_left(&mut self) -> Result<(), OracleError> {
        let largest = self.after.largest();
        if !(2..self.bounds.max_tile).contains(&largest) {
            return Ok(());
        }
        let mut legal = Vec::with_capacity(Direction::ALL.len());
        for direction in Direction::ALL {
            if is_legal(&self.after, direction)? {
                legal.push(direction);
            }
        }
        self.expected.over = (largest < self.bounds.win_tile).then_some(legal.is_empty());
        self.expected.legal = Some(legal);
        Ok(())
    }
}

/// Whether no move changes a board that has tiles: it is full, and no two neighbours are equal.
pub fn is_stuck(board: &Board) -> bool {
    let (cells, cols) = (board.cells(), board.cols());
    each_index!(at in cells.len() => {
        let pairs_left = at % cols > 0 && cells[at - 1] == cells[at];
        let pairs_up = at >= cols && cells[at - cols] == cells[at];
        if cells[at] == 0 || pairs_left || pairs_up {
            return false;
        }
    });
    true
}
