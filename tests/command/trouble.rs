//! The cache, and a machine that is in trouble.

use std::fs;
use std::process::Stdio;

use crate::sandbox::{Sandbox, TMP, UNOPTIMISED, assert_passed, fixture, model};

const VERIFY: [&str; 7] =
    ["verify", "--cases=2", "--unconfined", UNOPTIMISED, "--compiler", "./counts", "a.rs"];

/// A right solution, and a compiler that counts its builds.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let builds = sandbox.path("builds").display().to_string();
    sandbox.write("a.rs", model("solution.rs", &[]));
    #[cfg(unix)]
    sandbox
        .script("counts", &format!("[ $1 = --version ] || echo >> '{builds}'\nexec rustc \"$@\""));
    #[cfg(windows)]
    sandbox.write(
        "counts.bat",
        format!("@if not %1 == --version echo.>> \"{builds}\"\r\n@rustc %*\r\n"),
    );
    sandbox
}

#[test]
fn a_build_is_reused_until_its_source_changes_or_its_entry_is_damaged() {
    let sandbox = sandbox();
    let builds = || {
        assert_eq!(sandbox.run(&VERIFY).code, 0);
        sandbox.read("builds").lines().count()
    };
    assert_eq!([builds(), builds()], [1, 1]);

    let entry = sandbox
        .path("../cache/oracle2048/builds")
        .join(&sandbox.list("../cache/oracle2048/builds")[0]);
    let mut bytes = fs::read(&entry).unwrap();
    bytes[5000] ^= 1;
    fs::write(&entry, bytes).unwrap();
    assert_eq!([builds(), builds()], [2, 2]);
    fs::write(&entry, "").unwrap();
    assert_eq!(builds(), 3);

    sandbox.write("a.rs", model("solution.rs", &[]) + "\n");
    assert_eq!(builds(), 4);
}

#[test]
#[ignore = "takes long, and needs g++"]
fn a_header_is_found_from_the_users_folder_and_read_again_when_it_changes() {
    let sandbox = Sandbox::new();
    let absolute = format!("\"{}\"", sandbox.path("my headers/moves.h").display());
    let ways: [(&str, &[&str]); 3] = [
        ("<my headers/moves.h>", &["--flags", "-I."]),
        ("<moves.h>", &["--flags", "-I 'my headers'"]),
        (&absolute, &[]),
    ];
    for (name, flags) in ways {
        let text =
            model("solution.cpp", &[("constexpr int MOVES = 5;", &format!("#include {name}"))]);
        let verify = |header| {
            sandbox.write("a.cpp", &text).write("my headers/moves.h", header);
            sandbox.verify(&[flags, &["--cases", "2", "--no-trace", "a.cpp"]].concat())
        };
        assert_passed(&verify("#define MOVES 5"), &[]);
        assert_eq!(verify("#define MOVES 0")["verdict"], "wrong_answer", "{name}");
    }
}

#[test]
fn a_module_at_a_path_of_its_own_is_read_again_when_it_changes() {
    let sandbox = Sandbox::new();
    let module = format!("#[path = {:?}] mod own; use own::main;", sandbox.path("own.rs"));
    let verify = |changes| {
        let text = model("solution.rs", changes).replace("fn main", "pub fn main");
        sandbox.write("a.rs", &module).write("own.rs", text);
        sandbox.verify(&["--cases", "2", UNOPTIMISED, "a.rs"])
    };
    assert_passed(&verify(&[]), &[]);
    assert_eq!(verify(&[("= 5;", "= 0;")])["verdict"], "wrong_answer");
}

#[test]
fn concurrent_runs_share_a_cache() {
    let sandbox = sandbox();
    let children =
        [(); 3].map(|()| sandbox.command(&VERIFY).stdout(Stdio::null()).spawn().unwrap());
    assert!(children.map(|mut child| child.wait().unwrap().success()) == [true; 3]);
    assert_eq!(sandbox.list("../cache/oracle2048/builds").len(), 1);
}

#[test]
fn a_cache_that_cannot_be_written_only_costs_time() {
    assert_eq!(sandbox().write("../cache", "a file, where a folder is due").run(&VERIFY).code, 0);
}

#[test]
fn a_scratch_folder_that_cannot_be_made_is_no_verdict() {
    let sandbox = sandbox();
    sandbox.finish(sandbox.command(&VERIFY).env(TMP, "a.rs"), b"").refused(3, "set TMPDIR");
}

#[test]
fn a_closed_pipe_leaves_the_verdict_in_the_exit_code() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let sandbox = Sandbox::new();
    let output = sandbox
        .command(&["verify", "--", &fixture("faulty"), "never-merges"])
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), vec![]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.write("board", "2").command(&["solve", "board"]);
    let output = command.stdout(fs::File::create("/dev/full").unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8(output.stderr).unwrap().contains("No space left"));
}

#[test]
fn a_source_past_the_limit_is_refused() {
    Sandbox::new()
        .write("a.rs", " ".repeat((1 << 20) + 1))
        .run(&["verify", "a.rs"])
        .refused(2, "at most 1 MiB");
}
