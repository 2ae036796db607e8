//! Finds the catalogue's faults whose models give exactly an engine's replies.

use super::ask::{Asker, Case, Counterexample};
use crate::board::{Board, Direction, Symmetry, random};
use crate::cases::engine::{Scope, games};
use crate::faults::engine_variants;
use crate::protocol::{Game, Play, Request};
use crate::verify::{Diagnosis, Evidence, Observation, VerifyError};

/// The most random probes, and the most cells in them.
const PROBES: usize = 400;
const PROBE_CELLS: usize = 100_000;

/// Every engine that holds the failing board is taken to hold this exponent too.
const MODEST_EXPONENT: u8 = 4;

pub fn diagnose(
    asker: &mut Asker,
    scope: &Scope,
    failure: &Counterexample,
) -> Result<Diagnosis, VerifyError> {
    if failure.got.is_err() {
        return Ok(Diagnosis::observed(large_tiles(failure)));
    }
    let variants = engine_variants();
    let mut hypotheses: Vec<_> =
        variants.iter().map(|variant| (variant, Evidence::default())).collect();
    asker.ask(&Case::all(probes(scope, &failure.request))?, true, |turn, got| {
        let is_wrong = !got.agrees_with(&turn.expected);
        hypotheses.retain_mut(|(variant, evidence)| {
            // A model that is silent on the part that is wrong has not explained it.
            let predicted = variant.model.reply(turn, got).limited_to(got);
            evidence.count(is_wrong);
            predicted.agrees_with(got) && predicted.agrees_with(&turn.expected) != is_wrong
        });
    })?;
    let diagnosis = Diagnosis::of(hypotheses);
    if diagnosis.causes.is_empty() {
        return Ok(Diagnosis::observed(
            right_cells(failure).into_iter().chain(large_tiles(failure)),
        ));
    }
    Ok(diagnosis)
}

fn right_cells(failure: &Counterexample) -> Option<Observation> {
    let are_right = failure.got.as_ref().is_ok_and(|got| got.cells == failure.turn.expected.cells);
    are_right.then_some(Observation::CellsAreRight)
}

/// Shrinking lowers the tiles, so a large one that is left is needed.
fn large_tiles(failure: &Counterexample) -> Option<Observation> {
    let tile = failure.turn.after.largest();
    (tile > 64).then_some(Observation::NeedsTile(tile))
}

/// The failure, its images, and requests like it. No tile is much larger than the failure's, so
/// that an engine with narrow cells is not asked what it cannot even read.
fn probes(scope: &Scope, failure: &Request) -> Vec<Request> {
    let board = failure.board();
    let size = (board.rows(), board.cols());
    let same_size = |symmetry: &Symmetry| symmetry.board(board).rows() == board.rows();
    let mut probes: Vec<_> =
        Symmetry::all().filter(same_size).map(|each| image(failure, each)).collect();
    let top = Board::exponent(board.largest()).max(MODEST_EXPONENT).min(scope.top());
    for nth in 0..PROBES.min(PROBE_CELLS / board.cells().len()) {
        let rng = &mut random::stream(0, nth);
        probes.push(match failure {
            Request::Game(_) => {
                let length = if nth % 20 == 0 { games::LONGEST } else { 12 };
                Request::Game(games::random(rng, length, size, scope.max_tile))
            }
            Request::Move(..) if nth % 4 > 0 => scope.random_move(rng, size, top),
            // The failing tiles among others, in any direction.
            Request::Move(..) => {
                let (others, direction) =
                    (random::merge_rich(rng, size, top), random::direction(rng));
                let mixed = Board::from_fn(size.0, size.1, |row, col| match board.at(row, col) {
                    0 => others.at(row, col),
                    tile => tile,
                });
                Request::Move(scope.fit(mixed, direction), direction)
            }
        });
    }
    probes
}

fn image(request: &Request, symmetry: Symmetry) -> Request {
    let turn = |direction: Direction| symmetry.direction(direction);
    match request {
        Request::Move(board, direction) => Request::Move(symmetry.board(board), turn(*direction)),
        Request::Game(Game { start, plays }) => {
            let play = |play: &Play| {
                let marked = symmetry.board(&start.map_tiles(|_| 0).with(play.at, 2));
                let at = marked.cells().iter().take_while(|&&cell| cell == 0).count();
                Play { direction: turn(play.direction), at, tile: play.tile }
            };
            Request::Game(Game {
                start: symmetry.board(start),
                plays: plays.iter().map(play).collect(),
            })
        }
    }
}
