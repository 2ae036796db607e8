//! `verify-engine`, on an engine that never flushes and on the reference adapters.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_ended, fixture, ids, repo};
use crate::snapshot::snapshot;

fn verify(how: &str) -> Value {
    let flags = ["--max-tile", "64", "--time-limit", "1", "--", &fixture("piped_engine"), how];
    Sandbox::new().json("verify-engine", &flags)
}

/// A sandbox with the reference engines in it, and one change made to one of them.
fn reference(name: &str, from: &str, to: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for file in sandbox.list(repo("reference/engines")) {
        let Ok(text) = std::fs::read_to_string(repo(&format!("reference/engines/{file}"))) else {
            continue;
        };
        assert!(file != name || text.contains(from));
        sandbox.write(&file, if file == name { text.replace(from, to) } else { text });
    }
    sandbox
}

#[test]
fn an_engine_that_never_flushes_passes_from_its_source() {
    let flags = [
        "--size",
        "2x3",
        "--size",
        "4x4",
        "--max-tile",
        "256",
        &repo("tests/fixtures/piped_engine.rs"),
    ];
    assert_eq!(Sandbox::new().json("verify-engine", &flags)["verdict"], "passed");
}

#[test]
fn each_failure_is_reported_with_the_request_that_caused_it() {
    let failures = [
        ("errs", "wrong_answer", ""),
        ("garbles", "wrong_answer", "stands where CELL is due"),
        ("crashes", "runtime_error", "two pairs"),
        ("quits", "no_output", "without replying"),
        ("hangs", "time_limit", "CPU time"),
    ];
    for (how, verdict, words) in failures {
        let report = verify(how);
        assert_ended(&report, verdict, words);
        let requests = &report["counterexample"]["requests"];
        assert_eq!(*requests, json!(["right 4 4 8 8 4 4 0 0 0 0 0 0 0 0 0 0 0 0"]), "{how}");
    }
}

#[test]
fn other_text_and_a_loop_that_ends_early_are_pointed_out() {
    assert_ended(&verify("banner"), "wrong_answer", "Hello from my engine");
    assert_ended(&verify("says-goodbye"), "extra_output", "Goodbye");
    let report = verify("answers-once");
    assert_ended(&report, "no_output", "");
    assert_eq!(
        (&report["cases_run"], ids(&report, "observations")),
        (&json!(2), vec!["depends-on-earlier-requests"])
    );
}

#[test]
#[ignore = "needs python3"]
fn the_python_adapters_pass_and_leave_nothing_behind() {
    let sandbox = reference("", "", "");
    let before = sandbox.list("");
    assert_eq!(sandbox.json("verify-engine", &["adapter.py"])["verdict"], "passed");
    assert_eq!(sandbox.json("verify-engine", &["--game", "game_adapter.py"])["verdict"], "passed");
    assert_eq!(sandbox.list(""), before);
}

#[test]
#[ignore = "needs python3"]
fn a_game_that_forgets_its_score_is_shrunk_and_drawn() {
    let sandbox = reference("engine.py", "self.score += gain", "self.score = gain");
    snapshot("game_report", &sandbox.run(&["verify-engine", "--game", "game_adapter.py"]).stdout);
}

#[test]
#[ignore = "needs node"]
fn the_javascript_adapter_passes_until_its_directions_are_mixed_up() {
    assert_eq!(reference("", "", "").json("verify-engine", &["adapter.cjs"])["verdict"], "passed");
    let sandbox = reference(
        "adapter.cjs",
        r#"["up", "right", "down", "left"]"#,
        r#"["right", "up", "down", "left"]"#,
    );
    snapshot("engine_report", &sandbox.run(&["verify-engine", "adapter.cjs"]).stdout);
    let report = sandbox.json("verify-engine", &["--size", "1x2", "adapter.cjs"]);
    snapshot("engine_report_json", &report["counterexample"].to_string());
}
