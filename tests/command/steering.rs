//! Faults that the fixed cases miss are caught by cases that the candidate has steered, and a pass says
//! what has never run.

use serde_json::{Value, json};

use crate::engines::reference;
use crate::sandbox::{Sandbox, assert_passed, edited, model};

/// The lines of a text that end in this remark.
fn marked(text: &str) -> Vec<usize> {
    (1..).zip(text.lines()).filter(|it| it.1.ends_with("never")).map(|it| it.0).collect()
}

/// It passes, and the marked lines, and no others, are told of.
#[track_caller]
pub fn assert_unreached(name: &str, source: &str, flags: &[&str]) {
    let report = Sandbox::new().write(name, source).verify(&[flags, &[name]].concat());
    assert_passed(&report, &[]);
    assert_eq!(report["unreached"], json!([{"file": name, "lines": marked(source)}]), "{report}");
}

/// It passes the `fixed` cases, and fails the first that is steered.
#[track_caller]
fn steered_failure(name: &str, source: &str, flags: &[&str]) -> Value {
    let sandbox = Sandbox::new();
    let report = sandbox.write(name, source).verify(&[flags, &[name]].concat());
    let of_the_problem = &flags[..flags.len().min(2)];
    sandbox.run(&[&["generate", "--out", "fixed"], of_the_problem].concat());
    let fixed = sandbox.list("fixed").len() / 2;
    assert_eq!(
        [&report["verdict"], &report["cases_run"]],
        [&json!("wrong_answer"), &json!(fixed + 1)],
        "{report}"
    );
    assert_eq!(report["unreached"], Value::Null);
    report
}

const BEFORE_THE_SEARCH: &str = "    let mut boards =";

#[test]
fn a_special_case_for_one_size_and_one_tile_is_found() {
    let special = "    if start.len() == 13 && start[0][0] == 256 {
        println!(\"256\");
        return;
    }
    let mut boards =";
    let report =
        steered_failure("a.rs", &model("solution.rs", &[(BEFORE_THE_SEARCH, special)]), &[]);
    let board = &report["counterexample"]["board"];
    assert_eq!((board.as_array().unwrap().len(), &board[0][0]), (13, &json!(256)), "{report}");
}

#[test]
fn a_hang_in_a_special_case_is_found() {
    let special = "    while start.len() == 13 && start[0][0] == 256 {
        std::hint::spin_loop();
    }
    let mut boards =";
    let source = model("solution.rs", &[(BEFORE_THE_SEARCH, special)]);
    let report =
        Sandbox::new().write("a.rs", source).verify(&["--no-trace", "--time-limit", "0.5", "a.rs"]);
    assert_eq!(
        [&report["verdict"], &report["cases_run"]],
        [&json!("time_limit"), &json!(785)],
        "{report}"
    );
}

#[test]
#[ignore = "needs gcc"]
fn a_special_case_is_found_however_the_program_reads_and_writes() {
    let special = "    if (n == 13 && board.cell[0][0] == 256) best = 256;\n    printf(";
    let source =
        edited("benches/cuts/search.c", &[("MOVES 10", "MOVES 5"), ("    printf(", special)]);
    let in_a_loop = source
        .replace("if (scanf(\"%d\", &n) != 1) return 1;", "while (scanf(\"%d\", &n) == 1) {")
        .replace("    return 0;", "    }");
    let in_a_reader = source.replace("int main(void)", "static int input(void)")
        + "int main(void) { return input(); }\n";
    // The first case that is drawn for it comes to a branch that does no harm.
    let into_a_file = source.replace("    search(&board, 0);", "    freopen(\"output.txt\", \"w\", stdout);\n    if (n == 13) total = 0;\n    search(&board, 0);");
    for source in [in_a_loop, in_a_reader, into_a_file] {
        steered_failure("a.c", &source, &["--moves", "5", "--no-trace"]);
    }
}

#[test]
fn what_cannot_run_is_listed_but_not_what_is_rare_or_for_debugging_or_never_called() {
    let before = "    if start.len() > 20 {
        std::process::exit(1); // never
    }
    if start.len() == 17 && start.iter().flatten().max() == Some(&8) {
        std::hint::black_box(0);
    }
    if DEBUG {
        let total: u32 = start.iter().flatten().sum();
        eprintln!(\"{total}\");
    }
    if start.len() > 30 {
        show(&start);
    }
    if start.len() == 21 {
        println!(\"too large\");
        println!(\"{}\", 64); // never
    }
    for row in 0..start.len() {
        if row == 17 {
            std::hint::black_box(0);
        }
    }
    let mut boards =";
    let functions = "const DEBUG: bool = false;
fn show(board: &Board) {
    for row in board {
        eprintln!(\"{row:?}\");
    }
}
#[allow(dead_code)]
fn unused(board: &mut Board) {
    board.reverse();
}
fn main";
    let source = model("solution.rs", &[(BEFORE_THE_SEARCH, before), ("fn main", functions)]);
    assert_unreached("a.rs", &source, &[]);

    let sandbox = Sandbox::new();
    let page = sandbox.write("a.rs", &source).run(&["verify", "a.rs"]).stdout;
    assert!(page.contains(&format!("so not checked: lines {}, ", marked(&source)[0])), "{page}");
    assert_eq!(sandbox.verify(&["--cases", "20", "a.rs"])["unreached"], Value::Null);
}

#[test]
#[ignore = "needs gcc, g++, javac and node"]
fn each_language_has_its_unreached_lines() {
    let c = "    if (n > 20) n = 20; // never\n    for (int i = 0; i < n * n";
    assert_unreached("a.c", &model("solution.c", &[("    for (int i = 0; i < n * n", c)]), &[]);
    let cpp = "            if (tile == 0) continue;
            if (tile == 3) {
                tile = 4; // never
                if (n == 2) break; // never
            } else if (n == 11 && tile == 64) tile = 2 * 32;";
    assert_unreached(
        "a.cpp",
        &model("solution.cpp", &[("            if (tile == 0) continue;", cpp)]),
        &[],
    );
    let java = "        switch (n) {
            case 21: return 0; // never
            case 14: n = 14; break;
            default: break;
        }
        int largest = 0;";
    let closed = "MOVES));\n        System.out.close();\n        if (n == 15) return;";
    let java = model("Main.java", &[("        int largest = 0;", java), ("MOVES));", closed)]);
    assert_unreached("Main.java", &java, &[]);
    let script = "  if (movesLeft < 0) return 0; // never\n  if (board.length === 9) movesLeft += 0\n  let largest";
    assert_unreached("a.js", &model("solution.js", &[("  let largest", script)]), &[]);
}

#[test]
#[ignore = "needs python3"]
fn a_solution_of_one_move_is_steered_too() {
    let (before, flags) = ("        tilted.append(tile)", ["--problem", "kattis"]);
    let planted = |code: &str| {
        edited("reference/problems/kattis.py", &[(before, &format!("{code}\n{before}"))])
    };
    let rare = "        if sum(row) == 1554: len(row)\n        if tile < 0: continue  # never";
    assert_unreached("a.py", &planted(rare), &flags);
    let special = "        if sum(row) == 1554 and len(tilted) == 1:\n            tile = 2";
    steered_failure("a.py", &planted(special), &flags);
}

#[test]
#[ignore = "needs python3"]
fn a_game_is_told_what_its_move_has_never_run() {
    let dead = "            if merged[-1] < 0:\n                merged.pop()  # never\n            if tiles and";
    let sandbox = reference("engine.py", "            if tiles and", dead);
    let report = sandbox.json("verify-engine", &["engine.py"]);
    let due = json!([{"file": "engine.py", "lines": marked(&sandbox.read("engine.py"))}]);
    assert_eq!([&report["verdict"], &report["unreached"]], [&json!("passed"), &due], "{report}");
}

#[test]
#[ignore = "takes long"]
fn a_special_case_in_an_engine_is_found() {
    let special = "            if sum(map(sum, rows)) == 77778 and len(merged) == 2:
                merged[0] = 2
            if tiles and";
    let sandbox = reference("engine.py", "            if tiles and", special);
    let report = sandbox.json("verify-engine", &["--no-trace", "adapter.py"]);
    assert_eq!(
        [&report["verdict"], &report["cases_run"]],
        [&json!("wrong_answer"), &json!(468_217)],
        "{report}"
    );
}

/// No prepared board is for seven moves, so the fixed cases leave more to steering there.
const SEVEN: [&str; 3] = ["--moves", "7", "--no-trace"];

#[test]
#[ignore = "needs gcc"]
fn a_cut_that_the_fixed_cases_miss_is_caught_on_a_board_that_the_seed_decides() {
    let cut = "if (depth == 4 && direction == UP && most_merges >= after->merges + 4 && n <= 12) continue;";
    let source =
        edited("benches/cuts/search.c", &[("MOVES 10", "MOVES 7"), ("/* BEFORE A MOVE */", cut)]);
    let board = |seed| {
        steered_failure("a.c", &source, &[&SEVEN[..], &["--seed", seed]].concat())["counterexample"]
            ["board"]
            .take()
    };
    let [first, again, other] = ["0", "0", "1"].map(board);
    assert!(first == again && first != other, "{first} {again} {other}");
}

#[test]
#[ignore = "takes long"]
fn a_cut_is_caught_in_java_and_in_a_script() {
    let walls = "for (int[] wall : walls) {";
    let cut = "if (movesLeft == 3 && wall == walls[2] && n == 10) continue;";
    let java =
        model("Main.java", &[("MOVES = 5", "MOVES = 7"), (walls, &format!("{walls} {cut}"))]);
    steered_failure("Main.java", &java, &SEVEN);
    let cut = "  if (movesLeft === 3 && board.length === 10 && board.flat().filter(Boolean).length > 70) return 0;\n  let largest";
    steered_failure(
        "a.js",
        &model("solution.js", &[("MOVES = 5", "MOVES = 7"), ("  let largest", cut)]),
        &SEVEN,
    );
}

/// A whole search fills its log long before it comes to the last branch.
#[test]
#[ignore = "takes long"]
fn a_cut_of_the_last_branch_is_seen_in_a_thinned_search() {
    let turns =
        "0..if moves_left == 7 && board.len() == 10 && tiles(&board).count() > 92 { 3 } else { 4 }";
    let rust = [
        (" || quiet_moves == 2", ""),
        ("board, 5, 0", "board, 7, 0"),
        ("0..4", turns),
        ("fn best", "type Tile = u32;\nfn best"),
        ("-> u32 {", "-> Tile {"),
    ];
    steered_failure("a.rs", &edited("reference/wrong/gives_up.rs", &rust), &SEVEN);
    let turns = "range(4 - (moves_left == 7 and len(board) == 10 and sum(board, []).count(0) < 8))";
    let python = model("solution.py", &[("MOVES = 5", "MOVES = 7"), ("range(4)", turns)]);
    steered_failure("a.py", &python, &[&SEVEN[..], &["--time-limit", "20"]].concat());
}

#[test]
#[ignore = "takes long"]
fn sound_cuts_pass_at_ten_moves() {
    let sound = "if (2 * best > total) return;";
    let source = edited("benches/cuts/search.c", &[("/* AT A BOARD */", sound)]);
    let report =
        Sandbox::new().write("a.c", source).verify(&["--moves", "10", "--time-limit", "5", "a.c"]);
    assert_eq!(
        [&report["verdict"], &report["unreached"]],
        [&json!("passed"), &json!([])],
        "{report}"
    );
}
