//! Makes each tile in turn, to find the one that wins and the largest that a game can hold.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::endings::Signals;
use super::tour::TourGame;
use crate::bind::reaction::{Reaction, Sequel};
use crate::bind::read::Sign;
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

/// What is known from the tiles that have been made so far.
#[derive(Default)]
struct Ascent {
    /// For each tile from 4 on.
    are_made: Vec<bool>,
    passed: u64,
    /// The tile that has won, and the signs of that.
    win: Option<(u64, Vec<Sign>)>,
    /// Whether it has said anything new at a large tile.
    has_spoken: bool,
}

/// Also gives the largest tile. `has_words` if its code has some for a win.
pub fn climb(
    seat: &mut Seat,
    games: &[TourGame],
    signals: &mut Signals,
    has_words: bool,
) -> Result<(Heights, u64), VerifyError> {
    let (way, usual) = (soundest_way(games), Scope::default().win_tile);
    let (mut ascent, mut is_running) = (Ascent::default(), false);
    for tile in (2..=Scope::default().top()).map(Board::tile) {
        if !is_running {
            seat.launch()?;
        }
        let step = make(seat, signals, way, tile)?;
        is_running = ascent.note(tile, &step, signals);
        let is_won = ascent.win.is_some() && (tile >= usual || step.has_stopped);
        if is_won || tile > usual && !step.is_made || step.has_died {
            break;
        }
    }
    let Ascent { are_made, passed, win, has_spoken } = ascent;
    let goal = if let Some((tile, marks)) = win {
        (signals.marks_win, signals.says_win) =
            (!marks.is_empty(), marks.iter().any(Sign::is_said));
        signals.at_wins.extend(marks);
        Some(tile)
    } else {
        signals.marks_win =
            has_words && !has_spoken && passed > usual && !signals.always_shows(Sign::means_won);
        signals.marks_win.then_some(usual)
    };
    Ok((Heights { goal, passed }, goal.unwrap_or_else(|| largest(&are_made))))
}

/// The way in which its merges have least often gone wrong.
fn soundest_way(games: &[TourGame]) -> Direction {
    let steps = || games.iter().flat_map(|game| &game.steps).filter(|it| it.due.score > 0);
    let wrong = |way: &Direction| steps().filter(|it| it.way == *way && !it.is_right()).count();
    Direction::ALL.into_iter().min_by_key(wrong).unwrap_or(Direction::Left)
}

impl Ascent {
    /// Gives whether the next tile can be made in the same game.
    fn note(&mut self, tile: u64, step: &Climbed, signals: &mut Signals) -> bool {
        let mut marks = signals.of_a_win(&step.shown).cloned().collect_vec();
        let is_large = tile >= Scope::default().win_tile / 16;
        self.has_spoken |= is_large && signals.news(&step.shown).any(Sign::is_said);
        // It may cheer its player on, in words like those of a win, below the tile that wins.
        let is_other =
            |earlier: &[Sign]| marks.iter().any(|it| it.is_said() && !earlier.contains(it));
        if let Some((_, earlier)) = self.win.take_if(|it| is_other(&it.1)) {
            marks.retain(|it| !earlier.contains(it));
            signals.take_as_ordinary(earlier);
        }
        let is_running = step.goes_on && marks.is_empty();
        if tile >= LEAST_GOAL && (!marks.is_empty() || step.has_stopped && self.passed > 0) {
            self.win.get_or_insert((tile, marks));
        }
        if step.goes_on && self.win.is_none() {
            self.passed = tile;
        }
        self.are_made.push(step.is_made);
        is_running
    }
}

fn make(
    seat: &mut Seat,
    signals: &Signals,
    way: Direction,
    tile: u64,
) -> Result<Climbed, VerifyError> {
    let seen = Reaction::to(seat, &rung(seat.size(), way, tile), true, way)?;
    let is_made = seen.board.as_ref().is_some_and(|it| it.largest() == tile);
    let is_marked = |it: &Sequel| signals.of_a_win(&it.signs).next().is_some();
    let others = Direction::ALL.into_iter().filter(|&it| it != way);
    let sequel = seen.sequel(seat, others, |it| !it.goes_on && !is_marked(it))?;
    let Sequel { has_ended, has_failed, goes_on, .. } = sequel;
    Ok(Climbed {
        is_made: is_made && !has_failed,
        goes_on: goes_on && !has_failed,
        has_stopped: !has_failed && (has_ended || is_made && !goes_on && !is_marked(&sequel)),
        has_died: seen.view.death.is_some(),
        shown: sequel.signs,
    })
}
