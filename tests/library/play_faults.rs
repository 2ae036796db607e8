//! Games with one known mistake each, written apart from the catalogue's models of them.

use oracle2048::{Answer, Board, Direction, EngineCheck, Failure, Input, Reply};

use crate::engine_faults::{join, merging};
use crate::engines::right;
use crate::play::{Game, Hooks, RIGHT, engine, is_stuck, verify};
use crate::snapshot::snapshot;

/// The faults that show only under play.
pub const OF_PLAY: [&str; 15] = [
    "win-shown-as-loss",
    "tile-after-idle-key",
    "no-tile-after-full-board",
    "no-new-tile",
    "two-new-tiles",
    "new-tile-overwrites",
    "new-tile-before-move",
    "over-on-idle-key",
    "win-scan-stops-early",
    "win-not-seen",
    "win-is-forgotten",
    "other-goal",
    "wrong-starting-tiles",
    "starting-tiles-collide",
    "reset-keeps-state",
];

fn fails(hooks: Hooks) -> Failure {
    EngineCheck::new().cases(10_000).verify_play(engine(hooks, 0)).unwrap_err()
}

/// The game has just these causes, whether or not it can be loaded.
#[track_caller]
fn assert_named(ids: &[&str], hooks: Hooks) -> Failure {
    let [_, loaded] = [false, true].map(|can_load| {
        let failure = fails(Hooks { can_load, ..hooks });
        assert_eq!(failure.causes(), ids, "can_load: {can_load}\n{failure}");
        assert!(!failure.to_string().contains("What goes wrong"), "{failure}");
        failure
    });
    loaded
}

fn adding(add: fn(&mut Game, &Board)) -> Hooks {
    Hooks { add, ..RIGHT }
}

fn judging(judge: fn(&mut Game, &Board)) -> Hooks {
    Hooks { judge, ..RIGHT }
}

fn tiles(failure: &Failure) -> Vec<u64> {
    failure.board().unwrap().cells().iter().copied().filter(|&cell| cell != 0).collect()
}

#[test]
fn a_tile_after_an_idle_key_is_shown_on_one_tile() {
    let failure = assert_named(&["tile-after-idle-key"], adding(|game, _| game.add_tiles(1)));
    assert_eq!(tiles(&failure), [2]);
    assert!(!right(failure.board().unwrap(), failure.direction().unwrap()).moved);
}

#[test]
fn a_missing_tile_after_a_full_board_is_drawn_with_the_tile_left_open() {
    let add = |game: &mut Game, before: &Board| {
        _ = before.cells().contains(&0).then(|| (RIGHT.add)(game, before));
    };
    let failure = assert_named(&["no-tile-after-full-board"], adding(add));
    let slid = right(failure.board().unwrap(), failure.direction().unwrap());
    assert_eq!(failure.expected(), Some(Answer::Reply(Reply::from(slid.board).score(slid.score))));
    snapshot("play_failure", &failure.to_string());
}

#[test]
fn too_few_and_too_many_tiles_are_named() {
    assert_named(&["no-new-tile"], adding(|_, _| ()));
    let twice = adding(|game, before| game.add_tiles(2 * usize::from(game.board() != *before)));
    assert_named(&["two-new-tiles"], twice);
}

#[test]
fn a_tile_at_the_wrong_place_or_time_is_named() {
    let anywhere = adding(|game, before| {
        let at = game.rng.usize(..16);
        game.cells[at] = if game.board() == *before { game.cells[at] } else { 2 };
    });
    assert_named(&["new-tile-overwrites"], anywhere);
    let press = |game: &mut Game, way| {
        let before = game.board();
        game.add_tiles(right(&before, way).moved.into());
        game.slide(way);
        (RIGHT.judge)(game, &before);
    };
    assert_named(&["new-tile-before-move"], Hooks { press, ..RIGHT });
}

#[test]
fn two_faults_of_the_new_tile_are_told_apart() {
    let add = |game: &mut Game, before: &Board| game.add_tiles(before.cells().contains(&0).into());
    assert_named(&["no-tile-after-full-board", "tile-after-idle-key"], adding(add));
}

#[test]
fn fifteen_percent_of_fours_are_seen_and_drawn() {
    let failure = assert_named(&["wrong-four-odds"], Hooks { four_odds: 0.15, ..RIGHT });
    assert_eq!((failure.board(), failure.expected()), (None, None));
    snapshot("play_odds", &failure.to_string());
    assert_named(&["wrong-four-odds"], Hooks { four_odds: 0.0, ..RIGHT });
}

#[test]
fn each_cell_is_missed_if_it_is_never_chosen() {
    let but_the_last: fn(&mut Game, Vec<usize>) -> _ =
        |game, empty| Some(empty[game.rng.usize(..(empty.len() - 1).max(1))]);
    let but_one_inside: fn(&mut Game, Vec<usize>) -> _ = |game, empty| {
        let others: Vec<_> = empty.iter().copied().filter(|&at| at != 5).collect();
        game.rng.choice(others).or(Some(5))
    };
    for choose in [but_the_last, but_one_inside, |_, empty| empty.first().copied()] {
        assert_named(&["cell-never-chosen"], Hooks { choose, ..RIGHT });
    }
}

#[test]
fn a_scan_for_the_next_empty_cell_is_uneven() {
    let choose = |game: &mut Game, empty: Vec<usize>| {
        let from = game.rng.usize(..16);
        empty.iter().copied().find(|&at| at >= from).or(empty.last().copied())
    };
    assert_eq!(verify(Hooks { choose, ..RIGHT }).unwrap_err().causes(), ["uneven-new-tiles"]);
}

#[test]
fn an_end_that_comes_at_the_wrong_time_is_named() {
    let late = judging(|game, before| {
        (RIGHT.judge)(game, before);
        game.over = is_stuck(before);
    });
    assert!(assert_named(&["over-comes-late"], late).to_string().contains("one key late"));
    let on_idle = judging(|game, before| {
        (RIGHT.judge)(game, before);
        game.over |= game.board() == *before && !game.cells.contains(&0);
    });
    assert_named(&["over-on-idle-key"], on_idle);
    let when_full = judging(|game, before| {
        (RIGHT.judge)(game, before);
        game.over = !game.cells.contains(&0);
    });
    assert_named(&["over-when-full"], when_full);
}

/// The failures of a game with and without `load`, and with and without `over` in its replies.
fn failures_of(hooks: Hooks) -> impl Iterator<Item = (Failure, bool)> {
    [(false, false), (false, true), (true, false), (true, true)].into_iter().map(
        move |(can_load, says_over)| {
            let mut game = engine(Hooks { can_load, ..hooks }, 0);
            let shown =
                |reply: Reply| if says_over { reply } else { Reply::new(reply.cells().to_vec()) };
            let verified =
                EngineCheck::new().cases(6000).verify_play(|input: &Input| game(input).map(shown));
            (verified.unwrap_err(), says_over)
        },
    )
}

#[track_caller]
fn assert_only(failure: &Failure, words: &str) {
    let text = failure.to_string();
    assert!(text.contains(words) && text.matches("Wrong in").count() == 1, "{text}");
}

#[test]
fn the_keys_that_a_game_ignores_after_an_early_end_are_no_second_failure() {
    let press = |game: &mut Game, way| {
        _ = game.cells.contains(&0).then(|| (RIGHT.press)(game, way));
        game.over = !game.cells.contains(&0);
    };
    for (failure, says_over) in failures_of(Hooks { press, ..RIGHT }) {
        assert_only(&failure, if says_over { "ends on a full board" } else { "stops too early" });
    }
}

#[test]
fn a_game_that_finds_its_early_end_only_at_the_next_key_is_told_so() {
    let press = |game: &mut Game, way| match game.cells.contains(&0) {
        true => (RIGHT.press)(game, way),
        false => game.over = true,
    };
    failures_of(Hooks { press, ..RIGHT }).for_each(|(it, _)| assert_only(&it, "stops too early"));
}

#[test]
fn a_slide_that_misses_moves_is_not_taken_for_an_early_end() {
    let press = |game: &mut Game, way| {
        let moves = |game: &Game, way| {
            let outcome = right(&game.board(), way);
            outcome.moved && outcome.score == 0
        };
        _ = moves(game, way).then(|| (RIGHT.press)(game, way));
        game.over = !Direction::ALL.into_iter().any(|way| moves(game, way));
    };
    for (failure, _) in failures_of(Hooks { press, ..RIGHT }) {
        assert_only(&failure, "Equal tiles meet and do not merge");
    }
}

#[test]
fn a_win_that_is_missed_is_named() {
    let behind_a_gap = judging(|game, before| {
        (RIGHT.judge)(game, before);
        game.won = game.cells.iter().find(|&&cell| cell == 0 || cell >= 2048) > Some(&0);
    });
    let failure = verify(behind_a_gap).unwrap_err();
    assert_eq!((failure.causes(), tiles(&failure)), (&["win-scan-stops-early"][..], vec![1024; 2]));
    let unloaded = verify(Hooks { can_load: false, ..behind_a_gap }).unwrap_err();
    assert_eq!(unloaded.causes(), ["win-scan-stops-early"], "{unloaded}");

    let never = judging(|game, _| game.over = is_stuck(&game.board()));
    assert_eq!(fails(never).causes(), ["win-not-seen"]);
    let to_32 = Hooks {
        judge: |game, _| {
            (game.over, game.won) = (is_stuck(&game.board()), game.cells.contains(&32));
        },
        ..RIGHT
    };
    let failure = EngineCheck::new().win_tile(32).cases(3000).verify_play(engine(to_32, 0));
    assert_eq!(failure.unwrap_err().causes(), ["win-is-forgotten"]);
}

#[test]
fn a_game_with_another_goal_is_told_to_state_it() {
    let to_256 = judging(|game, before| {
        (RIGHT.judge)(game, before);
        game.won = game.board().largest() >= 256;
    });
    assert!(assert_named(&["other-goal"], to_256).to_string().contains("plays to 256"));
}

#[test]
fn what_a_reset_gets_wrong_is_named() {
    let resetting = |reset| Hooks { reset, ..RIGHT };
    let one_tile = resetting(|game| {
        game.clear();
        game.add_tiles(1);
    });
    assert!(assert_named(&["wrong-starting-tiles"], one_tile).to_string().contains("it has 1"));
    let anywhere = resetting(|game| {
        game.clear();
        (0..2).for_each(|_| game.cells[game.rng.usize(..16)] = 2);
    });
    assert_eq!(verify(anywhere).unwrap_err().causes(), ["starting-tiles-collide"]);
    let keeps_score = resetting(|game| {
        let score = game.score;
        (RIGHT.reset)(game);
        game.score = score;
    });
    assert!(assert_named(&["reset-keeps-state"], keeps_score).to_string().contains("(the score)"));
    let keeps_win = Hooks {
        reset: |game| {
            let won = game.won;
            (RIGHT.reset)(game);
            game.won = won;
        },
        ..RIGHT
    };
    assert_eq!(verify(keeps_win).unwrap_err().causes(), ["reset-keeps-state"]);
    let keeps_tiles = resetting(|game| {
        (game.score, game.over, game.won) = (0, false, false);
        game.add_tiles(2);
    });
    assert_eq!(fails(keeps_tiles).causes(), ["reset-keeps-state"]);
}

#[test]
fn wrong_keys_hide_no_fault_behind_them() {
    let press = |game: &mut Game, way: Direction| {
        game.slide(Direction::ALL[way as usize ^ 2]);
        game.add_tiles(1);
        (RIGHT.judge)(game, &game.board());
    };
    let ids = ["adapter-directions", "adapter-orientation", "tile-after-idle-key"];
    assert_named(&ids, Hooks { press, ..RIGHT });
}

#[test]
fn a_panic_in_play_is_shrunk_by_loading() {
    let add = |game: &mut Game, before: &Board| {
        assert!(game.board().largest() != 32 || before.largest() == 32, "no colour for 32");
        (RIGHT.add)(game, before);
    };
    let failure = fails(adding(add));
    assert!(failure.to_string().contains("no colour for 32"), "{failure}");
    assert_eq!(tiles(&failure), [16, 16]);
}

#[test]
fn large_tiles_that_do_not_merge_are_not_taken_for_a_stop_at_the_win() {
    let press = |game: &mut Game, way| {
        let is_too_large = right(&game.board(), way).board.largest() > 32768;
        _ = (!is_too_large).then(|| (RIGHT.press)(game, way));
    };
    let failure = fails(Hooks { press, ..RIGHT });
    assert_eq!(failure.board().unwrap().largest(), 32768, "{failure}");
    EngineCheck::new()
        .max_tile(32768)
        .cases(5000)
        .verify_play(engine(Hooks { press, ..RIGHT }, 0))
        .unwrap();
}

/// Whether a full board has no equal neighbours, where only so many rows and columns are gone through.
fn seems_stuck(game: &Game, rows: usize, cols: usize) -> bool {
    let cells = &game.cells;
    let has_pair = |at: usize| {
        at % 4 < 3 && cells[at] == cells[at + 1] || at < 12 && cells[at] == cells[at + 4]
    };
    !cells.contains(&0) && !(0..16).any(|at| at / 4 < rows && at % 4 < cols && has_pair(at))
}

#[test]
fn an_end_that_skips_an_edge_is_named_with_the_edge() {
    let both = judging(|game, before| {
        (RIGHT.judge)(game, before);
        game.over = seems_stuck(game, 3, 3);
    });
    assert!(
        assert_named(&["over-skips-line"], both)
            .to_string()
            .contains("the bottom row, the right column")
    );
    let bottom = judging(|game, before| {
        (RIGHT.judge)(game, before);
        game.over = seems_stuck(game, 3, 4);
    });
    assert!(assert_named(&["over-skips-line"], bottom).to_string().contains("(the bottom row)"));
}

#[test]
fn an_end_that_looks_only_for_pairs_is_named() {
    let pairless = judging(|game, before| {
        (RIGHT.judge)(game, before);
        let cells = &game.cells;
        game.over = !(0..16).any(|at| {
            at % 4 < 3 && cells[at] == cells[at + 1] || at < 12 && cells[at] == cells[at + 4]
        });
    });
    assert_named(&["over-ignores-gaps"], pairless);
}

#[test]
fn a_win_on_the_last_move_that_is_taken_for_a_loss_is_named() {
    let loss_first = judging(|game, before| {
        (RIGHT.judge)(game, before);
        game.won &= !game.over || before.largest() >= 2048;
    });
    assert_eq!(fails(loss_first).causes(), ["win-shown-as-loss"]);
}

#[test]
fn a_score_that_is_assigned_is_named() {
    let press = |game: &mut Game, way| {
        let earlier = game.score;
        (RIGHT.press)(game, way);
        game.score -= if game.score > earlier { earlier } else { 0 };
    };
    assert_named(&["score-is-assigned"], Hooks { press, ..RIGHT });
}

#[test]
fn two_keys_that_move_the_same_way_are_named() {
    let press = |game: &mut Game, way| {
        (RIGHT.press)(game, if way == Direction::Down { Direction::Up } else { way });
    };
    assert!(
        assert_named(&["two-keys-move-alike"], Hooks { press, ..RIGHT })
            .to_string()
            .contains("down goes up")
    );
}

#[test]
fn a_tile_after_only_some_idle_keys_is_named() {
    let if_any_is_at_the_top = adding(|game, before| {
        game.add_tiles((game.board() != *before || game.cells[0] > 0).into());
    });
    assert_named(&["tile-after-idle-key"], if_any_is_at_the_top);
}

/// A game whose lines are merged by `merge`, which is given their tiles from the wall outward.
macro_rules! merging {
    ($merge:expr) => {{
        let press = |game: &mut Game, way| {
            let before = game.board();
            game.cells =
                merging($merge)(&before, way).cells().iter().map(|&it| it as u64).collect();
            game.score += right(&before, way).score * u64::from(game.board() != before);
            (RIGHT.add)(game, &before);
            (RIGHT.judge)(game, &before);
        };
        Hooks { press, ..RIGHT }
    }};
}

#[test]
fn wrong_merges_are_named_from_the_steps_that_were_played() {
    assert_named(
        &["merges-again"],
        merging!(|tiles| (0..4).for_each(|at| while join(tiles, at) {})),
    );
    let short = merging!(|tiles| {
        let spared = tiles.split_off(tiles.len().min(3));
        (0..3).for_each(|at| _ = join(tiles, at));
        tiles.extend(spared);
    });
    assert_named(&["end-pair-never-merges"], short);
    let jumps = merging!(|tiles| match tiles[..] {
        [a, b, c, d] if (b, a, d) == (c, 2 * b, a) => *tiles = vec![2 * a, a],
        _ => (0..4).for_each(|at| _ = join(tiles, at)),
    });
    assert_named(&["jumps-over-merged-tile"], jumps);
}
