//! Faults of an engine that plays by itself: in its new tiles, its wins and its resets.

use crate::board::{Board, Direction};
use crate::faults::FaultKind::*;
use crate::faults::detail::Detail;
use crate::faults::engine::{EngineModel, add_tile_as_in};
use crate::faults::fault::Fault;
use crate::faults::fault::Models::{Engines, Tested};
use crate::implementations::board_after;
use crate::protocol::{Reply, ReplyPart, Turn, TurnKind, is_stuck};

pub const FAULTS: &[Fault] = &[
    Fault {
        kind: TileAfterIdleKey,
        models: Engines(|| {
            let always = adding(|turn| usize::from(turn.is_idle() || turn.spawn.is_some()));
            vec![always, at(TurnKind::Key, adding_after_some_idle_keys)]
        }),
    },
    Fault {
        kind: NoTileAfterFullBoard,
        models: Engines(|| {
            vec![adding(|turn| usize::from(turn.spawn.is_some() && !turn.before.is_full()))]
        }),
    },
    Fault { kind: NoNewTile, models: Engines(|| vec![adding(|_| 0)]) },
    Fault {
        kind: TwoNewTiles,
        models: Engines(|| vec![adding(|turn| 2 * usize::from(turn.spawn.is_some()))]),
    },
    Fault { kind: NewTileOverwrites, models: Engines(|| vec![accepting(has_overwritten)]) },
    Fault { kind: NewTileBeforeMove, models: Engines(|| vec![accepting(has_added_first)]) },
    Fault { kind: WrongFourOdds, models: Tested },
    Fault { kind: CellNeverChosen, models: Tested },
    Fault { kind: UnevenNewTiles, models: Tested },
    Fault {
        kind: OverOnIdleKey,
        models: Engines(|| {
            let on_full_boards = ending(|turn, _| turn.is_idle() && turn.before.is_full());
            vec![ending(|turn, _| turn.is_idle()), on_full_boards.described(Detail::OnFullBoards)]
        }),
    },
    Fault {
        kind: WinScanStopsEarly,
        models: Engines(|| {
            let orders = [Direction::Left, Direction::Up].into_iter();
            orders.flat_map(|order| [true, false].map(|keeps| scanning(order, keeps))).collect()
        }),
    },
    Fault {
        kind: WinNotSeen,
        models: Engines(|| {
            let late = winning(|turn, _| turn.before.largest() >= turn.bounds.win_tile);
            vec![late.described(Detail::OneKeyLate), winning(|_, _| false).described(Detail::Never)]
        }),
    },
    Fault {
        kind: WinShownAsLoss,
        models: Engines(|| {
            let unless = |ends: fn(&Board) -> bool| {
                winning(move |turn, seen| {
                    turn.is_won() == Some(true)
                        && !(ends(&turn.after) && (turn.wins() || seen.won == Some(false)))
                })
            };
            vec![unless(is_stuck), unless(Board::is_full).described(Detail::OnFullBoards)]
        }),
    },
    Fault {
        kind: WinIsForgotten,
        models: Engines(|| {
            vec![winning(|turn, _| turn.after.cells().contains(&turn.bounds.win_tile))]
        }),
    },
    Fault {
        kind: OtherGoal,
        models: Engines(|| (3..=17).map(Board::tile).flat_map(playing_to).collect()),
    },
    Fault {
        kind: WrongStartingTiles,
        models: Engines(|| {
            let starting = |count| resetting(move |turn| (turn.before.cleared(), count));
            [0, 1, 3, 4].map(|count| starting(count).described(Detail::Tiles(count))).into()
        }),
    },
    Fault { kind: StartingTilesCollide, models: Engines(|| vec![accepting(has_one_tile)]) },
    Fault {
        kind: ResetKeepsState,
        models: Engines(|| {
            let tiles = |count| resetting(move |turn| (turn.before.clone(), count));
            vec![
                tiles(2).described(Detail::Kept(ReplyPart::Board)),
                keeping(ReplyPart::Score, |turn, reply| reply.score = turn.past.score.or(Some(0))),
                keeping(ReplyPart::Over, |turn, reply| reply.over = Some(turn.past.said_over)),
                keeping(ReplyPart::Won, |turn, reply| reply.won = Some(turn.past.said_won)),
            ]
        }),
    },
];

/// `count` new tiles on a board, as far as there is room, and where `seen` has them if it does.
fn with_new_tiles(board: Board, count: usize, seen: &Reply) -> Reply {
    let mut reply = Reply::from(board);
    (0..count).for_each(|_| add_tile_as_in(seen, &mut reply.cells));
    reply
}

/// An engine that is right but at turns of this kind.
fn at(kind: TurnKind, reply: impl Fn(&Turn, &Reply) -> Reply + 'static) -> EngineModel {
    EngineModel::watching(
        move |turn, seen| {
            if turn.kind == kind { reply(turn, seen) } else { turn.expected.clone() }
        },
    )
}

/// An engine that adds so many tiles after a key.
fn adding(count: fn(&Turn) -> usize) -> EngineModel {
    at(TurnKind::Key, move |turn, seen| with_new_tiles(turn.slid(), count(turn), seen))
}

/// It may take some idle keys for moves: those on which a tile is set down again where it was, say.
fn adding_after_some_idle_keys(turn: &Turn, seen: &Reply) -> Reply {
    let has_one_more = turn.is_idle() && with_new_tiles(turn.slid(), 1, seen).cells == seen.cells;
    if has_one_more { Reply::new(seen.cells.clone()) } else { turn.expected.clone() }
}

/// An engine whose new game is this board, with so many new tiles.
fn resetting(start: impl Fn(&Turn) -> (Board, usize) + 'static) -> EngineModel {
    at(TurnKind::Reset, move |turn, seen| {
        let (board, count) = start(turn);
        with_new_tiles(board, count, seen)
    })
}

fn keeping(part: ReplyPart, keep: fn(&Turn, &mut Reply)) -> EngineModel {
    let model = at(TurnKind::Reset, move |turn, _| {
        let mut reply = turn.expected.clone();
        keep(turn, &mut reply);
        reply
    });
    model.described(Detail::Kept(part))
}

/// An engine that by chance gives the right board, or any of which `may_happen` holds.
fn accepting(may_happen: fn(&Turn, &Board) -> bool) -> EngineModel {
    let model = EngineModel::watching(move |turn, seen| match seen.to_board(&turn.before) {
        Some(board) if may_happen(turn, &board) => board.into(),
        _ => turn.expected.clone(),
    });
    model.loose()
}

fn has_overwritten(turn: &Turn, seen: &Board) -> bool {
    let (slid, cells) = (turn.slid(), seen.cells());
    let falls_on = |at| [2, 4].contains(&cells[at]) && slid.with(at, cells[at]) == *seen;
    turn.kind == TurnKind::Key && turn.has_moved() && (0..cells.len()).any(falls_on)
}

fn has_added_first(turn: &Turn, seen: &Board) -> bool {
    let Some(direction) = turn.direction.filter(|_| turn.kind == TurnKind::Key) else {
        return false;
    };
    let tile = seen.total().saturating_sub(turn.before.total());
    let mut empty = (0..seen.cells().len()).filter(|&at| turn.before.cells()[at] == 0);
    let leads_there = |at| board_after(&turn.before.with(at, tile), direction) == *seen;
    [2, 4].contains(&tile) && empty.any(leads_there)
        || turn.before.is_full() && turn.slid() == *seen
}

fn has_one_tile(turn: &Turn, seen: &Board) -> bool {
    turn.kind == TurnKind::Reset && seen.tiles().count() == 1 && seen.largest() <= 4
}

/// An engine that also ends the game when `ends` holds.
fn ending(ends: impl Fn(&Turn, &Reply) -> bool + 'static) -> EngineModel {
    at(TurnKind::Key, move |turn, seen| {
        let over = turn.expected.over.map(|over| over || ends(turn, seen));
        Reply { over, ..turn.expected.clone() }
    })
}

/// An engine that says that the game is won when `wins` holds.
fn winning(wins: impl Fn(&Turn, &Reply) -> bool + 'static) -> EngineModel {
    at(TurnKind::Key, move |turn, seen| Reply {
        won: turn.expected.won.map(|_| wins(turn, seen)),
        ..turn.expected.clone()
    })
}

/// An engine that reads its lines in `order` until it meets the winning tile, or an empty cell.
fn scanning(order: Direction, keeps_a_win: bool) -> EngineModel {
    winning(move |Turn { after, past, bounds, .. }, _| {
        let (rows, cols) = after.size();
        let places = (0..order.lines(rows, cols).0).flat_map(|line| order.line(rows, cols, line));
        let mut read = places.map(|at| after.cells()[at]).take_while(|&cell| cell != 0);
        keeps_a_win && past.said_won || read.any(|cell| cell >= bounds.win_tile)
    })
}

/// Engines for which `goal` wins the game, or ends it. One that was loaded may count, or not.
fn playing_to(goal: u64) -> [EngineModel; 2] {
    let reaches = move |Turn { before, after, .. }: &Turn, said: Option<bool>| {
        after.largest() >= goal && (before.largest() < goal || said == Some(true))
    };
    let wins = winning(move |turn, seen| match turn.expected.won {
        Some(is_won) if goal == turn.bounds.win_tile => is_won,
        _ => reaches(turn, seen.won),
    });
    let ends = ending(move |turn, seen| reaches(turn, seen.over));
    // A goal that no game has reached fits an engine that never wins, too.
    [wins, ends].map(|model| model.described(Detail::Goal(goal)).loose())
}
