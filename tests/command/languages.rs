//! Each language passes its model solution, and has a wrong one, a crash and a typo told apart.

use crate::sandbox::{SEGFAULT, Sandbox, assert_ended, ids, model};

/// `crash` makes the program index out of range, and then `message` are expected of it.
fn check(name: &str, flags: &[&str], crash: (&str, &str), message: &str) {
    let sandbox = Sandbox::new();
    let verify = |text: String| sandbox.write(name, text).verify(&[flags, &[name]].concat());
    let right = model(name, &[]);
    let report = verify(right.clone());
    assert!(report["verdict"] == "passed" && ids(&report, "warnings").is_empty(), "{report}");

    let count = ["MOVES = 5", "MOVES 5", "MOVES: usize = 5", "moves = 5"]
        .into_iter()
        .find(|count| right.contains(count))
        .unwrap();
    assert_eq!(
        ids(&verify(right.replace(count, &count.replace('5', "4"))), "causes"),
        ["too-few-moves"]
    );
    assert_ended(&verify(model(name, &[crash])), "runtime_error", message);
    assert_ended(&verify(right + "\n)\n"), "compile_error", name);
    assert_eq!(sandbox.list(""), [name]);
}

#[test]
fn rust() {
    check("solution.rs", &[], ("row[col]", "row[col + 1]"), "panicked at solution.rs:");
}

#[test]
#[ignore = "needs gcc"]
fn c() {
    check("solution.c", &[], ("board[row][col] = 0", "board[row + 9999999][col] = 0"), SEGFAULT);
}

#[test]
#[ignore = "needs g++"]
fn cpp() {
    check(
        "solution.cpp",
        &[],
        ("cin >> board[row][col]", "cin >> board.at(20)[col]"),
        "out_of_range",
    );
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    check(
        "Main.java",
        &["--cases", "200"],
        ("new int[n * n]", "new int[n]"),
        "ArrayIndexOutOfBoundsException",
    );
}

#[test]
#[ignore = "needs kotlinc"]
fn kotlin() {
    check("solution.kt", &["--cases", "60"], ("it[col]", "it[col + 1]"), "(solution.kt:");
}

#[test]
#[ignore = "needs python3"]
fn python() {
    check(
        "solution.py",
        &["--cases", "200"],
        ("[0] * len(row)", "[0]"),
        "File \"solution.py\", line",
    );
}

#[test]
#[ignore = "needs pypy3"]
fn pypy() {
    check("solution.py", &["--pypy", "--cases", "60"], ("[0] * len(row)", "[0]"), "IndexError");
}

#[test]
#[ignore = "needs node"]
fn javascript() {
    check("solution.js", &["--cases", "60"], ("row[col]", "row[99][col]"), "TypeError");
}

#[test]
#[ignore = "needs go"]
fn go() {
    check("solution.go", &[], ("n-1-row", "n-2-row"), "index out of range");
}

#[test]
#[ignore = "needs swiftc"]
fn swift() {
    check("solution.swift", &[], ("$0[col]", "$0[col + 1]"), "SIG");
}

#[test]
#[ignore = "takes long, and needs a JDK"]
fn a_java_walker_whose_merged_tile_merges_again_is_told_so() {
    let text =
        model("Main.java", &[("                block = 0;", "                block = tile * 2;")]);
    let report = Sandbox::new().write("Main.java", text).verify(&["Main.java"]);
    assert_eq!(ids(&report, "causes"), ["merges-again"]);
}

#[test]
#[ignore = "needs g++"]
fn a_solution_of_ten_moves_passes_with_that_flag() {
    let text = model("solution.cpp", &[("int MOVES = 5", "int MOVES = 10")]);
    let report = Sandbox::new().write("hard.cpp", text).verify(&[
        "--moves",
        "10",
        "--cases",
        "200",
        "--time-limit",
        "10",
        "hard.cpp",
    ]);
    assert_eq!(report["verdict"], "passed");
}

#[test]
#[ignore = "takes long, and needs a JDK"]
fn the_jvm_lives_within_a_memory_limit_and_is_told_when_it_does_not() {
    let sandbox = Sandbox::new();
    let verify = |text| {
        sandbox.write("Main.java", text).verify(&[
            "--cases",
            "8",
            "--memory-limit",
            "128",
            "Main.java",
        ])
    };
    assert_eq!(verify(model("Main.java", &[]))["verdict"], "passed");
    assert_ended(
        &verify(model("Main.java", &[("new int[n * n]", "new int[1 << 28]")])),
        "memory_limit",
        "OutOfMemoryError",
    );
}

#[test]
fn a_missing_toolchain_says_what_to_install() {
    let sandbox = Sandbox::new();
    sandbox.write("a.kt", "");
    sandbox
        .finish(sandbox.command(&["verify", "a.kt"]).env("PATH", ""), b"")
        .refused(2, "Install Kotlin");
    sandbox.run(&["verify", "--", "no-such-command"]).refused(2, "no such executable");
}

#[test]
fn the_compiler_and_its_flags_can_be_chosen() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.rs",
        model("solution.rs", &[("usize = 5", "usize = if cfg!(right) { 5 } else { 0 }")]),
    );
    let verdict =
        |flags| sandbox.verify(&["--cases", "3", "--flags", flags, "a.rs"])["verdict"].clone();
    assert_eq!(
        [verdict("--edition 2021"), verdict("--edition '2021' --cfg right")],
        ["wrong_answer", "passed"]
    );
    sandbox
        .run(&["verify", "--compiler", "rustc-0.1", "a.rs"])
        .refused(2, "`rustc-0.1`, which was not found");
}
