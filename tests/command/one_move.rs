//! The one-move problems: right solutions pass, and wrong ones are caught, shrunk and named.

use oracle2048::internals::faults::catalogue;
use oracle2048::internals::problem::PROBLEMS;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_ended, assert_passed, fixture, ids, repo};

const ALL: [&str; 4] = ["kattis", "codetree", "swea-6109", "codejam"];

fn verify(problem: &str, faults: &[&str]) -> Value {
    let program = fixture("one_move");
    Sandbox::new().verify(&[&["--problem", problem, "--", &program, problem], faults].concat())
}

fn input(report: &Value) -> &str {
    report["counterexample"]["input"].as_str().unwrap()
}

#[track_caller]
fn assert_named(report: &Value, cause: &str, words: &str) {
    let message = report["causes"][0]["message"].as_str().unwrap_or("");
    assert!(report["verdict"] == "wrong_answer" && ids(report, "causes") == [cause], "{report}");
    assert!(message.contains(words), "{report}");
}

/// Each file is named after its problem.
fn assert_models_pass(is_chosen: fn(&str) -> bool) {
    let (sandbox, files) = (Sandbox::new(), Sandbox::new().list(repo("reference/problems")));
    let names: Vec<&str> = files.iter().map(|file| file.split('.').next().unwrap()).collect();
    let unmodelled =
        PROBLEMS.iter().find(|it| it.task.format().is_some() && !names.contains(&it.name));
    assert!(unmodelled.is_none(), "{unmodelled:?}");
    for (file, name) in files.iter().zip(names).filter(|(file, _)| is_chosen(file)) {
        let path = repo(&format!("reference/problems/{file}"));
        assert_passed(&sandbox.verify(&["--problem", name, &path]), &[]);
    }
}

#[test]
fn the_model_in_rust_passes() {
    assert_models_pass(|file| file.ends_with(".rs"));
}

#[test]
#[ignore = "takes long, and needs python3, g++ and javac"]
fn the_other_models_pass() {
    assert_models_pass(|file| !file.ends_with(".rs"));
}

#[test]
#[ignore = "needs python3"]
fn a_board_that_is_run_warm_and_fresh_counts_once() {
    let model = repo("reference/problems/kattis.py");
    let ran = Sandbox::new().run(&["verify", "--problem", "kattis", "--cases", "20", &model]);
    assert!(ran.stdout.contains("- 20 boards;"), "{ran:?}");
}

#[test]
fn spaces_and_line_ends_do_not_matter() {
    for problem in ALL {
        let report = verify(problem, &["odd-spacing"]);
        assert_passed(&report, &[]);
        assert!(report["cases_run"].as_u64() <= Some(300), "{report}");
    }
}

#[test]
#[ignore = "takes long"]
fn every_merge_fault_is_caught_and_named_in_each_format() {
    let of_the_move =
        catalogue().filter(|fault| fault.is_of_the_move()).map(|fault| fault.kind.id());
    for fault in of_the_move.chain(["never-slides", "compares-by-identity"]) {
        ALL.iter().for_each(|problem| assert_named(&verify(problem, &[fault]), fault, ""));
    }
}

#[test]
fn a_counterexample_is_one_line_with_the_text_that_reproduces_it() {
    let report = verify("swea-6109", &["merges-again"]);
    let due = json!({
        "board": [[2, 2, 4], [0, 0, 0], [0, 0, 0]],
        "direction": "left",
        "expected": [[4, 4, 0], [0, 0, 0], [0, 0, 0]],
        "got": [[8, 0, 0], [0, 0, 0], [0, 0, 0]],
        "input": "1\n3 left\n2 2 4\n0 0 0\n0 0 0\n",
        "output": "#1\n8 0 0\n0 0 0\n0 0 0",
    });
    assert_eq!(report["counterexample"], due);
    assert_eq!(
        input(&verify("kattis", &["merges-again"])),
        "2 2 4 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n0\n"
    );
}

#[test]
fn wrong_directions_are_told_in_the_problems_own_words() {
    let swapped = |problem| verify(problem, &["up-and-right-swapped"]);
    assert_named(
        &swapped("kattis"),
        "wrong-directions",
        "(2 means right and goes up, 1 means up and goes right)",
    );
    assert_named(&swapped("codejam"), "wrong-directions", "(right goes up, up goes right)");
    assert_named(
        &verify("codetree", &["always-left"]),
        "wrong-directions",
        "D means down and goes left",
    );
    assert_named(
        &verify("kattis", &["right-stays-reversed"]),
        "wrong-orientation",
        "(moving right)",
    );
}

#[test]
fn wrong_directions_and_a_wrong_merge_do_not_hide_each_other() {
    let report = verify("kattis", &["up-and-right-swapped", "merges-again"]);
    assert_eq!(ids(&report, "causes"), ["wrong-directions", "merges-again"]);
}

#[test]
fn a_wrong_label_is_named_with_as_few_boards_as_show_it() {
    for (problem, fault, boards, words) in [
        ("swea-6109", "counts-from-0", "1\n", "`#0`, where `#1` is due"),
        ("swea-6109", "spaced-label", "1\n", "`# 1`, where `#1` is due"),
        ("codejam", "no-label", "1\n", "`Case #1:` is missing"),
        ("swea-6109", "no-label-for-one-cell", "1\n1 ", "`#1` is missing"),
        ("codejam", "never-counts", "2\n", "`Case #1:`, where `Case #2:` is due"),
    ] {
        let report = verify(problem, &[fault]);
        assert_named(&report, "wrong-case-label", words);
        assert!(input(&report).starts_with(boards), "{report}");
    }
}

#[test]
fn state_that_is_left_over_shrinks_to_two_small_boards() {
    let report = verify("swea-6109", &["marks-kept"]);
    assert_named(&report, "state-left-over", "");
    let lines: Vec<&str> = input(&report).lines().collect();
    assert_eq!((lines[0], lines.len()), ("2", 7), "{report}");
}

#[test]
fn what_is_no_wrong_move_gets_no_cause() {
    for (fault, verdict, observed) in [
        ("first-case-only", "wrong_answer", &["missing-answer"][..]),
        ("a-row-short", "wrong_answer", &["wrong-cell-count"]),
        ("room-for-50", "runtime_error", &["only-many-boards"]),
        ("small-buffer", "runtime_error", &["only-many-boards"]),
        ("no-line-ends", "wrong_answer", &["missing-answer"]),
        ("separators", "extra_output", &[]),
        ("debug-text", "extra_output", &[]),
        ("prints-lists", "extra_output", &[]),
    ] {
        let report = verify("swea-6109", &[fault]);
        let seen =
            (report["verdict"].as_str(), ids(&report, "causes"), ids(&report, "observations"));
        assert_eq!(seen, (Some(verdict), vec![], observed.to_vec()), "{fault}");
    }
    let glued = verify("swea-6109", &["no-line-ends"]);
    assert!(glued["observations"][0]["message"].as_str().unwrap().contains("`#2`"), "{glued}");
    assert!(input(&verify("codejam", &["room-for-50"])).starts_with("51\n"));
}

#[test]
fn an_edge_is_blamed_only_if_the_lines_between_are_spared() {
    assert_named(
        &verify("kattis", &["skips-first-line", "skips-edge-line"]),
        "skips-edge-line",
        "",
    );
    let report = verify("kattis", &["skips-two-lines"]);
    assert_eq!((ids(&report, "causes"), ids(&report, "observations").is_empty()), (vec![], false));
}

#[test]
fn other_text_hides_no_wrong_move() {
    assert_eq!(verify("kattis", &["lists-it-and-prints-the-input"])["verdict"], "wrong_answer");
    assert_named(
        &verify("codejam", &["debug-text", "prints-lists", "wrong-pair"]),
        "wrong-pair",
        "",
    );
}

#[test]
fn a_crash_among_many_boards_shrinks_to_the_one() {
    let report = verify("codejam", &["crashes-moving-down"]);
    assert_ended(&report, "runtime_error", "no way down");
    assert_eq!(
        (input(&report), &report["counterexample"]["got"]),
        ("1\n1 down\n2\n", &Value::Null)
    );
}

#[test]
fn a_fault_of_large_boards_is_found_at_the_least_size() {
    let report = verify("swea-6109", &["idle-when-large"]);
    assert!(input(&report).starts_with("1\n17 "), "{report}");
    assert!(ids(&report, "causes").is_empty(), "{report}");
    assert!(ids(&report, "observations").contains(&"only-large-boards"), "{report}");
}

#[test]
fn the_number_of_jobs_changes_nothing() {
    let program = fixture("one_move");
    for fault in ["marks-kept", "wrong-pair"] {
        let with = |jobs| {
            Sandbox::new().verify(&[
                "--problem",
                "codejam",
                "--jobs",
                jobs,
                "--",
                &program,
                "codejam",
                fault,
            ])
        };
        assert_eq!(with("1"), with("5"));
    }
}

#[test]
fn a_solution_of_another_problem_is_told_the_flag() {
    let (sandbox, program, faulty) = (Sandbox::new(), fixture("one_move"), fixture("faulty"));
    let hint = |arguments: &[&str]| {
        let report = sandbox.verify(arguments);
        let observations = report["observations"].as_array().unwrap().iter();
        let mut hints = observations.filter(|it| it["id"] == "other-problem");
        hints.next().map(|it| it["message"].as_str().unwrap().split('`').nth(1).unwrap().to_owned())
    };
    for problem in ALL {
        assert_eq!(
            hint(&["--", &program, problem, "merges-again"]),
            Some(format!("--problem {problem}"))
        );
    }
    let under =
        |problem, command: &[&str]| hint(&[&["--problem", problem, "--"], command].concat());
    assert_eq!(under("codejam", &[&program, "swea-6109"]).unwrap(), "--problem swea-6109");
    assert_eq!(under("kattis", &[&faulty]).unwrap(), "--problem boj-12100");
    assert_eq!(hint(&["--", &program, "kattis", "always-left"]), None);
    assert_eq!(under("kattis", &[&program, "kattis", "merges-again"]), None);
}

#[test]
fn a_saved_counterexample_fails_again_and_passes_once_it_is_mended() {
    let (sandbox, program) = (Sandbox::new(), fixture("one_move"));
    let run = |flags: &[&str], fault| {
        sandbox.verify(
            &[&["--problem", "swea-6109"], flags, &["--", &program, "swea-6109", fault]].concat(),
        )
    };
    let first = run(&["--save", "saved"], "marks-kept");
    assert_eq!(sandbox.read("saved/counterexample-1.in"), input(&first));
    let again = ["--inputs", "saved", "--cases", "0"];
    assert_eq!(run(&again, "marks-kept")["counterexample"], first["counterexample"]);
    assert_passed(&run(&again, ""), &[]);
}

#[test]
#[cfg(unix)]
fn the_reports_fit_one_screen_in_either_language() {
    let sandbox = Sandbox::new();
    sandbox.script("solution", &format!("exec '{}' \"$@\"", fixture("one_move")));
    let mut reports = String::new();
    for (language, problem, fault) in [
        ("en", "kattis", "merges-again"),
        ("ko", "codetree", "up-and-right-swapped"),
        ("en", "swea-6109", "marks-kept"),
        ("ko", "swea-6109", "counts-from-0"),
        ("en", "codejam", "debug-text"),
    ] {
        let ran = sandbox.run(&[
            "verify",
            "--lang",
            language,
            "--problem",
            problem,
            "--",
            "./solution",
            problem,
            fault,
        ]);
        assert!(ran.code == 1 && !ran.stdout.contains('\x1b'), "{ran:?}");
        // That one has the time that it took.
        if fault != "debug-text" {
            assert!(ran.stdout.lines().count() <= 24, "{}", ran.stdout);
            reports += &(ran.stdout + "\n");
        }
    }
    crate::snapshot::snapshot("one_move_reports", &reports);
}
