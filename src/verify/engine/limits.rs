//! Finds what an engine cannot hold: a size of board, a tile, or a score.

use super::ask::{Asker, Survey};
use super::defect::Defect;
use super::sample::{EVERYDAY_TILE, Sample, WrongTurn};
use crate::board::{Board, Direction, lines};
use crate::cases::engine::{Scope, probes};
use crate::protocol::{Game, Mode, ReplyPart, Request, Turn};
use crate::verify::{Diagnosis, Observation, Verdict, VerifyError};

/// The defect of an engine that gives no board at all of this size, and yet `answers` another.
pub fn of_size_by(
    failure: &WrongTurn,
    mut answers: impl FnMut((usize, usize)) -> Result<bool, VerifyError>,
) -> Result<Option<Defect>, VerifyError> {
    let (asked, cells) = (failure.turn.before.size(), failure.turn.before.cells().len());
    let gives_a_board = failure.got.as_ref().is_ok_and(|got| got.cells.len() == cells);
    if gives_a_board || failure.verdict() == Verdict::TimeLimit || answers(asked)? {
        return Ok(None);
    }
    for works in [4, 3, 5, 6].map(|side| (side, side)).into_iter().filter(|&size| size != asked) {
        if answers(works)? {
            let diagnosis = Diagnosis::observed([Observation::OtherSize { asked, works }]);
            return Ok(Some(Defect::of(failure.clone(), diagnosis)));
        }
    }
    Ok(None)
}

pub fn of_size(
    asker: &mut Asker,
    mode: Mode,
    failure: &WrongTurn,
) -> Result<Option<Defect>, VerifyError> {
    of_size_by(failure, |size| {
        let start = lines::lay(size, Direction::Left, [(0, &[2, 4][..])]);
        asker.passes(&match mode {
            Mode::Games => Request::Game(Game { start, plays: Vec::new() }),
            _ => mode.request(start, Direction::Left),
        })
    })
}

/// The lowest rung of the ladder at which a tile is lost, where a smaller one was not.
pub fn first_tile_not_held(ladder: &Survey) -> Option<WrongTurn> {
    let holds = |Sample { turn, got, .. }: &&Sample| {
        got.cells.iter().max() == Some(&(turn.after.largest() as i64))
    };
    let shape = |turn: &Turn| (turn.before.map_tiles(|_| 2), turn.direction);
    let small = ladder.samples.iter().filter(|sample| sample.turn.before.largest() == 8);
    let held: Vec<_> = small.filter(holds).map(|sample| shape(&sample.turn)).collect();

    let lost = ladder.samples.iter().filter(|sample| sample.is_wrong() && !holds(sample));
    let failures = lost.cloned().map(WrongTurn::from).chain(ladder.errors.iter().cloned());
    let new = failures.filter(|it| held.contains(&shape(&it.turn)));
    new.filter(|it| it.turn.after.largest() > EVERYDAY_TILE).min_by_key(|it| it.turn.before.total())
}

/// Shrinking lowers the tiles, so a large one that is left is needed: for itself, or for its score.
pub fn of_values(
    asker: &mut Asker,
    scope: &Scope,
    failure: &WrongTurn,
    is_held: bool,
) -> Result<Option<Observation>, VerifyError> {
    let tile = failure.turn.after.largest();
    let is_of_numbers = failure.wrong_part() <= Some(ReplyPart::Score);
    if tile <= EVERYDAY_TILE || !is_of_numbers || failure.request.is_none() {
        return Ok(None);
    }
    let score = score_limit(asker, scope, failure)?;
    Ok(Some(score.unwrap_or(Observation::NeedsTile { tile, is_held })))
}

/// The score that no move may pass, if the engine fails above it however it is made up.
fn score_limit(
    asker: &mut Asker,
    scope: &Scope,
    failure: &WrongTurn,
) -> Result<Option<Observation>, VerifyError> {
    let mode = failure.request.as_ref().map(Request::mode);
    let Some(mode) = mode.filter(|&mode| mode != Mode::Games) else { return Ok(None) };
    let moves = probes::scores(failure.turn.before.size(), scope);
    let request = |(board, direction): &(Board, Direction)| mode.request(board.clone(), *direction);
    let cases = asker.cases(moves.iter().map(request))?;
    let mut held = 0;
    let failed = asker.ask(&cases, false, |turn, _| held = held.max(turn.after.largest()))?.pop();
    let Some((nth, first)) = failed else { return Ok(None) };

    // Every tile of these moves merges, so each scores its total.
    let score = first.turn.gain;
    let is_first_of_its_score = nth > 0 && moves[nth - 1].0.total() < score;
    let is_alike =
        (first.verdict(), first.wrong_part()) == (failure.verdict(), failure.wrong_part());
    let is_limit = is_first_of_its_score && is_alike && first.turn.after.largest() <= held;
    if !is_limit || failure.turn.gain <= score / 2 {
        return Ok(None);
    }
    for other in moves[nth + 1..].iter().take_while(|(board, _)| board.total() == score) {
        if asker.passes(&request(other))? {
            return Ok(None);
        }
    }
    Ok(Some(Observation::NeedsScore { passed: score / 2, failed: score }))
}
