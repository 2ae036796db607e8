//! The flags, exit codes, JSON, ids, protocol and files of release eb090ba, as a script written
//! against it uses them. Add to this file, but never change it.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, TMP, fixture};

const RUNNING: &str = "--json --watch --time-limit 2.5 --memory-limit 64 --sanitize --pypy \
    --compiler cc --flags -O0 --lang ko --cases 1 --seed 7";

const CAUSES: &str = "merges-again merges-backward swallows-third-tile no-merge-across-gap \
    gap-after-merge one-merge-per-line wrong-pair merges-through-tiles stale-copy \
    merges-with-itself loses-last-tile skips-end-cell skips-edge-line slides-one-cell never-merges \
    missing-direction too-few-moves too-many-moves ten-moves five-moves move-not-passed-on \
    missing-first-move never-repeats-direction never-reverses alternates-axes \
    combinations-not-sequences stops-without-merge stops-without-growth returns-at-idle-move \
    rotation-not-undone visited-ignores-depth prunes-below-best shared-backup board-not-restored \
    records-only-at-last-depth ignores-starting-tiles answer-overwritten scan-misses-cells \
    matches-itself-and-vanishes narrow-integer small-array score-counts-one-merge \
    score-counts-wrong-value idle-move-is-legal merge-is-not-a-move slide-is-not-a-move \
    over-when-full stale-merge-marks tile-overflow adapter-directions adapter-orientation \
    adapter-exponents adapter-spawns-tile adapter-move-score";

/// Asserts that `got` has every field of `pinned`, with its value. `"*"` stands for any text, and
/// `"#"` for any whole number. Fields may have been added.
#[track_caller]
fn assert_has(got: &Value, pinned: &Value) {
    match (got, pinned) {
        (Value::Object(fields), Value::Object(pinned)) => {
            for (name, pinned) in pinned {
                assert_has(
                    fields.get(name).unwrap_or_else(|| panic!("no {name} in {got}")),
                    pinned,
                );
            }
        }
        (Value::Array(items), Value::Array(pinned)) if items.len() == pinned.len() => {
            items.iter().zip(pinned).for_each(|(item, pinned)| assert_has(item, pinned));
        }
        (Value::String(_), any) if any == "*" => (),
        (Value::Number(number), any) if any == "#" && number.is_u64() => (),
        _ => assert_eq!(got, pinned),
    }
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

#[test]
fn every_flag_is_taken_with_its_value() {
    let sandbox = Sandbox::new();
    // These get as far as reading a file.
    let lacking_their_file = [
        &format!(
            "verify {RUNNING} --jobs 2 --moves 10 --inputs lost --inputs b --save c --no-warm a.c b.c"
        ),
        &format!("verify-engine {RUNNING} --size 2x3 --size 4X4 --max-tile 64 --game lost.c"),
        "verify-engine --play --win-tile 64 --four-odds any --inputs lost --save b a.c",
        "verify-engine --gym lost.py:Env --four-odds 0.5",
        "verify-engine --log lost",
        "verify --trace lost.c",
        "verify --no-trace lost.c",
    ];
    for line in lacking_their_file {
        let ran = sandbox.run(&words(line));
        ran.refused(2, " lost");
        assert!(!ran.stderr.contains("--help"), "{ran:?}");
    }

    sandbox.write("board", "2 2 4");
    let printing = [
        ("solve --moves 20 --explain --jobs 2 --lang en board", "8\n\nstart"),
        ("solve --json -", r#"{"answer":8,"#),
        ("slide LEFT --json board", r#"{"board":[[4,4,0]],"#),
        ("generate --out a --moves 0 --cases 0 --seed 1 --jobs 1", "0 cases"),
        ("completions zsh", "#compdef"),
    ];
    for (line, start) in printing {
        let ran = sandbox.finish(&mut sandbox.command(&words(line)), b"2 2 4");
        assert!(ran.code == 0 && ran.stdout.starts_with(start), "{line}: {ran:?}");
    }
    sandbox.run(&words("verify --no-such-flag lost.c")).refused(2, "--no-such-flag");
    assert!(sandbox.run(&["--version"]).stdout.starts_with("oracle2048 "));
}

#[test]
#[ignore = "takes long"]
fn so_are_those_of_a_cross_check() {
    let report = Sandbox::new().json("cross-check", &words("--cases 0 --seed 1 --jobs 256"));
    assert_has(&report, &json!({"verdict": "passed", "seed": 1}));
}

#[test]
fn exit_codes_keep_their_meaning() {
    let (sandbox, faulty) = (Sandbox::new(), fixture("faulty"));
    let verify = |rest: &[&str]| sandbox.command(&[&["verify", "--cases", "1"], rest].concat());
    let code = |command: &mut std::process::Command| sandbox.finish(command, b"").code;
    assert_eq!(code(&mut verify(&["--", &faulty])), 0);
    assert_eq!(code(&mut verify(&["--", &faulty, "never-merges"])), 1);
    assert_eq!(code(&mut verify(&["missing.c"])), 2);
    assert_eq!(code(verify(&["--", &faulty]).env(TMP, "missing")), 3);
}

#[test]
fn a_solutions_json_keeps_its_fields() {
    let (sandbox, faulty) = (Sandbox::new(), fixture("faulty"));
    let passed = json!({
        "candidate": faulty, "verdict": "passed", "cases_run": 2, "seed": 7, "counterexample": null,
        "causes": [], "warnings": [], "observations": [], "evidence": null, "detail": null, "mend": null, "unreached": null,
        "usage": {"slowest_ms": "#", "peak_memory_kb": "#"},
    });
    assert_has(&sandbox.verify(&["--cases", "2", "--seed", "7", "--", &faulty]), &passed);

    sandbox.write("board", "2");
    let wrong = json!({
        "verdict": "wrong_answer", "cases_run": 1, "seed": 0, "detail": null, "usage": null,
        "counterexample": {"board": [[2]], "expected": 2, "got": "0", "moves": []},
        "causes": [{"id": "ignores-starting-tiles", "message": "*"}],
        "evidence": {"boards": "#", "wrong": "#"},
    });
    let flags = ["--inputs", "board", "--", &faulty, "ignores-starting-tiles"];
    assert_has(&sandbox.verify(&flags), &wrong);

    let broken = json!({
        "candidate": "a.rs", "verdict": "compile_error", "cases_run": 0, "counterexample": null,
        "warnings": [{"id": "odd-spaces", "message": "*"}], "detail": "*", "usage": null,
    });
    assert_has(&sandbox.write("a.rs", "fn\u{a0}main() {").verify(&["a.rs"]), &broken);
}

#[test]
fn an_engines_json_keeps_its_fields_and_its_requests() {
    let (sandbox, engine) = (Sandbox::new(), fixture("piped_engine"));
    let verify = |flags: &str, how| {
        let command = ["--max-tile", "16", "--", &engine, how];
        sandbox.json("verify-engine", &[&words(flags)[..], &command].concat())
    };
    let wrong = json!({
        "verdict": "wrong_answer", "cases_run": "#", "usage": null, "detail": null,
        "counterexample": {
            "board": [[8, 8, 4, 4]], "direction": "right", "requests": ["right 1 4 8 8 4 4"],
            "expected": {"board": [[0, 0, 16, 8]]}, "got": {"board": [[3, 0, 16, 8]]},
        },
    });
    let report = verify("--size 1x4", "errs");
    assert_has(&report, &wrong);
    assert_eq!(report["counterexample"]["expected"].get("score"), None, "it reports none");

    let expected = json!({"board": [[0, 0, 16, 8]], "score": 24, "moved": true});
    let crashed = json!({"detail": "*", "counterexample": {"expected": expected, "got": null}});
    assert_has(&verify("--size 1x4", "crashes"), &crashed);

    // Its banner stands in place of the reply to `start`.
    let found = &verify("--size 1x3 --game --cases 1", "banner")["counterexample"];
    assert!(found["requests"][0].as_str().unwrap().starts_with("start 1 3 "), "{found}");
    assert_has(found, &json!({"expected": {"score": "#", "over": false}, "got": null}));
    assert!(found["expected"]["legal"][0].is_string(), "{found}");
}

#[test]
fn the_oracles_json_keeps_its_fields() {
    let sandbox = Sandbox::new();
    let printed = |line| -> Value {
        serde_json::from_str(&sandbox.write("board", "2 2 4").run(&words(line)).stdout).unwrap()
    };
    assert_has(&printed("solve --json board"), &json!({"answer": 8, "moves": ["left", "left"]}));
    let moved = json!({"board": [[0, 4, 4]], "score": 4, "moved": true});
    assert_has(&printed("slide right --json board"), &moved);
}

#[test]
#[ignore = "takes long"]
fn a_cross_checks_json_keeps_its_fields() {
    // 18^4 lines, and 4 + 4^2 + ... + 4^10.
    let covered = json!({
        "lines_of_four": 104976, "lines_up_to_ten": 1398100, "random_boards": 200, "searches": 2,
    });
    let passed = json!({"verdict": "passed", "seed": 3, "covered": covered});
    assert_has(&Sandbox::new().json("cross-check", &["--cases", "200", "--seed", "3"]), &passed);
}

#[test]
fn every_cause_keeps_its_id() {
    let ids: Vec<_> =
        oracle2048::internals::faults::catalogue().map(|fault| fault.kind.id()).collect();
    assert_eq!(words(CAUSES).iter().find(|id| !ids.contains(id)), None);
}

#[test]
fn a_saved_case_is_read_and_written_byte_for_byte() {
    let (sandbox, faulty) = (Sandbox::new(), fixture("faulty"));
    sandbox.write("old/0001.in", "2\n2 0\n0 2\n").write("old/0001.out", "4\n");
    assert_eq!(sandbox.verify(&["--inputs", "old", "--cases", "0", "--", &faulty])["cases_run"], 1);

    sandbox.write("board", "2");
    sandbox.verify(&[
        "--inputs",
        "board",
        "--save",
        "new",
        "--",
        &faulty,
        "ignores-starting-tiles",
    ]);
    let saved = ["in", "out"].map(|end| sandbox.read(&format!("new/counterexample-1.{end}")));
    assert_eq!(saved, ["1\n2\n", "2\n"]);
}
