//! What an engine is to the harness, whichever protocol it speaks.

use crate::protocol::{Input, Reply, Request};
use crate::verify::{RunError, VerifyError};

/// An engine under test. One that makes the moves that it is given has `answer`, and one that keeps
/// a game and adds its own tiles has `tell`.
pub trait Engine {
    /// Answers a batch, because a process need not reply before its input ends.
    fn answer(&mut self, requests: &[&Request]) -> Result<Replies, VerifyError> {
        let mut replies = Vec::new();
        for (board, direction) in requests.iter().filter_map(|&it| it.clone().into_move()) {
            let loaded = board.signed_cells();
            let response = match self.tell(&Input::Load(board))? {
                Response::State(it) if it.cells == loaded => self.tell(&Input::Key(direction))?,
                other => other,
            };
            match response {
                Response::State(reply) => replies.push(reply),
                Response::Failed(error) => return Ok(Replies { replies, error: Some(error) }),
                Response::Unsupported | Response::Closed => break,
            }
        }
        Ok(Replies { replies, error: None })
    }

    fn tell(&mut self, _input: &Input) -> Result<Response, VerifyError> {
        Ok(Response::Unsupported)
    }

    /// It keeps nothing of what it was asked, and as far as it can, deals its tiles from this seed.
    fn start_over(&mut self, _seed: u64) {}

    /// Whether play is to end early, as it does for a game that is slow to play.
    fn has_had_enough(&self) -> bool {
        false
    }

    /// Whether a reset is its own restart only in the middle of a game, which play seldom leaves.
    fn restarts_in_play(&self) -> bool {
        false
    }

    /// How large batches grow. These stay in the processor's cache.
    fn largest_batch(&self) -> usize {
        1 << 10
    }
}

/// An engine's replies to a batch, in order.
pub struct Replies {
    pub replies: Vec<Reply>,
    /// What came in place of the next reply, or after the last.
    pub error: Option<RunError>,
}

pub enum Response {
    State(Reply),
    Unsupported,
    /// The game has ended by a convention of the engine's, and takes no more keys.
    Closed,
    Failed(RunError),
}
