//! Games as people write them: each is bound, and its slips are found.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_passed, ids};
use crate::styles::{assert_bound, assert_found, verify};

#[test]
fn a_crate_with_private_fields_and_a_direction_of_its_own() {
    assert_bound("crate", "board", "Board::shift", &[]);
    assert_found("crate", ("src/lib.rs", "(0..4).all(|n|", "(0..3).all(|n|"), "over");
}

#[test]
fn a_bitboard_in_a_wrapper() {
    let wrapper = "#[derive(Clone, Copy)]
        pub struct Bits(u64);
        impl Bits {
            pub fn lower(self) -> Option<Self> {
                let tiles = |row: u64| (0..4).map(move |at| row >> (4 * at) & 15).filter(|&it| it > 0);
                let packed = |row| tiles(row).rev().fold(0, |all, tile| all << 4 | tile);
                Some(Self((0..4).map(|n| packed(self.0 >> (16 * n)) << (16 * n)).sum()))
            }
        }";
    let report = Sandbox::new().write("bits.rs", wrapper).json("verify-engine", &["bits.rs"]);
    assert_eq!([&report["binding"]["entry"], &report["verdict"]], ["Bits::lower", "wrong_answer"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_console_game_in_rust_that_sleeps() {
    assert_bound("terminal", "keys", "main", &["score", "won", "restart"]);
    assert_found("terminal", ("game.rs", r#"["a", "w"]"#, r#"["a"]"#), "over");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "takes long"]
fn a_game_that_spins_is_not_blamed_for_a_slow_key() {
    let spinning = "let (sender, keys) = std::sync::mpsc::channel();
        std::thread::spawn(move || std::io::stdin().lines().try_for_each(|it| sender.send(it.unwrap())));
        let (mut cells, mut has_tables) = ([0; 16], false);
        let mut lines = std::iter::repeat_with(|| keys.try_recv()).flatten();";
    let reading =
        "let (mut cells, mut lines) = ([0; 16], std::io::stdin().lines().map(Result::unwrap));";
    let filling = "let began = std::time::Instant::now();
        while !has_tables && cells.contains(&64) && began.elapsed().as_millis() < 700 {}
        has_tables |= cells.contains(&64);";
    let sleep = "std::thread::sleep(Duration::from_millis(300));";
    let report = verify("terminal", &[("game.rs", reading, spinning), ("game.rs", sleep, filling)]);
    assert_passed(&report, &[]);
    assert_eq!(report["binding"]["kind"], "keys");
}

#[test]
#[ignore = "needs python3"]
fn a_function_of_one_line() {
    assert_bound("line", "line", "merge", &["score"]);
    assert_found("line", ("merge.py", "if tiles and", "while tiles and"), "board");
}

#[test]
#[ignore = "needs python3"]
fn helpers_under_a_console_loop_are_verified_with_the_loop() {
    assert_bound("helpers", "keys", "__main__", &["won"]);
    assert_found("helpers", ("main.py", "if after != grid:", "if True:"), "tile-after-idle-key");
    let keeps = ("main.py", "    grid, score = logic.new_game(), 0", "    grid = logic.new_game()");
    assert_found("helpers", keeps, "score");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_right_helper_does_not_excuse_its_caller() {
    assert_found("helpers", ("main.py", "\"s\": logic.move_down", "\"s\": logic.move_up"), "board");
    let swapped = ("main.py", "    for row in grid:", "    for row in grid[::-1]:");
    assert_found("helpers", swapped, "board");
    assert_found("helpers", ("logic.py", "gained += ", "gained = "), "score-counts-one-merge");
}

#[test]
#[ignore = "needs python3"]
fn a_console_game_with_no_function_and_a_size_and_keys_of_its_own() {
    let report = assert_bound("inline", "keys", "__main__", &["score", "over", "won", "restart"]);
    assert_eq!([&report["binding"]["rows"], &report["binding"]["cols"]], [5, 5]);
    assert_eq!(ids(&report, "differences"), ["four-odds"]);
    assert_found("inline", ("play.py", "2 * last, 0", "2 * last, 2 * last"), "board");
}

#[test]
#[ignore = "needs python3"]
fn a_window_whose_constructor_never_returns() {
    assert_bound("tkinter", "game", "Window.on_key", &[]);
    let inner = ("window.py", "in range(4) for c in range(3)", "in range(3) for c in range(3)");
    assert_found("tkinter", inner, "over");
}

#[test]
#[cfg(unix)]
#[ignore = "takes long, and needs python3"]
fn curses_with_a_title_above_its_board_and_a_number_beside_it() {
    assert_bound("curses", "keys", "play", &["score", "won", "restart"]);
    assert_found("curses", ("game.py", "for turns in range(4))", "for turns in (0, 2))"), "over");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn turtle_with_its_tiles_in_a_dictionary() {
    assert_bound("turtle", "game", "<lambda>", &["score", "over", "won", "restart"]);
    assert_found("turtle", ("game.py", " and ahead not in merged", ""), "merges-again");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_tile_that_jumps_over_a_merged_one() {
    let jump = "elif cells[at] and done[-2:-1] == [cells[at]] and not last:
                done[-2] *= 2
            elif cells[at]:";
    assert_found("inline", ("play.py", "elif cells[at]:", jump), "board");
}

#[test]
#[ignore = "takes long, and needs pygame"]
fn a_move_inside_the_event_loop_of_pygame() {
    assert_bound("pygame", "game", "__main__", &["over", "won", "restart"]);
    assert_found(
        "pygame",
        ("game.py", "int(board != before)", "int(any(0 in it for it in board))"),
        "tile-after-idle-key",
    );
}

#[test]
#[ignore = "takes long, and needs pygame"]
fn a_window_that_takes_no_key_for_a_while_is_waited_for() {
    let resting = [
        ("game.py", "while True:", "rest = 0\nwhile True:\n    rest -= 1"),
        ("game.py", "event.key in TURNS", "event.key in TURNS and rest < 0"),
        ("game.py", "before = board", "before, rest = board, 12"),
    ];
    let report = verify("pygame", &resting);
    assert_passed(&report, &[]);
    assert_eq!(report["binding"]["kind"], "game");
    let idle = ("game.py", "int(board != before)", "int(any(0 in it for it in board))");
    let report = verify("pygame", &[&resting[..], &[idle]].concat());
    assert_eq!(ids(&report, "causes"), ["tile-after-idle-key"], "{report}");
}

#[test]
#[ignore = "takes long, and needs jsdom"]
fn a_page_of_several_scripts_with_a_closure_and_a_timer() {
    assert_bound("page", "game", "onKey", &[]);
    let loss_first = ("view.js", "isWon ? \"You win!\" :", "isWon && !isLost ? \"You win!\" :");
    assert_found("page", loss_first, "won");
    assert_found("page", ("view.js", "    score = 0;\n", ""), "score");
}

#[test]
#[ignore = "takes long, and needs jsdom"]
fn a_failure_that_a_restart_brings_is_said_to() {
    let says_so = |report: &Value| ids(report, "observations").contains(&"only-after-restart");
    let listens = "document.addEventListener(\"keyup\", (event) => onKey(event));";
    let twice = [
        ("view.js", "  document.addEventListener(\"keyup\", onKey);\n", ""),
        ("view.js", "    score = 0;\n", &*format!("    score = 0;\n    {listens}\n")),
    ];
    let report = verify("page", &twice);
    assert!(report["verdict"] == "wrong_answer" && says_so(&report), "{report}");
    assert!(!says_so(&assert_found("page", ("rules.js", "let at = 0", "let at = 1"), "board")));
}

#[test]
#[ignore = "takes long, and needs jsdom"]
fn a_right_page_is_not_blamed_for_how_it_draws_or_restarts() {
    let whole = r#"document.getElementById("grid").innerHTML = cells.map((it) => `<div>${it || ""}</div>`).join("");"#;
    let where_changed = r#"const grid = document.getElementById("grid");
        grid.innerHTML ||= "<div></div>".repeat(16);
        [...grid.children].forEach((cell, at) => {
          if (cell.tile !== cells[at]) cell.textContent = (cell.tile = cells[at]) || "";
        });"#;
    let no_tile_at_the_win =
        ("view.js", "(deal(), draw())", "(cells.includes(2048) || deal(), draw())");
    assert_passed(&verify("page", &[("view.js", whole, where_changed), no_tile_at_the_win]), &[]);
    let waiting = [
        ("view.js", "let cells,", "let isOn = false, cells,"),
        ("view.js", "if (!event.key", "if (!isOn || !event.key"),
        ("view.js", "onclick = start", "onclick = () => (isOn = !isOn) || start()"),
    ];
    assert_passed(&verify("page", &waiting), &[]);
}

#[test]
#[ignore = "takes long, and needs jsdom"]
fn a_page_that_waits_for_one_animation_after_another() {
    let animated = r#"{
        const ended = (id, then) => document.getElementById(id).addEventListener("animationend", then, { once: true });
        isBusy = true;
        ended("grid", () => ended("message", () => (deal(), draw(), (isBusy = false))));
        ended("score", () => {});
    }"#;
    let changes = [
        ("view.js", "let cells,", "let isBusy = false, cells,"),
        ("view.js", "if (!event.key", "if (isBusy || !event.key"),
        ("view.js", "setTimeout(() => (deal(), draw()), 200);", animated),
    ];
    let report = verify("page", &changes);
    assert_passed(&report, &[]);
    assert_eq!(report["binding"]["entry"], "onKey");
}

#[test]
#[ignore = "takes long, and needs jsdom"]
fn a_restart_whose_handler_clicks_its_own_button() {
    let twice =
        "onclick = ({ target }) => ((cells = cells.length ? [] : null) ? target.click() : start())";
    let report = verify("page", &[("view.js", "onclick = start", twice)]);
    assert_passed(&report, &[]);
    assert_eq!(report["binding"]["unreached"], json!([]));
}

#[test]
#[ignore = "needs jsdom"]
fn a_page_whose_board_is_only_the_text_of_its_cells() {
    assert_bound("cells", "game", "press", &["score", "over", "won", "restart"]);
    let always =
        ("index.html", "if (table.innerHTML !== before)", "if (/<td><.td>/.test(table.innerHTML))");
    assert_found("cells", always, "tile-after-idle-key");
}

#[test]
#[ignore = "needs node"]
fn a_typescript_class_that_must_be_started() {
    assert_bound("class", "game", "Game.moveLeft", &["won", "restart"]);
    assert_found(
        "class",
        ("game.ts", "|| tile === this.grid[r][", "|| r < 3 && tile === this.grid[r]["),
        "over",
    );
    let after_merges =
        "if (this.grid.flat().filter(Boolean).length < before.match(/[1-9]\\d*/g).length)";
    let report = assert_found(
        "class",
        ("game.ts", "if (String(this.grid) !== before)", after_merges),
        "board",
    );
    assert_eq!(ids(&report, "causes"), ["slide-is-not-a-move"], "{report}");
}

#[test]
#[ignore = "takes long, and needs jsdom"]
fn a_moves_own_copy_is_not_taken_for_the_board() {
    let copying = "copy = cells;\n    score += slide(copy, event.key);";
    let changes = [
        ("view.js", "let cells,", "let copy, cells,"),
        ("view.js", "score += slide(cells, event.key);", copying),
        ("rules.js", "let at = 0", "let at = 1"),
    ];
    assert_eq!(verify("page", &changes)["verdict"], "wrong_answer");
}

#[test]
#[ignore = "needs node"]
fn a_function_that_is_only_exported() {
    let sandbox = Sandbox::new();
    let source = "exports.slide = (row) => [...row.filter(Boolean), 0, 0, 0, 0].slice(0, 4);";
    let report = sandbox.write("row.js", source).json("verify-engine", &["row.js"]);
    assert_eq!([&report["binding"]["entry"], &report["verdict"]], ["slide", "wrong_answer"]);
}

#[test]
#[ignore = "needs node"]
fn a_console_game_in_node() {
    assert_bound("node", "keys", "main", &["score", "over", "won", "restart"]);
    assert_found(
        "node",
        (
            "play.js",
            "[2 * first, ...pushed(rest.slice(1))]",
            "pushed([2 * first, ...rest.slice(1)])",
        ),
        "board",
    );
}

#[test]
#[ignore = "takes long, and needs javac"]
fn swing_with_tile_objects_in_private_fields() {
    assert_bound("swing", "game", "Panel2048.keyPressed", &["over", "won", "restart"]);
    assert_found(
        "swing",
        (
            "Panel2048.java",
            "score += tiles[to].value;\n                    to += along;",
            "score += tiles[to].value;",
        ),
        "board",
    );
}

#[test]
#[ignore = "takes long, and needs javac"]
fn a_loop_that_looks_whether_a_key_is_held_moves_once() {
    let looping = "Panel2048 panel = new Panel2048();
        frame.add(panel);
        frame.setSize(400, 450);
        frame.setVisible(true);
        for (;; Thread.sleep(100)) if (panel.held != null) panel.slide(panel.held[0], panel.held[1], panel.held[2]);";
    let holding = "private volatile int[] held;
        private void move(int... way) { held = way; }
        private void slide(int corner";
    let release = "public void keyReleased(KeyEvent event) { held = null; }
        public void keyPressed(";
    let changes = [
        ("arguments) {", "arguments) throws Exception {"),
        ("frame.add(new Panel2048());", looping),
        ("\n        frame.setSize(400, 450);\n        frame.setVisible(true);\n    }", "}"),
        ("private void move(int corner", holding),
        ("public void keyPressed(", release),
    ];
    let report = verify("swing", &changes.map(|(from, to)| ("Panel2048.java", from, to)));
    assert_passed(&report, &[]);
    assert_eq!(report["binding"]["entry"], "Panel2048.keyPressed");
}

#[test]
#[ignore = "takes long, and needs javac"]
fn methods_of_a_class_that_is_given_its_board() {
    assert_bound("methods", "board", "Rules.shift", &["over"]);
    assert_found("methods", ("Rules.java", "points += ", "points = "), "score");
    let largest = (
        "Rules.java",
        "points += line[count - 1] = 2 * tile",
        "points = Math.max(points, line[count - 1] = 2 * tile)",
    );
    assert_passed(&verify("methods", &[largest]), &[]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "takes long, and needs gcc and SDL2"]
fn a_window_in_sdl() {
    assert_bound("sdl", "game", "main", &["score", "over", "won", "restart"]);
    assert_found("sdl", ("game.c", "*= 2, last = 0;", "*= 2, last *= 2;"), "merges-again");
}

#[test]
#[cfg(unix)]
#[ignore = "needs g++"]
fn a_console_game_for_windows_with_its_logic_in_main() {
    assert_bound("conio", "keys", "main", &["over", "won", "restart"]);
    assert_found("conio", ("game.cpp", "wall = to--;", "to--;"), "board");
}

#[test]
#[ignore = "needs gcc"]
fn static_exponents_by_columns_with_no_main() {
    assert_bound("columns", "board", "move_left", &["over"]);
    assert_found("columns", ("board.c", "            may_merge = false;\n", ""), "board");
}

#[test]
#[ignore = "takes long, and needs g++"]
fn a_bitboard_whose_tables_must_be_filled_first() {
    let report = assert_bound("bitboard", "board", "execute_move", &["score", "over"]);
    assert_eq!(ids(&report, "differences"), ["largest-tile"]);
    assert_found("bitboard", ("bits.cpp", "last = 0;", "last++;"), "board");
}
