//! Deals the games: each way to play in turn, so that a short run is a fair sample of a long one.

use fastrand::Rng;

use super::referee::{Referee, Ruling};
use crate::board::{Direction, Size, random};
use crate::cases::engine::steer::Style;
use crate::cases::engine::{all_series, in_turn};
use crate::protocol::{Input, Request, is_stuck};
use crate::verify::engine::sample::EVERYDAY_TILE;
use crate::verify::engine::{Engine, EnginePlan, Response};
use crate::verify::{Progress, Unplayable, VerifyError};

/// The requests of a default run, on boards of up to 64 cells.
const STEPS: usize = 40_000;

/// The most keys in one style in one game, and the most wrong boards.
const LONGEST: usize = 2500;
const MOST_WRONG: usize = 20;

/// After so many keys, a game has a score for a restart to clear.
pub const UNDER_WAY: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Deal {
    /// A chosen board, and two keys.
    Load,
    Crowd,
    Wander,
    /// Up to twice the winning tile, then to the end.
    Climb,
}

/// Each deal, with its share of the requests.
const SHARES: [(Deal, usize); 4] =
    [(Deal::Load, 5), (Deal::Crowd, 4), (Deal::Wander, 2), (Deal::Climb, 6)];

pub struct Dealer<'a> {
    engine: &'a mut dyn Engine,
    plan: &'a EnginePlan<'a>,
    pub referee: Referee,
    pub can_load: bool,
    rng: Rng,
    /// The requests that have been made, and that may be.
    steps: usize,
    total: usize,
}

impl<'a> Dealer<'a> {
    pub fn new(engine: &'a mut dyn Engine, plan: &'a EnginePlan) -> Self {
        let (referee, rng) = (Referee::new(plan.scope), random::stream(plan.seed, 0));
        Self { engine, plan, referee, can_load: true, rng, steps: 0, total: usize::MAX }
    }

    pub fn play(mut self) -> Result<Self, VerifyError> {
        let EnginePlan { scope, mode, own, cases, seed, .. } = *self.plan;
        // An engine may take for granted that there is a game to load a board into.
        self.reset(scope.sizes[0])?;
        own.iter().try_for_each(|request| self.load(request.clone()))?;
        let done = if own.is_empty() { 0 } else { self.steps };
        self.total = self.total.min(done + cases.unwrap_or(scope.affordable(STEPS)));

        if self.engine.restarts_in_play() {
            self.play_on(Style::Wander, UNDER_WAY)?;
            self.reset(scope.sizes[0])?;
        }

        let mut boards = in_turn(all_series(scope, mode, Some(self.total), seed));
        let mut dealt = SHARES.map(|_| (0, 0));
        while self.steps < self.total {
            let open = (0..SHARES.len()).filter(|&it| self.can_load || SHARES[it].0 != Deal::Load);
            let Some(next) = open.min_by_key(|&it| dealt[it].1 / SHARES[it].1) else { break };
            let ((games, spent), start) = (&mut dealt[next], self.steps);
            let size = scope.sizes[*games % scope.sizes.len()];
            let presses_idle = *games / scope.sizes.len() % 2 == 0;
            match SHARES[next].0 {
                Deal::Load => boards.next().map_or(Ok(()), |request| self.load(request))?,
                Deal::Crowd => self.game(size, &[Style::Crowd { presses_idle }])?,
                Deal::Wander => self.game(size, &[Style::Wander])?,
                Deal::Climb => self.game(size, &[Style::Climb, Style::Crowd { presses_idle }])?,
            }
            (*games, *spent) = (*games + 1, *spent + (self.steps - start).max(1));
        }
        self.can_load &= self.referee.has_loaded();
        Ok(self)
    }

    fn reset(&mut self, (rows, cols): Size) -> Result<(), VerifyError> {
        self.tell(&Input::Reset { rows, cols }).map(drop)
    }

    fn game(&mut self, size: Size, styles: &[Style]) -> Result<(), VerifyError> {
        self.reset(size)?;
        styles.iter().try_for_each(|&style| self.play_on(style, LONGEST))
    }

    fn load(&mut self, request: Request) -> Result<(), VerifyError> {
        // No game has an empty board.
        let chosen = request.into_move().filter(|(board, _)| self.can_load && board.largest() > 0);
        let Some((board, direction)) = chosen else {
            return Ok(());
        };
        let is_everyday = board.largest() <= EVERYDAY_TILE;
        match self.tell(&Input::Load(board))? {
            Ruling::Right if self.referee.board().is_some() => self.press(direction).map(drop)?,
            // Whatever followed would be the fault of the loading.
            Ruling::WrongBoard | Ruling::WrongState => {
                self.can_load = !is_everyday;
                return Ok(());
            }
            _ => return Ok(()),
        }
        self.play_on(Style::Wander, 1)
    }

    fn play_on(&mut self, style: Style, keys: usize) -> Result<(), VerifyError> {
        let (scope, mut wrong) = (self.plan.scope, 0);
        for _ in 0..keys {
            let Some(board) = self.referee.board() else { break };
            let (key, is_last) = (style.key(board, &mut self.rng), is_stuck(board));
            if style == Style::Climb && board.largest() >= (2 * scope.win_tile).min(scope.max_tile)
            {
                break;
            }
            let ruling = if scope.holds(board, key) { self.press(key)? } else { Ruling::Nothing };
            wrong += usize::from(ruling == Ruling::WrongBoard);
            // An engine that has not said that the game is over has had one key more.
            if is_last || wrong == MOST_WRONG || ruling == Ruling::Nothing {
                self.referee.abandon();
            }
        }
        Ok(())
    }

    /// A game that has stopped takes no key at all, so the others show whether it has.
    fn press(&mut self, key: Direction) -> Result<Ruling, VerifyError> {
        let ruling = self.tell(&Input::Key(key))?;
        let has_stopped =
            |referee: &Referee| ruling == Ruling::MayHaveStopped || referee.may_have_ended();
        for other in Direction::ALL.into_iter().filter(|&other| other != key) {
            let board = self.referee.board().filter(|_| has_stopped(&self.referee));
            if board.is_some_and(|board| self.plan.scope.holds(board, other)) {
                self.tell(&Input::Key(other))?;
            }
        }
        if has_stopped(&self.referee) {
            self.referee.abandon();
        }
        Ok(ruling)
    }

    fn announce(&mut self) {
        let (passed, progress) = (self.referee.passed(), self.plan.progress);
        if let Some(failure) = self.referee.take_first_failure() {
            self.plan.show(failure, passed + 1);
        }
        // The user's own cases come before the total is known.
        if self.total < usize::MAX {
            progress(Progress::Cases { done: self.steps, passed, total: self.total });
        }
    }

    fn tell(&mut self, input: &Input) -> Result<Ruling, VerifyError> {
        if self.engine.has_had_enough() {
            self.total = self.steps;
        }
        if self.steps >= self.total {
            return Ok(Ruling::Nothing);
        }
        match (self.engine.tell(input)?, input) {
            (Response::State(reply), _) => {
                self.steps += 1;
                return self.referee.judge(input, reply).inspect(|_| self.announce());
            }
            (Response::Failed(error), _) => {
                self.referee.fail(input, error)?;
                self.announce();
                self.total = self.steps;
            }
            (Response::Closed, Input::Reset { .. }) => self.total = self.steps,
            (Response::Closed, _) => self.referee.abandon(),
            (Response::Unsupported, Input::Load(_))
                if !self.plan.own.is_empty() && !self.referee.has_loaded() =>
            {
                return Err(Unplayable::Loads.into());
            }
            (Response::Unsupported, Input::Load(_)) => self.can_load = false,
            (Response::Unsupported, &Input::Reset { rows, cols }) => {
                return Err(Unplayable::Size(rows, cols).into());
            }
            (Response::Unsupported, _) => return Err(Unplayable::Keys.into()),
        }
        Ok(Ruling::Nothing)
    }
}
