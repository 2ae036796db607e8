//! Programs that misbehave, and what is left when they have gone.

use oracle2048::internals::cases::SearchSuite;
use serde_json::{Value, json};

use crate::sandbox::{SEGFAULT, Sandbox, assert_ended, fixture, ids, model};

fn words(how: &str, flags: &[&str]) -> Vec<String> {
    let command = ["--", &fixture("misbehaving"), how, "runs", &fixture("faulty"), "sound-cuts"];
    ["--cases", "12"].iter().chain(flags).chain(&command).map(|&word| word.to_owned()).collect()
}

fn started(sandbox: &Sandbox) -> Vec<i32> {
    sandbox.read("runs").lines().map(|pid| pid.parse().unwrap()).collect()
}

#[cfg(unix)]
fn assert_all_ended(sandbox: &Sandbox) {
    use rustix::process::{Pid, test_kill_process};
    let is_gone = |pid| test_kill_process(Pid::from_raw(pid).unwrap()).is_err();
    assert!(started(sandbox).into_iter().all(is_gone));
}

#[cfg(windows)]
fn assert_all_ended(sandbox: &Sandbox) {
    assert!(!crate::windows::is_held_open(&sandbox.path("runs")));
}

/// The report, and the number of processes that were started.
fn verify(how: &str, flags: &[&str]) -> (Value, usize) {
    let sandbox = Sandbox::new();
    let report = sandbox.verify(&words(how, flags).iter().map(String::as_str).collect::<Vec<_>>());
    assert_all_ended(&sandbox);
    (report, started(&sandbox).len())
}

#[test]
fn each_way_of_printing_gets_its_verdict() {
    let verdicts = [
        ("bare", "passed"),
        ("crlf", "passed"),
        ("chatty", "passed"),
        ("debug-before", "extra_output"),
        ("timing-after", "extra_output"),
        ("labelled", "extra_output"),
        ("now-here-now-there", "wrong_answer"),
        ("not-utf8", "wrong_answer"),
        ("silent", "no_output"),
        ("floods", "output_limit"),
        ("varies", "flaky"),
    ];
    for (how, verdict) in verdicts {
        assert_eq!(verify(how, &[]).0["verdict"], verdict, "{how}");
    }
}

#[test]
fn the_logic_is_checked_among_other_text() {
    let (report, _) = verify("noisy-and-wrong", &[]);
    assert_eq!(
        (&report["counterexample"]["got"], ids(&report, "causes")),
        (&json!("1024\ndone"), vec!["narrow-integer"])
    );
}

#[test]
fn a_crash_is_reported_in_its_own_words() {
    assert_ended(&verify("exit-code", &[]).0, "runtime_error", "code 3");
    let abort = if cfg!(windows) { "FAST_FAIL" } else { "SIGABRT" };
    assert_ended(&verify("aborts", &[]).0, "runtime_error", abort);
    assert_ended(&verify("asserts", &[]).0, "runtime_error", "the board is not empty");
    let (report, _) = verify("segfaults", &[]);
    assert_ended(&report, "runtime_error", SEGFAULT);
    assert_eq!(report["counterexample"]["board"].as_array().unwrap().len(), 17);
    assert_eq!(ids(&report, "observations"), ["only-large-boards"]);
}

#[test]
fn a_program_that_always_hangs_is_run_twice() {
    for (how, words) in [("spins", "CPU time"), ("sleeps", "still waiting")] {
        let (report, runs) = verify(how, &["--time-limit", "0.2"]);
        assert_ended(&report, "time_limit", words);
        assert_eq!((runs, &report["slow"]["cases_passed"]), (2, &Value::Null), "{how}");
    }
}

#[test]
fn a_slow_program_has_its_logic_checked_on_the_sizes_that_it_can_afford() {
    let suite = SearchSuite::new(5, 0);
    let small = (0..12).map(|nth| suite.side(nth)).filter(|&side| side < 20);
    let (report, runs) = verify("spins-when-large", &["--time-limit", "0.3", "--jobs", "1"]);
    assert_ended(&report, "time_limit", "CPU time");
    assert_eq!(
        ["n", "cases_passed", "largest_n_passed"].map(|field| report["slow"][field].as_u64()),
        [Some(20), Some(small.clone().count()), small.clone().max()]
            .map(|it| it.map(|it| it as u64))
    );
    assert_eq!(runs, small.count() + 2, "one time-out, and the smallest board of all");

    let (report, _) = verify("slow-and-wrong", &["--time-limit", "0.3"]);
    assert!(report["verdict"] == "wrong_answer" && report["slow"]["n"].is_u64(), "{report}");
}

#[test]
fn a_slow_program_is_not_given_all_the_cases_whatever_the_jobs() {
    let passed = |jobs| {
        let (sandbox, flags) = (Sandbox::new(), ["--time-limit", "0.3", "--jobs", jobs]);
        let mut command = sandbox.command(&["verify", "--json"]);
        // Without `--cases 12`.
        let report = sandbox.report(command.args(&words("spins-when-large", &flags)[2..]));
        report["slow"]["cases_passed"].as_u64().unwrap() as usize
    };
    // Of the first 64 it gets all that it can afford, and then the cells of 16 time-outs.
    let suite = SearchSuite::new(5, 0);
    let affordable = |cases: std::ops::Range<usize>| {
        cases.map(|nth| suite.side(nth)).filter(|&side| side < 20).collect::<Vec<_>>()
    };
    let later = affordable(64..suite.default_count());
    let cells = |count: usize| later[..count].iter().map(|side| side * side).sum::<usize>();
    let charged = (0..later.len()).find(|&count| cells(count) >= 16 * 20 * 20).unwrap();
    assert_eq!([passed("1"), passed("4")], [affordable(0..64).len() + charged; 2]);
}

#[test]
#[ignore = "needs python3"]
fn slow_python_is_pointed_to_pypy() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.py",
        model("solution.py", &[("    print(", "    while n > 4: pass\n    print(")]),
    );
    let page = sandbox
        .run(&["verify", "--cases", "12", "--time-limit", "0.5", "--no-trace", "a.py"])
        .stdout;
    assert!(page.contains("Its logic passed") && page.contains("`--pypy`"), "{page}");
}

#[test]
fn a_limit_that_only_some_runs_exceed_is_no_answer_that_varies() {
    let limits = ["--time-limit", "0.5", "--memory-limit", "30", "--jobs", "1"];
    let verdicts = [
        ("spins-once", "time_limit"),
        ("hoards-once", "memory_limit"),
        ("wrong-then-spins", "wrong_answer"),
    ];
    for (how, verdict) in verdicts {
        assert_eq!(verify(how, &limits).0["verdict"], verdict, "{how}");
    }
}

#[test]
fn waiting_is_not_cpu_time() {
    assert_eq!(verify("naps", &["--time-limit", "0.5", "--jobs", "12"]).0["verdict"], "passed");
}

#[test]
fn memory_is_limited_and_reported() {
    assert_ended(&verify("hoards", &["--memory-limit", "50"]).0, "memory_limit", "50 MB");
    assert_ended(&verify("peaks", &["--memory-limit", "75"]).0, "memory_limit", "75 MB");
    let peak = |how, limit| {
        verify(how, &["--memory-limit", limit]).0["usage"]["peak_memory_kb"].as_u64().unwrap() >> 10
    };
    assert!((80..100).contains(&peak("peaks", "100")));
    assert!(peak("bare", "16") < 16);
}

#[test]
fn no_descendant_outlives_its_run() {
    assert_eq!(verify("breeds", &["--time-limit", "0.2"]).0["verdict"], "time_limit");
    #[cfg(not(target_os = "macos"))]
    assert_eq!(verify("leaves-an-orphan", &[]).0["verdict"], "passed");
}

#[test]
#[cfg(unix)]
fn no_descendant_and_no_scratch_folder_outlives_a_signal() {
    use rustix::process::{Pid, Signal, kill_process};

    // Under `nohup` the command would inherit that SIGHUP is ignored, but it inherits no handler.
    signal_hook::flag::register(Signal::HUP.as_raw(), std::sync::Arc::default()).unwrap();
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&["verify"]);
        let child = command
            .args(words("breeds", &["--time-limit", "100"]))
            .stdout(std::process::Stdio::piped())
            .spawn()
            .unwrap();
        crate::sandbox::eventually(|| started(&sandbox).len() == 3);
        assert_eq!(sandbox.list("../tmp").len(), 1);
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stdout), (Some(130), vec![]));
        assert_all_ended(&sandbox);
        assert_eq!(sandbox.list("../tmp"), [""; 0]);
    }
}

#[test]
fn a_candidates_output_cannot_steer_the_terminal() {
    for flags in [&[][..], &["--json"]] {
        let sandbox = Sandbox::new();
        let stdout =
            sandbox.finish(sandbox.command(&["verify"]).args(words("escapes", flags)), b"").stdout;
        assert!(
            stdout.contains("title") && !stdout.contains(['\x1b', '\x07', '\u{9b}']),
            "{stdout:?}"
        );
    }
}
