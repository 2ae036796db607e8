//! Ways in which real solutions are wrong, and in which the line that shows a fault is not the one
//! that has made it.

use serde_json::Value;

use crate::findings::{assert_found, verify};
use crate::mends::{FOUR_WAYS, mended};
use crate::sandbox::{Sandbox, UNOPTIMISED, edited, ids, line_of};
use crate::slips::Quoted::{Among, First};

const MODEL: &str = "reference/solutions/solution.py";

fn first(path: &str, changes: &[(&str, &str)]) -> Value {
    verify(path, changes, &["--cases", "40"])["findings"][0].take()
}

#[track_caller]
fn assert_says(finding: &Value, words: &str) {
    assert!(finding["message"].as_str().unwrap().contains(words), "{finding}");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn what_copies_a_wrong_line_back_is_not_blamed_for_it() {
    let body = &edited(FOUR_WAYS, &[])[..];
    let own = &body[body.find("        wall = 0").unwrap()..body.find("\n\ndef right").unwrap()];
    let by_a_list = "        tiles = [tile for tile in board[r] if tile]
        line = []
        while tiles:
            tile = tiles.pop(0)
            if tiles and tiles[0] == tile:
                tile += tiles.pop(0) + 2
            line.append(tile)
        for c in range(n):
            board[r][c] = line[c] if c < len(line) else 0
";
    let finding = first(FOUR_WAYS, &[(own, by_a_list)]);
    let line = finding["lines"][0].as_u64().unwrap() as usize - line_of(FOUR_WAYS, "wall = 0");
    assert!(finding["id"] == "wrong-move" && (4..=6).contains(&line), "{finding}");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn the_assignment_that_overwrites_the_answer_comes_before_the_scan() {
    let slip = ("answer = max(answer, largest(board))", "answer = largest(board)");
    assert_found(
        &first(FOUR_WAYS, &[slip]),
        "answer-not-recorded",
        line_of(FOUR_WAYS, slip.0),
        First,
    );
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_distance_that_is_set_once_a_move_is_reset_in_all_four_directions() {
    let once =
        ("(board: list[list[int]]) -> None:\n", "(board: list[list[int]]) -> None:\n    far = 0\n");
    let wrong = edited(FOUR_WAYS, &[("                far = 0\n", ""), once]);
    let report = Sandbox::new().mending().write("a.py", &wrong).verify(&["a.py"]);
    let edits = report["mend"]["edits"].as_array().unwrap();
    assert_eq!(
        edits.iter().filter(|it| it["to"].as_str().unwrap().ends_with(" far = 0")).count(),
        4,
        "{report}"
    );
    assert_eq!(
        Sandbox::new().write("b.py", mended(&wrong, &report)).verify(&["b.py", "--cases", "100"])["verdict"],
        "passed"
    );
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_crash_is_followed_back_to_the_function_that_returns_nothing() {
    let finding = first(FOUR_WAYS, &[("    return found\n", "")]);
    assert_found(&finding, "crash", line_of(FOUR_WAYS, "found = max(found"), First);
    assert_says(&finding, "returned nothing");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_crash_is_followed_back_to_the_rows_that_were_left_short() {
    let slip = ("[row[:] for row in board]", "[[tile for tile in row if tile] for row in board]");
    let finding = first(FOUR_WAYS, &[slip]);
    assert_found(&finding, "crash", line_of(FOUR_WAYS, slip.0), First);
    assert_says(&finding, "too short");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn an_endless_recursion_is_followed_back_to_the_test_that_does_not_return() {
    let finding = first(FOUR_WAYS, &[("        return\n    for move", "    for move")]);
    assert_found(&finding, "crash", line_of(FOUR_WAYS, "answer = max("), First);
    assert_says(&finding, "deeper and deeper");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn ten_moves_have_their_line() {
    // Nothing that a run shows is near the constant.
    let by_levels = "def best(board, moves):
    packed = {repr(board)}
    for _ in range(moves):
        packed = {repr([tilt_left(row) for row in turned(eval(it), way)]) for it in packed for way in range(4)}
    return max(max(map(max, eval(it))) for it in packed)


def turned(board, times):
    return turned([list(it) for it in zip(*board[::-1])], times - 1) if times else board


def unused(";
    let report = verify(MODEL, &[("MOVES = 5", "MOVES = 10"), ("def best(", by_levels)], &[]);
    assert!(ids(&report, "causes").contains(&"ten-moves"), "{report}");
    assert_eq!(report["findings"][0]["lines"][0], line_of(MODEL, "MOVES = 5"), "{report}");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn the_board_is_found_where_every_move_is_wrong_and_the_search_is_one_deep() {
    let finding = first(
        FOUR_WAYS,
        &[("far += 1", "far += 1; break"), ("*= 2", "*= 1"), ("made == 5", "made == 1")],
    );
    assert_eq!(finding["id"], "wrong-move", "{finding}");
}

/// The program with another search, which is called in its place.
fn searching(search: &str, slips: &[(&str, &str)]) -> Value {
    let search = format!("{search}\n\n\ndef unused(");
    verify(FOUR_WAYS, &[slips, &[("def search(", &search)]].concat(), &["--cases", "40"])
}

#[test]
#[ignore = "takes long, and needs python3"]
fn the_board_is_found_in_a_queue_where_every_move_is_wrong() {
    let by_a_queue = "def search(start, made):
    global answer
    queue = [(start, made)]
    while queue:
        board, made = queue.pop(0)
        answer = max(answer, largest(board))
        for move in (left, right, up, down) if made < 5 else ():
            moved = [row[:] for row in board]
            move(moved)
            queue.append((moved, made + 1))";
    let report = searching(by_a_queue, &[("far += 1", "far += 1; break"), ("*= 2", "*= 1")]);
    assert_eq!(report["findings"][0]["id"], "wrong-move", "{report}");
}

/// This move only loses tiles. Beside a board that is put back wrongly, it could be seen to make some.
#[test]
#[ignore = "takes long, and needs python3"]
fn a_wrong_move_is_not_shown_on_another_branchs_board() {
    let with_one_backup = "saved = [[0] * n for _ in range(n)]


def search(board, made):
    global answer
    answer = max(answer, largest(board))
    if made == 5:
        return
    for r in range(n):
        saved[r][:] = board[r]
    for move in (up, down, left, right):
        move(board)
        search(board, made + 1)
        for r in range(n):
            board[r][:] = saved[r]";
    let slip = ("board[r][c - far] = tile", "board[r][max(c - far - 1, 0)] = tile");
    let report = searching(with_one_backup, &[slip]);
    let total = |board: &Value| -> u64 {
        let rows = board.as_array().unwrap().iter().flat_map(|it| it.as_array().unwrap());
        rows.map(|it| it.as_u64().unwrap()).sum()
    };
    let wrong = &report["findings"][0];
    assert!(
        wrong["id"] == "wrong-move" && total(&wrong["got"]) < total(&wrong["before"]),
        "{report}"
    );
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_recursion_that_only_lists_sequences_is_no_draft() {
    let by_sequences = "def search(board, made, moves=()):
    global answer
    if made < 5:
        for move in (left, right, up, down):
            search(board, made + 1, (*moves, move))
        return
    saved = [row[:] for row in board]
    for move in moves:
        move(board)
    answer = max(answer, largest(board))
    board[:] = saved";
    let report =
        searching(by_sequences, &[("board[r + far + 1][c] *= 2", "board[r + far + 1][c] *= 4")]);
    assert_eq!(ids(&report, "findings"), ["wrong-move"], "{report}");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_draft_is_told_what_it_lacks() {
    let lacks = |changes: &[(&str, &str)], words| {
        let finding = first(FOUR_WAYS, changes);
        assert_eq!(finding["id"], "unfinished", "{finding}");
        assert_says(&finding, words);
        finding
    };
    let descent = "search(moved, made + 1)";
    lacks(&[(descent, "answer = max(answer, largest(moved))")], "There is no search");
    lacks(&[("print(answer)", "")], "No statement prints");
    lacks(
        &[(
            "        move(moved)\n        search(moved, made + 1)",
            "        answer = largest(board)",
        )],
        "No move is made",
    );
    let finding = lacks(&[(descent, "search(board, made + 1)")], "never written back");
    assert_found(&finding, "unfinished", line_of(FOUR_WAYS, descent), Among);
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_whole_program_with_a_slip_is_no_draft() {
    for slip in [("MOVES = 5", "MOVES = 1"), ("*= 2", "*= 0"), ("in range(4)", "in range(1)")] {
        let report = verify(MODEL, &[slip], &["--cases", "40"]);
        assert!(!ids(&report, "findings").contains(&"unfinished"), "{report}");
    }
}

#[test]
fn a_draft_that_only_reads_is_told_so() {
    let draft = "fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let row = |line: &str| line.split(' ').map(|it| it.parse().unwrap()).collect();
    let board: Vec<Vec<u32>> = text.lines().skip(1).map(row).collect();
    let _side = board.len();
}";
    let report = Sandbox::new().write("a.rs", draft).verify(&["a.rs", UNOPTIMISED]);
    assert_says(&report["findings"][0], "No move is made");
    assert_says(&report["findings"][0], "No statement prints");
}

/// Until it dies, a board in the middle of a move is seen far more often than one at rest.
#[test]
#[ignore = "takes long, and needs python3"]
fn a_crash_after_the_first_sequence_makes_no_right_move_look_wrong() {
    let program = "n = int(input())
grid = [list(map(int, input().split())) for _ in range(n)]
def settle(cells, tiles):
    at = 0
    for tile in tiles:
        r, c = cells[at]
        if grid[r][c] not in (0, tile):
            at += 1
            r, c = cells[at]
        at += grid[r][c] == tile
        grid[r][c] += tile
def search(made):
    global grid, best
    if made == 5:
        best = max(best, max(map(max, grid)))
        return
    kept = [row[:] for row in grid]
    for way in range(4):
        for i in range(n):
            cells = [(i, j) if way > 1 else (j, i) for j in range(n)][::1 - way % 2 * 2]
            tiles = [grid[r][c] for r, c in cells if grid[r][c]]
            for r, c in cells:
                grid[r][c] = 0
            settle(cells, tiles)
        search(made + 1)
        grid = [row[:] for row in kept]
search(0)
print(best)
";
    let report = Sandbox::new().write("a.py", program).verify(&["a.py"]);
    assert_eq!(ids(&report, "findings"), ["crash"], "{report}");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn tiles_that_are_kept_as_their_lengths_in_bits_are_not_misread() {
    let program = "n = int(input())
boards = [[[0] * n for _ in range(n)] for _ in range(6)]
boards[0] = [[int(word).bit_length() for word in input().split()] for _ in range(n)]
def search(depth):
    if depth == 4:
        return max(map(max, boards[depth]))
    best = 0
    for way in range(4):
        for line in range(n):
            places = [(line, at) if way < 2 else (at, line) for at in range(n)][:: 1 - way % 2 * 2]
            tiles = [boards[depth][r][c] for r, c in places if boards[depth][r][c]]
            for r, c in places:
                tile = tiles.pop(0) if tiles else 0
                boards[depth + 1][r][c] = tiles.pop(0) + 1 if tiles and tiles[0] == tile else tile
        best = max(best, search(depth + 1))
    return best
print(1 << search(0) - 1)
";
    let report = Sandbox::new().write("a.py", program).verify(&["a.py"]);
    assert!(ids(&report, "causes").contains(&"too-few-moves"), "{report}");
    assert!(!ids(&report, "findings").contains(&"input-misread"), "{report}");
}
