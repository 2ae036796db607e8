//! The user's toolchain is not the judge's, and may be broken. Neither is the source's fault.
//!
//! `TOOLCHAINS` names a folder with a conda environment for each other version; see `.ci/release`.

use serde_json::Value;

use crate::sandbox::{ORACLE, Sandbox, assert_ended, assert_passed, ids, model, other};
use crate::styles::assert_told_apart;

fn verify(compiler: &str, name: &str, text: String) -> Value {
    Sandbox::new().write(name, text).verify(&["--cases", "4", "--compiler", compiler, name])
}

#[test]
#[ignore = "needs GCC 15 and Clang"]
fn c_that_gcc_10_takes_builds_with_stricter_compilers() {
    let late = [
        ("#include <string.h>\n", ""),
        ("int main(void) {", "main() { greet(1); count();"),
        ("return 0;\n}", "return 0;\n}\nvoid greet(int times) {}\nint count() { return; }"),
    ];
    for compiler in [&other("gcc15/bin/gcc"), "clang"] {
        assert_passed(&verify(compiler, "a.c", model("solution.c", &late)), &[]);
    }
}

#[test]
#[ignore = "needs GCC 15 and Clang"]
fn cpp_gets_the_headers_that_gcc_10_would_bring_and_no_others() {
    let relying =
        [("#include <array>\n", ""), ("int best;", "int best; uint64_t wide; char narrow{n};")];
    for compiler in [&other("gcc15/bin/g++"), "clang++"] {
        assert_passed(&verify(compiler, "a.cpp", model("solution.cpp", &relying)), &[]);
    }
    let lacking = model("solution.cpp", &[("int best;", "int best; std::set<int> seen;")]);
    let report = verify(&other("gcc15/bin/g++"), "a.cpp", lacking);
    ["set", "it has GCC 10", " 15."]
        .iter()
        .for_each(|it| assert_ended(&report, "compile_error", it));
}

#[test]
#[ignore = "needs Clang"]
fn an_array_of_variable_length_may_begin_as_zeros_under_clang_too() {
    // Were it not zeroed on each call, the second would find the mark of the first.
    let marking = "int mark = 0, seen[n][n] = {0,}; bool other[n]{false};
        volatile int &last = seen[n - 1][n - 1];
        if (last || other[mark]) std::abort();
        last = 1;
        Board next{};";
    let text = model("solution.cpp", &[("Board next{};", marking)]);
    assert_passed(&verify("clang++", "a.cpp", text), &[]);
}

#[test]
#[ignore = "needs JDK 8 and 25, Python 3.8 and 3.14, and Node 24"]
fn older_and_newer_runtimes_pass_the_models_and_explain_a_fault() {
    let runtimes = [
        ("jdk8/bin/javac", "Main.java"),
        ("jdk25/bin/javac", "Main.java"),
        ("py38/bin/python", "solution.py"),
        ("py314/bin/python", "solution.py"),
        ("node24/bin/node", "solution.js"),
    ];
    for (tool, name) in runtimes {
        assert_passed(&verify(&other(tool), name, model(name, &[])), &[]);
        let wrong = model(name, &[]).replace("*= 2", "*= 4").replace("tile * 2", "tile * 4");
        let report = verify(&other(tool), name, wrong);
        assert_eq!(ids(&report, "findings").first(), Some(&"wrong-move"), "{tool}: {report}");
    }
}

#[test]
#[ignore = "needs JDK 8 and Python 3.8"]
fn a_runtime_that_is_older_than_the_judges_is_named() {
    let java = model("Main.java", &[("int largest = 0", "var largest = 0")]);
    assert_ended(
        &verify(&other("jdk8/bin/javac"), "Main.java", java),
        "compile_error",
        "it has Java 11",
    );
    let python = model("solution.py", &[("MOVES = 5", "MOVES = 5; Row = list[int]")]);
    assert_ended(&verify(&other("py38/bin/python"), "a.py", python), "runtime_error", "Python 3.8");
}

#[test]
#[ignore = "needs JDK 25"]
fn java_that_is_newer_than_the_judges_draws_a_warning() {
    let newer: [&[_]; 3] = [
        &[("static int n;", "static int n; record Cell(int row) {}")],
        &[("public static void main(String[] args)", "void main()")],
        &[
            ("public class Main {", ""),
            ("index += outward;\n            }\n", "index += outward;\n"),
        ],
    ];
    for changes in newer {
        let report = verify(&other("jdk25/bin/javac"), "Main.java", model("Main.java", changes));
        assert_passed(&report, &["newer-java"]);
    }
}

#[test]
#[ignore = "needs a JDK, node and python3"]
fn the_users_variables_change_no_verdict() {
    let settings = [
        ("solution.js", "FORCE_COLOR", "1"),
        ("solution.js", "NODE_OPTIONS", "--require=./missing.js"),
        ("Main.java", "JAVA_TOOL_OPTIONS", "-XX:+UseG1GC"),
        ("solution.py", "PYTHONIOENCODING", "utf-16"),
    ];
    for (name, variable, value) in settings {
        let sandbox = Sandbox::new();
        let mut command = sandbox
            .write(name, model(name, &[]))
            .command(&["verify", "--json", "--cases", "2", name]);
        assert_passed(&sandbox.report(command.env(variable, value)), &[]);
    }
}

#[test]
#[ignore = "needs JDK 8 and 25"]
fn a_build_is_not_reused_once_a_launcher_chooses_another_jdk() {
    let sandbox = Sandbox::new();
    sandbox.write("Main.java", model("Main.java", &[]));
    for tool in ["java", "javac"] {
        sandbox.script(&format!("bin/{tool}"), &format!("exec \"$JAVA_HOME/bin/{tool}\" \"$@\""));
    }
    for jdk in ["jdk25", "jdk8"] {
        let mut command = sandbox.command(&[
            "verify",
            "--json",
            "--cases",
            "2",
            "--compiler",
            "bin/javac",
            "Main.java",
        ]);
        assert_passed(&sandbox.report(command.env("JAVA_HOME", other(jdk))), &[]);
    }
}

#[test]
fn a_toolchain_that_fails_on_anything_is_no_verdict() {
    let sandbox = Sandbox::new();
    sandbox.write("Main.java", model("Main.java", &[])).write("a.rs", model("solution.rs", &[]));
    let stub = "echo 'Unable to locate a Java Runtime.' >&2; exit 1";
    sandbox.script("bin/javac", stub).script("bin/java", stub);
    sandbox.run(&["verify", "--compiler", "bin/javac", "Main.java"]).refused(2, "Unable to locate");

    sandbox.script("rustc", "[ $1 = --version ] || { echo 'error: no linker' >&2; exit 1; }");
    sandbox.run(&["verify", "--compiler", "./rustc", "a.rs"]).refused(2, "no linker");
    sandbox.run(&["verify", "--flags=--edition 1999", "a.rs"]).refused(2, "Check --flags");
}

#[test]
#[ignore = "needs a JDK"]
fn a_jvm_that_cannot_start_says_why() {
    let sandbox = Sandbox::new();
    sandbox.write("Main.java", model("Main.java", &[]));
    let mut limited =
        sandbox.program("sh", &["-c", "ulimit -v 1000000; exec \"$0\" verify Main.java", ORACLE]);
    sandbox.finish(&mut limited, b"").refused(2, "initialization of VM");
}

#[test]
#[ignore = "needs GCC 15, JDK 8 and 25, Python 3.8 and 3.14, and Node 24"]
fn games_are_bound_with_older_and_newer_toolchains() {
    for (style, tool) in [
        ("conio", "gcc15/bin/g++"),
        ("columns", "gcc15/bin/gcc"),
        ("swing", "jdk8/bin/javac"),
        ("swing", "jdk25/bin/javac"),
        ("helpers", "py38/bin/python"),
        ("tkinter", "py38/bin/python"),
        ("helpers", "py314/bin/python"),
        ("tkinter", "py314/bin/python"),
        ("page", "node24/bin/node"),
        ("node", "node24/bin/node"),
    ] {
        assert_told_apart(style, "my game", &["--compiler", &other(tool)]);
    }
}
