//! Makes a game answer as an engine that plays does, with the ways of its house taken out.

use std::collections::BTreeSet;
use std::mem::take;
use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::bind::host::View;
use crate::bind::reaction::{Claims, Reaction, Sequel, unseen};
use crate::bind::read::{Sign, board_of, signs};
use crate::bind::seat::Seat;
use crate::bind::study::Lore;
use crate::bind::study::ladder::LEAST_GOAL;
use crate::board::{Board, Direction, random};
use crate::cases::engine::Scope;
use crate::implementations::board_after;
use crate::oracle;
use crate::protocol::{Input, Reply, Request, is_stuck};
use crate::verify::VerifyError;
use crate::verify::engine::{Engine, Replies, Response};

/// A slow game is played for so long, but for so many steps if that takes no more than five times as long.
const PLAY_TIME: Duration = Duration::from_secs(6);
const FEWEST_STEPS: usize = 4000;

/// Once a step has gone wrong, the rest of the run only looks for other faults.
const AFTER_A_FAILURE: Duration = Duration::from_secs(2);

/// The time for shrinking and explaining its failures.
const INQUIRY: Duration = Duration::from_secs(5);

/// So many times in a row, a wrong step is given a second chance that does not help it.
const PATIENCE: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Playing,
    Over,
    /// It must be launched anew.
    Gone,
}

pub struct Player<'a> {
    seat: &'a mut Seat,
    lore: &'a mut Lore,
    scope: &'a Scope,
    pub may_load: bool,
    /// Whether its code is being changed from one key to the next. Nothing is then learned from it, and
    /// it is not launched anew for a wrong step, which is what most changes bring.
    pub is_under_experiment: bool,
    /// When play began, unless it is to go on however long it takes.
    began: Option<Instant>,
    failed_at: Option<Instant>,
    asked_since: Option<Instant>,
    steps: usize,
    phase: Phase,
    /// There is none once a game takes no more keys.
    board: Option<Board>,
    /// Whether that board is yet to be written, and whether the game has had no key since its launch.
    is_unwritten: bool,
    is_fresh: bool,
    is_restarted: bool,
    /// The game's own score, and what that was when the game in hand began.
    score: Option<i64>,
    offset: Option<i64>,
    /// After a wrong step, the score that is shown may lag behind the one that is kept.
    is_score_stale: bool,
    /// If so, there is no telling what board a game has ended on without showing it.
    has_shown_a_non_tile: bool,
    /// What was on the screen as the game began.
    stale: BTreeSet<Sign>,
    patience: usize,
    rng: Rng,
}

impl Engine for Player<'_> {
    fn tell(&mut self, input: &Input) -> Result<Response, VerifyError> {
        self.steps += 1;
        match input {
            Input::Reset { .. } => self.reset(),
            Input::Load(_) if !self.may_load => Ok(Response::Unsupported),
            Input::Load(board) => self.load(board),
            Input::Key(way) => {
                self.board.take().map_or(Ok(Response::Closed), |it| self.key(it, *way))
            }
        }
    }

    /// A board on which no game takes a key stays as it is.
    fn answer(&mut self, requests: &[&Request]) -> Result<Replies, VerifyError> {
        let (mut replies, began) = (Vec::new(), Instant::now());
        for (board, way) in requests.iter().filter_map(|&it| it.clone().into_move()) {
            let is_late = began.elapsed() > INQUIRY / 8
                || self.asked_since.get_or_insert(began).elapsed() > INQUIRY;
            if self.began.is_some() && is_late && requests.len() > 1 {
                break;
            }
            self.load(&board)?;
            match self.tell(&Input::Key(way))? {
                Response::State(reply) => replies.push(reply),
                Response::Failed(error) => return Ok(Replies { replies, error: Some(error) }),
                _ if self.is_final(&board) => replies.push(board.into()),
                _ => replies.push(unseen(&board, &board_after(&board, way)).into()),
            }
        }
        Ok(Replies { replies, error: None })
    }

    fn start_over(&mut self, seed: u64) {
        self.seat.host.rewind(seed);
        (self.phase, self.rng) = (Phase::Gone, random::stream(seed, 1));
    }

    fn restarts_in_play(&self) -> bool {
        self.lore.restarts[0].is_some()
    }

    fn has_had_enough(&self) -> bool {
        let Some(spent) = self.began.map(|it| it.elapsed()) else { return false };
        let has_failed = self.failed_at.is_some_and(|it| it.elapsed() > AFTER_A_FAILURE);
        (spent > PLAY_TIME || has_failed) && self.steps >= FEWEST_STEPS
            || spent > PLAY_TIME && has_failed
            || spent > 5 * PLAY_TIME
    }
}

impl<'a> Player<'a> {
    /// It plays in a process of its own.
    pub fn new(
        seat: &'a mut Seat,
        lore: &'a mut Lore,
        scope: &'a Scope,
        seed: u64,
        is_timed: bool,
    ) -> Self {
        seat.host.start_over(seed);
        let (failed_at, steps, board, is_unwritten, is_fresh, score, offset, stale) =
            <_>::default();
        Self {
            may_load: !seat.writers.is_empty(),
            began: is_timed.then(Instant::now),
            asked_since: None,
            is_under_experiment: false,
            is_restarted: false,
            is_score_stale: false,
            has_shown_a_non_tile: false,
            phase: Phase::Gone,
            patience: PATIENCE,
            rng: random::stream(seed, 1),
            seat,
            lore,
            scope,
            failed_at,
            steps,
            board,
            is_unwritten,
            is_fresh,
            score,
            offset,
            stale,
        }
    }

    /// The next game is launched anew.
    pub fn leave(&mut self) {
        self.phase = Phase::Gone;
    }

    /// Begins a game: by the game's own restart if `may_restart` and that works, and else by a launch.
    fn begin(&mut self, may_restart: bool) -> Result<View, VerifyError> {
        let [in_play, after_a_loss] = &self.lore.restarts;
        let restart = match self.phase {
            Phase::Playing => in_play.clone(),
            Phase::Over => after_a_loss.clone(),
            Phase::Gone => None,
        };
        let restarted = restart
            .filter(|_| may_restart && !self.is_fresh)
            .map(|it| self.seat.act(&it))
            .transpose()?;
        let most = self.lore.dealing.largest * self.lore.dealing.starting.1 as u64;
        let is_new = |view: &View| {
            !view.has_ended
                && self.seat.board(view).is_some_and(|it| (1..=most).contains(&it.total()))
        };
        let restarted = restarted.filter(is_new);
        (self.is_fresh, self.is_restarted) = (restarted.is_none(), restarted.is_some());
        let view = restarted.map_or_else(|| self.seat.launch(), Ok)?;
        self.phase = if view.has_ended { Phase::Gone } else { Phase::Playing };
        self.stale = signs(&view).into_iter().filter(Sign::is_named).collect();
        self.score = self.lore.score.as_ref().map(|it| it.read(&view).unwrap_or(0));
        self.offset =
            if self.is_fresh || !self.lore.starts_from_zero { self.score } else { Some(0) };
        self.is_score_stale = self.own_score().is_some_and(|it| it != 0);
        Ok(view)
    }

    fn reset(&mut self) -> Result<Response, VerifyError> {
        let view = self.begin(true)?;
        if self.lore.hints.is_seeded && self.may_write() {
            let start = crate::cases::engine::games::random(
                &mut self.rng,
                0,
                self.seat.size(),
                self.scope.bounds(),
            )
            .start;
            return self.load(&start);
        }
        let cells = self.seat.first_cells(&view);
        self.board = cells.as_ref().and_then(|it| board_of(it, self.seat.size()));
        self.is_unwritten = false;
        if let Some(count @ 1..) = self.board.as_ref().map(|it| it.tiles().count()) {
            let (fewest, most) = self.lore.dealing.starting;
            self.lore.dealing.starting = (fewest.min(count), most.max(count));
        }
        Ok(match (cells, view.error()) {
            (_, Some(error)) if view.has_ended => Response::Failed(error),
            (Some(cells), _) => Response::State(self.scored(Reply::new(cells))),
            (None, _) => Response::Closed,
        })
    }

    fn may_write(&self) -> bool {
        !self.seat.writers.is_empty()
    }

    /// Whether a game would have ended on its way to this board.
    fn is_final(&self, board: &Board) -> bool {
        is_stuck(board) || self.lore.heights.goal.is_some_and(|goal| board.largest() >= goal)
    }

    fn load(&mut self, board: &Board) -> Result<Response, VerifyError> {
        self.board = None;
        if self.is_final(board) {
            return Ok(Response::Closed);
        }
        // Scores of loaded games add up, and a game need not hold more than a real one reaches.
        let most = if self.scope.max_tile > 1 << 15 { 1 << 30 } else { 20_000 };
        let is_unfit = self.is_restarted && !self.lore.restarts_cleanly;
        if self.phase != Phase::Playing || is_unfit || self.score.is_some_and(|it| it > most) {
            self.begin(self.lore.restarts_cleanly)?;
        }
        (self.board, self.is_unwritten, self.offset) = (Some(board.clone()), true, self.score);
        Ok(Response::State(self.scored(board.clone().into())))
    }

    /// What the game in hand has scored.
    fn own_score(&self) -> Option<i64> {
        Some(self.score? - self.offset?)
    }

    fn scored(&self, reply: Reply) -> Reply {
        Reply { score: self.own_score(), ..reply }
    }

    fn press(&mut self, before: &Board, way: Direction) -> Result<Reaction, VerifyError> {
        let (is_loaded, was_fresh) = (take(&mut self.is_unwritten), take(&mut self.is_fresh));
        let mut seen = Reaction::to(self.seat, before, is_loaded, way)?;
        let is_settled =
            seen.is_right() || seen.view.has_ended || seen.cells.is_none() && seen.is_idle();
        let is_hasty = self.is_under_experiment && !self.lore.needs_time;
        if is_settled || is_hasty || self.patience == 0 && !seen.is_unchanged() {
            return Ok(seen);
        }
        // A game may have ended without a word before this board was loaded.
        if is_loaded && seen.is_unchanged() && !was_fresh && !self.is_under_experiment {
            self.begin(false)?;
            self.is_fresh = false;
            seen = Reaction::to(self.seat, before, true, way)?;
        }
        if !seen.is_right() && !seen.view.has_ended {
            seen = seen.with_more_time(self.seat)?;
            self.lore.needs_time |= seen.is_right() && !self.is_under_experiment;
        }
        self.patience = if seen.is_right() { PATIENCE } else { self.patience.saturating_sub(1) };
        Ok(seen)
    }

    fn key(&mut self, before: Board, way: Direction) -> Result<Response, VerifyError> {
        if self.lore.hints.is_guarded && board_after(&before, way) == before {
            self.board = Some(before.clone());
            return Ok(Response::State(before.into()));
        }
        let seen = self.press(&before, way)?;
        let claims = self.claims(&seen);
        let has_restarted = seen.has_restarted(self.lore.dealing.starting.1);
        let is_unseen = seen.hides_its_end(claims, has_restarted);
        let goes_on = self.is_under_experiment && !seen.view.has_ended;
        let after = match self.cells_after(&seen, claims, is_unseen) {
            Ok(cells) => cells,
            Err(response) => {
                self.phase = if goes_on { Phase::Playing } else { Phase::Gone };
                return Ok(response);
            }
        };
        let board = board_of(&after, self.seat.size());
        let (has_no_move, wins) = (board.as_ref().is_some_and(is_stuck), claims.wins);
        let score = self.score_after(&seen)?;
        let signals = &self.lore.signals;
        let is_awaited = |it: &Sequel| match wins {
            _ if is_unseen => false,
            true => signals.marks_win && signals.of_a_win(&it.signs).next().is_none(),
            false => has_no_move && signals.marks_loss && signals.is_silent(&it.signs),
        };
        let Sequel { signs: said, has_ended, has_failed, .. } =
            seen.sequel(self.seat, Direction::ALL, is_awaited)?;
        if has_failed && has_ended && self.is_under_experiment {
            self.leave();
            return Ok(Response::Closed);
        }

        let is_over = has_ended
            || claims.says_lost
            || has_no_move && (is_unseen || !signals.is_silent(&said));
        let is_won = if wins { signals.of_a_win(&said).next().is_some() } else { claims.says_won };
        let reply = Reply {
            // The end of a game may bring a bonus, or clear the score.
            score: score.filter(|_| !is_over && !wins && !is_won),
            over: (signals.marks_loss || has_ended || claims.says_lost)
                .then_some(is_over && (wins || !is_won)),
            // A move that was not seen, in a game that goes on, may not have been made.
            won: (is_won || signals.marks_win && (!is_unseen || has_ended)).then_some(is_won),
            ..Reply::new(after)
        };

        self.phase = match () {
            _ if has_ended || (has_restarted || board.is_none()) && !goes_on => Phase::Gone,
            _ if is_over || has_no_move || wins || is_won => Phase::Over,
            _ => Phase::Playing,
        };
        self.board = board.filter(|_| self.phase == Phase::Playing);
        let is_of_another_goal =
            wins && seen.slid.largest() < self.scope.win_tile && !self.scope.ends_at_win;
        Ok(if is_of_another_goal { Response::Closed } else { Response::State(reply) })
    }

    /// What the game in hand has scored, if it shows that. A score that only catches up is not wrong.
    fn score_after(&mut self, seen: &Reaction) -> Result<Option<i64>, VerifyError> {
        let read = self.lore.score.as_ref().and_then(|it| it.read(&seen.view));
        let gain = oracle::slide(&seen.before, seen.way)?.score as i64;
        let has_added = self.is_under_experiment && read == self.score.map(|it| it + gain);
        if self.lore.score_falls && gain > 0 && !has_added {
            self.offset = Some(0);
        } else if self.is_score_stale && seen.is_right() && !seen.is_idle() {
            let due = self.own_score().map(|it| it + gain);
            self.offset = read.zip(due).map(|(read, due)| read - due).or(self.offset);
        }
        self.is_score_stale = !seen.is_right() || self.is_score_stale && seen.is_idle();
        self.score = read.or(self.score.filter(|_| seen.is_idle()));
        Ok(read.and(self.own_score()))
    }

    fn claims(&mut self, seen: &Reaction) -> Claims {
        let (signals, news) = (&self.lore.signals, &signs(&seen.view) - &self.stale);
        let says_lost = signals.say_lost(
            &news,
            seen.board.as_ref().is_some_and(Board::is_full),
            seen.is_idle(),
        );
        let says_won = signals.say_won(&news);
        if !self.is_under_experiment {
            self.note_goal(seen, says_won || seen.has_stopped() && !seen.fills_up());
        }
        let wins = self.lore.heights.goal.is_some_and(|goal| seen.slid.largest() >= goal);
        Claims { says_lost, says_won, wins }
    }

    /// Where no board can be loaded, the goal shows only as a game reaches it.
    fn note_goal(&mut self, seen: &Reaction, has_reacted: bool) {
        let (heights, before, largest) =
            (&mut self.lore.heights, &seen.before, seen.slid.largest());
        let is_ignored = !seen.is_idle() && seen.is_unchanged() && !before.is_full();
        let is_new = heights.goal.is_none() && largest > heights.passed.max(LEAST_GOAL / 2);
        if is_new && (has_reacted || is_ignored && before.largest() >= 128) {
            heights.goal = Some(if has_reacted { largest } else { before.largest() });
        } else if seen.board.is_some() && !seen.is_unchanged() {
            heights.passed = heights.passed.max(before.largest());
        }
    }

    /// The cells to reply with, or else what has become of the game.
    fn cells_after(
        &mut self,
        seen: &Reaction,
        claims: Claims,
        is_unseen: bool,
    ) -> Result<Vec<i64>, Response> {
        if is_unseen {
            let guess = unseen(&seen.before, &seen.slid).signed_cells();
            return if self.has_shown_a_non_tile { Err(Response::Closed) } else { Ok(guess) };
        }
        self.has_shown_a_non_tile |=
            seen.cells.is_some() && seen.board.is_none() && !self.is_under_experiment;
        // A game may die as it ends, but a change that makes it do so has not made it end.
        let may_die = seen.could_end(claims) && !self.is_under_experiment;
        let is_fatal = !seen.is_right() || seen.view.has_ended && !may_die;
        let error = seen.view.error().filter(|_| is_fatal);
        if error.is_some() || seen.board.is_some() && !seen.is_right() {
            self.failed_at.get_or_insert_with(Instant::now);
        }
        let cells =
            seen.cells.clone().or_else(|| seen.is_idle().then(|| seen.before.signed_cells()));
        error.map_or(cells.ok_or(Response::Closed), |error| Err(Response::Failed(error)))
    }
}
