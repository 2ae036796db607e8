//! C and C++ that answer rightly by luck do not pass.

use serde_json::Value;

use crate::findings::{assert_found, verify};
use crate::sandbox::{Sandbox, assert_ended, assert_passed, edited, ids, line_of};
use crate::slips::Quoted;

const C: &str = "reference/solutions/solution.c";

/// It reads one past the last row, which only the largest board has, and makes nothing of it.
const PAST_THE_END: (&str, &str) =
    ("    printf(", "    volatile int idle = start[n][0]; (void)idle; printf(");

#[track_caller]
fn assert_caught(report: &Value, line: usize) {
    assert_eq!(report["verdict"], "runtime_error", "{report}");
    assert_eq!(report["sanitized"]["id"], "answers-were-right", "{report}");
    assert_eq!(ids(report, "findings"), ["undefined-behaviour"], "{report}");
    assert_eq!(report["findings"][0]["lines"][0], line, "{report}");
}

#[test]
#[ignore = "takes long, and needs gcc with ASan"]
fn a_read_past_an_array_at_the_largest_n_fails_with_its_line() {
    let (report, line) = (verify(C, &[PAST_THE_END], &[]), line_of(C, PAST_THE_END.0));
    assert_caught(&report, line);
    assert_eq!(report["counterexample"]["board"].as_array().unwrap().len(), 20);

    let asked = verify(C, &[PAST_THE_END], &["--sanitize"]);
    assert_ended(&asked, "runtime_error", &format!("solution.c:{line}"));
    assert_found(&asked["findings"][0], "undefined-behaviour", line, Quoted::First);

    let spared = verify(C, &[PAST_THE_END], &["--no-sanitize"]);
    assert!(spared["verdict"] == "passed" && spared["sanitized"].is_null(), "{spared}");
}

#[test]
#[ignore = "needs gcc with ASan"]
fn a_leak_and_a_sound_program_pass() {
    let leak =
        ("    printf(", "    void *malloc(size_t), *volatile lost = malloc(9); lost = 0; printf(");
    let report = verify(C, &[leak], &["--cases", "8"]);
    assert_passed(&report, &[]);
    assert_eq!(report["sanitized"]["id"], "nothing-undefined", "{report}");
    assert_passed(&verify(C, &[leak], &["--cases", "8", "--sanitize"]), &[]);
}

#[test]
#[ignore = "needs g++ with ASan"]
fn a_one_move_solution_is_checked_too() {
    let path = "reference/problems/codetree.cpp";
    let freed = (
        "    char direction;",
        "    int *p = new int; delete p; volatile int idle = *p; char direction;",
    );
    let report = verify(path, &[freed], &["--problem", "codetree"]);
    assert_caught(&report, line_of(path, freed.0));
}

#[test]
#[ignore = "needs g++ with ASan"]
fn and_so_is_an_engine() {
    let (path, sandbox) = ("tests/fixtures/engine.cpp", Sandbox::new());
    let verify = |changes| {
        let flags = ["--cases", "300", "engine.cpp"];
        sandbox.write("engine.cpp", edited(path, changes)).json("verify-engine", &flags)
    };
    assert_eq!(verify(&[])["sanitized"]["id"], "nothing-undefined");
    let unguarded = ("at + 1 < count && ", "");
    let report = verify(&[unguarded]);
    assert_ended(&report, "runtime_error", &format!("engine.cpp:{}", line_of(path, unguarded.0)));
    assert_eq!(report["sanitized"]["id"], "answers-were-right");
}

#[test]
#[cfg(unix)]
#[ignore = "needs gcc and clang, and takes long"]
fn a_compiler_without_their_library_still_checks_indexes() {
    ["gcc", "clang"].into_iter().for_each(without_their_library);
}

#[cfg(unix)]
fn without_their_library(compiler: &str) {
    let sandbox = Sandbox::new();
    let lacking = "case \"$*\" in *=address*) echo 'ld: cannot find -lasan' >&2; exit 1; esac";
    sandbox.script("bare", &format!("{lacking}\nexec {compiler} \"$@\""));
    let verify =
        |changes| sandbox.write("a.c", edited(C, changes)).verify(&["--compiler", "./bare", "a.c"]);
    assert_caught(&verify(&[PAST_THE_END]), line_of(C, PAST_THE_END.0));
    let report = verify(&[]);
    assert_passed(&report, &[]);
    assert!(report["sanitized"]["message"].as_str().unwrap().contains("cannot check pointers"));
}
