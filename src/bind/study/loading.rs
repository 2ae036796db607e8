//! Finds whether boards can be written into a game.
//!
//! A game may keep more than its board: a count of empty cells, or its next moves ready made. So
//! steps that it has played are loaded into it out of their order, and must all come out as they did.

use itertools::Itertools;

use super::endings::Signals;
use super::tour::{self, TourGame, TourStep};
use crate::bind::host::{Act, MEMORY};
use crate::bind::read::{Gauge, Held, Lay, Lens, board_of, signs};
use crate::bind::seat::Seat;
use crate::board::{Board, Direction, random};
use crate::protocol::is_stuck;
use crate::verify::VerifyError;

/// Of each sort of step, so many are loaded.
const OF_A_SORT: usize = 8;
const TRIES: usize = 2;

/// A tile that no game begins with.
const MARK: u64 = 64;

/// Leaves in the seat the lenses through which a board can be written, if any.
pub fn find_writers(
    seat: &mut Seat,
    games: &[TourGame],
    signals: &Signals,
    score: Option<&Gauge>,
) -> Result<(), VerifyError> {
    let shown = seat.lenses.clone();
    let open = open_lenses(seat);
    let (steps, lenses) = (chosen(games, score), seat.lenses.clone());
    for writers in choices(open).into_iter().filter(|_| !steps.is_empty()) {
        let is_written = |lens: &Lens| writers.iter().any(|it| it.place() == lens.place());
        seat.lenses = lenses.iter().cloned().sorted_by_key(|lens| !is_written(lens)).collect();
        seat.writers = writers;
        if repeats(seat, &steps, signals, score)? {
            return Ok(());
        }
    }
    (seat.lenses, seat.writers) = (shown, Vec::new());
    Ok(())
}

/// Finds the board in the memory of another build of the game, where that is how it is reached. A game
/// into which no board could be loaded faithfully is given any writer that works at all: whether a failure
/// comes again that way is then seen by trying.
pub fn open_for_experiments(seat: &mut Seat) -> Result<(), VerifyError> {
    let is_in_memory = |lens: &Lens| lens.place() == Some(MEMORY);
    if seat.lenses.iter().all(is_in_memory) {
        seat.host.divine(&seat.controls.beginning(Act::look()), &seat.controls.moves)?;
    } else if seat.host.shows_its_memory() {
        seat.lenses.retain(|it| !is_in_memory(it));
        seat.writers.clear();
        tour::tour(seat)?;
    }
    if !seat.writers.is_empty() {
        return Ok(());
    }
    let marked = Board::empty(seat.size()).with(1, MARK);
    for writers in choices(open_lenses(seat)) {
        seat.lenses.sort_by_key(|lens| writers.iter().all(|it| it.place() != lens.place()));
        seat.writers = writers;
        seat.launch()?;
        let view = seat.press(Some(&marked), Direction::Left)?;
        if view.error().is_none() && seat.board(&view).is_some_and(|it| it.largest() == MARK) {
            return Ok(());
        }
    }
    seat.writers.clear();
    Ok(())
}

/// The sets of lenses to write through, the likeliest first.
fn choices(open: Vec<Lens>) -> Vec<Vec<Lens>> {
    let alone = open.iter().filter(|_| open.len() > 1).take(3).map(|lens| vec![lens.clone()]);
    // What only draws the board may mend no more of a page than it has itself changed.
    let undrawn = open.iter().filter(|it| !it.is_page()).cloned().collect_vec();
    let undrawn = Some(undrawn).filter(|it| it.len() < open.len());
    undrawn.into_iter().chain([open.clone()]).chain(alone).filter(|it| !it.is_empty()).collect()
}

/// Those that can be written through, once the board in its memory is among them if that was found.
fn open_lenses(seat: &mut Seat) -> Vec<Lens> {
    let size = seat.size();
    let memory = seat
        .host
        .sought()
        .map(|place| Held::plain(place, None, size, Lay::window(size, size, (0, 0))));
    seat.lenses.extend(memory.map(Lens::from));
    let full = Board::from_fn(size.0, size.1, |_, _| 2);
    seat.lenses.iter().filter(|it| it.put(&full).is_some()).cloned().collect()
}

/// Idle keys, moves and merges, on roomy boards and on crowded ones; each with what it scored.
fn chosen<'a>(games: &'a [TourGame], score: Option<&Gauge>) -> Vec<(&'a TourStep, Option<i64>)> {
    let steps = games.iter().flat_map(TourGame::transitions).filter(|(_, it)| it.after.is_some());
    let scored = |(last, step): (_, &'a TourStep)| {
        (step, score.and_then(|it| Some(it.read(&step.view)? - it.read(last)?)))
    };
    let mut steps = steps.map(scored).collect_vec();
    random::stream(0, 0).shuffle(&mut steps);
    let sort = |step: &TourStep| {
        let after = step.after.as_ref();
        (step.due.moved, step.due.score > 0, after.map(|it| (it.is_full(), is_stuck(it))))
    };
    let mut taken = std::collections::HashMap::new();
    steps.retain(|(step, _)| {
        *taken.entry(sort(step)).and_modify(|it| *it += 1).or_insert(1) <= OF_A_SORT
    });
    steps
}

fn repeats(
    seat: &mut Seat,
    steps: &[(&TourStep, Option<i64>)],
    signals: &Signals,
    score: Option<&Gauge>,
) -> Result<bool, VerifyError> {
    let mut last = None;
    // Whether a game ends may hang on its new tile, so a step that fills the board has several tries.
    let tries = |step: &TourStep| if step.after.as_ref().is_some_and(is_stuck) { TRIES } else { 1 };
    let steps = steps.iter().flat_map(|it| std::iter::repeat_n(it, tries(it.0)));
    for &(TourStep { before, way, after, view: played, .. }, scored) in steps {
        let earlier = last.take().map_or_else(|| seat.launch(), Ok)?;
        let view = seat.press(Some(before), *way)?;
        let cells = seat.lenses[0].cells(&view);
        let (Some(got), Some(after)) = (cells.and_then(|it| board_of(&it, seat.size())), after)
        else {
            // The program may have ended, and its memory with it.
            if view.has_ended
                && view.error().is_none()
                && after.as_ref().is_some_and(|it| it.tiles().count() + 1 >= it.cells().len())
            {
                continue;
            }
            return Ok(false);
        };
        let differing = got.cells().iter().zip(after.cells()).filter(|(a, b)| a != b);
        let new_tiles = after.total().saturating_sub(before.total()).div_ceil(2).min(2) as usize;
        let is_alike =
            got.tiles().count() == after.tiles().count() && differing.count() <= 2 * new_tiles;
        let grown = score.and_then(|it| Some(it.read(&view)? - it.read(&earlier)?));
        let is_over = |view: &crate::bind::host::View| {
            view.has_ended || signals.say_lost(&signs(view), true, false)
        };
        let is_same_end = got != *after || is_over(&view) == is_over(played);
        if !is_alike
            || !is_same_end
            || grown.zip(scored).is_some_and(|(a, b)| a != b)
            || view.error().is_some() != played.error().is_some()
        {
            return Ok(false);
        }
        last = (!got.is_full() && !is_over(&view)).then_some(view);
    }
    Ok(true)
}
