//! Crashes, hangs and garbage get a line of the user's own.

use crate::findings::{assert_found, verify};
use crate::sandbox::{ids, line_of};
use crate::slips::Quoted;

const CPP: &str = "tests/fixtures/traced/inline.cpp";
const C: &str = "tests/fixtures/traced/stacked.c";
const PYTHON: &str = "reference/solutions/solution.py";

/// With the change, the first finding has this id and these words, and begins at that very line.
#[track_caller]
fn gives(path: &str, change: (&str, &str), id: &str, words: &str) {
    let report = verify(path, &[change], &["--time-limit", "1", "--cases", "8"]);
    let finding = &report["findings"][0];
    assert!(finding["id"] == id && finding["lines"][0] == line_of(path, change.0), "{report}");
    assert!(finding["message"].as_str().unwrap().contains(words), "{report}");
}

#[test]
#[ignore = "takes long, and needs python3"]
fn python_names_the_users_frames_and_not_a_librarys() {
    let in_library = ("return tilted", "return __import__('json').loads('[')");
    gives(PYTHON, in_library, "crash", "JSONDecodeError");
    let report = verify(PYTHON, &[in_library], &[]);
    assert_eq!(report["findings"][0]["lines"][1], line_of(PYTHON, "largest = max("));

    let in_thread = ("\nmain()", "\nimport threading\nthreading.Thread(target=main).start()");
    let report = verify(PYTHON, &[in_thread, ("return tilted", "return 1 // 0")], &[]);
    assert_eq!(report["verdict"], "no_output");
    assert_found(&report["findings"][0], "crash", line_of(PYTHON, "return tilted"), Quoted::First);
}

#[test]
#[ignore = "takes long, and needs a JDK and node"]
fn java_and_javascript_do_too() {
    let empty = ("queue.add(start);", "queue.add(start); new ArrayDeque<String>().pop();");
    gives("tests/fixtures/traced/Fields.java", empty, "crash", "NoSuchElementException");
    let beyond = ("const tile = row[from];", "const tile = rows[n][from];");
    gives("tests/fixtures/traced/sequences.js", beyond, "crash", "TypeError");
}

#[test]
#[ignore = "needs gcc and g++"]
fn c_is_run_again_under_the_sanitizers() {
    let null = ("int filled = 0;", "int filled = 0; *(int *volatile)0 = n;");
    gives(C, null, "crash", "");
    let thrown = ("std::deque<int> tiles;", "std::deque<int> tiles; tiles.at(n);");
    gives(CPP, thrown, "crash", "out_of_range");

    let beyond =
        ("printf(\"%d\\n\", best);", "volatile int at = 22; printf(\"%d\\n\", board[1][at] + 3);");
    let report = verify(CPP, &[beyond], &[]);
    let last = report["findings"].as_array().unwrap().last().unwrap();
    assert_found(last, "undefined-behaviour", line_of(CPP, beyond.0), Quoted::First);
}

#[test]
#[ignore = "needs gcc"]
fn a_variable_without_a_value_is_found_by_giving_it_two() {
    // The optimiser cannot make up a value for this one, and the stack holds old return addresses.
    let unset = (
        "    int best = 0;",
        "    volatile int junk[64]; int best = 0; for (int i = 0; i < 64; i++) best |= junk[i] & 0xffffff;",
    );
    let report = verify(C, &[unset], &["--cases", "8"]);
    assert_eq!(ids(&report, "findings").last(), Some(&"undefined-behaviour"), "{report}");
    assert_found(&report["findings"][0], "undefined-behaviour", line_of(C, unset.0), Quoted::First);
}

#[test]
#[ignore = "takes long, and needs gcc and python3"]
fn a_hang_is_found_in_its_loop() {
    gives(
        C,
        ("for (int at = 0; at < n; at++) {", "for (volatile int at = 0; at < n;) { filled = 0;"),
        "hang",
        "loop",
    );
    gives(PYTHON, ("for tile in row:", "while (tile := 0) == 0:"), "hang", "loop");
}

#[test]
#[ignore = "needs gcc and python3, and takes long"]
fn a_loop_that_is_long_but_ends_is_only_slow() {
    let in_python = [
        "for _ in range(10**9): pass",
        "left = list(range(10**7))\nwhile left: left.pop(0)",
        "import time\nwhile time.process_time() < 9: pass",
    ];
    let in_python = in_python.map(|it| (PYTHON, "MOVES = 5", format!("MOVES = 5\n{it}")));
    let counts = "    for (volatile long long at = 0; at < 9000000000; at++) {}\n    int best = 0;";
    for (path, from, to) in in_python.into_iter().chain([(C, "    int best = 0;", counts.into())]) {
        let report = verify(path, &[(from, &to)], &["--time-limit", "0.5", "--cases", "1"]);
        assert!(
            report["verdict"] == "time_limit" && ids(&report, "findings").is_empty(),
            "{report}"
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn a_right_program_that_is_only_slow_is_not_blamed() {
    let report =
        verify(PYTHON, &[("MOVES = 5", "MOVES = 10")], &["--moves", "10", "--time-limit", "0.3"]);
    assert!(report["verdict"] == "time_limit" && ids(&report, "findings").is_empty(), "{report}");
}

/// A function that could lack a result, and never does.
const IDLE_WARNING: (&str, &str) = (
    "static int n;",
    "static int sign(int x) { if (x < 0) return -1; if (x >= 0) return 1; }\nstatic int n;",
);

#[test]
#[ignore = "needs gcc"]
fn a_warning_is_told_as_the_compilers_word_and_not_as_something_seen() {
    let varies =
        ("    int best = 0;", "    int getpid(void), best = getpid() * 4096u / 2 * sign(n);");
    let report = verify(C, &[IDLE_WARNING, varies], &[]);
    assert_eq!(report["verdict"], "flaky");
    assert_found(
        &report["findings"][0],
        "undefined-behaviour",
        line_of(C, IDLE_WARNING.0),
        Quoted::First,
    );
    let message = report["findings"][0]["message"].as_str().unwrap();
    assert!(message.starts_with("The compiler warns") && message.contains("may"), "{message}");
}

#[test]
#[ignore = "takes long, and needs gcc and python3"]
fn neither_a_long_list_nor_an_idle_warning_explains_a_slow_program() {
    let slow = ["--moves", "10", "--time-limit", "0.2"];
    let listing = "MOVES = 10\nall = []\nfor code in range(4**12):\n    all.append(code)";
    let in_c = [IDLE_WARNING, ("levels[7]", "levels[12]"), ("depth < 5", "depth < 10 * sign(n)")];
    for report in [verify(PYTHON, &[("MOVES = 5", listing)], &slow), verify(C, &in_c, &slow)] {
        assert!(
            report["verdict"] == "time_limit" && ids(&report, "findings").is_empty(),
            "{report}"
        );
    }
}
