//! `verify-engine --gym`, on environments that differ in every convention.

use serde_json::{Value, json};

use crate::engines::reference;
use crate::sandbox::{Sandbox, assert_ended, edited, ids};
use crate::snapshot::snapshot;

fn sandbox() -> Sandbox {
    let sandbox = reference("", "", "");
    sandbox.write("envs.py", edited("tests/fixtures/gym_envs.py", &[]));
    sandbox
}

fn verify(target: &str) -> Value {
    sandbox().json("verify-engine", &["--cases", "2500", "--gym", target])
}

#[test]
#[ignore = "needs python3"]
fn conventions_are_worked_out_and_none_is_a_fault() {
    let concluded = [
        ("envs.py:Plain", "values", "up right down left", "unknown", "move-score"),
        ("envs:Old", "scaled-exponents", "left down right up", "unknown", "move-score"),
        ("envs:Planes", "one-hot-first", "left down right up", "transposed", "other"),
        ("envs:Limited", "scaled-exponents", "up right down left", "unknown", "move-score"),
        ("envs:Bonus", "values", "up right down left", "unknown", "unclear"),
    ];
    for (target, encoding, actions, orientation, reward) in concluded {
        let report = verify(target);
        let gym = &report["gym"];
        assert_eq!(report["verdict"], "passed", "{report}");
        assert_eq!(gym["actions"], json!(Vec::from_iter(actions.split(' '))), "{target}");
        assert_eq!(
            [&gym["encoding"], &gym["orientation"], &gym["reward"]],
            [encoding, orientation, reward]
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn the_conclusions_are_printed() {
    let ran = sandbox().run(&["verify-engine", "--cases", "2500", "--gym", "envs:Old"]);
    let (_, conclusions) = ran.stdout.split_once("understood:\n").unwrap();
    let counts = regex_lite::Regex::new(r"left: \d+").unwrap();
    snapshot("gym_conclusions", &counts.replace(conclusions, "left: N"));
}

#[test]
#[ignore = "needs python3"]
fn faults_are_found_behind_the_conventions() {
    assert_eq!(ids(&verify("envs:Generous"), "causes"), ["tile-after-idle-key"]);
    assert_eq!(ids(&verify("envs:Forgetful"), "causes"), ["score-counts-one-merge"]);
    assert_eq!(ids(&verify("envs:Narrow"), "causes"), ["tile-overflow"]);
    assert_eq!(ids(&verify("envs:Hasty"), "observations"), ["over-too-soon", "cells-are-right"]);
    assert_ended(&verify("envs:Fragile"), "runtime_error", "no empty cell");
}

#[test]
#[ignore = "needs python3"]
fn what_cannot_be_told_is_said_and_not_guessed() {
    let sandbox = sandbox();
    let refusals = [
        ("envs:Pixels", "cannot tell how the observation (arrays: [8x8])"),
        ("envs:Relative", "cannot tell how the observation"),
        ("envs:Dice", "cannot tell which way"),
        ("envs:Five", "5 actions"),
        ("envs:Nothing", "no environment"),
        ("no_such_module:Env", "no module no_such_module"),
        ("no_such.py:Env", "no file no_such.py"),
    ];
    for (target, words) in refusals {
        sandbox.run(&["verify-engine", "--gym", target]).refused(2, words);
    }
    sandbox.write("broken.py", "import no_such_package\n");
    let report = sandbox.json("verify-engine", &["--gym", "broken.py:Env"]);
    assert_ended(&report, "runtime_error", "no_such_package");
}
