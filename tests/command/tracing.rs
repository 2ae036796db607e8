//! When boards are followed, what the page shows of it, and where it gives up.

use serde_json::{Value, json};

use crate::findings::verify;
use crate::sandbox::{Sandbox, edited, fixture, ids, line_of};
use crate::snapshot::snapshot;

const WRONG: &str = "reference/wrong/overwrites.py";
const RIGHT: &str = "reference/solutions/solution.py";

#[track_caller]
fn assert_unfollowed(report: &Value, why: Option<&str>) {
    assert!(report["findings"] == json!([]) && report["trace"].is_null(), "{report}");
    assert_eq!(report["unfollowed"]["id"].as_str(), why, "{report}");
}

#[test]
fn a_command_is_not_followed_and_says_so_only_if_asked() {
    let (sandbox, faulty) = (Sandbox::new(), fixture("faulty"));
    assert_unfollowed(&sandbox.verify(&["--", &faulty, "merges-again"]), None);
    let asked = sandbox.verify(&["--trace", "--cases", "1", "--", &faulty]);
    assert_unfollowed(&asked, Some("no-probes"));
}

#[test]
#[ignore = "takes long, and needs python3"]
fn tracing_changes_no_verdict_and_no_counterexample() {
    let [with, without] = [&[][..], &["--no-trace"]].map(|flags| verify(WRONG, &[], flags));
    assert_unfollowed(&without, None);
    assert_eq!(ids(&with, "findings"), ["wrong-move"]);
    for field in ["verdict", "cases_run", "counterexample"] {
        assert_eq!(with[field], without[field]);
    }
    assert_unfollowed(&verify(RIGHT, &[], &["--cases", "2"]), None);
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_finding_leads_one_screen_in_either_language() {
    let sandbox = Sandbox::new();
    sandbox.write("overwrites.py", edited(WRONG, &[]));
    let cut = (
        "    largest = 0\n",
        "    if moves_left == 2 and not board[0][0]:\n        return 0\n    largest = 0\n",
    );
    sandbox.write("cuts.py", edited(RIGHT, &[cut]));
    for (file, lang) in [("overwrites", "en"), ("overwrites", "ko"), ("cuts", "en")] {
        let ran = sandbox.run(&["verify", &format!("{file}.py"), "--lang", lang]);
        assert!(ran.code == 1 && ran.stdout.lines().count() <= 24, "{}", ran.stdout);
        snapshot(&format!("finding_{file}_{lang}"), &ran.stdout);
    }
}

#[test]
#[ignore = "needs python3"]
fn source_is_quoted_as_text_whatever_its_encoding_and_line_ends() {
    let marked =
        ("= tile\n                cursor", "= tile  # 덮어씀 \x1b[2J\n                cursor");
    let text = format!("# 똠방각하 풀이\n{}", edited(WRONG, &[marked])).replace('\n', "\r\n");
    let sandbox = Sandbox::new();
    let ran = sandbox.write("a.py", encoding_rs::EUC_KR.encode(&text).0).run(&["verify", "a.py"]);
    assert!(
        ran.stdout.contains(r"20 | moved[r][cursor] = tile  # 덮어씀 \u{1b}[2J"),
        "{}",
        ran.stdout
    );
    assert!(!ran.stdout.contains('\x1b'));
}

#[test]
#[ignore = "needs python3"]
fn a_copy_that_answers_otherwise_accuses_nothing() {
    let shy = ("print(best(", "print(('oracle2048' not in globals()) + best(");
    let report = verify(WRONG, &[shy], &[]);
    assert_unfollowed(&report, Some("copy-differs"));
    assert_eq!(report["verdict"], "wrong_answer");
}

#[test]
#[ignore = "needs gcc"]
fn a_copy_that_does_not_build_leaves_the_report_as_it_was() {
    let changes = [("turns < 4", "turns < 3"), ("static int n;", "static int n, o2048_at;")];
    let report = verify("tests/fixtures/traced/stacked.c", &changes, &[]);
    assert_unfollowed(&report, Some("copy-does-not-build"));
    assert!(report["counterexample"].is_object(), "{report}");
}

#[test]
#[ignore = "needs python3"]
fn a_program_that_never_moves_is_told_so_in_plain_words() {
    let report = verify(RIGHT, &[("best(board, MOVES)", "best(board, 0)")], &[]);
    assert_eq!(ids(&report, "findings"), ["unfinished"]);
    assert!(report["findings"][0]["message"].as_str().unwrap().contains("No move is made"));
    let causes = report["causes"].as_array().unwrap();
    let is_plain = causes[0]["message"].as_str().unwrap().contains("prints the starting maximum");
    assert!(causes.len() == 1 && is_plain, "{report}");

    let report = verify(RIGHT, &[("best(board, MOVES)", "16")], &[]);
    assert_eq!(ids(&report, "observations"), ["always-the-same"]);
}

#[test]
#[ignore = "needs python3"]
fn the_trace_chooses_among_causes_that_answers_cannot_tell_apart() {
    let never = ("elif tilted[cursor] == tile:", "elif False:");
    let report = verify(RIGHT, &[never], &[]);
    assert_eq!(
        (ids(&report, "findings"), ids(&report, "causes")),
        (vec!["wrong-move"], vec!["never-merges"])
    );
}

#[test]
#[ignore = "needs python3"]
fn a_cause_is_not_guessed_at_beside_a_finding_of_a_lost_answer() {
    let changes = [
        ("MOVES = 5", "MOVES = 5\nmade = {0}"),
        (
            "            cursor += 1\n        else",
            "            made.add(tilted[cursor])\n            cursor += 1\n        else",
        ),
        ("print(best(board, MOVES))", "best(board, MOVES)\n    print(max(made))"),
    ];
    let report = verify(RIGHT, &changes, &[]);
    assert_eq!(ids(&report, "findings"), ["answer-not-recorded"], "{report}");
    assert!(!ids(&report, "causes").contains(&"ignores-starting-tiles"), "{report}");
}

#[test]
#[ignore = "needs python3, and takes long"]
fn what_keeps_it_from_following_is_told_as_it_is() {
    let long = format!("{}def move", "# A long tale.\n".repeat(8000));
    let report = verify(WRONG, &[("def move", &long)], &[]);
    assert!(report["unfollowed"]["message"].as_str().unwrap().contains("too long"), "{report}");

    // Only the copy has this file, and its next run cannot be given another.
    let blocks = "import os\nif os.path.isfile('oracle2048-watch'):\n    \
        os.chdir('..'); os.rename(os.environ['PWD'], 'gone'); open(os.environ['PWD'], 'w')\ndef move";
    if cfg!(unix) {
        assert_unfollowed(&verify(WRONG, &[("def move", blocks)], &[]), Some("tracing-failed"));
    }
}

#[test]
fn a_solution_in_rust_is_followed_through_its_moves_and_its_borrows() {
    let path = "tests/fixtures/traced/cloned.rs";
    for right in [path, "reference/solutions/solution.rs"] {
        let report = verify(right, &[], &["--trace"]);
        assert!(
            report["trace"]["moves"].as_u64() > Some(100) && report["findings"] == json!([]),
            "{report}"
        );
    }
    for (slip, id) in [
        (("depth == 5", "depth == 4"), "move-not-tried"),
        (("side - 1 - c", "side - c"), "crash"),
        (("*= 2", "*= 4"), "wrong-move"),
    ] {
        let finding = &verify(path, &[slip], &[])["findings"][0];
        assert_eq!(
            (&finding["id"], &finding["lines"][0]),
            (&id.into(), &line_of(path, slip.0).into())
        );
        assert_eq!(finding["file"], "cloned.rs");
    }
}
