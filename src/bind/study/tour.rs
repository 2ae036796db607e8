//! Plays a few games to their end, to have something to learn from.

use std::collections::BTreeSet;

use crate::bind::host::{Act, View};
use crate::bind::read::{Sign, board_of, signs};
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
        let (due, mut view) = (oracle::slide(&before, way)?, seat.press(None, way)?);
        let is_wrong = seat.board(&view).is_some_and(|it| !is_right(&before, &due.board, &it));
        if is_wrong && !view.has_ended && waits.next().is_some() {
            view = with_more_time(seat, &before, way, view)?;
        }
        let cells = seat.cells(&view, |after| is_right(&before, &due.board, after));
        let after =
            cells.map_or((!due.moved).then(|| before.clone()), |it| board_of(&it, seat.size()));
        ignored =
            if after.as_ref() == Some(&before) { ignored + usize::from(due.moved) } else { 0 };
        after.iter().for_each(|after| seat.host.seek(after));

        let (mut shown, mut has_ended) = (signs(&view), view.has_ended);
        let has_no_move = after.as_ref().is_some_and(is_stuck);
        // Some games notice only at the next key, or when every key has been tried.
        for way in Direction::ALL.into_iter().filter(|_| has_no_move) {
            // The key would be taken for the answer.
            let has_asked = shown
                .difference(&first_signs)
                .any(|it| it.offers_a_restart() || it.is_said() && it.means_lost());
            if !has_ended && !has_asked {
                let later = seat.press(None, way)?;
                shown.extend(signs(&later));
                has_ended = later.has_ended;
            }
        }
        if has_no_move || has_ended || is_lost(&shown) || ignored > 8 {
            let is_an_end = has_no_move || due.board.tiles().count() + 1 >= before.cells().len();
            game.ending = is_an_end.then_some((shown, has_ended && view.error().is_none()));
        } else {
            board = after.clone();
        }
        game.steps.push(TourStep { before, way, due, after, view });
    }
    Ok(game)
}

/// A window that has needed that is given it after every key from now on. Else it would miss idle
/// keys, and seem right to ignore them.
fn with_more_time(
    seat: &mut Seat,
    before: &Board,
    way: Direction,
    hasty: View,
) -> Result<View, VerifyError> {
    let (first, mut view) = (seat.board(&hasty), seat.act(&[Act::wait()])?.after(hasty));
    if seat.board(&view).as_ref() == Some(before) && !view.has_ended {
        view = seat.press(None, way)?.after(view);
    }
    if seat.board(&view) != first && !view.labels.is_empty() {
        let hasty = seat.controls.moves.iter_mut().filter(|it| !it.contains(&Act::wait()));
        hasty.for_each(|acts| acts.push(Act::wait()));
    }
    Ok(view)
}
