//! Makes each tile in turn, to find the one that wins and the largest that a game can hold.

use itertools::Itertools;

use super::endings::Signals;
use super::tour::TourGame;
use crate::bind::read::{Sign, signs};
use crate::bind::seat::Seat;
use crate::board::{Board, Direction, Size, lines};
use crate::cases::engine::Scope;
use crate::verify::VerifyError;

/// A game that is won with a smaller tile has a fault, and not a goal.
pub const LEAST_GOAL: u64 = 16;

#[derive(Clone, Copy, Default)]
pub struct Heights {
    /// The tile at which it says that it is won, or ends.
    pub goal: Option<u64>,
    /// The largest with which it has gone on.
    pub passed: u64,
}

/// The two tiles that make one, at the wall of the first line.
pub fn rung(size: Size, way: Direction, tile: u64) -> Board {
    lines::lay(size, way, [(0, &[tile / 2, tile / 2][..])])
}

/// The largest tile, given whether each from 4 on is made rightly. A game must hold the usual
/// winning tile, and a tile that fails below one that does not is no limit.
pub fn largest(are_made: &[bool]) -> u64 {
    let last = are_made.iter().rposition(|&it| it).map_or(u64::MAX, |nth| 4 << nth);
    last.clamp(Scope::default().win_tile, Scope::default().max_tile)
}

/// Also gives the largest tile.
pub fn climb(
    seat: &mut Seat,
    games: &[TourGame],
    signals: &mut Signals,
) -> Result<(Heights, u64), VerifyError> {
    let steps = || games.iter().flat_map(|game| &game.steps).filter(|it| it.due.score > 0);
    let wrong = |way: &Direction| steps().filter(|it| it.way == *way && !it.is_right()).count();
    let way = Direction::ALL.into_iter().min_by_key(wrong).unwrap_or(Direction::Left);
    let (mut heights, mut are_made, mut is_running) = (Heights::default(), Vec::new(), false);
    for tile in (2..=Scope::default().top()).map(Board::tile) {
        if !is_running {
            seat.launch()?;
        }
        let view = seat.press(Some(&rung(seat.size(), way, tile)), way)?;
        let made = seat.board(&view).filter(|it| it.largest() == tile && view.error().is_none());
        // A game may notice only at the next key.
        let (mut shown, mut has_ended, mut goes_on) = (signs(&view), view.has_ended, false);
        let mut has_failed = view.error().is_some();
        for other in Direction::ALL.into_iter().filter(|&it| it != way) {
            if !has_ended && !goes_on && signals.of_a_win(&shown).next().is_none() {
                let later = seat.press(None, other)?;
                shown.extend(signs(&later));
                (has_ended, has_failed) = (later.has_ended, has_failed || later.error().is_some());
                goes_on = !has_ended && seat.board(&later) != seat.board(&view);
            }
        }
        let marks = signals.of_a_win(&shown).cloned().collect_vec();
        let has_stopped = !goes_on && !has_failed && (made.is_some() || has_ended);
        if tile >= LEAST_GOAL && (!marks.is_empty() || has_stopped && heights.passed > 0) {
            (signals.marks_win, signals.says_win) =
                (!marks.is_empty(), marks.iter().any(Sign::is_said));
            signals.at_wins.extend(marks);
            return Ok((Heights { goal: Some(tile), ..heights }, tile));
        }
        is_running = goes_on && !has_failed;
        heights.passed = if is_running { tile } else { heights.passed };
        are_made.push(made.is_some() && !has_failed);
        if tile > Scope::default().win_tile && are_made.ends_with(&[false; 2])
            || view.death.is_some()
        {
            break;
        }
    }
    Ok((heights, largest(&are_made)))
}
