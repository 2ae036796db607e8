//! Solutions of the one-move problems as sources: their faulty lines, and their files as saved.

use serde_json::Value;

use crate::sandbox::{Sandbox, assert_passed, edited, ids};

const PYTHON: &str = "kattis.py";
const CPP: &str = "codetree.cpp";
const JAVA: &str = "swea-6109.java";

/// The report on a model with these changes, and its text.
fn verify(model: &str, changes: &[(&str, &str)], flags: &[&str]) -> (Value, String) {
    let (sandbox, text) = (Sandbox::new(), edited(&format!("reference/problems/{model}"), changes));
    let problem = model.split('.').next().unwrap();
    let report =
        sandbox.write(model, &text).verify(&[&["--problem", problem, model], flags].concat());
    (report, text)
}

/// Asserts the first finding, and that one of its lines is within one of the line with `words`.
#[track_caller]
fn assert_found(model: &str, changes: &[(&str, &str)], id: &str, words: &str) -> Value {
    let (report, text) = verify(model, changes, &[]);
    let line = 1 + text.lines().position(|line| line.contains(words)).unwrap() as u64;
    assert_eq!(ids(&report, "findings").first(), Some(&id), "{report}");
    let mut lines = report["findings"][0]["lines"].as_array().unwrap().iter();
    assert!(lines.any(|it| it.as_u64().unwrap().abs_diff(line) <= 1), "line {line}: {report}");
    report
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_slip_in_python_is_found_behind_the_turns_of_its_board() {
    let found = |from, to, id| assert_found(PYTHON, &[(from, to)], id, to);
    found("if tiles and tiles[0]", "while tiles and tiles[0]", "wrong-move");
    found("tile += tiles.pop(0)", "tile += tiles[0]", "wrong-move");
    found("input().split()))", "input().split()[:3])) + [0]", "input-misread");
    found("tiles and tiles[0] ==", "tiles[0] ==", "crash");
    let report = found("turned(moved, -turns)", "turned(moved, turns)", "wrong-move");
    assert_eq!(ids(&report, "causes"), ["wrong-orientation"]);
    // Its answers are those of a move that does nothing, but the move was seen to be right.
    let unprinted = [(
        "    for row in turned(moved, -turns):",
        "    moved = turned(moved, -turns)\n    for row in board:",
    )];
    let report = assert_found(PYTHON, &unprinted, "answer-not-recorded", "for row in board:");
    assert_eq!(ids(&report, "causes"), [""; 0]);
    let (report, _) = verify(PYTHON, &[("== tile", "is tile")], &[]);
    assert_eq!(ids(&report, "causes"), ["compares-by-identity"]);
}

#[test]
#[ignore = "needs python3"]
fn rows_that_are_one_list_are_blamed_on_the_line_that_last_made_them() {
    let filled = "moved = [[0] * 4 for _ in range(4)]
    moved = [[0] * 4] * 4
    for r, row in enumerate(turned(board, turns)):
        for c, tile in enumerate(tilt_left(row)):
            moved[r][c] = tile";
    let (report, text) = verify(
        PYTHON,
        &[("moved = [tilt_left(row) for row in turned(board, turns)]", filled)],
        &[],
    );
    let line = 1 + text.lines().position(|line| line.ends_with("] * 4")).unwrap();
    assert_eq!(report["findings"][0]["lines"][0], line, "{report}");
}

#[test]
#[ignore = "takes long, and needs g++"]
fn a_slip_in_cpp_is_found_in_the_move_the_choice_and_the_printing() {
    let found = |from, to, id| assert_found(CPP, &[(from, to)], id, to);
    found("            block = 0;", "            block = tile * 2;", "wrong-move");
    found("step < N; step++", "step < N - 1; step++", "wrong-move");
    found(
        "std::cout << board[at]",
        "std::cout << board[at % N * N + at / N]",
        "answer-not-recorded",
    );
    found("cin >> board[at]", "cin >> board[at % N * N + at / N]", "input-misread");
    let report = found("direction == 'U'", "direction == 'D'", "wrong-move");
    assert_eq!(ids(&report, "causes"), ["wrong-directions"]);
}

#[test]
#[ignore = "takes long, and needs javac"]
fn marks_that_outlive_a_case_are_named() {
    let changes = [
        ("            merged = new boolean[n][n];\n", ""),
        ("int cases = in.nextInt();", "int cases = in.nextInt();\nmerged = new boolean[20][20];"),
    ];
    let report = assert_found(JAVA, &changes, "stale-state", "merged = new");
    assert_eq!(ids(&report, "causes"), ["state-left-over"]);
    assert!(report["findings"][0]["message"].as_str().unwrap().ends_with("in `merged`."));

    let (report, _) = verify(
        JAVA,
        &[("            n = in.nextInt();", "System.out.print(out); n = in.nextInt();")],
        &[],
    );
    assert_eq!(
        (report["verdict"].as_str(), ids(&report, "causes")),
        (Some("extra_output"), vec!["state-left-over"])
    );
}

#[test]
#[ignore = "needs g++"]
fn a_hang_is_found_in_its_loop() {
    let (from, to) = ("            continue;", "            step--; continue;");
    assert_eq!(assert_found(CPP, &[(from, to)], "hang", to)["verdict"], "time_limit");
}

#[test]
#[ignore = "needs python3"]
fn a_right_solution_is_followed_and_not_blamed() {
    let (report, _) = verify(PYTHON, &[], &["--trace", "--cases", "8"]);
    assert_passed(&report, &[]);
    assert!(ids(&report, "findings").is_empty() && report["trace"]["moves"] == 4, "{report}");
}

#[test]
#[ignore = "takes long, and needs javac"]
fn each_judge_has_its_own_java_class() {
    let few = ["--cases", "1"];
    let (report, _) = verify(JAVA, &[("class Solution", "public class Main")], &few);
    assert_passed(&report, &["class-name"]);
    assert!(report["warnings"][0]["message"].as_str().unwrap().contains("`public class Solution`"));

    let sandbox = Sandbox::new();
    let changes = [
        ("import", "package jam; import"),
        ("class Solution", "class B"),
        ("\"#\" + t + \"", "\"Case #\" + t + \":"),
    ];
    sandbox.write("B.java", edited(&format!("reference/problems/{JAVA}"), &changes));
    assert_passed(&sandbox.verify(&["--problem", "codejam", "--cases", "1", "B.java"]), &[]);
    let unflagged = sandbox.verify(&["B.java"]);
    assert_eq!(
        (ids(&unflagged, "observations"), ids(&unflagged, "warnings")),
        (vec!["other-problem"], vec![])
    );
}

#[test]
fn the_files_of_a_contest_are_supplied_and_read_back_whole() {
    let changes = [
        ("std::io::read_to_string(std::io::stdin())", "std::fs::read_to_string(\"B-large.in\")"),
        (
            "fn main() {",
            "fn main() {\nuse std::io::Write;\nlet mut out = std::io::BufWriter::new(std::fs::File::create(\"B.out\").unwrap());",
        ),
        ("println!(", "_ = writeln!(out, "),
    ];
    assert_passed(&verify("codejam.rs", &changes, &[]).0, &["input-file", "output-file"]);
}

#[test]
fn a_source_that_hangs_on_the_wrong_input_is_told_the_flag_too() {
    let spins = [(
        "    let mut words =",
        "    while !input.contains(char::is_alphabetic) {}\n    let mut words =",
    )];
    let sandbox = Sandbox::new();
    sandbox.write("a.rs", edited("reference/problems/codejam.rs", &spins));
    let report = sandbox.verify(&["--time-limit", "0.3", "a.rs"]);
    assert_eq!(
        (report["verdict"].as_str(), ids(&report, "observations")),
        (Some("time_limit"), vec!["other-problem"])
    );
}

#[test]
fn in_a_folder_only_what_looks_like_the_problem_is_run() {
    let (sandbox, model) = (Sandbox::new(), edited("reference/problems/codejam.rs", &[]));
    sandbox.write("all/12209.rs", &model).write("all/1000.rs", "fn main() {}");
    let ran = sandbox.run(&["verify", "--problem", "codejam", "--cases", "1", "all"]);
    assert!(
        ran.code == 0 && ran.stdout.contains("12209.rs") && ran.stderr.contains("1000.rs"),
        "{ran:?}"
    );
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_solution_that_is_slow_to_start_is_not_taken_for_one_that_hangs() {
    let dawdles = "import time\nwhile time.process_time() < 0.7: pass\ndef main";
    assert_passed(&verify(PYTHON, &[("def main", dawdles)], &["--cases", "2"]).0, &[]);
}

#[test]
#[ignore = "needs python3"]
fn a_hang_is_waited_out_only_once() {
    let sandbox = Sandbox::new();
    let hangs = "import os, time\nwhile time.process_time() < 1: pass\n\
        print(file=open(os.environ['WAITS'], 'a'), flush=True)\nwhile True: pass\ndef main";
    sandbox.write("a.py", edited("reference/problems/kattis.py", &[("def main", hangs)]));
    let flags = "verify --json --problem kattis --time-limit 2 --unconfined --no-trace a.py";
    let mut command = sandbox.command(&Vec::from_iter(flags.split(' ')));
    let report = sandbox.report(command.env("WAITS", sandbox.path("waits")));
    assert!(
        report["verdict"] == "time_limit" && sandbox.read("waits").lines().count() == 1,
        "{report}"
    );
}

#[test]
#[ignore = "needs python3"]
fn swea_rejects_python_that_reaches_for_the_system() {
    for (text, is_rejected) in
        [("import os, sys", true), ("x = eval('1')", true), ("# import sys", false)]
    {
        let report = Sandbox::new().write("a.py", text).verify(&["--problem", "swea-6109", "a.py"]);
        assert_eq!(ids(&report, "warnings").contains(&"forbidden-call"), is_rejected, "{report}");
    }
}

#[test]
#[ignore = "needs node"]
fn node_loses_none_of_a_long_output_to_an_early_exit() {
    let text = r#"
        const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).reverse();
        const next = () => words.pop(), out = [];
        for (let nth = 1, count = +next(); nth <= count; nth++) {
            const n = +next(), way = next(), cells = Array.from({ length: n * n }, () => +next());
            for (let line = 0; line < n; line++) {
                const at = (step) => {
                    const along = way === "left" || way === "up" ? step : n - 1 - step;
                    return way === "left" || way === "right" ? line * n + along : along * n + line;
                };
                const tiles = Array.from({ length: n }, (_, step) => cells[at(step)]).filter(Boolean);
                for (let step = 0; step < n; step++) {
                    const tile = tiles.shift() ?? 0;
                    cells[at(step)] = tile === tiles[0] ? tile + tiles.shift() : tile;
                }
            }
            out.push(`Case #${nth}:`);
            while (cells.length) out.push(cells.splice(0, n).join(" "));
        }
        console.log(out.join("\n"));
        process.exit();"#;
    let sandbox = Sandbox::new();
    for what in [&["a.js"][..], &["--", "node", "a.js"]] {
        assert_passed(
            &sandbox.write("a.js", text).verify(&[&["--problem", "codejam"], what].concat()),
            &[],
        );
    }
}
