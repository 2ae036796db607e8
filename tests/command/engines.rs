//! `verify-engine`, on an engine that never flushes and on the reference adapters.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_ended, fixture, ids, repo};
use crate::snapshot::snapshot;

fn verify(how: &str) -> Value {
    let flags = ["--max-tile", "64", "--time-limit", "1", "--", &fixture("piped_engine"), how];
    Sandbox::new().json("verify-engine", &flags)
}

/// A sandbox with the reference engines in it, and one change made to one of them.
pub fn reference(name: &str, from: &str, to: &str) -> Sandbox {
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
    assert_eq!(
        sandbox.json("verify-engine", &["--cases", "30000", "adapter.py"])["verdict"],
        "passed"
    );
    assert_eq!(sandbox.json("verify-engine", &["--game", "game_adapter.py"])["verdict"], "passed");
    assert_eq!(sandbox.list(""), before);
}

#[test]
#[ignore = "needs python3"]
fn a_game_that_forgets_its_score_is_shrunk_and_drawn() {
    let sandbox = reference("engine.py", "self.score += gain", "self.score = gain");
    let args = ["verify-engine", "--game", "game_adapter.py", "--no-trace"];
    snapshot("game_report", &sandbox.run(&args).stdout);
}

#[test]
#[ignore = "needs node"]
fn the_javascript_adapter_passes_until_its_directions_are_mixed_up() {
    assert_eq!(
        reference("", "", "").json("verify-engine", &["--cases", "30000", "adapter.cjs"])["verdict"],
        "passed"
    );
    let sandbox = reference(
        "adapter.cjs",
        r#"["up", "right", "down", "left"]"#,
        r#"["right", "up", "down", "left"]"#,
    );
    snapshot("engine_report", &sandbox.run(&["verify-engine", "adapter.cjs"]).stdout);
    let report = sandbox.json("verify-engine", &["--size", "1x2", "--no-trace", "adapter.cjs"]);
    snapshot("engine_report_json", &report["counterexample"].to_string());
}

#[test]
fn an_engine_that_dies_as_it_starts_is_blamed_for_no_board() {
    let report = verify("lacks-a-module");
    assert_ended(&report, "runtime_error", "no module named numpy");
    assert_eq!((&report["cases_run"], &report["counterexample"]), (&json!(0), &Value::Null));
}

#[test]
#[ignore = "takes long"]
fn an_engine_that_is_slow_to_start_and_then_crashes_is_not_called_slow() {
    let engine = fixture("piped_engine");
    let flags = ["--size", "1x4", "--max-tile", "16", "--", &engine, "dozes-and-crashes"];
    assert_ended(&Sandbox::new().json("verify-engine", &flags), "runtime_error", "two pairs");
}

#[test]
#[cfg(unix)]
fn time_that_the_harness_is_suspended_for_does_not_count() {
    use rustix::process::{Pid, Signal, kill_process};

    let (sandbox, engine) = (Sandbox::new(), fixture("piped_engine"));
    let mut command = sandbox.command(&["verify-engine", "--cases", "1", "--time-limit", "0.2"]);
    command.args(["--", &engine, "naps"]);
    let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    let signal = |signal| kill_process(Pid::from_child(&child), signal).unwrap();
    crate::sandbox::eventually(|| sandbox.path("napping").exists());
    // The harness must have started its clock.
    std::thread::sleep(std::time::Duration::from_millis(400));
    signal(Signal::STOP);
    std::thread::sleep(std::time::Duration::from_millis(2500));
    signal(Signal::CONT);
    sandbox.write("woken", "");
    assert!(child.wait().unwrap().success());
}

/// An engine for boards of one cell, in two files, passes among other programs.
fn passes_with_its_neighbour(files: [(&str, &str); 3]) {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, text)| _ = sandbox.write(name, text));
    let report = sandbox.json("verify-engine", &["--size", "1x1", "--cases", "8", files[0].0]);
    assert_eq!(report["verdict"], "passed", "{report}");
}

#[test]
#[ignore = "takes long, and needs a JDK, gcc and go"]
fn an_engine_is_built_with_the_files_that_it_needs() {
    let adapter = "package game; public class Adapter { public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        while (in.hasNextLine()) System.out.println(Engine.move(in.nextLine().split(\" \")[3])); } }";
    let engine = "package game; class Engine { static String move(String cell) { return cell; } }";
    passes_with_its_neighbour([
        ("src/game/Adapter.java", adapter),
        ("src/game/Engine.java", engine),
        ("src/game/Draft.java", "{"),
    ]);
    passes_with_its_neighbour([
        ("Adapter.java", adapter),
        ("Engine.java", engine),
        ("EngineTest.java", "{"),
    ]);
    passes_with_its_neighbour([
        (
            "adapter.go",
            "package main\nimport \"fmt\"\nfunc main() { var s string; for { if _, e := fmt.Scan(&s, &s, &s, &s); e != nil { return }; fmt.Println(move(s)) } }",
        ),
        ("engine.go", "package main\nfunc move(cell string) string { return cell }"),
        ("play.go", "package main\nfunc main() {}"),
    ]);
    passes_with_its_neighbour([
        (
            "adapter.c",
            "#include <stdio.h>\nint move(int);\nint main() { int n; while (scanf(\"%*s %*d %*d %d\", &n) == 1) printf(\"%d\\n\", move(n)); }",
        ),
        ("engine.c", "int move(int cell) { return cell; }"),
        ("play.c", "int main() {}"),
    ]);
}

#[test]
#[ignore = "needs kotlinc"]
fn so_is_one_in_kotlin() {
    passes_with_its_neighbour([
        (
            "Adapter.kt",
            "fun main() = generateSequence(::readLine).forEach { println(move(it.split(' ')[3])) }",
        ),
        ("Engine.kt", "fun move(cell: String) = cell"),
        ("Play.kt", "fun main() {}"),
    ]);
}

#[test]
#[ignore = "needs swiftc"]
fn so_is_one_in_swift() {
    passes_with_its_neighbour([
        (
            "adapter.swift",
            "while let line = readLine() { print(slide(line.split(separator: \" \")[3])) }",
        ),
        ("engine.swift", "func slide(_ cell: Substring) -> Substring { cell }"),
        ("main.swift", "print(1)"),
    ]);
}
