//! `verify-engine --gym`, on environments that differ in every convention.

use serde_json::{Value, json};

use crate::engines::reference;
use crate::sandbox::{Sandbox, assert_ended, assert_passed, edited, ids, other};
use crate::snapshot::snapshot;

fn sandbox() -> Sandbox {
    let sandbox = reference("", "", "");
    sandbox.write("envs.py", edited("tests/fixtures/gym_envs.py", &[]));
    sandbox
}

fn verify(target: &str) -> Value {
    sandbox().json("verify-engine", &["--cases", "2500", "--no-trace", "--gym", target])
}

#[test]
#[ignore = "needs python3"]
fn conventions_are_worked_out_and_none_is_a_fault() {
    let concluded = [
        ("envs.py:Plain", "values", "up right down left", "unknown", "move-score"),
        ("envs:Old", "scaled-exponents", "left down right up", "unknown", "move-score"),
        ("envs:Planes", "one-hot-first", "left down right up", "transposed", "other"),
        ("envs:Limited", "scaled-exponents", "up right down left", "unknown", "move-score"),
        ("envs:Bonus", "values", "up right down left", "unknown", "move-score"),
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
    assert_eq!(ids(&verify("envs:Hasty"), "causes"), ["over-skips-line"]);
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
        ("envs:Demanding", "without values for: env_config"),
        ("envs:Sized", "without values for: rows, cols"),
        ("envs:Unturned", "16 cells. State them with --size"),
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

#[test]
#[ignore = "needs python3"]
fn no_file_is_run_that_was_not_named() {
    let sandbox = sandbox();
    for name in ["train_gym_2048", "gym", "gymnasium", "numpy", "random", "secrets"] {
        sandbox.write(&format!("{name}.py"), "raise SystemExit('it was run')\n");
    }
    for target in ["Nothing-v0", "space/Nothing-v0", "envs:Nothing-v0", "envs.py:Nothing-v0"] {
        sandbox.run(&["verify-engine", "--gym", target]).refused(2, "no environment");
    }
    assert_passed(&sandbox.json("verify-engine", &["--cases", "99", "--gym", "envs:Plain"]), &[]);
}

#[test]
#[ignore = "needs python3"]
fn a_method_that_returns_nothing_is_said_to() {
    assert_ended(&verify("envs:Silent"), "no_output", "`reset` returned nothing");
    assert_ended(&verify("envs:Mute"), "no_output", "`step` returned nothing");
    let sulky = verify("envs:Sulky");
    assert_ended(&sulky, "no_output", "`step` returned nothing");
    let found = &sulky["counterexample"];
    assert_eq!(found["expected"]["board"], found["board"], "the action moves nothing");
}

#[test]
#[ignore = "needs python3"]
fn an_environment_is_called_as_it_needs_to_be() {
    assert_eq!(verify("envs:Configured")["gym"]["rows"], 3);
    assert_passed(&verify("envs:Item"), &[]);
}

#[test]
#[ignore = "needs python3"]
fn an_observation_may_be_clipped_at_its_bound_and_not_below() {
    let ran = sandbox().run(&["verify-engine", "--cases", "2500", "--gym", "envs:Clipped"]);
    assert!(ran.code == 0 && ran.stdout.contains("exponents, scaled, up to 32\n"), "{ran:?}");
    assert_eq!(ids(&verify("envs:Saturating"), "causes"), ["tile-overflow"]);
}

#[test]
#[ignore = "needs python3"]
fn the_size_of_a_flat_observation_is_worked_out_or_stated() {
    for (target, size) in [("envs:Flat", [4, 4]), ("envs:Wide", [2, 8]), ("envs:Oblong", [4, 3])] {
        let report = verify(target);
        assert_passed(&report, &[]);
        assert_eq!([&report["gym"]["rows"], &report["gym"]["cols"]], size);
    }
    let stating = |size, target| {
        sandbox().json("verify-engine", &["--cases", "500", "--size", size, "--gym", target])
    };
    assert_passed(&stating("2x8", "envs:Wide"), &[]);
    assert_passed(&stating("2x8", "envs:Plain"), &["unused-flag"]);
    assert_eq!(stating("4x4", "envs:Unturned")["failures"][0]["field"], "board");
}

/// Asserts that where the new tiles fall depends on `--seed`, and on nothing else.
fn assert_seeded(verify: impl Fn(&str) -> Value) {
    let [first, again, other] = ["1", "1", "2"].map(|seed| verify(seed)["coverage"].clone());
    assert!(first == again && first != other, "{first}\n{again}\n{other}");
}

#[test]
#[ignore = "needs python3"]
fn an_environment_with_a_method_for_its_seed_is_seeded() {
    let flags = ["--cases", "2500", "--gym", "envs:OwnChance", "--seed"];
    assert_seeded(|seed| sandbox().json("verify-engine", &[&flags[..], &[seed]].concat()));
}

#[test]
#[ignore = "needs python3"]
fn a_reward_that_strays_from_the_score_fails() {
    let strays = [
        ("envs:Stray", "score-too-high"),
        ("envs:Dropping", "score-too-low"),
        ("envs:Fraction", "score-too-high"),
        ("envs:StrayTotal", "score-too-low"),
    ];
    for (target, law) in strays {
        let report = verify(target);
        assert!(ids(&report, "observations").contains(&law), "{report}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_shaped_reward_passes() {
    let total = verify("envs:Total");
    assert_passed(&total, &[]);
    assert_eq!(total["gym"]["reward"], "total-score");
    assert_passed(&verify("envs:Capped"), &[]);
    for target in ["envs:Costly", "envs:Thrifty", "envs:Roomy", "envs:Cramped"] {
        let report = verify(target);
        assert_passed(&report, &[]);
        assert_eq!(report["coverage"]["compared"], json!(["board", "over"]), "{target}");
    }
}

#[test]
#[ignore = "needs python3"]
fn an_end_that_no_goal_or_limit_explains_fails() {
    for target in ["envs:Crowded", "envs:Moody", "envs:Cornered"] {
        let report = verify(target);
        assert_eq!(ids(&report, "observations"), ["over-too-soon"], "{report}");
    }
    assert_eq!(ids(&verify("envs:Frozen"), "observations"), ["stops-too-soon"]);
}

#[test]
#[ignore = "needs python3"]
fn an_end_at_a_goal_or_a_limit_passes() {
    for target in
        ["envs:Timed", "envs:Scored", "envs:Either", "envs:Patient", "envs:Summed", "envs:Stalled"]
    {
        assert_passed(&verify(target), &[]);
    }
}

/// A folder with environments for Gymnasium, and a Python that has it.
fn with_gymnasium() -> (Sandbox, String) {
    let sandbox = reference("", "", "");
    sandbox.write("envs.py", edited("tests/fixtures/gymnasium_envs.py", &[]));
    (sandbox, other("gymnasium/bin/python"))
}

fn verify_with_gymnasium(target: &str, flags: &[&str]) -> Value {
    let (sandbox, python) = with_gymnasium();
    sandbox.json("verify-engine", &[&["--compiler", &python, "--gym", target], flags].concat())
}

#[test]
#[ignore = "takes long, and needs Gymnasium"]
fn what_gymnasium_allows_passes_and_is_checked_in_full() {
    let names = "Multi Bits Typed Native Boxed Arrows Configured Configured-v0 next_step same_step \
        disabled workers";
    for name in names.split_whitespace() {
        let report = verify_with_gymnasium(&format!("envs:{name}"), &["--cases", "1500"]);
        assert_passed(&report, &[]);
        assert_eq!(report["coverage"]["compared"], json!(["board", "score", "over"]), "{name}");
        assert_eq!(report["gym"]["actions"], json!(["left", "up", "right", "down"]), "{name}");
    }
}

#[test]
#[ignore = "takes long, and needs Gymnasium"]
fn logarithms_that_are_clipped_at_2048_pass() {
    let report = verify_with_gymnasium("envs:Clipped", &[]);
    assert_passed(&report, &[]);
    assert_eq!(report["coverage"]["largest_tile"], 2048);
}

#[test]
#[ignore = "needs Gymnasium"]
fn an_id_without_a_version_is_the_latest() {
    let (sandbox, python) = with_gymnasium();
    for target in ["envs:Tiles", "gymnasium_2048/TwentyFortyEight"] {
        let ran = sandbox.run(&[
            "verify-engine",
            "--cases",
            "300",
            "--compiler",
            &python,
            "--gym",
            target,
        ]);
        assert!(ran.code == 0 && ran.stdout.contains("plays on after an illegal"), "{ran:?}");
    }
}

#[test]
#[ignore = "needs Gymnasium"]
fn an_installed_environment_imports_nothing_from_the_working_folder() {
    let (sandbox, python) = with_gymnasium();
    for name in ["gymnasium", "pygame", "logging", "train_gym_2048"] {
        sandbox.write(&format!("{name}.py"), "raise SystemExit('it was run')\n");
    }
    let id = "gymnasium_2048/TwentyFortyEight-v0";
    for target in [id, &format!("gymnasium_2048:{id}")] {
        let flags = ["--cases", "300", "--compiler", &python, "--gym", target];
        assert_passed(&sandbox.json("verify-engine", &flags), &[]);
    }
}

#[test]
#[ignore = "needs Gymnasium"]
fn numpy_is_seeded_before_the_environment_is_made() {
    assert_seeded(|seed| {
        verify_with_gymnasium("envs:Drawing", &["--cases", "2500", "--seed", seed])
    });
}

#[test]
#[ignore = "needs Gymnasium"]
fn a_call_that_cannot_be_made_rightly_is_refused_and_not_blamed() {
    let (sandbox, python) = with_gymnasium();
    for (target, words) in [("envs:Steering", "not four"), ("envs:strict_copies", "one copy")] {
        sandbox.run(&["verify-engine", "--compiler", &python, "--gym", target]).refused(2, words);
    }
}
