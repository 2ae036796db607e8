//! The edit that mends. The one that is due undoes the slip that was planted.

use serde_json::{Value, json};

use crate::engines::reference;
use crate::sandbox::{Sandbox, UNOPTIMISED, assert_passed, edited, line_of, model};
use crate::snapshot::snapshot;
use crate::styles::{Change, holding};

pub const FOUR_WAYS: &str = "tests/fixtures/traced/four_ways.py";

/// The text with a report's edits, made as a script would make them: the last first.
#[track_caller]
pub fn mended(text: &str, report: &Value) -> String {
    let mut text = text.to_owned();
    let edits = report["mend"]["edits"].as_array().unwrap_or_else(|| panic!("{report}"));
    for edit in edits.iter().rev() {
        let [from, to] = ["from", "to"].map(|it| edit[it].as_str().unwrap());
        let before = text.split_inclusive('\n').take(edit["line"].as_u64().unwrap() as usize - 1);
        let start: usize = before.map(str::len).sum();
        let at = start + text[start..].find(from).unwrap();
        assert!(!text[start..at].contains('\n'), "{edit}");
        text.replace_range(at..at + from.len(), to);
    }
    text
}

fn without_space(text: &str) -> String {
    text.split_whitespace().collect()
}

/// A file of this repository with these slips is given back its own text, and the first slip's line.
#[track_caller]
fn assert_undone(path: &str, slips: &[(&str, &str)], flags: &[&str]) -> Value {
    let (name, wrong) = (path.rsplit('/').next().unwrap(), edited(path, slips));
    let sandbox = Sandbox::new().mending();
    let report = sandbox.write(name, &wrong).verify(&[flags, &[name]].concat());
    assert_eq!(
        without_space(&mended(&wrong, &report)),
        without_space(&edited(path, &[])),
        "{report}"
    );
    assert_eq!(sandbox.read(name), wrong);
    report
}

#[track_caller]
fn assert_slip_undone(path: &str, slip: (&str, &str), flags: &[&str]) {
    let report = assert_undone(path, &[slip], flags);
    assert_eq!(report["findings"][0]["lines"][0], line_of(path, slip.0), "{report}");
}

#[track_caller]
fn assert_game_undone(style: &str, slip @ (file, from, to): Change) {
    let path = &format!("tests/fixtures/games/{style}/{file}");
    let report =
        holding(style, &[slip]).mending().json("verify-engine", &["game", "--cases", "1000"]);
    assert_eq!(mended(&edited(path, &[(from, to)]), &report), edited(path, &[]));
    assert!(report["mend"]["patch"].as_str().unwrap().starts_with(&format!("--- a/{file}\n")));
}

#[test]
fn the_report_is_followed_by_its_edit() {
    let sandbox = Sandbox::new().mending();
    sandbox.write("a.rs", edited("reference/wrong/gives_up.rs", &[]));
    let [with, without] =
        [&[][..], &["--no-mend"]].map(|it| sandbox.run(&[&["verify", "a.rs"], it].concat()));
    let edit = with.stdout.strip_prefix(&without.stdout.replace(" --no-mend", "")).unwrap();
    assert_eq!((with.code, without.code), (1, 1));
    snapshot("mend", edit);
}

#[test]
#[ignore = "takes long"]
fn a_mend_has_passed_more_than_a_default_run_however_few_cases_were_asked_for() {
    let sandbox = Sandbox::new().mending();
    sandbox.write("a.rs", model("solution.rs", &[("MOVES: usize = 5", "MOVES: usize = 4")]));
    let report = sandbox.verify(&["a.rs", "--cases", "20"]);
    assert!(report["mend"]["cases"].as_u64().unwrap() > 784, "{report}");
    for flag in ["--no-mend", "--no-trace"] {
        assert_eq!(sandbox.verify(&["a.rs", flag, UNOPTIMISED])["mend"], json!(null));
    }
}

#[test]
#[ignore = "takes long, and needs gcc, g++, a JDK, python3 and node"]
fn a_slip_is_undone_in_each_language() {
    let [traced, models] = ["tests/fixtures/traced", "reference/solutions"];
    for (path, slip) in [
        (format!("{models}/solution.py"), ("tilted[cursor] == tile", "tilted[cursor] >= tile")),
        (format!("{models}/solution.cpp"), ("(tile == 0) continue;", "(tile == 0) break;")),
        (format!("{traced}/stacked.c"), ("turns < 4", "turns < 3")),
        (format!("{models}/Main.java"), ("MOVES = 5", "MOVES = 4")),
        (format!("{models}/solution.js"), ("MOVES = 5", "MOVES = 6")),
    ] {
        assert_slip_undone(&path, slip, &[]);
    }
}

#[test]
#[ignore = "takes long, and needs python3"]
fn each_sort_of_edit_is_made_as_its_author_would_write_it() {
    for slip in [
        ("board[r + far][c] = tile", "board[r + far][r] = tile"),
        ("moved = [row[:] for row in board]", "moved = board[:]"),
        ("answer = max(answer, largest(board))", "answer = largest(board)"),
        ("for r in range(n - 1, -1, -1):", "for r in range(n):"),
        ("                    wall = r + far\n", ""),
    ] {
        assert_undone(FOUR_WAYS, &[slip], &[]);
    }
}

#[test]
#[ignore = "takes long, and needs gcc"]
fn an_array_that_overflows_is_lengthened_where_it_is_declared() {
    let with = |size| edited("tests/fixtures/traced/stacked.c", &[("levels[7]", size)]);
    let report = Sandbox::new().mending().write("a.c", with("levels[5]")).verify(&["a.c"]);
    assert_eq!(mended(&with("levels[5]"), &report), with("levels[6]"), "{report}");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_second_edit_follows_the_first_and_prints_are_dropped_beside_them() {
    let slips = [
        ("board[r + far][c] = tile", "board[r + far][r] = tile"),
        ("board[r][c - far - 1] *= 2", "board[r][c - far - 1] *= 3"),
        ("        move(moved)\n", "        move(moved)\n        print(made)\n"),
    ];
    assert_undone(FOUR_WAYS, &slips, &[]);
}

/// It searches as deep as the board is wide, which hides what the copy puts right.
#[test]
#[ignore = "takes long, and needs python3"]
fn an_edit_that_the_report_asks_for_is_followed_though_another_fault_hides_it() {
    let slips =
        [("moved = [row[:] for row in board]", "moved = board[:]"), ("made == 5", "made == n")];
    assert_undone(FOUR_WAYS, &slips, &[]);
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_one_move_solution_is_mended_too() {
    let sandbox = Sandbox::new().mending();
    let wrong = edited("reference/problems/kattis.py", &[]).replacen("==", "!=", 1);
    let report = sandbox.write("a.py", &wrong).verify(&["--problem", "kattis", "a.py"]);
    assert_passed(
        &sandbox.write("b.py", mended(&wrong, &report)).verify(&["--problem", "kattis", "b.py"]),
        &[],
    );
}

/// No edit brings back three directions, though many put the smallest failure right.
#[test]
#[ignore = "takes long, and needs python3"]
fn an_edit_that_only_fits_the_failures_is_no_mend() {
    let body = "        move(moved)\n        search(moved, made + 1)\n";
    let beyond_repair = edited(
        FOUR_WAYS,
        &[
            (body, "        left(moved)\n        search(moved, made + 1)\n"),
            ("(left, right, up, down)", "(left,)"),
        ],
    );
    let ran = Sandbox::new().mending().write("a.py", beyond_repair).run(&["verify", "a.py"]);
    assert!(
        ran.stdout.contains("\nIt still fails after each of ") && !ran.stdout.contains("mends it"),
        "{ran:?}"
    );
}

#[test]
#[cfg(unix)]
#[ignore = "takes long, and needs python3 and patch"]
fn the_patch_applies_to_the_file_as_it_was_saved() {
    let wrong = model(
        "solution.py",
        &[
            ("tilted[cursor] *= 2", "tilted[cursor] *= 3"),
            ("        else:\n", "        else:  # HANGUL\n"),
        ],
    );
    let saved = |text: &str| {
        text.replace('\n', "\r\n")
            .split("HANGUL")
            .map(str::as_bytes)
            .collect::<Vec<_>>()
            .join(&b"\xb0\xa1\xb3\xaa"[..])
    };
    let sandbox = Sandbox::new().mending();
    let report = sandbox.write("my work/a b.py", saved(&wrong)).verify(&["my work/a b.py"]);
    let mut patch = sandbox.program("patch", &["-p1", "--fuzz=0", "-d", "my work"]);
    let ran = sandbox.finish(&mut patch, report["mend"]["patch"].as_str().unwrap().as_bytes());
    assert_eq!(ran.code, 0, "{ran:?} {report}");
    assert!(
        std::fs::read(sandbox.path("my work/a b.py")).unwrap()
            == saved(&wrong.replace("*= 3", "*= 2"))
    );
}

#[test]
#[ignore = "takes long, and needs gcc, a JDK, python3 and node"]
fn a_games_slip_is_undone_however_it_is_bound() {
    assert_game_undone("crate", ("src/lib.rs", "tile *= 2", "tile *= 3"));
    assert_game_undone(
        "tkinter",
        ("window.py", "in range(4) for c in range(3)", "in range(3) for c in range(3)"),
    );
    assert_game_undone("line", ("merge.py", "if tiles and tiles[0]", "while tiles and tiles[0]"));
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_test_for_the_end_that_crashes_is_not_mended_by_dropping_it() {
    let own = "all(all(line) and all(a != b for a, b in zip(line, line[1:])) for line in lines)";
    let crashing =
        "all(map(all, lines)) and not any(tile == line[c + 1] for line in lines for c in range(3))";
    let sandbox = holding("helpers", &[("logic.py", own, crashing)]).mending();
    let report = sandbox.json("verify-engine", &["game", "--cases", "1000"]);
    assert_eq!(report["verdict"], "runtime_error");
    assert!(
        report["mend"]["patch"].as_str().is_none_or(|it| it.contains("line[c] ==")),
        "{report}"
    );
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_mend_may_bring_more_of_a_game_within_reach() {
    assert_game_undone("helpers", ("logic.py", "for c in range(3):", "for c in range(4):"));
}

#[test]
#[ignore = "takes long, and needs python3"]
fn an_adapters_engine_is_mended_in_its_own_file() {
    let slip = ("merged[-1] += ", "merged[-1] *= ");
    let report =
        reference("engine.py", slip.0, slip.1).mending().json("verify-engine", &["adapter.py"]);
    let path = "reference/engines/engine.py";
    assert_eq!(mended(&edited(path, &[slip]), &report), edited(path, &[]));
    assert_eq!(report["mend"]["edits"][0]["file"], "engine.py");
}

#[test]
#[cfg(unix)]
#[ignore = "takes long, and needs python3"]
fn the_report_does_not_wait_for_the_edit_and_an_interruption_keeps_it() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::Stdio;

    let sandbox = Sandbox::new().mending();
    sandbox.write("a.py", edited(FOUR_WAYS, &[("made == 5", "made == 4")]));
    let mut child = sandbox
        .command(&["verify", "a.py"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut page, mut stderr) =
        (BufReader::new(child.stdout.take().unwrap()).lines(), child.stderr.take().unwrap());
    assert!(page.by_ref().any(|it| it.unwrap().starts_with("Again:")));
    crate::sandbox::stop(child);
    let mut said = String::new();
    stderr.read_to_string(&mut said).unwrap();
    assert!(page.next().is_none() && said.contains("The report is whole."), "{said}");
    assert_eq!(sandbox.list("../tmp"), [""; 0]);
}
