//! Wrong solutions as real programs: caught, shrunk, named and reported.

use oracle2048::internals::faults::solution_variants;
use serde_json::Value;

use crate::sandbox::{Sandbox, fixture, ids, repo};
use crate::snapshot::snapshot;

fn verify(fault: &str, flags: &[&str]) -> Value {
    Sandbox::new().verify(&[flags, &["--", &fixture("faulty"), fault]].concat())
}

#[test]
#[ignore = "takes long"]
fn every_fault_is_caught_within_32_cases_and_named() {
    let mut faults: Vec<_> =
        solution_variants(5).iter().map(|variant| variant.fault.kind.id()).collect();
    faults.dedup();
    let mut reports: Vec<_> =
        faults.into_iter().map(|fault| (fault, verify(fault, &["--time-limit", "60"]))).collect();
    reports.push(("five-moves", verify("", &["--moves", "10"])));
    // Answers cannot tell a solution that never merges from one that never moves.
    let causes = |fault| match fault {
        "never-merges" => vec!["move-not-passed-on"],
        _ => vec![fault],
    };
    let missed = reports.iter().filter(|(fault, report)| {
        report["cases_run"].as_u64() > Some(32) || ids(report, "causes") != causes(*fault)
    });
    let missed: Vec<_> = missed.map(|(fault, report)| format!("{fault}: {report}")).collect();
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}

#[test]
fn sound_cuts_pass() {
    assert_eq!(verify("sound-cuts", &[])["verdict"], "passed");
}

#[test]
fn a_double_merge_shrinks_to_four_tiles_at_three_by_three() {
    let found = &verify("merges-again", &[])["counterexample"];
    let board: Vec<Vec<u64>> = serde_json::from_value(found["board"].clone()).unwrap();
    assert_eq!(
        (board.len(), board.iter().flatten().filter(|&&cell| cell != 0).count()),
        (3, 4),
        "{found}"
    );
}

#[test]
#[ignore = "takes long"]
fn the_number_of_jobs_changes_nothing() {
    for fault in ["prunes-below-best", "small-array"] {
        assert_eq!(verify(fault, &["--jobs", "1"]), verify(fault, &["--jobs", "5"]));
    }
}

#[test]
fn the_report_fits_one_screen_in_either_language() {
    let sandbox = Sandbox::new();
    sandbox.write("gives_up.rs", std::fs::read(repo("reference/wrong/gives_up.rs")).unwrap());
    let in_korea = sandbox.finish(
        sandbox.command(&["verify", "--no-trace", "gives_up.rs"]).env("LANG", "ko_KR.UTF-8"),
        b"",
    );
    for (name, ran) in [
        ("report_en", sandbox.run(&["verify", "--no-trace", "gives_up.rs"])),
        ("report_ko", in_korea),
    ] {
        assert!(ran.code == 1 && ran.stdout.lines().count() <= 24, "{ran:?}");
        snapshot(name, &ran.stdout);
    }
    let report = sandbox.verify(&["--lang", "ko", "gives_up.rs"]);
    snapshot("report_json", &serde_json::to_string_pretty(&report).unwrap());
}

#[test]
fn own_boards_go_first_and_a_saved_counterexample_is_one() {
    let (sandbox, faulty) = (Sandbox::new(), fixture("faulty"));
    sandbox.write("saved/counterexample-1.in", "1\n2\n");
    for _ in 0..2 {
        sandbox.verify(&["--save", "saved", "--", &faulty, "small-array"]);
        assert_eq!(
            sandbox.list("saved"),
            ["counterexample-1.in", "counterexample-2.in", "counterexample-2.out"]
        );
    }
    assert_eq!(sandbox.read("saved/counterexample-1.in"), "1\n2\n");
    assert_eq!(
        sandbox.verify(&["--inputs", "saved", "--", &faulty, "small-array"])["cases_run"],
        2
    );
    assert_eq!(
        sandbox.verify(&["--inputs", "saved", "--cases", "3", "--", &faulty])["cases_run"],
        5
    );

    sandbox
        .write("wide.txt", "2 2")
        .run(&["verify", "--inputs", "wide.txt", "--", &faulty])
        .refused(2, "must be square");
}
