//! The faulty line of a game or an engine: in each language, however it is driven, and for each
//! thing that can be wrong. The line that is due is the one that the slip was planted in.

use serde_json::{Value, json};

use crate::engines::reference;
use crate::sandbox::{Sandbox, assert_passed, edited, fixture, ids, line_of};
use crate::snapshot::snapshot;
use crate::styles::{self, Change, command, holding};

#[track_caller]
fn assert_first(report: &Value, id: &str, file: &str, line: usize) {
    let finding = &report["findings"][0];
    let first = [&finding["id"], &finding["file"], &finding["lines"][0]];
    assert_eq!(first, [&json!(id), &json!(file), &json!(line)], "{report}");
}

/// The first finding of a game with this slip begins with the line that has these words without it.
#[track_caller]
fn assert_at(style: &str, slip @ (file, ..): Change, id: &str, words: &str) -> Value {
    let report = styles::report(style, &[slip], &[]);
    assert_first(
        &report,
        id,
        file,
        line_of(&format!("tests/fixtures/games/{style}/{file}"), words),
    );
    report
}

#[track_caller]
fn assert_found(style: &str, slip: Change, id: &str) -> Value {
    assert_at(style, slip, id, slip.1)
}

/// The same of a reference engine, which is run with these arguments.
#[track_caller]
fn assert_in_engine(args: &[&str], (file, from, to): Change, id: &str) {
    let report =
        reference(file, from, to).json("verify-engine", &[args, &["--cases", "1500"]].concat());
    assert_first(&report, id, file, line_of(&format!("reference/engines/{file}"), from));
}

#[test]
fn in_a_crate_the_slide_and_the_end_each_have_their_line() {
    assert_found("crate", ("src/lib.rs", "tile *= 2", "tile *= 3"), "wrong-move");
    assert_found(
        "crate",
        ("src/lib.rs", "cells[n][at + 1] &&", "cells[n][at + 1] ||"),
        "wrong-end",
    );
}

#[test]
fn a_fault_of_one_direction_is_in_that_directions_code() {
    assert_found("crate", ("src/lib.rs", "Down => (3 - at, n)", "Down => (4 - at, n)"), "crash");
}

#[test]
#[ignore = "takes long"]
fn a_table_that_is_filled_once_is_followed_back_to_what_fills_it() {
    let args = ["bitboard.rs", "--max-tile", "32768"];
    assert_in_engine(&args, ("bitboard.rs", "merged += 1 <<", "merged += 2 <<"), "wrong-move");
}

#[test]
#[cfg(target_os = "linux")]
fn a_console_game_in_rust() {
    assert_found("terminal", ("game.rs", "4 * (3 - at) + n", "4 * (3 - at) * n"), "crash");
}

/// A copy in which the assignment could be skipped would not compile.
#[test]
fn rust_that_gives_a_value_away_and_takes_it_back() {
    let passes_on = "let mut kept = Vec::<u32>::new();
        for _ in 0..2 {
            let back = std::convert::identity(kept);
            kept = back;
        }
        let mut tiles =";
    let slips =
        [("src/lib.rs", "let mut tiles =", passes_on), ("src/lib.rs", "tile *= 2", "tile *= 3")];
    let line = line_of("tests/fixtures/games/crate/src/lib.rs", "tile *= 2") + 5;
    assert_first(&styles::report("crate", &slips, &[]), "wrong-move", "src/lib.rs", line);
}

#[test]
fn a_right_game_gets_no_finding_and_none_is_sought_where_that_is_asked() {
    let report = styles::report("crate", &[], &[]);
    assert_passed(&report, &[]);
    assert_eq!([&report["findings"], &report["unfollowed"]], [&json!([]), &Value::Null]);

    let slip = ("src/lib.rs", "tile *= 2", "tile *= 3");
    let report = styles::report("crate", &[slip], &["--no-trace"]);
    assert_eq!([&report["verdict"], &report["findings"]], [&json!("wrong_answer"), &json!([])]);
}

#[test]
fn a_command_is_told_why_it_gets_no_line() {
    let flags = ["--max-tile", "64", "--", &fixture("piped_engine"), "crashes"];
    let report = Sandbox::new().json("verify-engine", &flags);
    assert_eq!(report["unfollowed"]["id"], "no-probes", "{report}");
    let page = Sandbox::new().run(&[&["verify-engine"], &flags[..]].concat()).stdout;
    assert_eq!(page.matches("No faulty line was found: that takes").count(), 1, "{page}");
}

#[test]
#[ignore = "needs python3"]
fn the_line_is_shown_as_a_compiler_shows_it_with_the_steps_that_led_there() {
    let slip = ("merge.py", "if tiles and", "while tiles and");
    assert_found("line", slip, "wrong-move");
    let sandbox = holding("line", &[slip]);
    for (name, language) in [("line_of_a_game", "en"), ("line_of_a_game_in_korean", "ko")] {
        snapshot(name, &sandbox.run(&["verify-engine", "game", "--lang", language]).stdout);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_line_that_only_carries_the_wrong_value_is_not_first() {
    let slip = ("logic.py", "row[c] * 2, 0", "row[c] * 2, row[c]");
    assert_found("helpers", slip, "wrong-move");
}

/// No change may be one that its language refuses, or the copy would do without its variables.
#[test]
#[ignore = "needs python3"]
fn odd_python_is_followed_in_full() {
    let odd = "def odd(rows, cols, row=0, col=0):
    rows[0] = cols[0] = 0
    rows and print(cols)
    for at in rows or cols:
        odd(row=at, col=at)
    else:
        print(range(*rows))
    if (row == 1  # a remark
            and col == 2  # another
            and rows):
        return


def merge(grid):";
    let changes =
        [("logic.py", "def merge(grid):", odd), ("logic.py", "row[c] * 2, 0", "row[c] * 3, 0")];
    let page =
        holding("helpers", &changes).run(&["verify-engine", "game", "--cases", "700"]).stdout;
    assert!(page.contains("The faulty line") && page.contains("row = [2, 2, 0, 0]"), "{page}");
}

#[test]
#[ignore = "takes long, and needs node"]
fn a_page_with_numbers_for_the_keys_of_an_object() {
    let slip = ("rules.js", "at + 1 < tiles.length", "at + 2 < tiles.length");
    let sandbox = holding("page", &[slip]);
    let source = sandbox.read("game/rules.js")
        + "function vector(way) { const all = { 0: [0, -1] }; return all[way]; }";
    sandbox.write("game/rules.js", source);
    let line = line_of("tests/fixtures/games/page/rules.js", slip.1);
    let report = sandbox.report(&mut command(&sandbox, "page", "game"));
    assert_first(&report, "wrong-move", slip.0, line);
}

#[test]
#[ignore = "needs python3"]
fn a_tile_after_an_idle_key_is_put_down_to_the_test_or_to_what_lacks_one() {
    let always = ("main.py", "if after != grid:", "if after is not grid:");
    assert_found("helpers", always, "wrong-new-tile");
    let unguarded = ("main.py", "if after != grid:\n            logic", "pass\n        logic");
    assert_at("helpers", unguarded, "wrong-new-tile", "logic.add_tile(after)");
}

#[test]
#[ignore = "needs python3"]
fn a_flag_that_is_not_set_is_sought_where_the_tiles_change_and_not_where_it_is_tested() {
    let flagged = "def compress(grid):
    global moved
    packed = [sorted(row, key=lambda tile: tile == 0) for row in grid]
    if packed != grid:
        moved = True
    return packed
    ";
    let changes = [
        ("logic.py", "def compress(grid):\n    ", flagged),
        ("logic.py", "import random", "import random\nmoved = False"),
        ("main.py", "after, gained =", "logic.moved = False\n        after, gained ="),
        ("main.py", "if after != grid:", "if logic.moved:"),
    ];
    let line = line_of("tests/fixtures/games/helpers/logic.py", "row[c] * 2, 0") + 6;
    assert_first(&styles::report("helpers", &changes, &[]), "wrong-new-tile", "logic.py", line);
}

/// The 1 that is too much may be taken off at any of three lines.
#[test]
#[ignore = "needs python3"]
fn where_many_changes_mend_none_is_called_the_faulty_line() {
    let lines = ["made = row[c] * 2 + 1", "made -= 0", "row[c], row[c + 1] = made - 0, 0"];
    let spread = lines.join("\n\n\n                ");
    let slip = ("logic.py", "row[c], row[c + 1] = row[c] * 2, 0", &*spread);
    let report = styles::report("helpers", &[slip], &[]);
    let finding = &report["findings"][0];
    assert_eq!(finding["lines"].as_array().unwrap().len(), 3, "{report}");
    assert!(!finding["message"].as_str().unwrap().contains("every move"), "{report}");
}

/// To take every key for a move keeps it from crashing, and adds a tile that is not due.
#[test]
#[ignore = "needs python3"]
fn a_change_that_trades_one_fault_for_another_is_not_said_to_mend() {
    let unset =
        "if after != grid:\n            moved = True\n        if moved:\n            del moved";
    let report = styles::report("helpers", &[("main.py", "if after != grid:", unset)], &[]);
    let finding = &report["findings"][0];
    assert_eq!(finding["id"], "crash", "{report}");
    assert!(!finding["message"].as_str().unwrap().contains("every move"), "{report}");
}

/// No one change mends it: a test for an empty cell is missing.
#[test]
#[ignore = "needs python3"]
fn nor_is_one_that_keeps_the_game_from_ever_ending() {
    let slip = ("logic.py", "all(line) and all(a != b", "all(a != b");
    let report = styles::report("helpers", &[slip], &[]);
    assert_first(
        &report,
        "wrong-end",
        slip.0,
        line_of("tests/fixtures/games/helpers/logic.py", slip.1),
    );
    assert!(!report["findings"][0]["message"].as_str().unwrap().contains("every move"), "{report}");
}

#[test]
#[ignore = "needs python3"]
fn a_score_that_is_assigned() {
    let report =
        assert_found("helpers", ("logic.py", "gained += row", "gained = row"), "wrong-score");
    assert!(report["findings"][0]["message"].as_str().unwrap().contains("every move"), "{report}");
}

#[test]
#[ignore = "needs python3"]
fn a_restart_that_keeps_the_score() {
    let keeps = ("main.py", "    grid, score = logic.new_game(), 0", "    grid = logic.new_game()");
    assert_found("helpers", keeps, "wrong-score");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_loop_that_never_ends_is_stopped_and_named() {
    let slip = (
        "engine.py",
        "merged[-1] += tiles.pop(0)",
        "merged.pop(); tiles.insert(0, tiles[0]); continue",
    );
    let sandbox = reference(slip.0, slip.1, slip.2);
    let report = sandbox.json("verify-engine", &["adapter.py", "--time-limit", "0.5"]);
    assert_eq!(
        [&report["findings"][0]["id"], &report["findings"][0]["file"]],
        ["hang", "engine.py"],
        "{report}"
    );
}

#[test]
#[ignore = "takes long, and needs python3"]
fn behind_an_adapter_the_line_is_the_engines_own() {
    let slip = ("engine.py", "tiles[0] == merged[-1]", "tiles[0] >= merged[-1]");
    assert_in_engine(&["adapter.py"], slip, "wrong-move");
    assert_in_engine(
        &["--game", "game_adapter.py"],
        ("engine.py", "self.score += gain", "self.score -= gain"),
        "wrong-score",
    );
    assert_in_engine(
        &["--play", "play_adapter.py"],
        ("engine.py", "any(2048 in", "any(1024 in"),
        "wrong-end",
    );
}

#[test]
#[ignore = "takes long, and needs python3"]
fn an_engine_that_survives_no_request_has_its_line_too() {
    let slip = ("engine.py", "moved.append(", "moved.add(");
    assert_in_engine(&["adapter.py"], slip, "crash");
}

#[test]
#[ignore = "needs python3"]
fn a_game_that_can_neither_be_loaded_nor_seeded_is_followed_as_it_plays() {
    let (from, to) = ("merged[-1] += tiles.pop(0)", "merged[-1] -= tiles.pop(0)");
    let sandbox = reference("engine.py", from, to);
    sandbox.write(
        "play_adapter.py",
        sandbox.read("play_adapter.py").replace("== \"load\"", "is None"),
    );
    let report = sandbox.json("verify-engine", &["--play", "play_adapter.py", "--cases", "1500"]);
    assert_first(&report, "wrong-move", "engine.py", line_of("reference/engines/engine.py", from));
}

#[test]
#[ignore = "takes long, and needs python3"]
fn an_environment_is_played_again_from_its_seed() {
    let from = "if self.rows != before:";
    let sandbox = reference("engine.py", from, "if self.rows is not before:");
    sandbox.write("envs.py", edited("tests/fixtures/gym_envs.py", &[]));
    let report = sandbox.json("verify-engine", &["--cases", "2500", "--gym", "envs:Plain"]);
    assert_first(
        &report,
        "wrong-new-tile",
        "engine.py",
        line_of("reference/engines/engine.py", from),
    );
}

#[test]
#[ignore = "needs python3"]
fn experiments_change_no_file_of_the_users_even_unconfined() {
    let erases = "    if key == 'erase':\n        open(os.path.expanduser('~/best'), 'w')\n    if key == \"r\":";
    let changes = [
        ("logic.py", "row[c], row[c + 1] = row[c] * 2, 0", "row[c] *= 2"),
        ("main.py", "import logic", "import logic, os"),
        ("main.py", "    if key == \"r\":", erases),
    ];
    let sandbox = holding("helpers", &changes);
    sandbox.write("home/best", "99999");
    let files = || (sandbox.list("game"), sandbox.read("game/logic.py"), sandbox.read("home/best"));
    let (before, mut command) = (files(), command(&sandbox, "helpers", "game"));
    let report = sandbox.report(command.arg("--unconfined").env("HOME", sandbox.path("home")));
    assert_eq!(ids(&report, "findings")[0], "wrong-move");
    assert_eq!(files(), before);
}

#[test]
#[cfg(unix)]
#[ignore = "needs python3"]
fn nor_one_that_a_link_leads_to() {
    let slip = ("logic.py", "row[c] * 2, 0", "row[c] * 3, 0");
    let sandbox = holding("helpers", &[slip]);
    let (link, source) = (sandbox.path("game/logic.py"), sandbox.read("game/logic.py"));
    sandbox.write("shared/logic.py", &source);
    std::fs::remove_file(&link).unwrap();
    std::os::unix::fs::symlink(sandbox.path("shared/logic.py"), link).unwrap();
    let report = sandbox.report(&mut command(&sandbox, "helpers", "game"));
    let line = line_of("tests/fixtures/games/helpers/logic.py", slip.1);
    assert_eq!(report["findings"][0]["lines"][0], line, "{report}");
    assert_eq!(sandbox.read("shared/logic.py"), source);
}

#[test]
#[ignore = "takes long, and needs node"]
fn typescript_and_an_adapter_in_javascript() {
    assert_found(
        "class",
        ("game.ts", "at + 1 < tiles.length", "at + 2 < tiles.length"),
        "wrong-move",
    );
    assert_in_engine(
        &["adapter.cjs"],
        ("engine.cjs", "count === 2) score", "count === 1) score"),
        "wrong-score",
    );
}

#[test]
#[ignore = "takes long, and needs node"]
fn a_script_of_a_page_and_one_that_stands_in_it() {
    assert_found(
        "page",
        ("rules.js", "at + 1 < tiles.length", "at + 2 < tiles.length"),
        "wrong-move",
    );
    assert_found("cells", ("index.html", "2 * tiles[at]", "4 * tiles[at]"), "wrong-move");
}

#[test]
#[ignore = "needs gcc"]
fn exponents_by_columns_in_c() {
    let slip = ("board.c", "            may_merge = false;", "            may_merge = true;");
    assert_found("columns", slip, "wrong-move");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "takes long, and needs g++"]
fn a_console_game_and_a_bitboard_in_cpp() {
    assert_found(
        "conio",
        ("game.cpp", "moved |= to != from", "moved = to != from"),
        "wrong-new-tile",
    );
    assert_found(
        "bitboard",
        ("bits.cpp", "tile << 4 * count++", "tile << 5 * count++"),
        "wrong-move",
    );
}

#[test]
#[ignore = "takes long, and needs a JDK"]
fn methods_in_java() {
    assert_found(
        "methods",
        ("Rules.java", "way == Way.LEFT ||", "way != Way.LEFT ||"),
        "wrong-move",
    );
}
