//! A failure of a bound game counts only if it comes again in a fresh process. One that does not may
//! be the binding's: a board that was loaded into a game which kept something of the last.

use super::engines::{Player, Slider};
use super::seat::Seat;
use super::study::Lore;
use crate::protocol::ReplyPart;
use crate::verify::engine::{self, Defect, EnginePlan};
use crate::verify::{Observation, Verdict, VerifyError};

/// A failure may hang on where the new tile falls.
const TRIES: u64 = 12;

/// One of a game's end may hang on that tile being a 4, which 12 tries would miss one time in four.
const TRIES_OF_AN_END: u64 = 64;

/// Most failures come again in a short run, so that goes before a whole one.
const SHORT_RUN: usize = 600;

/// What has been seen so many times would not be missed by chance.
const OFTEN: usize = 30;

/// Takes out the defects that do not come again, and gives their number.
pub fn of_game(
    seat: &mut Seat,
    lore: &mut Lore,
    plan: &EnginePlan,
    defects: &mut Vec<Defect>,
) -> Result<usize, VerifyError> {
    let mut are_confirmed = Vec::new();
    for defect in defects.iter() {
        let example = defect
            .example
            .as_ref()
            .filter(|it| !seat.writers.is_empty() && it.turn.direction.is_some());
        let tries = match example.and_then(|it| it.wrong_part()) {
            _ if defect.verdict == Verdict::TimeLimit => 1,
            Some(ReplyPart::Over | ReplyPart::Won) => TRIES_OF_AN_END,
            _ => TRIES,
        };
        let (mut player, mut has_recurred) =
            (Player::new(seat, lore, plan.scope, plan.seed + 1, false), false);
        for example in example.iter().cycle().take(tries as usize) {
            has_recurred = has_recurred || engine::recurs(&mut player, plan, example)?;
            player.leave();
        }
        are_confirmed.push(has_recurred);
    }
    let needs_a_past = !are_confirmed.contains(&true);
    // What is left must come again in games that are only played.
    for cases in [Some(SHORT_RUN), plan.cases] {
        if !are_confirmed.contains(&false) {
            break;
        }
        let again = play(seat, lore, plan, cases)?;
        for (defect, is_confirmed) in defects.iter_mut().zip(&mut are_confirmed).filter(|it| !*it.1)
        {
            let Some(played) = again.iter().find(|it| it.is_like(defect)) else {
                continue;
            };
            *is_confirmed = true;
            if !seat.writers.is_empty() {
                *defect = played.clone();
            }
        }
    }
    let unconfirmed = take_out(defects, &are_confirmed);
    if needs_a_past && lore.restarts != [None, None] {
        note_restart(seat, lore, plan, defects)?;
    }
    Ok(unconfirmed)
}

/// The defects of games into which no board is loaded.
fn play(
    seat: &mut Seat,
    lore: &mut Lore,
    plan: &EnginePlan,
    cases: Option<usize>,
) -> Result<Vec<Defect>, VerifyError> {
    let mut player = Player::new(seat, lore, plan.scope, plan.seed, plan.cases.is_none());
    player.may_load = false;
    let plan = &EnginePlan { own: &[], cases, progress: &|_| (), ..*plan };
    Ok(engine::verify(&mut player, plan)?.defects().to_vec())
}

/// A board that fails only after a restart does not fail for a reader who tries it, so that is said.
fn note_restart(
    seat: &mut Seat,
    lore: &mut Lore,
    plan: &EnginePlan,
    defects: &mut [Defect],
) -> Result<(), VerifyError> {
    let is_common = |it: &Observation| matches!(it, Observation::Breaks(it) if it.count >= OFTEN && !it.directions.is_empty());
    let Some(defect) =
        defects.iter_mut().find(|it| it.diagnosis.observations.iter().any(is_common))
    else {
        return Ok(());
    };
    let restarts = std::mem::take(&mut lore.restarts);
    if !play(seat, lore, plan, Some(SHORT_RUN))?.iter().any(|it| it.is_like(defect)) {
        defect.diagnosis.observations.insert(0, Observation::OnlyAfterRestart);
    }
    lore.restarts = restarts;
    Ok(())
}

pub fn of_slides(
    slider: &mut Slider,
    plan: &EnginePlan,
    defects: &mut Vec<Defect>,
) -> Result<usize, VerifyError> {
    let mut are_confirmed = Vec::new();
    for defect in defects.iter() {
        slider.start_afresh(plan.seed);
        let example = defect.example.as_ref().filter(|_| !defect.is_behind_adapter);
        let has_recurred = example.map_or(Ok(true), |it| engine::recurs(slider, plan, it))?;
        // Functions that keep something from one move to the next fail only after others.
        are_confirmed.push(
            has_recurred
                || engine::verify(slider, plan)?.defects().iter().any(|it| it.is_like(defect)),
        );
    }
    Ok(take_out(defects, &are_confirmed))
}

fn take_out(defects: &mut Vec<Defect>, are_confirmed: &[bool]) -> usize {
    let mut marks = are_confirmed.iter();
    defects.extract_if(.., |_| marks.next() == Some(&false)).count()
}
