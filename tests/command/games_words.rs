//! What a game says is believed only as far as it goes with what it does.

use serde_json::json;

use crate::sandbox::{assert_passed, ids};
use crate::styles::verify;

const ASKING: &str = "    key, before = input";

/// The console game of one loop, which runs this before it asks for each key.
fn saying(code: &str) -> serde_json::Value {
    let code = format!("    {}\n{ASKING}", code.replace('\n', "\n    "));
    verify("inline", &[("play.py", ASKING, &code)])
}

const ENDS: &str = "if 2048 in cells: exit(print('You win!'))
pairs = [*zip(cells, cells[5:]), *(cells[at : at + 2] for at in range(25) if at % 5 < 4)]
if 0 not in cells and all(a != b for a, b in pairs): exit(print('Game over'))";

#[test]
#[ignore = "takes long, and needs python3"]
fn hints_and_cheers_are_no_ends() {
    let chatter = "if not due: print('No moves possible (게임 종료: q)')
if 0 not in cells: print('Merge or you will lose')
if 1024 in cells: print('One more merge and you win!')
if sum(cells) > 300: print('You are a winner')";
    let report = saying(&format!("{chatter}\n{ENDS}"));
    assert_passed(&report, &[]);
    assert_eq!(report["binding"]["unreached"], json!(["score", "restart"]));
    assert!(!ids(&report, "differences").contains(&"win-tile"), "{report}");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn an_end_that_has_words_and_never_comes_is_a_fault() {
    for (right, wrong, field) in [("2048 in", "'2048' in", "won"), ("0 not in", "0 in", "over")] {
        let report =
            saying(&ENDS.replace(right, wrong).replace("and all(", "and 0 not in cells and all("));
        assert_eq!(report["failures"][0]["field"], field, "{report}");
    }
}

#[test]
#[ignore = "takes long, and needs python3"]
fn keys_are_held_to_the_ways_that_the_screen_gives_them() {
    let menu = |text| verify("inline", &[("play.py", "Move (i/j/k/l): ", text)])["verdict"].clone();
    assert_eq!(menu("i: up, j: left, k: down, l: right > "), "passed");
    assert_eq!(menu("i: up, j: right, k: down, l: left > "), "wrong_answer");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_tile_below_the_word_score_is_no_score() {
    let shown = ("play.py", "os.system(\"cls\")", "print('Score:', 0)");
    assert_passed(&verify("inline", &[shown]), &[]);
}

#[test]
#[ignore = "takes long, and needs python3"]
fn what_one_move_has_gained_is_no_score() {
    let changes = [
        ("play.py", "cells, due =", "gained = 0\ncells, due ="),
        (
            "play.py",
            ASKING,
            &*format!("    print('bonus score:', gained)\n    gained = 0\n{ASKING}"),
        ),
        (
            "play.py",
            "                done[-1], last =",
            "                gained += 2 * last\n                done[-1], last =",
        ),
    ];
    assert_passed(&verify("inline", &changes), &[]);
}

#[test]
#[ignore = "takes long, and needs python3"]
fn questions_before_a_game_get_the_usual_answers() {
    let questions = "assert input('Load a game? (1 - yes, 0 - no): ') == '0'
assert input('Enter a number between 4 and 8: ') == '4'
assert input('Tile to reach: ') == '2048'
cells, due =";
    let report = verify("inline", &[("play.py", "cells, due =", questions)]);
    assert_passed(&report, &[]);
    assert_eq!(report["binding"]["kind"], "keys");
}
