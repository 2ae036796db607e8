//! Makes a failing move or game smaller. Each round asks about all its next steps in one batch.

use super::ask::{Asker, Case, Counterexample};
use crate::cases::engine::{Scope, games};
use crate::differential::shrinking::{Shape, smaller, weight};
use crate::protocol::Request;
use crate::verify::VerifyError;

/// The most batches, and the most cells in one.
const ROUNDS: usize = 120;
const ROUND_CELLS: usize = 1 << 19;

pub fn shrink(
    asker: &mut Asker,
    scope: &Scope,
    mut smallest: Counterexample,
) -> Result<Counterexample, VerifyError> {
    let mut skipped = 0;
    for _ in 0..ROUNDS {
        let room = ROUND_CELLS / smallest.request.length() / smallest.request.board().cells().len();
        let steps = Case::all(steps(scope, &smallest.request).skip(skipped).take(room.max(1)))?;
        if steps.is_empty() {
            break;
        }
        let failures = asker.ask(&steps, true, |_, _| ())?;
        // An error of another kind ends a batch early. The next one begins just past it.
        skipped += match failures.last() {
            Some((nth, Counterexample { got: Err(_), .. })) => nth + 1,
            _ => steps.len(),
        };
        let alike = failures
            .into_iter()
            .map(|(_, step)| step)
            .filter(|step| Counterexample::fail_alike(step, &smallest));
        if let Some(step) =
            alike.min_by_key(|step| (step.request.length(), weight(step.request.board())))
        {
            (smallest, skipped) = (step, 0);
        }
    }
    Ok(smallest)
}

fn steps<'a>(scope: &'a Scope, request: &'a Request) -> Box<dyn Iterator<Item = Request> + 'a> {
    match request {
        Request::Game(game) => Box::new(games::shorter(game, scope.max_tile).map(Request::Game)),
        &Request::Move(ref board, direction) => Box::new(
            smaller(board, Shape::Fixed)
                .filter(move |board| scope.holds(board, direction))
                .map(move |board| Request::Move(board, direction)),
        ),
    }
}
