//! A fault in how boards are copied is told as that, and not as a fault of the moves that it spoils.

use serde_json::Value;

use crate::findings::verify;
use crate::sandbox::{ids, line_of};

const PYTHON: &str = "tests/fixtures/traced/in_place.py";

/// The one finding of a slip in one of the fixture's searches. It must quote the slip's very line.
#[track_caller]
fn finding(search: &str, slip: (&str, &str), id: &str) -> Value {
    let chosen = ("recursion(start)", &*format!("{search}(start)"));
    let report = verify(PYTHON, &[chosen, slip], &["--cases", "40"]);
    let lines = report["findings"][0]["lines"].as_array();
    let is_quoted = lines.is_some_and(|lines| lines.contains(&line_of(PYTHON, slip.0).into()));
    assert!(ids(&report, "findings") == [id] && is_quoted, "{report}");
    report["findings"][0].clone()
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_missing_copy_is_a_stale_board_in_every_kind_of_search() {
    finding("recursion", ("move(copy(board), 1)", "move(board[:], 1)"), "stale-board");
    finding("queue", ("branch = copy(state)", "branch = state"), "stale-board");
    finding("written_out", ("game = copy(board)", "game = board[:]"), "stale-board");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_queue_that_goes_on_from_few_boards_or_the_wrong_one_is_not_stale() {
    finding(
        "queue",
        ("4 if depth < 5 else 0", "(4 if depth else 1) * (depth < 5)"),
        "move-not-tried",
    );
    finding("queue", ("branch = copy(state)", "branch = copy(start)"), "move-not-tried");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_wrong_move_that_looks_like_a_copy_or_like_another_move_is_a_wrong_move() {
    // Down is read from the top and written from the bottom, which mirrors the move up.
    let write = "for r, c in places:\n            tile";
    let mirrored = "for r, c in places[::-1] if way == 3 else places:\n            tile";
    let changes = [("if way % 2:", "if way == 1:"), (write, mirrored)];
    let found = &verify(PYTHON, &changes, &["--cases", "40"])["findings"][0];
    assert!(found["id"] == "wrong-move" && found["direction"] == "down", "{found}");

    // Every direction is rightly moved from the same spoiled board, but the copy was true.
    let spoils = "board[0][0] *= 2\n    for line in range(n)";
    finding("recursion", ("for line in range(n)", spoils), "wrong-move");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn rows_that_are_one_list_are_found_where_they_are_made() {
    for (slip, id) in [
        (("[[0] * n for _ in range(n)]", "[[0] * n] * n"), "input-misread"),
        (("[[0] * n for _ in board]", "[[0] * n] * n"), "wrong-move"),
    ] {
        let found = finding("recursion", slip, id);
        assert_eq!(found["lines"][0], line_of(PYTHON, slip.0));
        assert!(found["message"].as_str().unwrap().contains("are one list"), "{found}");
    }

    let unused = (
        "    for line in range(n):",
        "    rows = [[0] * n] * n\n    rows[0][0] = 2\n    for line in range(n):",
    );
    let report =
        verify(PYTHON, &[unused, ("tiles[0] == tile", "tiles[0] >= tile")], &["--cases", "40"]);
    let message = report["findings"][0]["message"].as_str().unwrap();
    assert!(message.contains("move is wrong") && !message.contains("one list"), "{message}");
}

#[test]
#[ignore = "needs python3"]
fn a_direction_that_never_comes_by_is_not_called_right() {
    let changes = [
        ("recursion(start)", "queue(start)"),
        ("for line in range(n)", "for line in range(n * (way != 2))"),
        ("branch != board", "branch != state"),
    ];
    let finding = &verify(PYTHON, &changes, &["--cases", "40"])["findings"][0];
    let message = finding["message"].as_str().unwrap();
    assert!(
        finding["direction"] == "up" && message.contains("or its board is dropped"),
        "{finding}"
    );
}
