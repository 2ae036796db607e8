//! Finds how a player begins another game: in the middle of one, or after its end.

use itertools::Itertools;

use super::tour;
use crate::bind::host::{Act, View};
use crate::bind::seat::{Seat, is_right};
use crate::bind::vocabulary::Meaning;
use crate::board::{Board, Direction};
use crate::verify::VerifyError;
use crate::verify::engine::play::UNDER_WAY;

/// The most times that a game is played anew for this.
const MOST_GAMES: usize = 6;

pub struct Restart {
    pub acts: Vec<Act>,
    /// The new game, and whether it then took a key, and a board.
    pub view: View,
    pub plays: bool,
}

/// `calls` are those of an object that are named for a restart. A game is lost by playing it.
pub fn find(
    seat: &mut Seat,
    calls: &[Act],
    is_lost: bool,
    most_total: u64,
) -> Result<Option<Restart>, VerifyError> {
    let (mut tried, mut games) = (0, 0);
    while games < MOST_GAMES {
        games += 1;
        let game = if is_lost {
            tour::play(seat, games, 0, 400)?
        } else {
            tour::play(seat, games, UNDER_WAY, UNDER_WAY)?
        };
        let Some(last) =
            game.steps.last().filter(|it| game.ending.is_some() == is_lost && !it.view.has_ended)
        else {
            return Ok(None);
        };
        let Some(before) = last.after.clone().filter(|it| it.total() > most_total) else {
            return Ok(None);
        };
        let whole = seat.act(&[Act::look()])?;
        if whole.has_ended {
            return Ok(None);
        }
        let mut all = candidates(seat, calls, &whole, is_lost).into_iter().skip(tried);
        loop {
            let Some(first) = all.next() else { return Ok(None) };
            tried += 1;
            let (mut acts, mut view) = (vec![first.clone()], seat.act(&[first])?);
            // It may ask whether that is meant, or show its menu again.
            let has_asked = !view.has_ended
                && view.texts().any(|it| it.contains('?') && !whole.texts().contains(it));
            let sequels =
                [has_asked.then(|| vec![Act::press("y")]), Some(seat.controls.opening.clone())];
            let mut sequels =
                sequels.into_iter().flatten().filter(|it| !it.is_empty() && calls.is_empty());
            let is_new = |board: Option<Board>| {
                board.is_some_and(|it| (1..=most_total).contains(&it.total()))
            };
            while !view.has_ended
                && !is_new(seat.board(&view))
                && (has_asked || seat.board(&view).as_ref() != Some(&before))
            {
                let Some(sequel) = sequels.next() else { break };
                view = seat.act(&sequel)?;
                acts.extend(sequel);
            }
            let board = seat.board(&view);
            if !view.has_ended && is_new(board.clone()) {
                let mut plays = takes_keys(seat, &view)?;
                // It may show its first tiles, and still wait to be started.
                if !plays && calls.is_empty() && !seat.controls.opening.is_empty() {
                    let again = if acts[0].parts().0 == "click" {
                        vec![acts[0].clone()]
                    } else {
                        seat.controls.opening.clone()
                    };
                    let started = seat.act(&again)?;
                    if takes_keys(seat, &started)? {
                        (plays, view) = (true, started);
                        acts.extend(again);
                    }
                }
                // What a board is written into may belong to the game before.
                if let Some(step) = game
                    .steps
                    .iter()
                    .find(|it| it.due.moved && it.is_right())
                    .filter(|_| !seat.writers.is_empty())
                {
                    let later = seat.press(Some(&step.before), step.way)?;
                    plays &= seat.lenses[0]
                        .board(&later)
                        .is_some_and(|it| is_right(&step.before, &step.due.board, &it));
                }
                return Ok(Some(Restart { acts, view, plays }));
            } else if view.has_ended || board.is_some_and(|it| it != before) {
                break;
            }
        }
    }
    Ok(None)
}

/// Whatever the board of a new game, one of two opposite keys moves it.
fn takes_keys(seat: &mut Seat, view: &View) -> Result<bool, VerifyError> {
    let (board, mut has_moved) = (seat.board(view), false);
    for way in [Direction::Left, Direction::Right] {
        let later = seat.press(None, way)?;
        has_moved |= seat.board(&later) != board;
    }
    Ok(has_moved)
}

fn candidates(seat: &Seat, calls: &[Act], view: &View, is_lost: bool) -> Vec<Act> {
    if !calls.is_empty() {
        return calls.to_vec();
    }
    let buttons = view.buttons.iter().filter(|it| !Meaning::Leave.is_named_by(it));
    let buttons =
        buttons.filter(|it| Meaning::Restart.is_named_by(it) || Meaning::Start.is_named_by(it));
    let buttons = buttons.sorted_by_key(|it| (!Meaning::Restart.is_named_by(it), it.len())).take(3);
    let keys = if is_lost {
        &["r", "y", "Enter", "Space", "Y", "R", "1", "n", "yes"][..]
    } else {
        &["r", "R", "n", "N", "restart"]
    };
    let keys = keys
        .iter()
        .map(|key| Act::press(key))
        .filter(|it| !seat.controls.moves.iter().flatten().contains(it));
    buttons.map(|it| Act::click(it)).chain(keys).collect()
}
