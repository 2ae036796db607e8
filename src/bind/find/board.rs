//! Presses four keys at random, and finds what moves as a board does.

use std::cmp::Reverse;

use itertools::Itertools;

use super::orientation::{Outlook, orient};
use crate::bind::binding::Miss;
use crate::bind::host::{Act, Host, View};
use crate::bind::read::held::Held;
use crate::bind::read::{BoardSource, Lens, board_of, held};
use crate::bind::seat::Controls;
use crate::board::{Board, Direction, Symmetry, random};
use crate::run::LaunchResult;
use crate::verify::Verdict;
use crate::verify::engine::play::motion::Votes;

/// Short games keep the boards sparse, and on those even a faulty game moves rightly.
const GAMES: usize = 2;
const ROUNDS: usize = 7;

/// A board whose tiles add up to more has been played on.
const LARGEST_START: u64 = 40;

pub struct Discovery {
    /// With the moves in the order of their directions.
    pub controls: Controls,
    pub lenses: Vec<Lens>,
    pub views: Vec<View>,
    /// How many different ways its keys have moved.
    pub ways: usize,
    pub is_upside_down: bool,
}

impl Discovery {
    /// If not, its first key may only have answered a question.
    pub fn has_begun(&self) -> bool {
        self.lenses.iter().any(|it| it.cells(&self.views[0]).is_some())
    }

    pub fn is_at_a_console(&self, host: &dyn Host) -> bool {
        self.controls.keys().is_some()
            && !host.is_a_window()
            && self.views.iter().all(|it| it.labels.is_empty())
            && self.views.iter().any(|it| !it.screen.is_empty())
    }
}

/// A view, and the key that has led to it from the one before.
type Glimpse = (Option<usize>, View);

/// `are_named` if the moves of `controls` say by their names which way they are meant to go.
pub fn discover(
    host: &mut dyn Host,
    controls: &Controls,
    are_named: bool,
    is_played: bool,
) -> LaunchResult<Result<Discovery, Miss>> {
    let seen = wander(host, controls)?;
    let views: Vec<&View> = seen.iter().map(|(_, view)| view).collect();
    // Some games show their first tiles only after a key.
    let is_start = |&nth: &usize| seen[nth.saturating_sub(1)..=nth].iter().any(|it| it.0.is_none());
    let starts: Vec<&View> = (0..seen.len()).filter(is_start).map(|nth| views[nth]).collect();

    let voted = Lens::propose(&views, &starts).into_iter().map(|lens| (votes(&lens, &seen), lens));
    let ways = |votes: &Votes| [0, 1, 2, 3].map(|key| votes.way(key));
    let count = |votes: &Votes| ways(votes).into_iter().flatten().unique().count();
    let voted = voted.filter(|(votes, _)| count(votes) >= if are_named { 2 } else { 4 });
    let voted = voted.filter(|(votes, lens)| {
        // Text that scrolls under numbers may seem to move them, but never all four ways.
        let may_scroll =
            lens.columns_of_text().is_none() && views.iter().all(|it| it.labels.is_empty());
        match count(votes) {
            // A game that adds no tile never brings one to the middle of its sixteen cells.
            4 => is_all_used(lens, &views) || lens.held().is_some() && lens.size() == (4, 4),
            _ => lens.held().is_some() || !may_scroll && is_all_used(lens, &views),
        }
    });
    // A list of four is a row.
    let is_a_row = |lens: &Lens| lens.size() == (2, 2) && lens.held().is_some_and(Held::is_flat);
    let voted = voted.filter(|(_, lens)| !is_a_row(lens) && begins_a_game(lens, &seen));
    // A move's own copy of the board moves as well as any, but is not there when a game begins.
    let is_at_starts =
        |lens: &Lens| seen.iter().all(|(key, view)| key.is_some() || lens.cells(view).is_some());
    let mut voted = voted
        .sorted_by_key(|(votes, lens)| Reverse((is_at_starts(lens), votes.exact)))
        .collect_vec();
    // On two tiles alone, a flat list moves as well when it is read as a long and narrow board.
    let cells = |lens: &Lens| (lens.place().map(String::from), lens.size().0 * lens.size().1);
    let is_square = |lens: &Lens| lens.size().0 == lens.size().1;
    let squares = voted.iter().filter(|it| is_square(&it.1)).map(|it| cells(&it.1)).collect_vec();
    voted.retain(|(_, lens)| {
        is_square(lens) || lens.place().is_none() || !squares.contains(&cells(lens))
    });
    // Some columns of a faulty game may move more rightly than all of them do.
    let widest = voted.iter().filter_map(|(_, lens)| lens.columns_of_text()).max();
    voted.retain(|(_, lens)| lens.columns_of_text().is_none_or(|it| Some(it) == widest));
    let error = || views.iter().find_map(|view| view.error());
    let Some((_, best)) = voted.first() else {
        return Ok(Err(error().map_or(Miss::NoKeyMoves, Miss::Fails)));
    };
    if is_played && plays_itself(best, &seen) {
        return Ok(Err(Miss::PlaysItself));
    }
    // An exception at every move may be for want of something that a real screen has.
    let moves = seen
        .windows(2)
        .filter(|it| it[1].0.is_some() && best.cells(&it[0].1) != best.cells(&it[1].1));
    if let Some(error) = error().filter(|_| moves.clone().all(|it| it[1].1.error().is_some())) {
        return Ok(Err(Miss::Fails(error)));
    }

    let alike =
        |to: &Lens| voted.iter().filter_map(|(_, it)| aligned(it, to, &views)).collect_vec();
    let mut twins = alike(best);
    let outlook = |lens: &Lens| match &lens.source {
        BoardSource::Shown(_) => Outlook::Drawn,
        _ if lens.is_page() => Outlook::InOrder,
        BoardSource::Held(held) if !is_played && held.lay != held::Lay::Nibbles => Outlook::Listed,
        BoardSource::Held(_) => Outlook::Unknown,
    };
    let plainest = twins.iter().min_by_key(|it| outlook(it)).unwrap_or(best).turned(<_>::default());
    let stored = ways(&votes(&plainest, &seen));
    let turn = if are_named { orient(stored, outlook(&plainest)) } else { Symmetry::default() };
    twins = alike(&plainest.turned(turn));
    twins.sort_by_key(|lens| (lens.held().is_none(), outlook(lens) == Outlook::InOrder));

    let key_of = |way| stored.iter().position(|&it| it == Some(way)).filter(|_| !are_named);
    let moves =
        Direction::ALL.map(|way| controls.moves[key_of(way).unwrap_or(way as usize)].clone());
    Ok(Ok(Discovery {
        controls: Controls { moves, ..controls.clone() },
        lenses: twins.into_iter().unique_by(|lens| lens.place().map(String::from)).collect(),
        ways: stored.into_iter().flatten().unique().count(),
        is_upside_down: outlook(&plainest) == Outlook::Listed
            && turn.direction(Direction::Up) == Direction::Down,
        views: seen.into_iter().map(|(_, view)| view).collect(),
    }))
}

/// It gives up after one round in which fewer than two keys have stirred anything.
fn wander(host: &mut dyn Host, controls: &Controls) -> LaunchResult<Vec<Glimpse>> {
    let (rng, mut errors) = (&mut random::stream(0, 0), [0; 4]);
    let (mut seen, mut is_running, mut stirred): (Vec<Glimpse>, _, _) = (Vec::new(), false, 0);
    for round in 0..GAMES * ROUNDS {
        // Whatever the board, one of two opposite keys moves it.
        let mut keys = [0, 1, 2, 3];
        if round > 0 {
            rng.shuffle(&mut keys);
        }
        is_running &= round % ROUNDS > 0;
        for key in keys {
            if errors[key] >= 2 {
                continue;
            } else if !is_running {
                seen.push((None, host.run(&controls.beginning(Act::look()))?));
            }
            let view = host.run(&[&controls.moves[key][..], &controls.queries].concat())?;
            stirred +=
                usize::from(seen.last().is_some_and(|(_, last)| tiles(last) != tiles(&view)));
            is_running = !view.has_ended;
            // What chokes on its very first key is not being given the right ones.
            if seen.len() == 1
                && view.death.as_ref().is_some_and(|it| it.verdict() != Verdict::RuntimeError)
            {
                return Ok(seen);
            }
            errors[key] += usize::from(view.has_ended);
            seen.push((Some(key), view));
        }
        if stirred < 2 {
            break;
        }
    }
    Ok(seen)
}

/// Whether it reads a board by the first key, which then grows as a game does. Else the keys have
/// only led through a menu, whose numbers may look like tiles.
fn begins_a_game(lens: &Lens, seen: &[Glimpse]) -> bool {
    seen.chunk_by(|_, (key, _)| key.is_some()).any(|game| {
        let total = |(_, view): &Glimpse| Some(lens.board(view)?.total());
        let Some(first) = game.iter().take(2).find_map(total) else { return false };
        let next = game.iter().filter_map(total).find(|&it| it != first);
        lens.held().is_some() || next.is_none_or(|it| (first..=first + LARGEST_START).contains(&it))
    })
}

/// Whether it is well under way before any key, and neither as it always is, nor as it was left.
fn plays_itself(lens: &Lens, seen: &[Glimpse]) -> bool {
    let boards = seen.iter().map(|(key, view)| (key.is_none(), lens.board(view))).collect_vec();
    let starts = || boards.iter().positions(|it| it.0);
    let is_under_way = |nth: usize| {
        let is_restored = nth > 0 && boards[nth - 1].1 == boards[nth].1;
        !is_restored && boards[nth].1.as_ref().is_some_and(|it| it.total() > LARGEST_START)
    };
    starts().any(is_under_way) && !starts().map(|nth| &boards[nth].1).all_equal()
}

/// All in a view that may hold tiles.
fn tiles(view: &View) -> impl PartialEq {
    let is_table =
        |it: &&serde_json::Value| it.is_array() || it.as_f64().is_some_and(|it| it.abs() > 1e3);
    let has_digit = |text: &str| text.contains(['1', '2', '4', '8']);
    let labels = view.labels.iter().filter(|it| has_digit(&it.text)).map(|it| (&it.text, it.at));
    let lines = view.screen.iter().enumerate().filter(|(_, line)| has_digit(line));
    (view.values.values().filter(is_table).collect_vec(), labels.collect_vec(), lines.collect_vec())
}

fn votes(lens: &Lens, seen: &[Glimpse]) -> Votes {
    let (mut votes, mut last) = (Votes::default(), None);
    for (key, view) in seen {
        let board = rough_board(lens, view);
        if let (Some(key), Some(before), Some(after)) = (key, &last, &board) {
            votes.count(*key, before, after);
        }
        // A game need not show its board again after an idle key.
        last = board.or(last.filter(|_| key.is_some()));
    }
    votes
}

/// A faulty merge may make a 6, which then moves as any tile does.
fn rough_board(lens: &Lens, view: &View) -> Option<Board> {
    let rounded =
        |cell: i64| if cell > 2 && lens.held().is_some() { 1 << cell.ilog2() } else { cell };
    board_of(&lens.cells(view)?.into_iter().map(rounded).collect_vec(), lens.size())
}

/// Whether a tile has lain in each row and each column. Else some of those are only margins.
fn is_all_used(lens: &Lens, views: &[&View]) -> bool {
    let (rows, cols) = lens.size();
    let boards = views.iter().filter_map(|view| lens.cells(view));
    let used =
        boards.flat_map(|cells| cells.into_iter().positions(|it| it != 0)).unique().collect_vec();
    used.iter().map(|at| at / cols).unique().count() == rows
        && used.iter().map(|at| at % cols).unique().count() == cols
}

/// The lens, turned so that it shows what another does, if there is such a turn.
fn aligned(lens: &Lens, to: &Lens, views: &[&View]) -> Option<Lens> {
    Symmetry::all().map(|turn| lens.turned(turn)).find(|lens| {
        let mut both = views.iter().filter_map(|view| lens.cells(view).zip(to.cells(view)));
        lens.size() == to.size() && both.all(|(own, others)| own == others)
    })
}
