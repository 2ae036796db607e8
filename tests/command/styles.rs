//! Runs the games in `tests/fixtures/games/`, one for each style in which people write them.

use std::process::Command;

use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::sandbox::{Sandbox, assert_passed, edited, ids, other, repo};

/// A file of a game, some of its text, and what that is changed to.
pub type Change<'a> = (&'a str, &'a str, &'a str);

/// One that holds the game of this style, with these changes, in its folder `game`.
pub fn holding(style: &str, changes: &[Change]) -> Sandbox {
    let (sandbox, folder) = (Sandbox::new(), format!("tests/fixtures/games/{style}"));
    for file in WalkDir::new(repo(&folder)).into_iter().flatten().filter(|it| it.path().is_file()) {
        let name = file.path().strip_prefix(repo(&folder)).unwrap().to_str().unwrap();
        let own = changes.iter().filter(|it| it.0 == name.replace('\\', "/"));
        let own: Vec<_> = own.map(|it| (it.1, it.2)).collect();
        sandbox.write(&format!("game/{name}"), edited(&format!("{folder}/{name}"), &own));
    }
    if style == "crate" {
        let manifest = "[package]\nname = 'tiles'\nversion = '0.1.0'\nedition = '2021'\n";
        sandbox.write("game/Cargo.toml", manifest);
    }
    sandbox
}

/// The command that verifies it, where it finds the packages that its style needs.
pub fn command(sandbox: &Sandbox, style: &str, folder: &str) -> Command {
    let mut command = sandbox.command(&["verify-engine", "--json", "--cases", "1500", folder]);
    match style {
        "page" | "cells" | "react" => command.env("NODE_PATH", other("jsdom/node_modules")),
        "pygame" => command.args(["--compiler", &other("pygame/bin/python3")]),
        _ => &mut command,
    };
    command
}

/// Its report, less the search for a line.
#[track_caller]
pub fn verify(style: &str, changes: &[Change]) -> Value {
    report(style, changes, &["--no-trace"])
}

#[track_caller]
pub fn report(style: &str, changes: &[Change], flags: &[&str]) -> Value {
    let sandbox = holding(style, changes);
    let files = sandbox.list("game");
    let report = sandbox.report(command(&sandbox, style, "game").args(flags));
    assert_eq!(sandbox.list("game"), files);
    report
}

/// Asserts that the game as it stands passes, how it is bound, and what is not found in it.
#[track_caller]
pub fn assert_bound(style: &str, kind: &str, entry: &str, unreached: &[&str]) -> Value {
    let report = verify(style, &[]);
    let binding = &report["binding"];
    assert_passed(&report, &[]);
    assert_eq!([&binding["kind"], &binding["entry"]], [kind, entry], "{binding}");
    assert_eq!(binding["unreached"], json!(unreached), "{binding}");
    assert!(!binding["message"].as_str().unwrap().contains("Left out"), "{binding}");
    report
}

/// Asserts that a slip is seen, and the id of its cause or of the first field that it makes wrong.
#[track_caller]
pub fn assert_found(style: &str, slip: Change, id: &str) -> Value {
    let report = verify(style, &[slip]);
    let is_field = report["failures"][0]["field"] == id;
    assert_eq!(report["verdict"], "wrong_answer", "{report}");
    assert!(is_field || ids(&report, "causes").contains(&id), "{report}");
    report
}

/// The game passes with these flags in a folder of this name, and fails once a merge quadruples.
#[track_caller]
pub fn assert_told_apart(style: &str, folder: &str, flags: &[&str]) {
    let slip = match style {
        "helpers" => ("logic.py", "row[c] * 2", "row[c] * 4"),
        "tkinter" => ("window.py", "+= tiles.pop", "+= 3 * tiles.pop"),
        "page" => ("rules.js", "+= tiles.splice", "+= 3 * tiles.splice"),
        "node" => ("play.js", "2 * first", "4 * first"),
        "swing" => ("Panel2048.java", "+= from.value", "+= (merges ? 3 : 1) * from.value"),
        "conio" => ("game.cpp", "*= 2", "*= 4"),
        _ => ("board.c", "++line[count - 1]", "(line[count - 1] += 2)"),
    };
    for (changes, verdict) in [(&[][..], "passed"), (&[slip], "wrong_answer")] {
        let sandbox = holding(style, changes);
        std::fs::rename(sandbox.path("game"), sandbox.path(folder)).unwrap();
        let report = sandbox.report(command(&sandbox, style, folder).args(flags));
        let message = report["binding"]["message"].as_str().unwrap_or_default();
        assert!(report["verdict"] == verdict && !message.contains("not be played"), "{report}");
    }
}
