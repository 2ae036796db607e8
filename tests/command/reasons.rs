//! Whatever explains a failure is in the report, and nothing that does not.

use serde_json::Value;

use crate::sandbox::{Sandbox, UNOPTIMISED, assert_ended, ids, line_of, model};

fn verify(name: &str, changes: &[(&str, &str)], flags: &[&str]) -> Value {
    Sandbox::new().write(name, model(name, changes)).verify(&[flags, &[name]].concat())
}

fn rust(changes: &[(&str, &str)]) -> Value {
    verify("solution.rs", changes, &[UNOPTIMISED, "--time-limit", "20"])
}

#[test]
fn a_thread_that_dies_is_quoted_though_the_exit_code_is_0() {
    let in_thread =
        "fn main() { _ = std::thread::spawn(|| panic!(\"out of tiles\")).join(); }\nfn old()";
    let sandbox = Sandbox::new();
    sandbox.write("a.rs", model("solution.rs", &[("fn main()", in_thread)]));
    assert_ended(&sandbox.verify(&[UNOPTIMISED, "a.rs"]), "no_output", "out of tiles");
    let page = |flag| sandbox.run(&["verify", UNOPTIMISED, flag, "a.rs"]).stdout;
    assert!(page("--no-trace").contains("| out of tiles"));
    assert!(page("--trace").contains("It crashes. out of tiles"));
}

#[test]
#[cfg(unix)]
fn so_is_a_program_that_gives_up_on_standard_output() {
    let report = Sandbox::new().verify(&["--", "sh", "-c", "echo no memory left; exit 1"]);
    assert_ended(&report, "runtime_error", "no memory left");
}

#[test]
#[ignore = "needs g++"]
fn a_function_that_lacks_its_return_is_pointed_at() {
    let report = verify(
        "solution.cpp",
        &[("void search(", "int search("), ("<= best) return;", "<= best) return 0;")],
        &[],
    );
    assert_eq!(report["findings"].as_array().unwrap().len(), 1, "{report}");
    let finding = &report["findings"][0];
    assert_eq!(
        finding["lines"][0],
        line_of("reference/solutions/solution.cpp", "void search("),
        "{report}"
    );
    assert!(finding["message"].as_str().unwrap().contains("without returning"), "{report}");
}

#[test]
#[ignore = "needs gcc, g++ and python3"]
fn a_file_without_main_or_without_code_is_called_that() {
    let report = verify("solution.c", &[("int main", "int run")], &[]);
    assert_ended(&report, "compile_error", "there is no `int main()`");
    for (name, comment, verdict) in
        [("solution.cpp", "//", "compile_error"), ("solution.py", "#", "no_output")]
    {
        let text =
            model(name, &[]).lines().map(|line| format!("{comment} {line}\n")).collect::<String>();
        let report = Sandbox::new().write(name, text).verify(&["--no-trace", name]);
        assert!(
            report["verdict"] == verdict && ids(&report, "warnings") == ["no-code"],
            "{report}"
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn a_traceback_shows_the_users_frames_whole() {
    let deep =
        "nest = []\n    for _ in range(5000): nest = [nest]\n    __import__('copy').deepcopy(nest)";
    let report = verify("solution.py", &[("cursor = 0", deep)], &["--no-trace"]);
    let detail: Vec<&str> = report["detail"].as_str().unwrap().lines().collect();
    assert!(
        detail[1].starts_with("  File \"solution.py\"") && detail[4].contains("deepcopy(nest)"),
        "{report}"
    );
    assert!(detail[5].starts_with("RecursionError"), "{report}");
}

#[test]
fn a_constant_and_a_count_of_tests_are_each_called_that() {
    let constant = rust(&[("fn main()", "fn main() { println!(\"16\") }\nfn old()")]);
    assert_eq!(
        (ids(&constant, "causes"), ids(&constant, "observations")),
        (vec![], vec!["always-the-same"])
    );

    let report = rust(&[("split_whitespace()", "split_whitespace().skip(1)")]);
    assert_eq!(
        (ids(&report, "causes"), ids(&report, "observations")),
        (vec![], vec!["reads-test-count"])
    );
}

#[test]
#[cfg(unix)]
fn nothing_is_said_of_answers_that_were_never_given() {
    let crash = rust(&[("row[col]", "row[col + 1]")]);
    assert_eq!((&crash["verdict"], ids(&crash, "observations")), (&"runtime_error".into(), vec![]));
    // It prints the board, and no answer.
    let echo = Sandbox::new().verify(&["--", "cat"]);
    assert_eq!(
        (ids(&echo, "causes"), ids(&echo, "observations")),
        (vec![], vec!["among-other-numbers"])
    );
}

#[test]
#[cfg(unix)]
fn text_that_may_be_executed_is_not_given_to_a_shell() {
    let sandbox = Sandbox::new();
    sandbox.write("Program.cs", "touch harm\n");
    assert!(sandbox.program("chmod", &["777", "Program.cs"]).status().unwrap().success());
    sandbox.run(&["verify", "Program.cs"]).refused(2, "-- COMMAND");
    assert_eq!(sandbox.list(""), ["Program.cs"]);
}
