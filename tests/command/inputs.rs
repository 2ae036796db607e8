//! `--inputs`, with boards as people post and download them.

use crate::sandbox::{Sandbox, assert_passed, fixture};

const POSTED: &str =
    "반례 모음입니다.\n\n2\n2 2\n2 2\n답: 8\n\n1\n16\n답: 16\n\n3\n2 2 2\n4 4 4\n8 8 8\n답: 32\n";

#[test]
fn every_board_of_a_list_is_run_and_a_wrong_answer_in_it_is_pointed_out() {
    let (sandbox, faulty) = (Sandbox::new(), fixture("faulty"));
    let flags = ["--inputs", "list.txt", "--cases", "0", &faulty];
    let report = sandbox.write("list.txt", POSTED).verify(&flags);
    assert_passed(&report, &["disputed-answer"]);
    assert_eq!(report["cases_run"], 3);
    assert_eq!(
        sandbox.run(&[&["verify"], &flags[..]].concat()).stderr,
        "warning: list.txt: line 16: the answer is given as 32, but within 5 moves it is 16\n"
    );

    sandbox.write("list.txt", POSTED.replace("4 4 4", "4 4 2048"));
    sandbox.run(&[&["verify"], &flags[..]].concat()).refused(2, "list.txt: line 12: no judge");
}

#[test]
#[cfg(unix)]
fn a_board_that_the_oracle_cannot_afford_is_refused_before_anything_runs() {
    let sandbox = Sandbox::new();
    let mut rng = fastrand::Rng::with_seed(0);
    let row = |_| [(); 20].map(|()| (2 << rng.u32(0..10)).to_string()).join(" ") + "\n";
    sandbox.write("list.txt", format!("1\n2\n\n20\n{}", (0..20).map(row).collect::<String>()));
    sandbox.script("a.sh", "touch started; echo 2");
    let run = |moves| sandbox.run(&["verify", "--moves", moves, "--inputs", "list.txt", "./a.sh"]);
    run("20").refused(2, "list.txt: line 4: at 20 moves, the oracle would take too long");
    assert_eq!(sandbox.list(""), ["a.sh", "list.txt"]);
    assert_eq!(run("5").code, 1);
}

#[test]
fn what_windows_leaves_in_a_folder_is_passed_over() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/input.txt", "1\n2\n").write("mine/desktop.ini", "[.ShellClassInfo]");
    sandbox.write("mine/input.txt:Zone.Identifier", "[ZoneTransfer]\r\nZoneId=3\r\n");
    let report = sandbox.verify(&["--inputs", "mine", "--cases", "0", &fixture("faulty")]);
    assert_eq!(report["cases_run"], 1);
}
