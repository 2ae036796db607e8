//! Makes a failing move or game smaller. Each round asks about all its next steps in one batch.

use super::ask::Asker;
use super::sample::WrongTurn;
use crate::cases::engine::{Scope, games};
use crate::differential::shrinking::{Shape, smaller};
use crate::protocol::Request;
use crate::verify::VerifyError;

/// The most batches, and the most cells in one.
const ROUNDS: usize = 120;
const ROUND_CELLS: usize = 1 << 19;

/// The smallest request that fails as `failure` does, unless not even its own does so again.
pub fn shrink(
    asker: &mut Asker,
    scope: &Scope,
    failure: &WrongTurn,
) -> Result<Option<WrongTurn>, VerifyError> {
    let is_alike = |other: &WrongTurn| way(other) == way(failure);
    let Some(mut request) = failure.replay() else { return Ok(None) };
    let Some(mut smallest) = asker.failure_of(&request)? else { return Ok(None) };
    let mut skipped = 0;
    for _ in 0..ROUNDS {
        let room = ROUND_CELLS / request.length() / request.board().cells().len();
        let steps = asker.cases(steps(scope, &request).skip(skipped).take(room.max(1)))?;
        if steps.is_empty() {
            break;
        }
        let failures = asker.ask(&steps, true, |_, _| ())?;
        // An error of another kind ends a batch early. The next one begins just past it.
        skipped += match failures.last() {
            Some((nth, WrongTurn { got: Err(_), .. })) => nth + 1,
            _ => steps.len(),
        };
        let alike = failures.into_iter().map(|(_, step)| step).filter(is_alike);
        if let Some(step) = alike.min_by_key(WrongTurn::weight) {
            request = step.replay().unwrap_or(request);
            (smallest, skipped) = (step, 0);
        }
    }
    Ok(Some(smallest))
}

/// Shrinking keeps to one way of failing, or it would lose the rarer of two faults.
pub fn way(failure: &WrongTurn) -> impl PartialEq + use<> {
    (failure.verdict(), failure.wrong_part(), failure.law().filter(|law| !law.is_of_the_slide()))
}

fn steps<'a>(scope: &'a Scope, request: &'a Request) -> Box<dyn Iterator<Item = Request> + 'a> {
    match request {
        Request::Game(game) => Box::new(games::shorter(game, scope.bounds()).map(Request::Game)),
        &Request::Move(ref board, direction) | &Request::Key(ref board, direction) => Box::new(
            smaller(board, Shape::Fixed)
                .filter(move |board| scope.holds(board, direction))
                .map(move |board| request.mode().request(board, direction)),
        ),
    }
}
