//! Learns what a game is like, before anything is held against it.

mod endings;
pub mod ladder;
mod loading;
mod promises;
mod restart;
pub mod score;
mod tour;

pub use endings::Signals;
pub use loading::open_for_experiments;
pub use promises::Promises;

use itertools::Itertools;

use super::binding::Scoring;
use super::host::{Act, View};
use super::read::{BoardSource, Gauge, Lens, Sign};
use super::seat::{Seat, is_right};
use crate::cases::engine::Scope;
use crate::protocol::{Dealing, is_stuck};
use crate::verify::VerifyError;
use ladder::Heights;
use score::{ScoreFound, Scored};
use tour::{TourGame, TourStep};

/// The most numbers, and the most flags, that are watched until it is known which matter.
const MOST_WATCHED: usize = 40;

/// The new games from which it is learned how one begins.
const STARTS: usize = 6;

/// What is known of a game beside how it plays.
#[derive(Clone, Default)]
pub struct Hints {
    pub is_called: bool,
    /// The calls that may begin another game.
    pub restarts: Vec<Act>,
    /// Whether the harness must give it its first tiles.
    pub is_seeded: bool,
    /// Whether its caller is meant to ask whether a move is allowed, and so never makes an idle one.
    pub is_guarded: bool,
    pub promises: Promises,
}

pub struct Lore {
    pub hints: Hints,
    pub signals: Signals,
    pub score: Option<Gauge>,
    pub scoring: Option<Scoring>,
    /// Whether a game that has just been launched has no score.
    pub starts_from_zero: bool,
    /// Whether a merge has been seen to lower it. It is then no sum of what earlier games have scored.
    pub score_falls: bool,
    /// In the middle of a game, and after a loss.
    pub restarts: [Option<Vec<Act>>; 2],
    /// Whether a restart is as good as a launch.
    pub restarts_cleanly: bool,
    /// Whether a step has ever come right by being waited for.
    pub needs_time: bool,
    pub heights: Heights,
    pub max_tile: u64,
    pub dealing: Dealing,
}

/// `views` are those from which its board was found, and hold all that can be reached.
pub fn study(seat: &mut Seat, views: &[View], hints: Hints) -> Result<Lore, VerifyError> {
    seat.watched = worth_watching(views);
    let games = tour::tour(seat)?;
    choose_lenses(seat, &games)?;
    let mut signals = Signals::learn(&games, hints.is_called);
    let is_lost =
        |game: &&TourGame| game.steps.last().and_then(|it| it.after.as_ref()).is_some_and(is_stuck);
    signals.marks_loss |= hints.promises.loss
        && games.iter().filter(is_lost).count() > 1
        && !signals.always_shows(Sign::means_lost);
    let moves = scored(&games);
    let (mut scores, scoring) = match score::learn(&moves) {
        ScoreFound::Compared(gauges) => (gauges, None),
        ScoreFound::OfTheHouse(scoring) => (Vec::new(), Some(scoring)),
        ScoreFound::Nothing => (Vec::new(), None),
    };
    loading::find_writers(seat, &games, &signals, scores.first())?;
    let (heights, max_tile) = match seat.writers.is_empty() {
        true => (Heights::default(), Scope::default().max_tile),
        false => ladder::climb(seat, &games, &mut signals, hints.promises.win)?,
    };

    let mut starts = games.iter().map(|game| game.start.clone()).collect_vec();
    let most_total = starts
        .iter()
        .filter_map(|it| seat.board(it))
        .map(|it| 4 * it.tiles().count() as u64)
        .fold(8, Ord::max);
    let mut restarts = [None, None];
    if !hints.is_called || !hints.restarts.is_empty() {
        restarts = [
            restart::find(seat, &hints.restarts, false, most_total)?,
            restart::find(seat, &hints.restarts, true, most_total)?,
        ];
    }
    // A best score grows as the score does, until a restart.
    let is_reset = |gauge: &Gauge| {
        restarts.iter().flatten().all(|it| gauge.read(&it.view).is_none_or(|it| it == 0))
    };
    scores.sort_by_key(|gauge| !is_reset(gauge));
    let score = scores.into_iter().next();
    let restarts_cleanly =
        score.iter().all(is_reset) && restarts.iter().flatten().all(|it| it.plays);
    let starts_from_zero =
        score.iter().all(|gauge| starts.iter().all(|it| gauge.read(it).is_none_or(|it| it == 0)));
    let score_falls = score.iter().any(|gauge| moves.iter().any(|it| it.has_lowered(gauge)));
    let restarts = restarts.map(|it| Some(it?.acts));

    let is_kept = |place: &String| {
        let is_flag = signals.places().contains(&**place);
        is_flag
            || score.as_ref().and_then(Gauge::place) == Some(place)
            || seat.writers.is_empty() && names_an_end(place)
    };
    seat.watched = seat.watched.iter().filter(|it| is_kept(it)).cloned().collect();
    while starts.len() < STARTS {
        let again = restarts[0].as_ref().filter(|_| starts.len() > STARTS / 3 && restarts_cleanly);
        starts.push(match again {
            Some(acts) => {
                (0..2).try_for_each(|nth| {
                    seat.press(None, crate::board::Direction::ALL[nth]).map(drop)
                })?;
                seat.act(acts)?
            }
            None => seat.launch()?,
        });
    }
    let dealing = dealing(seat, &starts, &games);
    Ok(Lore {
        hints,
        signals,
        score,
        scoring,
        starts_from_zero,
        score_falls,
        restarts,
        restarts_cleanly,
        needs_time: false,
        heights,
        max_tile,
        dealing,
    })
}

fn names_an_end(place: &str) -> bool {
    [true, false].into_iter().any(|is_set| Sign::Flag { place: place.into(), is_set }.is_named())
}

/// The numbers that have changed, and the flags and words that are named for an end or a state.
fn worth_watching(views: &[View]) -> Vec<String> {
    use super::vocabulary::{Meaning, last_name};
    let places = || views.iter().flat_map(|view| &view.values);
    let varies = |place: &&String| !views.iter().filter_map(|it| it.values.get(*place)).all_equal();
    let numbers =
        places().filter(|(_, it)| it.is_number()).map(|(place, _)| place).unique().filter(varies);
    let numbers = numbers.sorted_by_key(|place| !Meaning::Score.is_named_by(last_name(place)));
    let is_telling =
        |place: &&String| names_an_end(place) || Meaning::State.is_named_by(last_name(place));
    let flags = places()
        .filter(|(_, it)| !it.is_array())
        .map(|(place, _)| place)
        .unique()
        .filter(is_telling);
    numbers.take(MOST_WATCHED).chain(flags.take(MOST_WATCHED)).unique().cloned().collect()
}

/// Keeps the lenses that have been right as often as any.
fn choose_lenses(seat: &mut Seat, games: &[TourGame]) -> Result<(), VerifyError> {
    let wrong = |lens: &Lens| {
        let steps = games
            .iter()
            .flat_map(|game| &game.steps)
            .filter(|it| it.is_right() && !it.view.has_ended);
        steps
            .filter(|it| {
                lens.board(&it.view)
                    .is_some_and(|after| !is_right(&it.before, &it.due.board, &after))
            })
            .count()
    };
    let fewest = seat.lenses.iter().map(wrong).min().unwrap_or(0);
    seat.lenses.retain(|lens| wrong(lens) == fewest);
    // By now a tile has lain in every cell.
    for lens in &mut seat.lenses {
        if let BoardSource::Held(held) = &mut lens.source {
            let views = games.iter().flat_map(|game| &game.steps).map(|step| &step.view);
            held.note_ground(&views.filter_map(|it| it.values.get(&held.place)).collect_vec());
        }
    }
    Ok(())
}

fn scored(games: &[TourGame]) -> Vec<Scored> {
    let steps = games.iter().flat_map(TourGame::transitions);
    let has_slid = |step: &TourStep| {
        step.after
            .as_ref()
            .is_some_and(|it| crate::verify::engine::play::motion::follows(&step.due.board, it))
    };
    let score = |(last, step): (&View, &TourStep)| {
        let (before, after) = (Gauge::all(last), Gauge::all(&step.view));
        let numbers = after
            .into_iter()
            .filter_map(|(gauge, after)| Some((gauge.clone(), (*before.get(&gauge)?, after))));
        Some(Scored::new(
            &step.before,
            step.way,
            &step.due,
            step.after.as_ref()?,
            numbers.collect(),
        ))
    };
    // The end of a game may bring a bonus, or a table of scores.
    steps
        .filter(|(_, it)| has_slid(it) && !it.after.iter().any(|it| it.is_full()))
        .filter_map(score)
        .collect()
}

fn dealing(seat: &Seat, starts: &[View], games: &[TourGame]) -> Dealing {
    let starts = starts.iter().filter_map(|it| seat.board(it)).collect_vec();
    let counts = starts.iter().map(|it| it.tiles().count()).collect_vec();
    let Some((fewest, most)) = counts.iter().copied().minmax().into_option() else {
        return Dealing::default();
    };
    let steps = games.iter().flat_map(|game| &game.steps).filter(|it| it.is_right());
    let new_tiles = steps.filter_map(|it| Some(it.after.as_ref()?.total() - it.before.total()));
    let largest = new_tiles.chain(starts.iter().map(|it| it.largest())).fold(4, Ord::max);
    Dealing { starting: (fewest, most), largest }
}
