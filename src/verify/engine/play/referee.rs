//! Follows the games of an engine that plays by itself, and holds each step against the oracle.
//!
//! It goes on from what the engine says, right or wrong, so that each slip is blamed once.

use super::keep::Kept;
use super::odds::NewTiles;
use super::stops::Stops;
use crate::board::{Board, Size};
use crate::cases::engine::Scope;
use crate::protocol::{Bounds, Input, Mode, Past, Reply, ReplyPart, Turn, TurnKind};
use crate::verify::engine::ask::Survey;
use crate::verify::engine::sample::{Sample, WrongTurn};
use crate::verify::engine::{EngineCoverage, Tally};
use crate::verify::{RunError, VerifyError};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ruling {
    Right,
    WrongBoard,
    WrongState,
    /// A key did nothing in a game that is won.
    MayHaveStopped,
    Nothing,
}

#[derive(Default)]
pub struct Referee {
    bounds: Bounds,
    size: Size,
    /// The engine's last board, if that was one.
    board: Option<Board>,
    past: Past,
    is_abandoned: bool,
    /// A key that did nothing, and that was wrong if this game moves again.
    stop: Option<Sample>,
    steps: usize,
    first_failure: Option<usize>,
    /// That failure, until it has been shown.
    unshown: Option<WrongTurn>,
    kept: Kept,
    stops: Stops,
    errors: Vec<WrongTurn>,
    tally: Tally,
    new_tiles: NewTiles,
}

impl Referee {
    pub fn new(scope: &Scope) -> Self {
        let (bounds, size, new_tiles) = (scope.bounds(), scope.sizes[0], NewTiles::new(scope));
        Self { bounds, size, new_tiles, ..Self::default() }
    }

    /// The board of a game that can go on.
    pub fn board(&self) -> Option<&Board> {
        self.board.as_ref().filter(|_| !self.is_abandoned && !self.past.said_over)
    }

    pub fn abandon(&mut self) {
        self.is_abandoned = true;
    }

    pub fn pardon_stop(&mut self) {
        self.stop = None;
    }

    /// Whether the game has ignored a key, and has yet to show that it takes any.
    pub fn may_have_ended(&self) -> bool {
        self.stops.is_in_doubt()
    }

    pub fn has_failed(&self) -> bool {
        self.first_failure.is_some()
    }

    /// The steps before the first that failed.
    pub fn passed(&self) -> usize {
        self.first_failure.map_or(self.steps, |step| step - 1)
    }

    pub fn take_first_failure(&mut self) -> Option<WrongTurn> {
        self.unshown.take()
    }

    pub fn has_loaded(&self) -> bool {
        self.tally.loads > 0
    }

    pub fn judge(&mut self, input: &Input, got: Reply) -> Result<Ruling, VerifyError> {
        self.steps += 1;
        let Some(turn) = self.turn(input)? else {
            // A log may begin in the middle of a game.
            (self.board, self.past) = (got.to_board(&Board::empty(self.size)), Past::default());
            return Ok(Ruling::Nothing);
        };
        let turn = turn.settled(&got)?;
        if turn.may_have_stopped(&got) {
            self.stop.get_or_insert(Sample { request: None, turn, got });
            return Ok(Ruling::MayHaveStopped);
        }
        let is_unchanged = got.cells == turn.before.signed_cells();
        if turn.direction.is_none() {
            (self.stop, self.is_abandoned) = (None, false);
            self.stops.end_game();
        } else if !is_unchanged {
            self.stops.go_on();
        } else if self.past.said_over && self.has_failed() {
            // If it was wrong to say so, that has been noted, and this only follows.
            return Ok(Ruling::Nothing);
        }
        if let Some(stop) = self.stop.take_if(|_| turn.has_moved()) {
            self.keep(stop);
        }
        self.tally.count(&turn, &got);
        self.new_tiles.count(&turn, &got);
        self.board = got.to_board(&turn.before);
        // A tile that is gone from the reply may still be in the engine.
        let has_lost = self.board.as_ref().is_some_and(|it| it.total() < turn.slid().total());
        self.is_abandoned |= has_lost && turn.kind == TurnKind::Key;
        self.past = Past {
            merged: turn.merged(),
            score: got.score.or(turn.expected.score),
            said_over: got.over == Some(true),
            said_won: got.won == Some(true),
            is_won: turn.is_won().filter(|&is_won| !is_won || got.cells == turn.expected.cells),
            has_moved: turn.has_been_played(),
        };
        let sample = Sample { request: None, turn, got };
        let ruling = match sample.wrong_part() {
            None => Ruling::Right,
            Some(ReplyPart::Board) => Ruling::WrongBoard,
            Some(_) => Ruling::WrongState,
        };
        if sample.is_ignored() {
            self.note(&sample);
            self.stops.ignore(sample);
        } else {
            self.keep(sample);
        }
        Ok(ruling)
    }

    /// The turn that this would be, right or wrong. Nothing is noted of it.
    pub fn turn_with(
        &self,
        input: &Input,
        got: Result<Reply, RunError>,
    ) -> Result<Option<WrongTurn>, VerifyError> {
        let Some(turn) = self.turn(input)? else { return Ok(None) };
        let turn = if let Ok(reply) = &got { turn.settled(reply)? } else { turn };
        Ok(Some(WrongTurn { request: None, turn, got }))
    }

    /// Notes what came in place of a reply.
    pub fn fail(&mut self, input: &Input, error: RunError) -> Result<(), VerifyError> {
        self.steps += 1;
        let failure =
            self.turn(input)?.map(|turn| WrongTurn { request: None, turn, got: Err(error) });
        if !self.has_failed() {
            (self.first_failure, self.unshown) = (Some(self.steps), failure.clone());
        }
        self.errors.extend(failure);
        Ok(())
    }

    /// The steps up to the first that failed, what to explain them by, and what was met.
    pub fn finish(self) -> (usize, Survey, EngineCoverage) {
        let Self { tally, new_tiles, errors, .. } = self;
        let (mode, new_tiles) = (Mode::Play, Some(new_tiles));
        let coverage = EngineCoverage { mode, tally, new_tiles, ..EngineCoverage::default() };
        let mut survey = Survey { samples: self.kept.into_samples(), errors, stops: Vec::new() };
        self.stops.add_to(&mut survey);
        (self.first_failure.unwrap_or(self.steps), survey, coverage)
    }

    fn keep(&mut self, sample: Sample) {
        self.note(&sample);
        self.kept.offer(sample);
    }

    fn note(&mut self, sample: &Sample) {
        if !self.has_failed() && sample.is_wrong() {
            (self.first_failure, self.unshown) = (Some(self.steps), Some(sample.clone().into()));
        }
    }

    /// There is none for a key, where the board before it is unknown.
    fn turn(&self, input: &Input) -> Result<Option<Turn>, VerifyError> {
        let (kind, before, direction) = match *input {
            Input::Key(direction) => (TurnKind::Key, self.board.clone(), Some(direction)),
            Input::Load(ref board) => (TurnKind::Load, Some(board.clone()), None),
            Input::Reset { rows, cols } => {
                let left = self.board.clone().filter(|board| board.size() == (rows, cols));
                (TurnKind::Reset, left.or_else(|| Some(Board::empty((rows, cols)))), None)
            }
        };
        let turn = |before| Turn::new(kind, before, direction, self.past.clone(), self.bounds);
        Ok(before.map(turn).transpose()?)
    }
}
