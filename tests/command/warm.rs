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
        "--unconfined",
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

/// The model solution, with this in place of its last two lines. `answer` takes the input's text.
fn node(last: &str) -> (String, bool) {
    let model = model("solution.js", &[]);
    let (functions, _) = model.split_once("const lines").unwrap();
    let text = format!(
        r#"{functions}
        const fs = require("fs");
        fs.appendFileSync(process.env.RUNS, `${{process.pid}}\n`);
        const rowsOf = (text) => text.trim().split("\n").slice(1);
        const answer = (text) => best(rowsOf(text).map((row) => row.split(" ").map(Number)), MOVES);
        const main = () => console.log(answer(fs.readFileSync(0, "utf8")));
        {last}"#
    );
    verify("a.js", text.replace("\"use strict\";", ""), &[])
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
#[ignore = "takes long, and needs python3"]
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
#[ignore = "needs python3, and takes long"]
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
    let is_large = "int(os.pread(0, 2, 0)) > 9";
    let wrong_when_large = format!("if not {is_warm} and {is_large}: MOVES = 0\nmain()");
    assert_eq!(python(&wrong_when_large, &[]).0, "wrong_answer");
    let hangs = format!("while {is_large}: pass\nmain()");
    assert_eq!(python(&hangs, &["--time-limit", "0.25"]).0, "time_limit");
}

#[test]
#[ignore = "takes long, and needs node"]
fn node_stays_warm_through_all_that_solutions_do() {
    let by_line = |on_close: &str| {
        format!(
            "let text = ''; require('readline').createInterface({{ input: process.stdin }})
                .on('line', (line) => {{ text += line + '\\n'; }})
                .on('close', () => {{ console.log(answer(text)); {on_close} }});"
        )
    };
    let endings = [
        "if (require.main === module) main();",
        "console.log(answer(fs.readFileSync('/dev/stdin').toString()));",
        "console.log(answer(fs.readFileSync('input.txt').toString()));",
        &by_line(""),
        &by_line("process.exit();"),
        "let text = ''; process.stdin.on('data', (data) => text += data)
            .on('end', () => process.stdout.write(`${answer(text)}`));",
        "main(); process.exit(0); console.log('after');",
        "main(); try { process.exit(); } catch { console.log('caught'); }",
        "process.on('exit', main);",
        "(async () => { await null; main(); process.exit(); })();",
        "if (typeof seen === 'undefined') main(); seen = true;",
        "if (![].seen) main(); Array.prototype.seen = true;",
        "if (Math.abs(-1) === 1) main(); Math.abs = () => 0;",
    ];
    for last in endings {
        assert_eq!(node(last), ("passed".into(), true), "{last}");
    }
}

#[test]
#[ignore = "needs node, and takes long"]
fn node_that_behaves_otherwise_when_warm_is_judged_fresh() {
    let is_warm = "process.mainModule !== module";
    let endings = [
        format!("if ({is_warm}) console.log(3); else main();"),
        format!("if ({is_warm}) throw new Error(); main();"),
        // Nothing tidies this object, so only the first run in a process is right.
        "if (Date.seen) console.log(3); else main(); Date.seen = true;".into(),
        "setTimeout(main, 1);".into(),
    ];
    for last in endings {
        assert_eq!(node(&last), ("passed".into(), false), "{last}");
    }
    let answers = "const text = fs.readFileSync(0, 'utf8'); console.log(answer(text));";
    let when_large = |failure: &str| format!("{answers} if (rowsOf(text).length > 9) {failure};");
    for failure in ["process.exit(1)", "process.exitCode = 1", "Promise.reject(new Error())"] {
        assert_eq!(node(&when_large(failure)).0, "runtime_error", "{failure}");
    }
}

#[test]
#[ignore = "needs a JDK, and takes long"]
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

/// All but its first case start without a fork, and get their limits in another way.
#[test]
#[ignore = "needs gcc"]
fn a_compiled_solution_that_starts_the_quick_way_has_the_same_limits() {
    let with = |statement: &str, flags: &[&str]| {
        let deep = "int deep(int left) { volatile char frame[1024] = {1}; \
            return left ? deep(left - 1) + frame[left % 1024] : 0; }";
        let main = format!("{deep}\nint main(void)");
        let last = format!("if (n == 20) {{ {statement}; }}\nprintf(");
        let text = model("solution.c", &[("int main(void)", &main), ("printf(", &last)]);
        let args = [&["--cases", CASES, "--no-trace", "a.c"], flags].concat();
        Sandbox::new().write("a.c", text).verify(&args)
    };
    let report = with("if (deep(40000) < 0) return 1", &[]);
    assert_eq!(report["verdict"], "passed");
    assert!(report["usage"]["peak_memory_kb"].as_u64() > Some(39_000), "{report}");
    let verdict = |statement, flags| with(statement, flags)["verdict"].clone();
    assert_eq!(verdict("best += deep(40000)", &["--memory-limit", "30"]), "memory_limit");
    assert_eq!(verdict("for (volatile int on = 1; on;)", &["--time-limit", "0.2"]), "time_limit");
}
