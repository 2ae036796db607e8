//! The line of a planted slip is quoted, and as early as it has been.

use crate::findings::{assert_found, verify};
use crate::sandbox::{Sandbox, line_of};
use crate::slips::{self, FLAGS, Quoted};

/// Without any one of the signs in `trace/rank/blame.rs`, its slip is quoted later or not at all.
#[test]
#[ignore = "takes long, and needs gcc and g++"]
fn each_sign_of_a_wrong_move_tips_the_scale_for_some_slip() {
    let tips = |path, changes: &[(&str, &str)], quoted| {
        let report = verify(path, changes, &FLAGS);
        assert_found(&report["findings"][0], "wrong-move", line_of(path, changes[0].0), quoted);
    };
    let [c, cpp] = ["reference/solutions/solution.c", "reference/solutions/solution.cpp"];
    let [backup, stacked] = ["tests/fixtures/traced/backup.c", "tests/fixtures/traced/stacked.c"];
    // A nest of loops that all fall short.
    tips(cpp, &[("line < n;", "line < n - 1;"), ("step < n;", "step < n - 1;")], Quoted::First);
    // One loop that does.
    tips(backup, &[("row < n;", "row < n - 1;")], Quoted::First);
    // The last write.
    tips(backup, &[("n; c++) board[row]", "n - 1; c++) board[row]")], Quoted::First);
    // Being in a loop.
    tips(c, &[("int i = 0; i < n; i++) {", "int i = 1; i < n; i++) {")], Quoted::Among);
    // Being in the function that wrote last.
    tips(cpp, &[("(tile == 0) continue;", "(tile == 0) break;")], Quoted::Among);
    // Not being a part of the search.
    tips(stacked, &[("row[at + 1] = 0;", "row[at + 1] = 1;")], Quoted::Among);
}

#[test]
#[ignore = "needs gcc, g++, a JDK, python3 and node, and takes long"]
fn no_slip_of_the_corpus_loses_its_place() {
    let mut fallen = Vec::new();
    for slip in slips::corpus().filter(|slip| slip.quoted <= Quoted::Among) {
        let args = [&FLAGS[..], &[slip.name]].concat();
        let report = Sandbox::new().write(slip.name, &slip.source).verify(&args);
        if Quoted::by(&report["findings"][0], slip.line) > slip.quoted {
            fallen.push(format!("{}:{}: {}", slip.name, slip.line, report["findings"]));
        }
    }
    assert!(fallen.is_empty(), "{}", fallen.join("\n"));
}
