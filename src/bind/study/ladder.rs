//! Makes each tile in turn, to find the one that wins and the largest that a game can hold.

use std::collections::BTreeSet;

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
/// winning tile. Beyond that, nothing can be reached above a tile that it does not make.
pub fn largest(are_made: &[bool]) -> u64 {
    let Scope { win_tile, max_tile, .. } = Scope::default();
    let tiles = are_made.iter().zip(2..).map(|(&is_made, exponent)| (is_made, 1 << exponent));
    let mut unmade = tiles.filter(|&(is_made, tile)| !is_made && tile > win_tile);
    unmade.next().filter(|_| are_made.contains(&true)).map_or(max_tile, |(_, tile)| tile / 2)
}

/// What a game did once it had made a tile.
struct Climbed {
    is_made: bool,
    /// All that it showed until it took another key, if it did.
    shown: BTreeSet<Sign>,
    goes_on: bool,
    has_stopped: bool,
    has_died: bool,
}

/// Also gives the largest tile. `has_words` if its code has some for a win.
pub fn climb(
    seat: &mut Seat,
    games: &[TourGame],
    signals: &mut Signals,
    has_words: bool,
) -> Result<(Heights, u64), VerifyError> {
    let steps = || games.iter().flat_map(|game| &game.steps).filter(|it| it.due.score > 0);
    let wrong = |way: &Direction| steps().filter(|it| it.way == *way && !it.is_right()).count();
    let way = Direction::ALL.into_iter().min_by_key(wrong).unwrap_or(Direction::Left);
    let (usual, mut win) = (Scope::default().win_tile, None::<(u64, Vec<Sign>)>);
    let (mut passed, mut are_made, mut is_running, mut is_silent) = (0, Vec::new(), false, true);
    for tile in (2..=Scope::default().top()).map(Board::tile) {
        if !is_running {
            seat.launch()?;
        }
        let step = make(seat, signals, way, tile)?;
        let mut marks = signals.of_a_win(&step.shown).cloned().collect_vec();
        is_silent &= tile < usual / 16 || !signals.news(&step.shown).any(Sign::is_said);
        // It may cheer its player on, in words like those of a win, below the tile that wins.
        let is_other = |(_, earlier): &(u64, Vec<Sign>)| {
            marks.iter().any(|it| it.is_said() && !earlier.contains(it))
        };
        if let Some((_, earlier)) = win.take_if(|it| is_other(it)) {
            marks.retain(|it| !earlier.contains(it));
            signals.take_as_ordinary(earlier);
        }
        is_running = step.goes_on && marks.is_empty();
        if tile >= LEAST_GOAL && (!marks.is_empty() || step.has_stopped && passed > 0) {
            win.get_or_insert((tile, marks));
        }
        passed = if step.goes_on && win.is_none() { tile } else { passed };
        are_made.push(step.is_made);
        let is_at_the_top = tile > usual && !step.is_made;
        if win.is_some() && (tile >= usual || step.has_stopped) || is_at_the_top || step.has_died {
            break;
        }
    }
    if let Some((tile, marks)) = win {
        (signals.marks_win, signals.says_win) =
            (!marks.is_empty(), marks.iter().any(Sign::is_said));
        signals.at_wins.extend(marks);
        return Ok((Heights { goal: Some(tile), passed }, tile));
    }
    signals.marks_win =
        has_words && is_silent && passed > usual && !signals.always_shows(Sign::means_won);
    Ok((
        Heights { goal: signals.marks_win.then_some(usual), passed },
        if signals.marks_win { usual } else { largest(&are_made) },
    ))
}

fn make(
    seat: &mut Seat,
    signals: &Signals,
    way: Direction,
    tile: u64,
) -> Result<Climbed, VerifyError> {
    let view = seat.press(Some(&rung(seat.size(), way, tile)), way)?;
    let is_made = seat.board(&view).is_some_and(|it| it.largest() == tile);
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
    let is_marked = signals.of_a_win(&shown).next().is_some();
    Ok(Climbed {
        is_made: is_made && !has_failed,
        goes_on: goes_on && !has_failed,
        has_stopped: !has_failed && (has_ended || is_made && !goes_on && !is_marked),
        has_died: view.death.is_some(),
        shown,
    })
}
