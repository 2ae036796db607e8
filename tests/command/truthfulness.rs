//! Programs of several styles get a move that is broken in all directions at once. Whatever the
//! report shows of that move is held against the program's own.

use serde_json::Value;

use crate::sandbox::{Sandbox, edited, ids};

const MAIN: &str = "print(best([list(map(int, input().split())) for _ in range(int(input()))]))";

/// The name and the text of each part of this kind.
fn parts(kind: &str) -> Vec<(String, String)> {
    let all = edited("tests/fixtures/traced/parts.txt", &[]);
    let parts = all.split("## ").filter_map(|part| part.strip_prefix(kind)?.split_once('\n'));
    parts.map(|(name, text)| (name.trim().to_owned(), text.to_owned())).collect()
}

/// The report on the program of these parts, once all that it says of the move is seen to be so.
fn checked_report(names: [&str; 3]) -> Value {
    let part = |(kind, name)| parts(kind).into_iter().find(|it| it.0 == name).unwrap().1;
    let text: String = ["slide", "move", "search"].into_iter().zip(names).map(part).collect();
    let sandbox = Sandbox::new();
    let report = sandbox.write("a.py", format!("{text}{MAIN}")).verify(&["a.py"]);
    assert_eq!(report["verdict"], "wrong_answer", "{names:?}");
    let found = ids(&report, "findings");
    assert!(found.iter().all(|&id| id == "wrong-move"), "the search is right: {names:?} {report}");

    for finding in report["findings"].as_array().unwrap() {
        let ask = format!(
            "import json; print(json.dumps([(NAMES[it], move({}, it)) for it in range(4)]))",
            finding["before"]
        );
        let ran = sandbox
            .finish(&mut sandbox.program("python3", &["-"]), (text.clone() + &ask).as_bytes());
        let own: Vec<(Value, Value)> = serde_json::from_str(&ran.stdout).unwrap();
        let is_shown = |(name, made): &(Value, Value)| {
            *made == finding["got"] && [name, &Value::Null].contains(&&finding["direction"])
        };
        assert!(own.iter().any(is_shown), "{names:?} makes {own:?}, and not {finding}");
        let message = finding["message"].as_str().unwrap();
        let way =
            message.split_once("way = ").and_then(|(_, rest)| rest[..1].parse::<usize>().ok());
        assert!(way.is_none_or(|way| is_shown(&own[way])), "{names:?} makes {own:?}: {finding}");
        assert!(!message.contains("No other direction"), "{names:?} {finding}");
    }
    report
}

#[test]
#[ignore = "needs python3, and takes long"]
fn each_board_and_direction_is_the_programs_own() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut shuffled = |kind| {
        let mut all = parts(kind);
        random.shuffle(&mut all);
        all.into_iter().map(|(name, _)| name).cycle()
    };
    let programs = shuffled("slide").zip(shuffled("move")).zip(shuffled("search"));
    let reports = programs.take(parts("slide").len());
    let reports: Vec<_> = reports.map(|((a, b), c)| checked_report([&a, &b, &c])).collect();
    let known = reports.iter().filter(|it| it["findings"][0]["direction"].is_string());
    assert!(known.count() * 2 > reports.len(), "to say nothing is too easy");
}

#[test]
#[ignore = "needs python3, and takes long"]
fn nothing_is_said_of_a_board_that_only_looks_like_the_one_that_was_moved() {
    checked_report(["merges-from-afar", "stays-turned", "queue"]);
    checked_report(["merges-again", "turns-and-back", "queue"]);
    checked_report(["spares-the-wall", "turns-and-back", "recursion"]);
}

#[test]
#[ignore = "takes long, and needs python3"]
fn a_move_that_never_slides_is_told_so_with_the_direction_that_it_took() {
    for style in ["four-functions", "stays-turned"] {
        let finding = &checked_report(["never-slides", style, "recursion"])["findings"][0];
        let message = finding["message"].as_str().unwrap();
        assert!(finding["direction"].is_string(), "{finding}");
        assert!(message.contains("tiles do not slide"), "{message}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_tile_that_is_lost_in_all_directions_is_not_laid_to_one() {
    let finding = &checked_report(["overwrites", "by-offsets", "recursion"])["findings"][0];
    let message = finding["message"].as_str().unwrap();
    assert!(message.contains("A tile is lost") && message.contains("All four"), "{message}");
}
