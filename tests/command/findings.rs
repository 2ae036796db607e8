//! A slip is planted in programs of every structure, and is found where it was planted.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, edited, ids, line_of};
use crate::slips::Quoted::{self, Among, First, Near};

/// What is replaced, by what, the finding that this must give, and how that must quote it.
type Slip<'a> = (&'a str, &'a str, &'a str, Quoted);

/// The report on a file of this repository with these changes.
pub fn verify(path: &str, changes: &[(&str, &str)], flags: &[&str]) -> Value {
    let name = path.rsplit('/').next().unwrap();
    Sandbox::new().write(name, edited(path, changes)).verify(&[flags, &[name]].concat())
}

/// Asserts that a finding has this id, and quotes `line` at least so well.
#[track_caller]
pub fn assert_found(finding: &Value, id: &str, line: usize, least: Quoted) {
    let quoted = Quoted::by(finding, line);
    assert!(finding["id"] == id && quoted <= least, "{id} on line {line} is not {finding}");
}

/// The program as it is makes `moves` right moves. With each slip, it gets that finding alone.
fn follows(path: &str, moves: Option<u64>, slips: &[Slip]) {
    let report = verify(path, &[], &["--trace", "--cases", "8"]);
    let followed = report["trace"]["moves"].as_u64().unwrap_or(0);
    assert!(report["verdict"] == "passed" && report["findings"] == json!([]), "{report}");
    assert!(moves.map_or(followed > 100, |moves| moves == followed), "{report}");
    for &(from, to, id, quoted) in slips {
        let report = verify(path, &[(from, to)], &["--cases", "40"]);
        assert_eq!(ids(&report, "findings"), [id], "{to}: {report}");
        assert_found(&report["findings"][0], id, line_of(path, from), quoted);
    }
}

/// The moves of a complete search, and of one that plays each sequence from its start.
const TREE: Option<u64> = Some(4 + 16 + 64 + 256 + 1024);
const SEQUENCES: Option<u64> = Some(5 * 1024);

#[test]
#[ignore = "takes long, and needs g++"]
fn inline_moves_on_a_padded_global() {
    let slips = [
        ("tiles.front() == tile", "tiles.front() >= tile", "wrong-move", Among),
        ("EACH(r) EACH(c) board[r][c] = saved[r][c];", "", "stale-board", Near),
        ("    int saved[22][22];", "    static int saved[22][22];", "stale-board", Among),
        ("depth == 5", "depth == 6", "extra-move", First),
    ];
    follows("tests/fixtures/traced/inline.cpp", TREE, &slips);
}

#[test]
#[ignore = "takes long, and needs gcc"]
fn half_moves_on_a_stack_of_structs() {
    let slips = [
        ("row[at + 1] = 0;", "", "wrong-move", Near),
        ("turns < 4", "turns < 3", "move-not-tried", First),
        ("if (found > best) best = found;", "best = found;", "answer-not-recorded", Near),
        (
            "int c = 0; c < n; c++)\n            if (scanf",
            "int c = 1; c < n; c++)\n if (scanf",
            "input-misread",
            Among,
        ),
    ];
    follows("tests/fixtures/traced/stacked.c", TREE, &slips);
}

#[test]
#[ignore = "needs gcc"]
fn a_global_that_one_helper_turns_saves_and_restores() {
    let path = "tests/fixtures/traced/backup.c";
    let slips = [
        ("row < n;", "row < n - 1;", "wrong-move", First),
        ("    int saved[20][20];", "    static int saved[20][20];", "stale-board", Among),
        ("copy(board, saved);", "copy(saved, board);", "stale-board", Near),
        (
            "copy(board, saved);",
            "for (int i = n; i < n * n; i++) board[i / n][i % n] = saved[i / n][i % n];",
            "stale-board",
            First,
        ),
    ];
    follows(path, TREE, &slips);

    // Two moves in one branch make the very boards that a missing restore would.
    let report = verify(path, &[("turn(3); break;", "turn(3);")], &["--cases", "40"]);
    let is_stale = ids(&report, "findings").contains(&"stale-board");
    assert!(report["verdict"] == "wrong_answer" && !is_stale, "{report}");
}

#[test]
#[ignore = "needs gcc"]
fn a_condition_that_passes_the_call_by_is_quoted_first() {
    let (path, call) = ("tests/fixtures/traced/backup.c", "search(depth + 1);");
    for otherwise in ["", "else\ncopy(board, saved);"] {
        let guarded = format!("if (board[0][0] != saved[0][0])\n{call}\n{otherwise}");
        let report = verify(path, &[(call, &guarded)], &["--cases", "40"]);
        assert_eq!(ids(&report, "findings"), ["move-not-tried"], "{report}");
        assert_eq!(report["findings"][0]["lines"][0], line_of(path, call), "{report}");
    }
}

#[test]
#[ignore = "takes long, and needs a JDK"]
fn four_methods_on_a_field_in_a_queue() {
    let slips = [
        (
            "for (int r = n - 1; r >= 0; r--)",
            "for (int r = n - 1; r > 0; r--)",
            "wrong-move",
            Among,
        ),
        ("state.depth == 5", "state.depth == 4", "move-not-tried", First),
    ];
    follows("tests/fixtures/traced/Fields.java", None, &slips);
}

#[test]
#[ignore = "takes long, and needs python3"]
fn flat_exponents_in_a_queue() {
    let slips = [
        ("                last = 0\n", "                last += 1\n", "wrong-move", Near),
        ("for way in range(4)", "for way in range(3)", "move-not-tried", First),
        ("depth == 5", "depth == 6", "extra-move", First),
    ];
    follows("tests/fixtures/traced/flat_queue.py", None, &slips);
}

#[test]
#[ignore = "takes long, and needs node"]
fn sequences_on_a_board_that_stays_turned() {
    let slips = [
        ("row[wall++] *= 2", "row[wall] *= 2", "wrong-move", First),
        ("(row) => [...row]", "(row) => [0, ...row.slice(1)]", "stale-board", First),
        ("nth < 5", "nth < 4", "move-not-tried", First),
    ];
    follows("tests/fixtures/traced/sequences.js", SEQUENCES, &slips);
}

#[test]
#[ignore = "takes long, and needs python3"]
fn boards_that_are_returned_and_turned_by_the_caller() {
    let slips = [
        ("tilted[cursor] *= 2", "tilted[cursor] *= 4", "wrong-move", Among),
        ("return max(map(max, board))", "return max(max(board))", "answer-not-recorded", Among),
        (
            "print(best(board, MOVES))",
            "print(best(board, MOVES) / 1)",
            "answer-not-recorded",
            First,
        ),
        ("MOVES = 5", "MOVES = 6", "extra-move", Among),
        (
            "map(int, sys.stdin.readline().split())",
            "int(word[0]) for word in input().split()",
            "input-misread",
            First,
        ),
    ];
    follows("reference/solutions/solution.py", TREE, &slips);
}

#[test]
#[ignore = "takes long, and needs gcc, g++, a JDK and node"]
fn the_other_model_solutions_are_followed() {
    follows("reference/solutions/solution.c", SEQUENCES, &[]);
    follows("reference/solutions/solution.cpp", None, &[]);
    follows("reference/solutions/Main.java", TREE, &[]);
    follows("reference/solutions/solution.js", TREE, &[]);
}

#[test]
#[ignore = "takes long, and needs a JDK"]
fn a_wrong_move_is_shown_small_with_its_call_and_its_one_direction() {
    let slip = ("if (next.grid[to][c] != grid[r][c]) to++;", "");
    let report = verify("tests/fixtures/traced/Fields.java", &[slip], &[]);
    let finding = &report["findings"][0];
    let [before, expected, got] = ["before", "expected", "got"].map(|field| {
        let rows: Vec<Vec<u64>> = serde_json::from_value(finding[field].clone()).unwrap();
        let column = rows[0].iter().position(|&cell| cell != 0).unwrap();
        assert!(rows.iter().all(|row| row.iter().sum::<u64>() == row[column]), "{finding}");
        rows.iter().map(|row| row[column]).collect::<Vec<_>>()
    });
    assert_eq!([before, expected, got], [[2, 2, 4], [4, 4, 0], [8, 0, 0]]);
    let message = finding["message"].as_str().unwrap();
    assert!(
        finding["direction"] == "up" && message.contains("up(), called on line 90"),
        "{finding}"
    );
    assert!(message.contains("No other direction"), "{finding}");
    assert_eq!(ids(&report, "causes"), ["merges-again"]);
}

/// Plants a wrong move and a sixth move together, and expects a finding for each, in that order.
fn finds_an_extra_move_beside(path: &str, wrong_move: (&str, &str)) {
    let too_deep = ("depth == 5", "depth == 6");
    let report = verify(path, &[too_deep, wrong_move], &[]);
    assert_eq!(ids(&report, "findings"), ["wrong-move", "extra-move"], "{report}");
    assert_found(&report["findings"][1], "extra-move", line_of(path, too_deep.0), First);
}

#[test]
#[ignore = "needs g++"]
fn two_faults_get_two_findings_with_the_move_first() {
    let no_merge = ("tiles.front() == tile)", "tiles.front() == tile && way != 3)");
    finds_an_extra_move_beside("tests/fixtures/traced/inline.cpp", no_merge);
}

#[test]
#[ignore = "needs gcc"]
fn an_extra_move_is_found_beside_a_wrong_move_that_fails_without_it() {
    finds_an_extra_move_beside("tests/fixtures/traced/backup.c", ("row < n;", "row < n - 1;"));
}
