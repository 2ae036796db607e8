//! Plays a few games to their end, to have something to learn from.

use std::collections::BTreeSet;

use crate::bind::host::{Act, View};
use crate::bind::reaction::{Reaction, Sequel};
use crate::bind::read::{Sign, signs};
use crate::bind::seat::{Seat, is_right};
use crate::board::{Board, Direction, Outcome, random};
use crate::cases::engine::steer::Style;
use crate::oracle;
use crate::protocol::is_stuck;
use crate::verify::VerifyError;

const GAMES: usize = 3;

/// A game is played at random for so many keys, for the sake of its merges, and then to its end.
const AT_RANDOM: usize = 60;
const LONGEST: usize = 400;

/// So many times in a game, a key that seems to have gone wrong is given more time.
const MOST_WAITS: usize = 2;

/// A game that has ignored more keys in a row has ended without a word.
const MOST_IGNORED: usize = 8;

pub struct TourStep {
    pub before: Board,
    pub way: Direction,
    pub due: Outcome,
    pub after: Option<Board>,
    pub view: View,
}

pub struct TourGame {
    pub start: View,
    pub steps: Vec<TourStep>,
    /// What it said or flagged at its end, if it came to one, and whether its program then ended.
    pub ending: Option<(BTreeSet<Sign>, bool)>,
}

impl TourStep {
    pub fn is_right(&self) -> bool {
        self.after.as_ref().is_some_and(|after| is_right(&self.before, &self.due.board, after))
    }
}

impl TourGame {
    /// Each step, with the view before it.
    pub fn transitions(&self) -> impl Iterator<Item = (&View, &TourStep)> {
        [&self.start].into_iter().chain(self.steps.iter().map(|it| &it.view)).zip(&self.steps)
    }
}

pub fn tour(seat: &mut Seat) -> Result<Vec<TourGame>, VerifyError> {
    let mut games: Vec<TourGame> = Vec::new();
    // A game that hangs takes long to do so.
    let has_died = |game: &TourGame| game.steps.last().is_some_and(|it| it.view.death.is_some());
    while games.len() < GAMES && games.iter().filter(|it| has_died(it)).count() < 2 {
        games.push(play(seat, games.len(), AT_RANDOM, LONGEST)?);
    }
    Ok(games)
}

/// One game from its launch, of at most `longest` keys.
pub fn play(
    seat: &mut Seat,
    nth: usize,
    at_random: usize,
    longest: usize,
) -> Result<TourGame, VerifyError> {
    let (rng, start) = (&mut random::stream(1, nth), seat.launch()?);
    let (first_signs, mut board) = (signs(&start), seat.board(&start));
    let (mut game, mut ignored) = (TourGame { start, steps: Vec::new(), ending: None }, 0);
    let mut waits = 0..MOST_WAITS;
    let is_lost = |signs: &BTreeSet<Sign>| {
        signs.difference(&first_signs).any(|it| it.is_said() && it.is_plainly_lost())
    };
    while let Some(before) = board.take().filter(|_| game.steps.len() < longest) {
        let is_random = game.steps.len() < at_random || ignored > 0;
        let way = if is_random { Style::Wander } else { Style::Crowd { presses_idle: false } }
            .key(&before, rng);
        let mut seen = Reaction::to(seat, &before, false, way)?;
        if seen.board.is_some()
            && !seen.is_right()
            && !seen.view.has_ended
            && waits.next().is_some()
        {
            seen = with_more_time(seat, seen)?;
        }
        let is_unshown = seen.cells.is_none() && seen.is_idle();
        let after = if is_unshown { Some(before.clone()) } else { seen.board.clone() };
        ignored = if after.as_ref() == Some(&before) {
            ignored + usize::from(!seen.is_idle())
        } else {
            0
        };
        after.iter().for_each(|after| seat.host.seek(after));

        let has_no_move = after.as_ref().is_some_and(is_stuck);
        // Once it has asked whether to play again, a key would be taken for the answer.
        let has_asked = |it: &Sign| it.offers_a_restart() || it.is_said() && it.means_lost();
        let is_awaited =
            |it: &Sequel| has_no_move && !it.signs.difference(&first_signs).any(has_asked);
        let Sequel { signs, has_ended, .. } = seen.sequel(seat, Direction::ALL, is_awaited)?;
        if has_no_move || has_ended || is_lost(&signs) || ignored > MOST_IGNORED {
            let has_stopped = has_ended && seen.view.error().is_none();
            game.ending = (has_no_move || seen.fills_up()).then_some((signs, has_stopped));
        } else {
            board = after.clone();
        }
        let due = oracle::slide(&before, way)?;
        game.steps.push(TourStep { before, way, due, after, view: seen.view });
    }
    Ok(game)
}

/// A window that has needed that is given it after every key from now on. Else it would miss idle
/// keys, and seem right to ignore them.
fn with_more_time(seat: &mut Seat, hasty: Reaction) -> Result<Reaction, VerifyError> {
    let (first, seen) = (hasty.board.clone(), hasty.with_more_time(seat)?);
    if seen.board != first && !seen.view.labels.is_empty() {
        let hasty = seat.controls.moves.iter_mut().filter(|it| !it.contains(&Act::wait()));
        hasty.for_each(|acts| acts.push(Act::wait()));
    }
    Ok(seen)
}
