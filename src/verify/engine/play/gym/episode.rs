//! Makes an environment answer as an engine does, with its conventions taken out.

use super::endings::{Reach, Records};
use super::rewards::Ledger;
use super::{Conventions, Endings, GymCall, GymEnv, GymStep, Rewards};
use crate::board::{Board, Direction, Outcome};
use crate::oracle;
use crate::protocol::{Input, Reply, is_stuck};
use crate::verify::engine::play::motion::follows;
use crate::verify::engine::{Engine, Response};
use crate::verify::{RunErrorKind, VerifyError};

pub struct Episode<'a> {
    env: GymEnv<'a>,
    conventions: &'a Conventions,
    pub endings: Endings,
    pub rewards: Rewards,
    /// The tile that the observation was seen to show in place of a larger one.
    pub clipped_at: Option<u64>,
    records: Records,
    /// There is none once the episode has ended.
    board: Option<Board>,
    ledger: Ledger,
    reach: Reach,
    /// That of the next reset.
    seed: Option<u64>,
}

impl Engine for Episode<'_> {
    fn tell(&mut self, input: &Input) -> Result<Response, VerifyError> {
        match *input {
            Input::Reset { rows, cols } => self.reset(&Board::empty((rows, cols))),
            Input::Key(direction) => self.step(direction),
            Input::Load(_) => Ok(Response::Unsupported),
        }
    }

    fn start_over(&mut self, seed: u64) {
        self.seed = Some(seed);
    }
}

impl<'a> Episode<'a> {
    pub fn new(env: GymEnv<'a>, conventions: &'a Conventions) -> Self {
        let (endings, rewards, clipped_at, records, board, ledger, reach, seed) = <_>::default();
        Self { env, conventions, endings, rewards, clipped_at, records, board, ledger, reach, seed }
    }

    fn reset(&mut self, shape: &Board) -> Result<Response, VerifyError> {
        Ok((self.env)(GymCall::Reset(self.seed.take()))?.map_or_else(Response::Failed, |step| {
            let reply = Reply::new(step.cells);
            self.board = reply.to_board(shape);
            (self.ledger, self.reach) = <_>::default();
            Response::State(reply)
        }))
    }

    fn step(&mut self, direction: Direction) -> Result<Response, VerifyError> {
        let Some(before) = self.board.take() else { return Ok(Response::Closed) };
        let outcome = oracle::slide(&before, direction)?;
        let is_illegal = !outcome.moved && !is_stuck(&before);
        // An exception is a convention only if every illegal action meets it.
        let may_raise = !outcome.moved && self.endings.raised == self.endings.illegal_actions;
        self.endings.illegal_actions += usize::from(is_illegal);

        let action = self.conventions.actions.iter().position(|&way| way == direction);
        let step = match (self.env)(GymCall::Step(action.unwrap_or_default()))? {
            Ok(step) => step,
            Err(error) if error.kind == RunErrorKind::Exception && may_raise => {
                self.endings.raised += usize::from(is_illegal);
                return Ok(Response::Closed);
            }
            Err(error) => return Ok(Response::Failed(error)),
        };
        self.endings.ended += usize::from(step.terminated && is_illegal);
        Ok(self.read(step, &before, &outcome))
    }

    fn read(&mut self, step: GymStep, before: &Board, outcome: &Outcome) -> Response {
        let GymStep { cells, is_at_bound, reward, terminated, truncated } = step;
        let shown = cells.iter().max().map_or(0, |&largest| largest.unsigned_abs());
        if is_at_bound && shown < outcome.board.largest() {
            self.clipped_at = Some(1 << shown.max(1).ilog2());
            return Response::Closed;
        }
        let mut reply = Reply::new(cells);
        let (after, is_last) = (reply.to_board(before), terminated || truncated);
        self.reach.advance(before, outcome, after.as_ref());
        // A limit may be looked at only after a legal move.
        if outcome.moved && !is_last {
            self.records.raise(&self.reach);
        }
        let is_at_limit = terminated && self.records.are_beaten_by(&self.reach);
        self.endings.truncated += usize::from(truncated && !terminated);

        // It may also be looked at before the move, which is then not made.
        let is_unplayed =
            |after: &Board| (truncated || is_at_limit) && outcome.moved && after == before;
        let is_unseen = |after| is_of_next_episode(after, outcome) || is_unplayed(after);
        if is_last && after.as_ref().is_none_or(is_unseen) {
            self.endings.unseen += 1;
            return Response::Closed;
        }
        let has_move_left = after.as_ref().is_some_and(|after| !is_stuck(after));
        if is_at_limit && has_move_left && outcome.moved {
            self.endings.count_early(outcome.board.largest());
        }
        let is_by_choice = match terminated {
            true => has_move_left && (truncated || is_at_limit || !outcome.moved),
            false => truncated,
        };
        reply.over = (!is_by_choice).then_some(terminated);
        // An illegal action and the end of an episode may earn anything, and a wrong move is
        // blamed for its board.
        let is_played = after.as_ref().is_some_and(|after| follows(&outcome.board, after));
        let reward = reward.filter(|_| outcome.moved && is_played && !is_last);
        let meaning = self.conventions.reward;
        reply.score = self.ledger.enter(meaning, reward, (before, outcome), &mut self.rewards);
        self.board = after.filter(|_| !is_last);
        Response::State(reply)
    }
}

/// Whether an episode's last observation is blank, or already the start of the next.
fn is_of_next_episode(shown: &Board, due: &Outcome) -> bool {
    let is_start = shown.tiles().count() <= 2 && shown.largest() <= 4;
    let mut cells = due.board.cells().iter().zip(shown.cells());
    is_start && !cells.all(|(&due, &shown)| due == shown || due == 0)
}
