//! Makes an environment answer as an engine does, with its conventions taken out.

use std::io;

use super::{Conventions, Endings, Environment, GymStep, Reward};
use crate::board::{Board, Direction};
use crate::oracle;
use crate::protocol::{Input, Reply, is_stuck};
use crate::verify::RunErrorKind;
use crate::verify::engine::play::Response;

/// An episode that ends at a smaller tile, or after fewer steps, has not reached a goal or a limit.
const LEAST_GOAL: u64 = 32;
const LEAST_LIMIT: usize = 50;

pub struct Episode<'a> {
    environment: Environment<'a>,
    conventions: &'a Conventions,
    pub endings: Endings,
    /// There is none once the episode has ended.
    board: Option<Board>,
    score: i64,
    steps: usize,
    /// The largest tile and the most steps with which any episode has gone on.
    records: (u64, usize),
}

impl<'a> Episode<'a> {
    pub fn new(environment: Environment<'a>, conventions: &'a Conventions) -> Self {
        let (endings, board, score, steps, records) = <_>::default();
        Self { environment, conventions, endings, board, score, steps, records }
    }

    pub fn respond(&mut self, input: &Input) -> io::Result<Response> {
        match *input {
            Input::Reset { .. } => self.reset(),
            Input::Key(direction) => self.step(direction),
            Input::Load(_) => Ok(Response::Unsupported),
        }
    }

    fn reset(&mut self) -> io::Result<Response> {
        let reading = &self.conventions.reading;
        Ok((self.environment)(None)?.map_or_else(Response::Failed, |step| {
            let reply = Reply::new(step.cells);
            self.board = reply.to_board(&Board::empty((reading.rows, reading.cols)));
            (self.score, self.steps) = (0, 0);
            Response::State(reply)
        }))
    }

    fn step(&mut self, direction: Direction) -> io::Result<Response> {
        let Some(before) = self.board.take() else { return Ok(Response::Closed) };
        let outcome = oracle::slide(&before, direction).map_err(io::Error::other)?;
        let is_illegal = !outcome.moved && !is_stuck(&before);
        self.endings.illegal_actions += usize::from(is_illegal);
        self.steps += 1;

        let action = self.conventions.actions.iter().position(|&way| way == direction);
        let GymStep { cells, reward, terminated, truncated } = match (self.environment)(action)? {
            Ok(step) => step,
            Err(error) if error.kind == RunErrorKind::Exception && !outcome.moved => {
                self.endings.raised += usize::from(is_illegal);
                return Ok(Response::Closed);
            }
            Err(error) => return Ok(Response::Failed(error)),
        };
        let mut reply = Reply::new(cells);
        let after = reply.to_board(&before);
        let is_by_choice = if is_illegal {
            self.endings.ended += usize::from(terminated || truncated);
            terminated
        } else {
            terminated && after.as_ref().is_some_and(|after| self.is_at_goal_or_limit(after))
        };
        reply.over = Some(terminated).filter(|_| !is_by_choice && (terminated || !truncated));

        // An illegal action and the end of an episode may earn anything.
        let reward = reward.filter(|_| outcome.moved && !terminated && !truncated);
        reply.score = self.total(reward, outcome.score);
        self.board = after.filter(|_| !terminated && !truncated);
        if let Some(board) = &self.board {
            self.records = (self.records.0.max(board.largest()), self.records.1.max(self.steps));
        }
        Ok(Response::State(reply))
    }

    /// The score so far, if the rewards tell it.
    fn total(&mut self, reward: Option<f64>, due: u64) -> Option<i64> {
        let whole = |reward: f64| if reward.fract() == 0.0 { reward as i64 } else { -1 };
        self.score = match (self.conventions.reward, reward.map(whole)) {
            (Reward::Unclear | Reward::Other, _) => return None,
            (Reward::TotalScore, Some(total)) => total,
            (_, gain) => self.score.saturating_add(gain.unwrap_or(due as i64)),
        };
        Some(self.score)
    }

    /// Whether an episode has ended at a tile or a step beyond which none has gone.
    fn is_at_goal_or_limit(&mut self, board: &Board) -> bool {
        let (tile, Endings { at_tile, after_steps, .. }) = (board.largest(), &mut self.endings);
        let is_goal = tile > self.records.0 && tile >= LEAST_GOAL;
        let is_limit = self.steps > self.records.1 && self.steps >= LEAST_LIMIT;
        // On a full board, it is more likely to think that no move is left.
        if !board.is_full() && is_goal && *after_steps != Some(self.steps) {
            at_tile.get_or_insert(tile);
        } else if !board.is_full() && is_limit {
            after_steps.get_or_insert(self.steps);
        }
        !is_stuck(board)
            && (is_goal && *at_tile == Some(tile) || is_limit && *after_steps == Some(self.steps))
    }
}
