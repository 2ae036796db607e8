//! Makes an environment answer as an engine does, with its conventions taken out.

use std::io;

use super::{Conventions, Endings, Environment, GymStep, Reward};
use crate::board::{Board, Direction, Outcome};
use crate::oracle;
use crate::protocol::{Input, Reply, is_stuck};
use crate::verify::RunErrorKind;
use crate::verify::engine::play::Response;

pub struct Episode<'a> {
    environment: Environment<'a>,
    conventions: &'a Conventions,
    pub endings: Endings,
    /// There is none once the episode has ended.
    board: Option<Board>,
    score: i64,
}

impl<'a> Episode<'a> {
    pub fn new(environment: Environment<'a>, conventions: &'a Conventions) -> Self {
        Self { environment, conventions, endings: Endings::default(), board: None, score: 0 }
    }

    pub fn respond(&mut self, input: &Input) -> io::Result<Response> {
        match *input {
            Input::Reset { rows, cols } => self.reset(&Board::empty((rows, cols))),
            Input::Key(direction) => self.step(direction),
            Input::Load(_) => Ok(Response::Unsupported),
        }
    }

    fn reset(&mut self, shape: &Board) -> io::Result<Response> {
        Ok((self.environment)(None)?.map_or_else(Response::Failed, |step| {
            let reply = Reply::new(step.cells);
            (self.board, self.score) = (reply.to_board(shape), 0);
            Response::State(reply)
        }))
    }

    fn step(&mut self, direction: Direction) -> io::Result<Response> {
        let Some(before) = self.board.take() else { return Ok(Response::Closed) };
        let outcome = oracle::slide(&before, direction).map_err(io::Error::other)?;
        let is_illegal = !outcome.moved && !is_stuck(&before);
        // An exception is a convention only if every illegal action meets it.
        let may_raise = !outcome.moved && self.endings.raised == self.endings.illegal_actions;
        self.endings.illegal_actions += usize::from(is_illegal);

        let action = self.conventions.actions.iter().position(|&way| way == direction);
        let GymStep { cells, reward, terminated, truncated } = match (self.environment)(action)? {
            Ok(step) => step,
            Err(error) if error.kind == RunErrorKind::Exception && may_raise => {
                self.endings.raised += usize::from(is_illegal);
                return Ok(Response::Closed);
            }
            Err(error) => return Ok(Response::Failed(error)),
        };
        let mut reply = Reply::new(cells);
        let (after, is_last) = (reply.to_board(&before), terminated || truncated);
        self.endings.ended += usize::from(terminated && is_illegal);
        self.endings.truncated += usize::from(truncated && !terminated);
        if is_last && after.as_ref().is_none_or(|after| is_of_next_episode(after, &outcome)) {
            self.endings.unseen += 1;
            return Ok(Response::Closed);
        }
        let is_by_choice = match &after {
            Some(after) if terminated => is_illegal || self.ends_early(after),
            _ => truncated,
        };
        reply.over = (!is_by_choice).then_some(terminated);
        // An illegal action and the end of an episode may earn anything.
        reply.score = self.total(reward.filter(|_| outcome.moved && !is_last), outcome.score);
        self.board = after.filter(|_| !is_last);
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

    /// Whether an episode has ended at a goal or a limit. Only a full board can be mistaken for one
    /// with no move left.
    fn ends_early(&mut self, board: &Board) -> bool {
        let is_early = !is_stuck(board) && (!board.is_full() || self.conventions.has_own_ending);
        if is_early {
            let Endings { early, at_tile, .. } = &mut self.endings;
            let is_alike = *early == 0 || *at_tile == Some(board.largest());
            (*early, *at_tile) = (*early + 1, is_alike.then_some(board.largest()));
        }
        is_early
    }
}

/// Whether an episode's last observation is blank, or already the start of the next.
fn is_of_next_episode(shown: &Board, due: &Outcome) -> bool {
    let is_start = shown.tiles().count() <= 2 && shown.largest() <= 4;
    let mut cells = due.board.cells().iter().zip(shown.cells());
    is_start && !cells.all(|(&due, &shown)| due == shown || due == 0)
}
