//! Games that are drawn, steered or built in a less usual way.

use serde_json::{Value, json};

use crate::sandbox::{assert_passed, edited};
use crate::styles::{Change, assert_bound, assert_found, command, holding, verify};

/// With these changes the program itself is still played, and passes. With the slip too, it fails.
#[track_caller]
fn assert_played(style: &str, changes: &[Change], slip: Change) -> Value {
    let report = verify(style, changes);
    assert_passed(&report, &[]);
    assert!(["game", "keys"].map(Into::into).contains(&report["binding"]["kind"]), "{report}");
    assert_ne!(report["binding"]["unreached"][0], "program", "{report}");
    let wrong = verify(style, &[changes, &[slip]].concat());
    assert_eq!(wrong["failures"][0]["field"], "board", "{wrong}");
    report
}

const CELLS_SLIP: Change = ("index.html", "let at = 0", "let at = 1");
#[cfg(unix)]
const CONIO_SLIP: Change = ("game.cpp", "wall = to--;", "to--;");
const INLINE_SLIP: Change = ("play.py", "2 * last, 0", "2 * last, 2 * last");
const SWING_SLIP: Change = ("Panel2048.java", "int nth = 1", "int nth = 2");

#[test]
#[ignore = "takes long, and needs jsdom"]
fn react_with_its_board_in_a_hook() {
    assert_bound("react", "game", "onKey", &["over", "won", "restart"]);
    assert_found("react", ("src/main.jsx", "[cells, score]);", "[score]);"), "board");
}

#[test]
#[ignore = "takes long, and needs jsdom"]
fn a_page_that_is_only_swiped() {
    let swiped = r#"let from;
        table.addEventListener("touchstart", (event) => (from = event.touches[0]));
        table.addEventListener("touchend", ({ changedTouches: [to] }) => {
          const [across, down] = [to.clientX - from.clientX, to.clientY - from.clientY];
          const keyCode = Math.abs(across) > Math.abs(down) ? (across < 0 ? 37 : 39) : down < 0 ? 38 : 40;"#;
    let changes = [
        ("index.html", "document.onkeydown = function press({ keyCode }) {", swiped),
        ("index.html", "deal();\n  };", "deal();\n  });"),
    ];
    let report = assert_played("cells", &changes, CELLS_SLIP);
    assert!(report["binding"]["message"].as_str().unwrap().contains("swipes"), "{report}");
}

#[test]
#[ignore = "takes long, and needs jsdom"]
fn a_page_that_takes_its_animations_from_the_network() {
    let changes = [
        ("index.html", "<table>", "<script src='https://cdn.example/gsap.min.js'></script><table>"),
        ("index.html", "before) deal();", "before) gsap.to(table, { x: 0, onComplete: deal });"),
    ];
    assert_played("cells", &changes, CELLS_SLIP);
}

#[test]
#[ignore = "needs jsdom"]
fn an_error_of_syntax_is_told_with_its_place() {
    let sandbox = holding("page", &[("view.js", "let cells,", "let cells,,")]);
    let ran = sandbox.finish(&mut command(&sandbox, "page", "game"), b"");
    let said = ran.stdout + &ran.stderr;
    assert!(said.contains("SyntaxError") && said.contains("view.js:"), "{said}");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "takes long, and needs gcc and SDL2"]
fn a_window_whose_tiles_are_only_colours() {
    let coloured = "SDL_SetRenderDrawColor(renderer, cells[at], 0, 0, 255), SDL_RenderFillRect(renderer, &(SDL_Rect){at % 4 * 100, at / 4 * 100, 100, 100});";
    let changes = [("game.c", "draw(renderer, font, at);", coloured)];
    assert_played("sdl", &changes, ("game.c", "*= 2, last = 0;", "*= 2, last *= 2;"));
}

#[test]
#[cfg(unix)]
#[ignore = "takes long, and needs g++"]
fn a_console_game_from_visual_studio() {
    let reading = "INPUT_RECORD event;
        DWORD count;
        ReadConsoleInput(GetStdHandle(STD_INPUT_HANDLE), &event, 1, &count);
        if (event.EventType != KEY_EVENT || !event.Event.KeyEvent.bKeyDown) continue;
        int key = event.Event.KeyEvent.wVirtualKeyCode;
        if (key < VK_LEFT || key > VK_DOWN) continue;
        key = \"KHMP\"[key - VK_LEFT];";
    let scoring = r#"char title[32];
        sprintf_s(title, sizeof title, "SCORE %d", score);
        std::cout << title << '\n';"#;
    let changes = [
        ("<windows.h>", "<Windows.h>"),
        ("int main() {", "#include <iostream>\nvoid main() {\nstd::ios::sync_with_stdio(false);"),
        ("if (_getch() != 224) continue;\n        int key = _getch();", reading),
        (r#"printf("SCORE %d\n", score);"#, scoring),
    ];
    let changes = changes.map(|(from, to)| ("game.cpp", from, to));
    let report = assert_played("conio", &changes, CONIO_SLIP);
    assert_eq!(report["binding"]["unreached"], json!(["over", "won", "restart"]));
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "takes long, and needs g++"]
fn a_console_game_that_spins_only_after_its_menu() {
    let changes = [
        ("game.cpp", "srand(time(nullptr));", "puts(\"1. Play\");\nwhile (_getch() != '1') {}"),
        ("game.cpp", "Sleep(100);", "fflush(stdout);\nwhile (!_kbhit()) {}"),
    ];
    assert_played("conio", &changes, CONIO_SLIP);
}

#[test]
#[ignore = "takes long, and needs python3"]
fn keys_that_only_the_code_tells_of() {
    let changes = [
        ("play.py", "Move (i/j/k/l): ", "> "),
        ("play.py", r#"("i", "j", "k", "l")"#, r#"("t", "f", "g", "h")"#),
        ("play.py", r#"key in "ik""#, r#"key in "tg""#),
        ("play.py", r#"key in "kl""#, r#"key in "gh""#),
    ];
    assert_played("inline", &changes, INLINE_SLIP);
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_menu_that_takes_the_keys_of_the_moves() {
    let changes = [
        ("cells, due =", "input('Size: 1) 4, 2) 5 ')\ninput('Goal: 1) 2048, 2) 4 ')\ncells, due ="),
        (r#"("i", "j", "k", "l")"#, r#"("1", "2", "3", "4")"#),
        (r#"key in "ik""#, r#"key in "34""#),
        (r#"key in "kl""#, r#"key in "24""#),
    ];
    assert_played("inline", &changes.map(|(from, to)| ("play.py", from, to)), INLINE_SLIP);
}

#[test]
#[ignore = "needs python3"]
fn a_bot_is_no_game() {
    let changes = [
        ("play.py", "cells, due =", "turns = 0\ncells, due ="),
        (
            "play.py",
            "input(\"Move (i/j/k/l): \")",
            "random.choice('ijkl') if (turns := turns + 1) < 40 else input()",
        ),
    ];
    holding("inline", &changes).run(&["verify-engine", "game"]).refused(2, "itself");
}

#[test]
#[ignore = "takes long, and needs javac"]
fn a_frame_of_awt_that_moves_on_a_thread_for_each_key() {
    let threaded = "private void move(int corner, int across, int along) {
        new Thread(() -> { try { Thread.sleep(50); slide(corner, across, along); repaint(); } catch (InterruptedException it) {} }).start();
    }
    private void slide(int corner";
    let changes = [
        ("private void move(int corner", threaded),
        ("import javax.swing.JFrame;", "import java.awt.*;"),
        ("JFrame frame = new JFrame", "Frame frame = new Frame"),
    ];
    assert_played("swing", &changes.map(|(from, to)| ("Panel2048.java", from, to)), SWING_SLIP);
}

#[test]
#[ignore = "takes long, and needs javac"]
fn a_copy_on_which_a_move_is_tried_is_not_taken_for_the_board() {
    let trying = "private void move(int corner, int across, int along) {
        new Panel2048(tiles).slide(corner, across, along);
        slide(corner, across, along);
    }
    private Panel2048(Tile[] others) {
        for (int at = 0; at < 16; at++) (tiles[at] = new Tile()).value = others[at].value;
    }
    private static Panel2048 shown;
    private void slide(int corner";
    let changes = [
        ("private void move(int corner", trying),
        ("frame.add(new Panel2048());", "frame.add(shown = new Panel2048());"),
        ("if (tiles[at].value > 0) pen", "if (tiles[at].value < 0) pen"),
    ];
    assert_played("swing", &changes.map(|(from, to)| ("Panel2048.java", from, to)), SWING_SLIP);
}

#[test]
#[ignore = "takes long, and needs javac"]
fn a_window_in_which_a_slow_bot_plays_is_not_played() {
    let playing = "Panel2048 panel = new Panel2048();
        frame.add(panel);
        new javax.swing.Timer(100, event -> {
            if (panel.random.nextInt(60) == 0) { panel.move(0, 4, 1); panel.move(3, 4, -1); }
        }).start();";
    let sandbox = holding("swing", &[("Panel2048.java", "frame.add(new Panel2048());", playing)]);
    sandbox.run(&["verify-engine", "--cases", "300", "game"]).refused(2, "by itself");
}

#[test]
#[ignore = "takes long, and needs jsdom"]
fn a_page_that_is_still_thinking_of_its_first_move_is_not_blamed() {
    let planning = "setInterval(() => (plan = Array.from({ length: 16 }, () => 2 << (3 * Math.random()))), 50);";
    let changes = [
        ("view.js", "let cells,", &*format!("{planning}\nlet plan, cells,")),
        ("rules.js", "let at = 0", "let at = 1"),
    ];
    let sandbox = holding("page", &changes);
    sandbox.finish(&mut command(&sandbox, "page", "game"), b"").refused(2, "by itself");
}

#[test]
#[ignore = "takes long, and needs javac"]
fn a_sketch_with_no_processing_installed() {
    let source = edited("tests/fixtures/games/swing/Panel2048.java", &[]);
    let part = |from, to| &source[source.find(from).unwrap()..source.find(to).unwrap()];
    let sketch = "public void setup() {
            for (int at = 0; at < 16; at++) tiles[at] = new Tile();
            deal();
            deal();
        }
        public void keyPressed() {
            if (keyCode == LEFT) move(0, 4, 1);
            if (keyCode == RIGHT) move(3, 4, -1);
            if (keyCode == UP) move(0, 1, 4);
            if (keyCode == DOWN) move(12, 1, -4);
        }
        public void draw() {
            background(255);
            text(\"Score: \" + score, 10, 430);
        }
        public static void main(String[] arguments) { processing.core.PApplet.main(\"Panel2048\"); }
    }";
    let changes = [
        ("extends JPanel", "extends processing.core.PApplet"),
        (part("    private Panel2048()", "    private void deal"), ""),
        (&source[source.find("    @Override\n    protected").unwrap()..], sketch),
    ];
    let changes = changes.map(|(from, to)| ("Panel2048.java", from, to));
    let report = assert_played("swing", &changes, SWING_SLIP);
    assert_eq!(report["binding"]["entry"], "Panel2048.keyPressed");
    assert_eq!(report["binding"]["unreached"], json!(["over", "won", "restart"]));
}
