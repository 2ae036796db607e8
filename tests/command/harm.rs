//! The command starts nothing that it should not, loses nothing, and ignores nothing in silence.

use crate::sandbox::{Sandbox, UNOPTIMISED, edited, fixture, ids, model};

#[test]
fn a_folder_of_engines_runs_only_what_reads_requests() {
    let sandbox = Sandbox::new();
    let game = r#"fn main() {
        std::fs::File::create("best.txt").unwrap();
        for line in std::io::stdin().lines() { _ = line.unwrap().split(' ').any(|key| key == "left"); }
    }"#;
    sandbox
        .write("game.rs", game)
        .write("best.txt", "2048")
        .write("mine.rs", edited("tests/fixtures/piped_engine.rs", &[]));
    let ran = sandbox.run(&["verify-engine", "--cases", "10", UNOPTIMISED, "."]);
    assert!(
        ran.code == 0 && ran.stdout.contains("mine.rs") && ran.stderr.contains("game.rs"),
        "{ran:?}"
    );
    assert_eq!(sandbox.read("best.txt"), "2048");
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_of_solutions_passes_over_other_problems_and_goes_on_past_what_it_cannot_read() {
    let sandbox = Sandbox::new();
    for nth in 1000..1200 {
        sandbox.write(&format!("all/{nth}.rs"), "fn main() { println!(\"{}\", 5.max(2) * 2); }");
    }
    sandbox.write("all/12100.rs", "fn main() {").write("all/easy.rs", model("solution.rs", &[]));
    // Even root cannot read a folder by a path that is too long.
    let deep = "cd all; for _ in $(seq 21); do mkdir \"$0\" && cd -P \"$0\"; done";
    sandbox.program("bash", &["-c", deep, &"a".repeat(200)]).status().unwrap();

    let ran = sandbox.run(&["verify", "--cases", "2", UNOPTIMISED, "all"]);
    assert!(ran.stderr.contains("(200)") && ran.stderr.contains("all/1000.rs"), "{ran:?}");
    assert!(ran.stdout.contains("1 passed, 1 failed, 1 not checked"), "{ran:?}");
    assert!(ran.code == 2 && ran.stderr.contains("cannot read all/aaa"), "{ran:?}");
}

/// Kills the command and its group once `count` processes have written their ids to `runs`.
#[cfg(target_os = "linux")]
fn nothing_outlives_sigkill(sandbox: &Sandbox, args: &[&str], count: usize) {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process_group};

    use crate::sandbox::eventually;

    let mut command = sandbox.command(&["verify", "--time-limit", "1000", "--jobs", "1"]);
    let mut child = command.args(args).process_group(0).stdout(Stdio::null()).spawn().unwrap();
    eventually(|| sandbox.read("runs").lines().count() == count);
    kill_process_group(Pid::from_child(&child), Signal::KILL).unwrap();
    child.wait().unwrap();
    let is_alive = |pid: &str| {
        std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z"))
    };
    eventually(|| !sandbox.read("runs").lines().any(is_alive) && sandbox.list("../tmp").is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn no_descendant_outlives_sigkill() {
    nothing_outlives_sigkill(
        &Sandbox::new(),
        &["--", &fixture("misbehaving"), "breeds", "runs"],
        3,
    );
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs python3"]
fn nor_does_a_warm_server() {
    let sandbox = Sandbox::new();
    let spin = format!(
        "\nimport os\nif sys._getframe().f_back:\n    \
         with open(''.join({:?}), 'w') as log: print(os.getpid(), os.getppid(), sep='\\n', file=log)\n    \
         while True: pass\nmain()",
        sandbox.path("runs").to_str().unwrap().chars().collect::<Vec<_>>()
    );
    sandbox.write("a.py", model("solution.py", &[("\nmain()", &spin)]));
    nothing_outlives_sigkill(&sandbox, &["--unconfined", "a.py"], 2);
}

#[test]
fn a_report_is_not_lost_to_a_failed_save() {
    let sandbox = Sandbox::new();
    let ran = sandbox.write("taken", "").run(&[
        "verify",
        "--save",
        "taken",
        "--",
        &fixture("faulty"),
        "never-merges",
    ]);
    assert!(ran.stdout.contains("wrong answer") && !ran.stdout.contains("Saved"), "{ran:?}");
    assert!(ran.code == 2 && ran.stderr.contains("cannot make the folder taken"), "{ran:?}");
}

#[test]
fn a_flag_without_effect_draws_a_warning_and_changes_nothing_else() {
    let (sandbox, faulty, engine) = (Sandbox::new(), fixture("faulty"), fixture("piped_engine"));
    sandbox.write("a.rs", model("solution.rs", &[]));
    let lines: [&[&str]; 6] = [
        &["verify", "--sanitize", UNOPTIMISED, "a.rs"],
        &["verify", "--pypy", UNOPTIMISED, "a.rs"],
        &["verify", "--no-warm", &faulty],
        &["verify", "--flags", "-O2", "--", &faulty],
        &["verify", "--compiler", "cc", "--", &faulty],
        &["verify-engine", "--four-odds", "0.5", &engine],
    ];
    for line in lines {
        let args = [&["--cases", "1"], &line[1..]].concat();
        let ran = sandbox.run(&[&line[..1], &args].concat());
        assert!(
            ran.code == 0 && ran.stderr.starts_with(&format!("warning: {} has no", line[1])),
            "{ran:?}"
        );
        assert_eq!(ids(&sandbox.json(line[0], &args), "warnings"), ["unused-flag"]);
    }
}
