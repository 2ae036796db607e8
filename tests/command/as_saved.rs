//! Right solutions, exactly as people save them.

use crate::sandbox::{SEGFAULT, Sandbox, UNOPTIMISED, assert_ended, assert_passed, ids, model};

/// The file passes with these warnings, and is left as it was, alone.
#[track_caller]
fn passes(name: &str, bytes: impl AsRef<[u8]>, warnings: &[&str]) {
    let sandbox = Sandbox::new();
    let path = format!("./{name}");
    let mut args = vec!["--cases", "6", &path];
    args.extend(name.to_lowercase().ends_with(".rs").then_some(UNOPTIMISED));
    let report = sandbox.write(name, &bytes).verify(&args);
    assert_passed(&report, warnings);
    assert_eq!(std::fs::read(sandbox.path(name)).unwrap(), bytes.as_ref());
    assert_eq!(std::fs::read_dir(sandbox.path(name).parent().unwrap()).unwrap().count(), 1);
}

/// The text with a Korean comment, as Windows editors save it.
fn encodings(comment: &str, text: &str) -> [Vec<u8>; 3] {
    let text = format!("{comment} 똠방각하 풀이\n{text}").replace('\n', "\r\n");
    let marked = format!("\u{feff}{text}");
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    [encoding_rs::EUC_KR.encode(&text).0.into_owned(), utf16, marked.into_bytes()]
}

#[test]
fn any_path_and_any_encoding() {
    let odd = if cfg!(windows) { "a&b %CD%^.c.rs" } else { "a\nb.c.rs" };
    let names = ["백준/12100.\u{2005}2048（Easy）/풀이 1.RS", "-x; $(touch y) '.rs", odd];
    for (name, bytes) in names.into_iter().zip(encodings("//", &model("solution.rs", &[]))) {
        passes(name, bytes, &[]);
    }
}

#[test]
fn spaces_copied_from_a_blog() {
    passes("a.rs", model("solution.rs", &[("    ", "\u{a0} \u{a0}\u{200b} ")]), &["odd-spaces"]);
}

#[test]
fn an_input_file_is_supplied_wherever_it_is_named() {
    let reading = |path: &str| {
        model(
            "solution.rs",
            &[("std::io::stdin()", &format!("std::fs::File::open({path}).unwrap()"))],
        )
    };
    passes("a.rs", reading(r#""../res/my input.txt""#), &["input-file"]);
    passes("a.rs", reading(r#""C:\\Users\\me\\input""#), &["absolute-path", "input-file"]);
    passes("a.rs", reading(r#""/home/me/input.txt""#), &["absolute-path", "input-file"]);
    passes(
        "a.rs",
        reading(r#""../../../../../../../input.txt""#),
        &["absolute-path", "input-file"],
    );
    passes("a.rs", reading(r#""/dev/stdin""#), &[]);
}

#[test]
fn an_absolute_path_is_pointed_out_where_no_run_can_tell_whether_it_is_used() {
    let sandbox = Sandbox::new();
    for (rest, verdict) in [("loop {} }", "time_limit"), ("", "compile_error")] {
        sandbox.write("a.rs", format!("fn main() {{ std::fs::File::open(\"/a/b.txt\"); {rest}"));
        let report = sandbox.verify(&["--time-limit", "0.05", UNOPTIMISED, "a.rs"]);
        assert!(
            report["verdict"] == verdict && ids(&report, "warnings") == ["absolute-path"],
            "{report}"
        );
    }
}

#[test]
#[ignore = "needs a JDK, and takes long"]
fn java_of_any_class_and_package() {
    let java = |changes: &[(&str, &str)]| model("Main.java", changes);
    passes("other name.java", java(&[("class Main", "class BOJ_12100")]), &["class-name"]);
    passes("Main.java", java(&[("public class Main", "class 이공사팔")]), &["class-name"]);
    passes("a.JAVA", format!("// package no;\npackage 백준.gold;\n{}", java(&[])), &["package"]);
    let decoys = "/* public class Old { */ class Pair { String s = \"public class X {\"; char c = '{'; void main(int x) {} }\npublic final class Outer { static class Main";
    passes("a.java", java(&[("public class Main", decoys)]) + "}", &["class-name"]);
    let set_in =
        r#"System.setIn(new java.io.FileInputStream("src\\input.txt")); BufferedReader reader"#;
    passes("Main.java", java(&[("BufferedReader reader", set_in)]), &["input-file"]);
    for bytes in encodings("//", &java(&[])) {
        passes("Main.java", bytes, &[]);
    }
    let no_main =
        java(&[("public static void main", "/* void main(String[] a) */ static void run")]);
    assert_ended(
        &Sandbox::new().write("Main.java", no_main).verify(&["Main.java"]),
        "compile_error",
        "void main",
    );
}

#[test]
#[ignore = "takes long, and needs gcc and g++"]
fn c_and_cpp_from_any_editor() {
    let cpp = |first: &str| {
        model("solution.cpp", &[("std::cin >> n;", &format!("{first}\nstd::cin >> n;"))])
    };
    passes("a.c", cpp(""), &["cpp-in-c-file"]);
    passes("a.CPP", cpp("system(\"pause\");"), &[]);
    passes("a.cpp", cpp("freopen(\"input.txt\", \"r\", stdin);"), &["input-file"]);
    passes(
        "a.cpp",
        cpp("\n#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif"),
        &[],
    );
    passes("a.cpp", cpp("\n#ifdef LOCAL\nfreopen(\"D:/in.txt\", \"r\", stdin);\n#endif"), &[]);
    passes("a.cpp", cpp("// freopen(\"/home/me/input.txt\", \"r\", stdin);"), &[]);
    passes("a.cpp", cpp("freopen(\"2048.out\", \"w\", stdout);"), &["output-file"]);
    passes(
        "a.cpp",
        format!("#include \"stdafx.h\"\n#include <Windows.h>\n{}", cpp("")),
        &["visual-studio"],
    );
    let changes = [
        ("scanf(", "scanf_s("),
        ("int main", "void main"),
        ("return 1", "return"),
        ("return 0;", ""),
    ];
    passes("a.c", model("solution.c", &changes), &["visual-studio"]);
    let no_main = model("solution.cpp", &[("int main", "void run")]);
    assert_ended(
        &Sandbox::new().write("a.cpp", no_main).verify(&["a.cpp"]),
        "compile_error",
        "main",
    );
}

#[test]
#[ignore = "needs clang++ and libc++"]
fn the_gcc_header_under_a_compiler_that_lacks_it() {
    let text = model("solution.cpp", &[("<algorithm>", "<bits/stdc++.h>")]);
    let flags = [
        "--cases",
        "6",
        "--compiler",
        "clang++",
        "--flags",
        "-O2 -std=c++17 -stdlib=libc++",
        "a.cpp",
    ];
    assert_eq!(Sandbox::new().write("a.cpp", text).verify(&flags)["verdict"], "passed");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn python_from_any_editor() {
    let python =
        |first: &str| model("solution.py", &[("MOVES = 5", &format!("{first}\nMOVES = 5"))]);
    for bytes in encodings("# -*- coding: cp949 -*-", &python("답 = 0")) {
        passes("2048.py", bytes, &[]);
    }
    passes("copy.py", python("from copy import deepcopy"), &[]);
    passes("a.py", python("sys.stdin = open('input.txt', 'r')"), &["input-file"]);
    passes("a.py", python("sys.stdin = open('(12100) input (1)')"), &["input-file"]);
    passes(
        "a.py",
        python("import os\nsys.stdin = open(os.path.dirname(__file__) + '/in.txt')"),
        &["input-file"],
    );
    passes(
        "a.py",
        python("import os\nif os.path.exists('in.txt'): sys.stdin = open('in.txt')"),
        &[],
    );
    let no_call = model("solution.py", &[("\nmain()", "\n# main()")]);
    assert_eq!(Sandbox::new().write("a.py", no_call).verify(&["a.py"])["verdict"], "no_output");
}

#[test]
#[ignore = "needs node"]
fn javascript_of_either_module_kind() {
    let reading = |path| model("solution.js", &[("\"/dev/stdin\"", path)]);
    passes("a.js", reading("process.platform === 'linux' ? '/dev/stdin' : './input.txt'"), &[]);
    passes("a.js", reading("`${__dirname}/input.txt`"), &["input-file"]);
    passes(
        "a.js",
        model(
            "solution.js",
            &[("\"use strict\"", "import fs from 'fs'"), ("require(\"fs\")", "fs")],
        ),
        &[],
    );
}

#[test]
#[ignore = "takes long, and needs go"]
fn go_of_any_package() {
    passes("2048_test.go", model("solution.go", &[("package main", "package boj")]), &["package"]);
}

#[test]
#[ignore = "takes long, and needs python3 and g++"]
fn a_file_that_it_can_do_without_is_not_supplied() {
    for local in ["print('local')", "input()", "sys.stdout = open('out.txt', 'w')"] {
        let first = format!(
            "import os\nif os.path.exists('input.txt'):\n    sys.stdin = open('input.txt')\n    {local}\nMOVES ="
        );
        passes("a.py", model("solution.py", &[("MOVES =", &first)]), &[]);

        // A wrong one is told of its own fault.
        let wrong = model("solution.py", &[("MOVES = 5", &format!("{first} 0"))]);
        let report = Sandbox::new().write("a.py", wrong).verify(&["--no-trace", "a.py"]);
        assert!(
            report["verdict"] == "wrong_answer" && ids(&report, "warnings").is_empty(),
            "{report}"
        );
    }
    let local =
        r#"if (fopen("D:/in.txt", "r")) { freopen("D:/in.txt", "r", stdin); std::cin >> n; }"#;
    passes(
        "a.cpp",
        model("solution.cpp", &[("Board board{};", &format!("Board board{{}}; {local}"))]),
        &[],
    );
}

#[test]
fn one_that_reads_only_a_file_is_told_so_even_if_it_crashes() {
    let from_file = ("std::io::stdin()", r#"std::fs::File::open("input.txt").unwrap()"#);
    let text = model("solution.rs", &[from_file, ("row[col]", "row[col + 1]")]);
    let report = Sandbox::new().write("a.rs", text).verify(&[UNOPTIMISED, "a.rs"]);
    assert_ended(&report, "runtime_error", "out of bounds");
    assert_eq!(ids(&report, "warnings"), ["input-file"]);
}

#[test]
#[ignore = "needs gcc"]
fn it_is_told_so_even_if_it_crashes_alike_with_the_file_and_without() {
    for (stream, warnings) in [("file", &["input-file"][..]), ("file ? file : stdin", &[])] {
        let text = format!(
            r#"#include <stdio.h>
            int *n;
            int main() {{ FILE *file = fopen("in.txt", "r"); return fscanf({stream}, "%d", n); }}"#
        );
        let report = Sandbox::new().write("a.c", text).verify(&["--no-trace", "a.c"]);
        assert_ended(&report, "runtime_error", SEGFAULT);
        assert_eq!(ids(&report, "warnings"), warnings, "{stream}");
    }
}

#[test]
#[ignore = "needs node"]
fn standard_input_has_every_name_that_it_has_on_the_judge() {
    for path in ["'dev/stdin'", "'./dev/stdin'", "['dev', 'stdin'].join('/')", "'/proc/self/fd/0'"]
    {
        passes("a.js", model("solution.js", &[("\"/dev/stdin\"", path)]), &[]);
    }
}

#[test]
#[ignore = "needs node"]
fn a_module_needs_no_static_import() {
    passes("a.mjs", model("solution.js", &[("require(\"fs\")", "(await import('fs'))")]), &[]);
    passes(
        "a.js",
        model("solution.js", &[("\"use strict\"", "async function f() { await f; }")]),
        &[],
    );
}

#[test]
#[ignore = "takes long, and needs g++"]
fn cpp_that_only_resembles_visual_studio_is_left_alone() {
    let own = [
        "namespace old { void main() {} }\nstruct Old { void main() {} };",
        "int __max(int a, int b) { return a > b ? a : b; }\ntypedef long long __int64;",
        "#ifdef _DEBUG\nFILE *file; int opened = freopen_s(&file, \"in.txt\", \"r\", stdin);\n#endif",
    ];
    for text in own {
        passes("a.cpp", model("solution.cpp", &[("int n;", &format!("{text}\nint n;"))]), &[]);
    }
    let microsoft = [("int main", "void main"), ("std::max(best, ", "__max(best, ")];
    passes("a.cpp", model("solution.cpp", &microsoft), &["visual-studio"]);
}
