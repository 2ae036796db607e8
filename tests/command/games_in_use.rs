//! A bound game fits the rest of the command.

use std::process::Stdio;

use crate::sandbox::{Sandbox, assert_ended, assert_passed, edited, eventually, ids, stop};
use crate::snapshot::snapshot;
use crate::styles::{holding, verify};

const QUICK: [&str; 3] = ["verify-engine", "--cases", "1500"];

fn merging_twice() -> Sandbox {
    holding("crate", &[("src/lib.rs", "if tiles.next_if_eq", "while tiles.next_if_eq")])
}

#[test]
fn the_report_opens_with_what_was_bound_in_either_language() {
    let sandbox = merging_twice();
    snapshot("bound_crate", &sandbox.run(&[&QUICK[..], &["game"]].concat()).stdout);
    let korean = sandbox.run(&[&QUICK[..], &["game", "--lang", "ko"]].concat()).stdout;
    assert!(korean.contains("\n연결: Board::shift (src/lib.rs:16), 4x4 보드의 이동\n"), "{korean}");
}

#[test]
#[ignore = "needs python3"]
fn a_failure_is_saved_and_is_run_first_next_time() {
    let sandbox = holding("helpers", &[("logic.py", "for c in range(3)", "for c in range(2)")]);
    assert_eq!(sandbox.run(&[&QUICK[..], &["game", "--save", "kept"]].concat()).code, 1);
    let report = sandbox.json("verify-engine", &["game", "--inputs", "kept", "--cases", "1"]);
    assert_eq!(report["verdict"], "wrong_answer", "{report}");
}

#[test]
#[ignore = "needs python3"]
fn several_games_get_a_line_each() {
    let sandbox = holding("line", &[]);
    let slip = [("if tiles and", "while tiles and")];
    sandbox.write("other/merge.py", edited("tests/fixtures/games/line/merge.py", &slip));
    let ran = sandbox.run(&[&QUICK[..], &["game", "other"]].concat());
    let line = |name| ran.stdout.lines().find(|it| it.contains(name)).unwrap();
    assert!(
        ran.code == 1
            && line("game").contains("passed")
            && line("game").ends_with("not reached: score"),
        "{ran:?}"
    );
    assert!(line("other").contains("wrong answer"), "{ran:?}");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn house_rules_are_told_and_fail_only_against_a_flag() {
    let changes = [
        ("window.py", "< 0.1", "< 0.5"),
        ("window.py", "2048 in row", "512 in row"),
        ("window.py", "        self.deal()\n        self.deal()\n", "        self.deal()\n"),
        ("window.py", "self.score += tiles[at]", "self.score += tiles[at] // 2"),
    ];
    let report = verify("tkinter", &changes);
    assert_passed(&report, &[]);
    assert_eq!(ids(&report, "differences"), ["four-odds", "starting-tiles", "win-tile", "scoring"]);
    let stated = ["game", "--cases", "1500", "--four-odds", "0.1"];
    let report = holding("tkinter", &changes).json("verify-engine", &stated);
    assert_eq!(report["verdict"], "wrong_answer", "{report}");
    let stated = ["game", "--cases", "1500", "--win-tile", "2048"];
    let report = holding("tkinter", &changes).json("verify-engine", &stated);
    assert_eq!(ids(&report, "causes"), ["other-goal"], "{report}");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_rare_number_of_starting_tiles_is_told() {
    let third =
        "        self.deal()\n        self.deal()\n        random.random() < 0.2 and self.deal()\n";
    let report =
        verify("tkinter", &[("window.py", "        self.deal()\n        self.deal()\n", third)]);
    assert_passed(&report, &[]);
    assert_eq!(ids(&report, "differences"), ["starting-tiles"]);
}

#[test]
#[ignore = "takes long, and needs node"]
fn a_game_that_is_won_by_something_other_than_a_tile_is_not_blamed() {
    // Its board is read only from its screen, so its goal can only be inferred.
    let by_sum =
        "draw();\n  if (rows.flat().reduce((a, b) => a + b) > 150) console.log('You win!');\n});";
    let unreached = "Object.defineProperty(globalThis, 'rows', { writable: true });\nrows = [0, 1";
    let report = verify(
        "node",
        &[("play.js", "draw();\n});", by_sum), ("play.js", "let rows = [0, 1", unreached)],
    );
    assert_passed(&report, &[]);
    assert_eq!(report["binding"]["loads"], false);
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_move_that_hangs_is_shown_on_its_own_board() {
    let hang = "def merge(line):\n    while line.count(8) == 3:\n        pass\n";
    let sandbox = holding("line", &[("merge.py", "def merge(line):\n", hang)]);
    let report = sandbox.json("verify-engine", &["game", "--time-limit", "0.3"]);
    let line = report["failures"][0]["counterexample"]["board"][0].as_array().unwrap();
    assert_eq!(line.iter().filter(|it| **it == 8).count(), 3, "{report}");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn an_end_that_is_wrong_only_after_a_new_4_comes_again() {
    let changes = [
        ("window.py", "self.tiles[r][c] = 4 if", "self.tiles[r][c] = self.last = 4 if"),
        ("window.py", "if any(2048 in row", "if self.last == 2 and any(2048 in row"),
    ];
    let report = holding("tkinter", &changes)
        .json("verify-engine", &["game", "--no-trace", "--cases", "8000"]);
    assert_eq!(report["failures"][0]["field"], "won", "{report}");
}

#[test]
#[ignore = "needs python3"]
fn a_program_that_cannot_be_played_is_said_not_to_have_been() {
    let sandbox = holding("helpers", &[("main.py", "import logic", "import logic\nlogic.shove()")]);
    let report = sandbox.json("verify-engine", &["game", "--cases", "300"]);
    assert_eq!(report["binding"]["unreached"][0], "program", "{report}");
    let ran = sandbox.run(&["verify-engine", "--cases", "300", "game"]);
    assert!(ran.stdout.contains("has no attribute 'shove'"), "{ran:?}");
}

#[test]
#[ignore = "needs python3"]
fn a_program_may_be_called_a_test() {
    let sandbox = Sandbox::new();
    sandbox.write("game/2048_test.py", edited("tests/fixtures/games/line/merge.py", &[]));
    sandbox.write(
        "game/test_merge.py",
        "def merge(line):\n    assert line\n    return sorted(line)[::-1]\n",
    );
    let report = sandbox.json("verify-engine", &["game", "--cases", "300"]);
    assert_eq!([&report["binding"]["file"], &report["verdict"]], ["2048_test.py", "passed"]);
}

#[test]
#[ignore = "needs python3"]
fn an_environment_that_lacks_a_module_is_told_how_to_install_it() {
    let source = "import no_such_pictures\nclass Game(gym.Env):\n    def step(self, action): ...\n";
    let sandbox = Sandbox::new();
    sandbox
        .write("game/env.py", source)
        .write("game/train.py", "import no_such_tensors\ninput()\n");
    sandbox.run(&["verify-engine", "game"]).refused(2, "pip install no_such_pictures");
}

#[test]
#[ignore = "needs python3"]
fn an_entry_can_be_named() {
    let sandbox = holding("helpers", &[("main.py", "if after != grid:", "if True:")]);
    let report = sandbox.json("verify-engine", &["game", "--cases", "1500", "--entry", "move_up"]);
    assert_passed(&report, &[]);
    assert_eq!(report["binding"]["kind"], "board");
    sandbox.run(&["verify-engine", "game", "--entry", "shove"]).refused(2, "no function shove");
}

#[test]
#[ignore = "needs python3"]
fn what_cannot_be_bound_gets_no_verdict() {
    let sandbox = Sandbox::new();
    sandbox.write("game/a.py", "def double(tiles):\n    return [2 * it for it in tiles]\n");
    sandbox
        .write("game/b.py", "def turned(rows):\n    return [list(it) for it in zip(*rows)]  # 3\n");
    sandbox.run(&["verify-engine", "game"]).refused(2, "none slid a board or a line");
}

#[test]
#[ignore = "needs gcc"]
fn a_quarter_turn_of_a_board_is_no_move_of_a_smaller_one() {
    let source = "void turn(char board[4][4]) {
        char old[4][4];
        __builtin_memcpy(old, board, sizeof old);
        for (int at = 0; at < 16; at++) board[at / 4][at % 4] = old[at % 4][3 - at / 4];
    }";
    let sandbox = Sandbox::new();
    sandbox.write("turn.c", source);
    sandbox.run(&["verify-engine", "turn.c"]).refused(2, "none slid a board or a line");
}

#[test]
#[ignore = "needs python3"]
fn sixteen_cells_in_a_list_are_four_rows_though_no_tile_is_ever_added() {
    let source = "import random
cells = [0] * 16
for at in random.sample(range(16), 2):
    cells[at] = 2
WAYS = {'a': (0, 1, 4), 'd': (3, -1, 4), 'w': (0, 4, 1), 's': (12, -4, 1)}
while True:
    print(cells)
    first, along, across = WAYS.get(input('w a s d: '), (0, 0, 0))
    for line in range(4 if along else 0):
        places = [first + line * across + at * along for at in range(4)]
        tiles = [cells[at] for at in places if cells[at]]
        if tiles[1:] and tiles[0] == tiles[1]:
            tiles[:2] = [2 * tiles[0]]
        for at, tile in zip(places, tiles + [0] * 4):
            cells[at] = tile
";
    let sandbox = Sandbox::new();
    sandbox.write("flat.py", source);
    let report = sandbox.json("verify-engine", &["flat.py", "--cases", "300", "--no-trace"]);
    assert_eq!([&report["binding"]["rows"], &report["binding"]["cols"]], [4, 4], "{report}");
}

/// Its loop variable `row` is no board of four cells, and a board with a 6 on it may rightly be stuck.
#[test]
#[ignore = "needs python3"]
fn a_merge_that_makes_no_tile_is_the_one_fault_of_the_whole_board() {
    let sandbox = holding("helpers", &[("logic.py", "row[c] * 2, 0", "row[c] * 3, 0")]);
    let report = sandbox.json("verify-engine", &["game", "--cases", "700", "--no-trace"]);
    assert_eq!([&report["binding"]["rows"], &report["binding"]["cols"]], [4, 4], "{report}");
    assert_eq!(report["failures"].as_array().unwrap().len(), 1, "{report}");
}

#[test]
#[ignore = "needs node"]
fn a_missing_package_is_named_with_the_command_that_installs_it() {
    let sandbox = holding("cells", &[]);
    let mut command = sandbox.command(&["verify-engine", "game"]);
    sandbox.finish(command.env_remove("NODE_PATH"), b"").refused(2, "npm install");
}

#[test]
fn watch_binds_a_game_anew_at_each_save() {
    let sandbox = holding("crate", &[]);
    let mut command = sandbox.command(&[&QUICK[..], &["--watch", "--json", "game"]].concat());
    let out = std::fs::File::create(sandbox.path("out")).unwrap();
    let child = command.stdout(out).stderr(Stdio::null()).spawn().unwrap();
    eventually(|| sandbox.read("out").contains("\"passed\""));
    sandbox.write("game/src/lib.rs", merging_twice().read("game/src/lib.rs"));
    eventually(|| sandbox.read("out").contains("\"wrong_answer\""));
    stop(child);
}

#[test]
fn a_folder_in_another_language_is_told_which_are_bound() {
    let sandbox = Sandbox::new();
    sandbox.write("game/Game.cs", "class Game {}");
    sandbox.run(&["verify-engine", "game"]).refused(2, "TypeScript");
}

#[test]
fn verify_points_a_game_to_verify_engine() {
    holding("tkinter", &[]).run(&["verify", "game/window.py"]).refused(2, "verify-engine");
}

#[test]
#[ignore = "needs python3"]
fn a_saved_adapter_runs_by_its_first_comment_and_can_be_edited() {
    let sandbox = holding("helpers", &[]);
    let saving = [&QUICK[..], &["game", "--save-adapter", "how.toml"]].concat();
    assert_eq!(sandbox.run(&saving).code, 0);
    let saved = sandbox.read("how.toml");
    snapshot("saved_adapter", &saved);
    sandbox.run(&saving).refused(2, "how.toml");
    let run = |text: &str| {
        sandbox.write("how.toml", text).json("verify-engine", &["how.toml", "--cases", "600"])
    };
    let report = run(&saved);
    assert!(report["verdict"] == "passed" && report["binding"].is_null(), "{report}");
    let text = sandbox.run(&["verify-engine", "how.toml", "--cases", "600"]).stdout;
    assert!(text.contains("Not reached: the win"), "{text}");
    assert_eq!(run(&saved.replace(r#""a", "d""#, r#""d", "a""#))["verdict"], "wrong_answer");
    sandbox.write("how.toml", saved.replace("opening = []", "opening = ['run']"));
    sandbox.run(&["verify-engine", "how.toml"]).refused(2, "line 12 of this adapter");
}

#[test]
#[ignore = "takes long, and needs python3, node, javac and gcc"]
fn a_starting_adapter_lacks_only_its_move() {
    let sandbox = Sandbox::new();
    sandbox.write("game/a.py", "SIDE = 4\n");
    for name in ["a.py", "a.cjs", "A.java", "a.c", "a.rs"] {
        let saving = ["verify-engine", "game", "--save-adapter", name];
        let ran = sandbox.run(&saving);
        assert!(ran.stderr.contains(&format!("{name} is an adapter for you to finish")), "{ran:?}");
        ran.refused(2, "no move of 2048");
        let text = sandbox.read(name);
        assert!(text.lines().next().unwrap().ends_with(&format!("verify-engine {name}")));
        assert_ended(&sandbox.json("verify-engine", &[name]), "runtime_error", "not finished");
    }
}
