//! Warm runs give the verdicts that fresh ones do.

use std::collections::HashSet;

use crate::sandbox::{Sandbox, model};

const CASES: &str = "40";

/// Verifies a program that adds a line to the file `$RUNS` in each run, naming its runtime. Gives
/// the verdict, and whether most runs shared a runtime.
fn verify(name: &str, text: String, flags: &[&str]) -> (String, bool) {
    let sandbox = Sandbox::new();
    let mut command = sandbox.write(name, text).command(&[
        "verify",
        "--json",
        "--cases",
        CASES,
        "--jobs",
        "1",
        "--no-trace",
        name,
    ]);
    let ran = sandbox.finish(command.args(flags).env("RUNS", sandbox.path("runs")), b"");
    let report: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    let runs = sandbox.read("runs");
    (
        report["verdict"].as_str().unwrap().to_owned(),
        2 * HashSet::<&str>::from_iter(runs.lines()).len() < runs.lines().count(),
    )
}

/// The model solution, with its last line replaced.
fn python(last: &str, flags: &[&str]) -> (String, bool) {
    // The hash of a string is drawn when an interpreter starts, and is kept by a fork.
    let logged = "import os\nwith open(os.environ['RUNS'], 'a') as log: print(hash('x'), file=log)";
    verify("a.py", model("solution.py", &[("\nmain()", &format!("\n{logged}\n{last}"))]), flags)
}

/// The model solution, with `main` renamed to `solve` and this body for `main`.
fn java(body: &str) -> (String, bool) {
    let main = format!(
        "static int runs; public static void main(String[] args) throws Exception {{
            try (java.io.Writer log = new java.io.FileWriter(System.getenv(\"RUNS\"), true)) {{
                log.write(ProcessHandle.current().pid() + \"\\n\");
            }}
            {body}
        }}
        static void solve()"
    );
    verify(
        "Main.java",
        model("Main.java", &[("public static void main(String[] args)", &main)]),
        &[],
    )
}

#[test]
#[ignore = "needs python3"]
fn python_stays_warm_through_all_that_solutions_do() {
    let endings = [
        "if __name__ == '__main__': main()",
        "main(); exit()",
        "main(); sys.exit(0)",
        "sys.stdin = open(0); main()",
        "import io; sys.stdin = io.StringIO(os.read(0, os.fstat(0).st_size).decode()); main()",
        "sys.stdin = open('input.txt'); main()",
        "main(); sys.stdin.close(); sys.stdout.close()",
        "sys.stdout = open(1, 'w'); main()",
        "import threading, time; threading.Thread(target=lambda: (time.sleep(0.01), main())).start()",
        "import atexit; atexit.register(main)",
        "import math; assert not hasattr(math, 'seen'); math.seen = True; main()",
    ];
    for last in endings {
        assert_eq!(python(last, &[]), ("passed".into(), true), "{last}");
    }
    assert_eq!(python("main()", &["--no-warm"]), ("passed".into(), false));
}

#[test]
#[ignore = "needs python3"]
fn python_that_behaves_otherwise_when_warm_is_judged_fresh() {
    let is_warm = "sys._getframe().f_back is not None";
    assert_eq!(
        python(&format!("print(3) if {is_warm} else main()"), &[]),
        ("passed".into(), false)
    );
    assert_eq!(
        python(&format!("sys.exit(1) if {is_warm} else main()"), &[]),
        ("passed".into(), false)
    );
    let wrong_when_large =
        format!("if not {is_warm} and os.fstat(0).st_size > 800: MOVES = 0\nmain()");
    assert_eq!(python(&wrong_when_large, &[]).0, "wrong_answer");
    let hangs = "while os.fstat(0).st_size > 800: pass\nmain()";
    assert_eq!(python(hangs, &["--time-limit", "0.25"]).0, "time_limit");
}

#[test]
#[ignore = "needs a JDK"]
fn java_stays_warm_with_fresh_statics_or_falls_back() {
    let in_thread = "new Thread(null, () -> { try { solve(); } catch (IOException e) {} }, \"\", 1 << 26).start();";
    let bodies = [
        ("if (runs++ == 0 && System.getProperties().put(\"seen\", \"1\") == null) solve();", true),
        ("solve(); System.in.close(); System.out.close();", true),
        ("System.setIn(new java.io.FileInputStream(\"input.txt\")); solve();", true),
        (in_thread, true),
        ("solve(); System.exit(0);", false),
        ("System.setIn(new java.io.FileInputStream(java.io.FileDescriptor.in)); solve();", false),
        ("new java.util.Timer(true); solve();", false),
    ];
    for (body, is_warm) in bodies {
        assert_eq!(java(body), ("passed".into(), is_warm), "{body}");
    }
}
